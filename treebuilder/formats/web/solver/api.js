// What a game calls. The page uses the same functions.
import { Engine } from "./engine.js";
import { bestGuesses, totalWith } from "./questions.js";
import { isLegal, isWin, readFeedback, scoreWords } from "./rules.js";
import { ROOT } from "./tree.js";
import { ENTRIES, alphabetical, candidatesAfter, findWord, lowerCase, weightOf } from "./words.js";

/**
 * @typedef {[word: string, feedback: string]} Row
 *
 * @typedef {object} Options
 * @property {number} [top] How many guesses to rank. Default: 5.
 * @property {number} [timeLimit] Seconds, after which the best found is given. Default: none.
 * @property {"normal" | "hard" | "strict"} [mode] Default: the tree's.
 * @property {string[]} [ban] Words that are neither a guess nor an answer.
 *
 * @typedef {object} Alternative
 * @property {string} word
 * @property {number | null} expected Guesses from here, this one included.
 * @property {boolean} candidate It may be the answer.
 * @property {number | null} total From here, if there are no weights.
 * @property {number | null} [weighted_total]
 * @property {number | null} risk The chance of passing the limit.
 *
 * @typedef {object} Advice
 * @property {string} guess
 * @property {number} candidates
 * @property {number | null} total
 * @property {number | null} [weighted_total]
 * @property {number | null} expected
 * @property {number | null} risk
 * @property {boolean} proven An exhaustive search found no better guess.
 * @property {boolean} alternatives_proven
 * @property {boolean} widened No listed answer fits, so the candidates are allowed guesses.
 * @property {Alternative[]} alternatives Best first, from the guess itself.
 * @property {Record<string, number>} chances Of each candidate.
 */

/**
 * Return the feedback that a guess gets, such as "GBBYB".
 * @param {string} guess
 * @param {string} answer
 * @returns {string}
 */
export function score(guess, answer) {
  const words = [guess, answer].map((text) => findWord(text) ?? lowerCase(text).normalize("NFC"));
  if ([...words[0]].length !== [...words[1]].length)
    throw new RangeError(`"${guess}" and "${answer}" differ in length.`);
  return scoreWords(...words);
}

/**
 * Return the tree's guess after these feedbacks; null off the tree or after a win.
 * @param {string[]} [feedbacks]
 * @returns {string | null}
 */
export function nextGuess(feedbacks = []) {
  if (!Array.isArray(feedbacks)) throw new TypeError("Pass an array with one feedback per turn.");
  return (
    feedbacks.map(readFeedback).reduce((node, feedback) => node?.next.get(feedback), ROOT)?.guess ??
    null
  );
}

/**
 * Return the best guess after any rows. The search runs on the calling thread.
 * @param {Row[]} [rows]
 * @param {Options} [options]
 * @returns {Promise<Advice>}
 */
export async function advise(rows = [], options = {}) {
  const { top = 5 } = options;
  if (!(Number.isInteger(top) && top >= 1 && top <= ENTRIES.length + 5))
    throw new RangeError(`top cannot be ${top}.`);
  return atPosition(rows, options, (engine, candidates, deadline) => {
    const { placings, proven, complete } = bestGuesses(engine, top, deadline);
    const weight = weightOf(candidates);
    const alternatives = (placings.length ? placings : [[candidates[0].word, null, null]]).map(
      ([word, late, total]) => ({
        word,
        expected: total && total / weight,
        candidate: candidates.some((entry) => entry.word === word),
        ...(DATA.weights ? { total: null, weighted_total: total } : { total }),
        risk: late && late / weight,
      }),
    );
    const { word: guess, candidate: _, ...figures } = alternatives[0];
    const chances = Object.fromEntries(
      candidates.map((entry) => [entry.word, entry.weight / weight]),
    );
    const widened = !candidates[0].isAnswer;
    return {
      guess,
      candidates: candidates.length,
      ...figures,
      proven,
      alternatives_proven: complete,
      widened,
      alternatives,
      chances,
    };
  });
}

/**
 * Return the guesses to expect from here if this word is played next, and perfect play follows.
 * @param {Row[]} rows
 * @param {string} word
 * @param {Options} [options]
 * @returns {Promise<{expected: number | null, proven: boolean}>}
 */
export async function expectedAfter(rows, word, options = {}) {
  return atPosition(rows, options, (engine, candidates, deadline) => {
    const found = totalWith(engine, allowedWord(word, readBans(options)), deadline);
    return {
      expected: found ? found.total / weightOf(candidates) : null,
      proven: found?.proven ?? false,
    };
  });
}

const readBans = ({ ban = [] }) => [ban].flat().map((text) => allowedWord(text, []));

function allowedWord(text, banned) {
  const word = findWord(text);
  if (!word || banned.includes(word)) throw new RangeError(`"${text}" is not an allowed word.`);
  return word;
}

function readRows(given, mode, banned) {
  const rows = given.map(([word, feedback]) => [allowedWord(word, banned), readFeedback(feedback)]);
  rows.forEach(([word, feedback], index) => {
    if (isWin(feedback))
      throw new RangeError(`Row ${index + 1} is all green, so the game is over.`);
    if (!isLegal(word, rows.slice(0, index), mode))
      throw new RangeError(`Row ${index + 1} is not legal in ${mode} mode.`);
  });
  return rows;
}

let listedEngine = {}; // one is kept, with all that its searches have learnt

function openEngine(answers, mode, banned) {
  const isTaken = new Set([...banned, ...answers.map((entry) => entry.word)]);
  const others = ENTRIES.filter((entry) => !isTaken.has(entry.word));
  const playable = others.filter((entry) => entry.isPlayable);
  const ordered = [...answers, ...(answers[0].isAnswer ? playable : alphabetical(playable))];
  return Engine.open(
    [...ordered, ...others.filter((entry) => !entry.isPlayable)],
    answers.length,
    ordered.length,
    mode,
  );
}

async function atPosition(given, options, ask) {
  const { mode = DATA.mode, timeLimit = Infinity } = options;
  if (!["normal", "hard", "strict"].includes(mode))
    throw new RangeError(`There is no mode "${mode}".`);
  if (!(timeLimit > 0))
    throw new RangeError(`timeLimit must be above 0 seconds, not ${timeLimit}.`);
  const banned = readBans(options);
  const rows = readRows(given, mode, banned);
  const candidates = candidatesAfter(rows, banned);
  if (!candidates.length) {
    throw new RangeError(
      `No allowed word fits ${rows.map((row) => row.join("=")).join(" and ")}. Check the colours.`,
    );
  }
  const key = JSON.stringify([mode, banned]);
  if (candidates[0].isAnswer && listedEngine.key !== key) {
    listedEngine = { key, opened: openEngine(candidatesAfter([], banned), mode, banned) };
  }
  const engine = await (candidates[0].isAnswer
    ? listedEngine.opened
    : openEngine(candidates, mode, banned));
  const deadline = performance.now() + 1000 * timeLimit;
  engine.moveTo(rows, candidates);
  return ask(engine, candidates, deadline);
}
