// The answers that the player has seen. An entry is { id, day, answer, guesses, cost }.
// A day that was only pasted has no guesses. Any of the others may be null.
import { findWord } from "../../solver/words.js";
import { isOver, isWon } from "./state.js";

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;

// Days are written as 2026-11-02. The puzzle changes at the player's own midnight.
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
export const localDay = (now = new Date()) => dayOf(now - 60_000 * now.getTimezoneOffset());
export const dayAfter = (day, days) => dayOf(Date.parse(day) + days * DAY_MILLISECONDS);
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MILLISECONDS;

const isPlayed = (entry) => entry.guesses.length > 0;
export const isSolved = (entry) => entry.guesses.at(-1) === entry.answer;
const hasGameOn = (record, day) => record.some((each) => each.day === day && isPlayed(each));

// Return the record with this game as it now stands: in it if it is finished and no practice.
export function withGame(record, { id, day, turns, isPractice, answer, cost }) {
  const others = record.filter((entry) => entry.id !== id);
  if (isPractice || !isOver(turns)) return others;
  const guesses = turns.map(([word]) => word);
  const entry = { id, day, answer: isWon(turns) ? guesses.at(-1) : answer, guesses, cost };
  // The game takes the place of its own copy, pasted. Another game keeps the date to itself.
  const isCopy = (each) =>
    each.id === null &&
    each.day === day &&
    each.answer === entry.answer &&
    ["", guesses.join()].includes(each.guesses.join());
  const rest = others.filter((each) => !isCopy(each));
  return [...rest, rest.some((each) => each.day === day) ? { ...entry, day: null } : entry];
}

// Return the record with an entry from a list or a file; undefined if its day has another answer.
export function withEntry(record, entry) {
  const agree = (a, b) => !a || !b || a === b;
  const isSame = (each) =>
    (entry.day && each.day ? agree(each.answer, entry.answer) : each.answer === entry.answer) &&
    agree(each.day, entry.day) &&
    agree(each.guesses.join(), entry.guesses.join());
  const same = record.find((each) => isSame(each) && each.day === entry.day) ?? record.find(isSame);
  if (entry.day && record.some((each) => each !== same && each.day === entry.day)) return undefined;
  if (!same) return [...record, entry];
  const known = { day: same.day ?? entry.day, answer: same.answer ?? entry.answer };
  const fuller = { ...(isPlayed(same) ? same : entry), ...known };
  return record.map((each) => (each === same ? fuller : each));
}

// Return the answers that the page's odds do not yet know to be used.
// The game on the board is left out, so that it is played and reviewed on the odds it began with.
export function usedAnswers({ record, game }) {
  if (!PAGE.asOf) return [];
  // Without a date, one of the game's early answers is far more likely old news than a repeat.
  const isNews = ({ day, answer }) => (day ? day > PAGE.asOf : !PAGE.usedEarly.includes(answer));
  const news = record.filter((entry) => entry.id !== game.id && entry.answer && isNews(entry));
  return [...new Set(news.map((entry) => entry.answer))].filter(findWord).sort();
}

export function recordFigures(record, today) {
  const games = record.filter(isPlayed);
  const wins = games.filter(isSolved);
  const costs = games.map((entry) => entry.cost).filter((cost) => cost !== null);
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  // A streak lives until today's game is lost or missed.
  const wonOn = new Set(wins.map((entry) => entry.day));
  const last = hasGameOn(record, today) ? today : dayAfter(today, -1);
  let streak = 0;
  while (wonOn.has(dayAfter(last, -streak))) streak += 1;
  return {
    games: games.length,
    losses: games.length - wins.length,
    average: wins.length ? sum(wins.map((entry) => entry.guesses.length)) / wins.length : null,
    streak,
    cost: costs.length ? sum(costs) / costs.length : null,
  };
}

export const oldestFirst = (record) =>
  [...record].sort((a, b) => (a.day ?? "").localeCompare(b.day ?? ""));
