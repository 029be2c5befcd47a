// The record as a CSV file, and the lists of answers that people paste.
import { findWord } from "../../solver/words.js";
import { dateOf, puzzleOn } from "./calendar.js";
import { calendarIn, puzzlesOf } from "./dates.js";
import { entriesLike, oldestFirst, withEntry } from "./record.js";

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thur?|fri|sat|sun";
const TITLE = "wordle|puzzle|number|day|today|date|words?|answer|solution|hints|clues|games";
const LABEL = new RegExp(`^(?:${TITLE}|the|for|is|was|${WEEKDAY})$`);
// A copied web page has these on lines of their own. But with a day, each may be an answer.
const HEADINGS = ["march", "april", "month", "share", "daily"];
const CAPITALIZED = /^\W*[A-Z][a-z]+\W*$/;
const JSON_ANSWER = /"(?:answer|solution|word)"\s*:/i;
const COLUMNS = {
  answer: /^(?:wordle.?)?(?:answer|solution|word)s?$/,
  guesses: /^guesses$/,
  cost: /^cost$/,
  puzzle: /puzzle|wordle|since_launch/,
  day: /date|day|game|num|#/,
};

export function recordAsText(record) {
  const lines = oldestFirst(record).map(({ puzzle, answer, guesses, cost }) => {
    const date = puzzle === null ? "" : dateOf(puzzle);
    return [date, puzzle, answer, guesses.join(" "), cost?.toFixed(2)].join();
  });
  return ["date,puzzle,answer,guesses,cost", ...lines, ""].join("\n");
}

// A row is what a line says: { calendar, answers, guesses, cost }. An unknown word is undefined.
const tokensOf = (text = "") => text.match(/\p{L}{2,}/gu) ?? [];
const columnFor = (name) => Object.keys(COLUMNS).find((column) => COLUMNS[column].test(name));

function plainRow(line) {
  const calendar = calendarIn(line.toLowerCase());
  const answers = tokensOf(calendar.rest).filter((token) => !LABEL.test(token));
  return { calendar, answers: answers.map(findWord), guesses: [], cost: null, isPlain: true };
}

function namedRow(fields) {
  const cell = (column) =>
    fields.flatMap(([name, text]) => (columnFor(name) === column ? (text ?? []) : [])).join(" ");
  return {
    calendar: calendarIn(`${cell("day")} ${cell("puzzle").replace(/^(?=[\d,.]+[a-z]?$)/, "#")}`),
    answers: cell("answer") ? [findWord(cell("answer").replace(/[@*]$/, ""))] : [],
    guesses: tokensOf(cell("guesses")).map(findWord),
    cost: cell("cost") ? Number(cell("cost").replace(",", ".")) : null,
  };
}

function jsonRow(line) {
  try {
    return namedRow(Object.entries(JSON.parse(line.toLowerCase())));
  } catch {
    return plainRow(line);
  }
}

// Return the reader of the lines under this one, if it is a table's header.
function tableReader(header) {
  const separator = /[,;\t]/.exec(header)?.[0];
  if (!separator || /\d\d/.test(header)) return undefined;
  const outsideQuotes = new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`);
  const unquoted = (cell) => cell.replaceAll('"', "").trim();
  const cellsOf = (line) => line.toLowerCase().split(outsideQuotes).map(unquoted);
  const names = cellsOf(header);
  if (!names.map(columnFor).includes("answer") || names.every(findWord)) return undefined;
  // A cell beyond the header makes its line unreadable.
  const fieldOf = (cell, at) => (at < names.length ? [names[at], cell] : ["answer", cell || null]);
  return (line) => namedRow(cellsOf(line).map(fieldOf));
}

function rowsOf(text) {
  // In JSON, each innermost object ends a line, unless it is a map from days to answers.
  const lines = text.replace(/\{[^{}]*\}/g, (object) => {
    const line = `${object.replace(/\s+/g, " ")}\n`;
    if (JSON_ANSWER.test(object)) return `\n${line}`;
    return object === text.trim() ? object.replaceAll(",", "\n") : line;
  });
  let readLine = plainRow;
  return (lines.match(/.+/g) ?? []).flatMap((line) => {
    if (!/[\p{L}\d]/u.test(line)) return [];
    if (line.startsWith("{")) return { line, ...jsonRow(line) };
    const reader = tableReader(line);
    readLine = reader ?? readLine;
    return reader ? [] : { line, ...readLine(line) };
  });
}

// Return each line of a saved record or a pasted list, with its `entries` or else its `problem`.
function readRecordLines(text, today) {
  const rows = rowsOf(text);
  const puzzles = puzzlesOf(rows.map((row) => row.calendar));
  const lastPuzzle = Math.max(today, puzzleOn(PAGE.asOf)) + PAGE.daysAhead;
  // A list keeps to one layout, so a bare word that stands out is no part of it.
  const listed = rows.filter((row) => row.answers[0]);
  const hasDays = rows.some((row, index) => row.answers[0] && puzzles[index] !== null);
  const hasOtherCase = listed.some(({ line }) => !CAPITALIZED.test(line));
  const standsOut = (line) => hasDays || (hasOtherCase && CAPITALIZED.test(line));

  function problemOf({ line, answers, guesses, cost, isPlain }, puzzle) {
    const words = [...answers, ...guesses];
    const isBare = isPlain && puzzle === null;
    if (isBare && words.every((word) => HEADINGS.includes(word))) return "heading";
    if (!words.length || words.includes(undefined) || Number.isNaN(cost)) return "unread";
    if (puzzle === null) return isBare && standsOut(line) ? "heading" : undefined;
    if (typeof puzzle === "string") return puzzle;
    if (answers.length > 1) return "unread";
    return puzzle < 0 || puzzle > lastPuzzle ? "untimely" : undefined;
  }

  return rows.map((row, index) => {
    const [{ line, answers, guesses, cost }, puzzle] = [row, puzzles[index]];
    const problem = problemOf(row, puzzle);
    const entryWith = (answer) => ({ id: null, puzzle, answer, guesses, cost });
    const entries = problem ? [] : (answers.length ? answers : [null]).map(entryWith);
    const isMisdated = !problem && row.calendar.readings?.includes(puzzle) === false;
    return { line, entries, problem, isMisdated };
  });
}

// Return the record with the text's days, and the text's lines.
export function recordWithText(record, text, today) {
  const lines = readRecordLines(text, today).map((each) => {
    const next = each.entries.reduce((sum, entry) => sum && withEntry(sum, entry), record);
    record = next ?? record;
    return next ? each : { line: each.line, entries: [], problem: "clash" };
  });
  return { record, lines };
}

// Return the record without the text's days, and the text's lines. Each entry removes one day.
export function recordWithoutText(record, text, today) {
  const lines = readRecordLines(text, today).map((each) => {
    const found = each.entries.map((entry) =>
      entriesLike(record, entry).filter(({ puzzle }) => puzzle === (entry.puzzle ?? puzzle)),
    );
    if (found.some((like) => like.length > 1 && like[0].puzzle !== null))
      return { line: each.line, problem: "several" };
    record = record.filter((entry) => !found.some(([first]) => first === entry));
    return found.every((like) => like.length) ? each : { line: each.line, problem: "absent" };
  });
  return { record, lines };
}
