// The record as a CSV file, and the lists of answers that people paste.
import { findWord } from "../../solver/words.js";
import { dayAfter, oldestFirst, withEntry } from "./record.js";

const ISO_DAY = /\d{4}-\d\d-\d\d/;
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|" +
  "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b";
const ORDINAL = "\\d\\d?(?:st|nd|rd|th)?\\b";
const SPELT_DAY = new RegExp(`\\b(?:${MONTH}\\.? ${ORDINAL}|${ORDINAL} ${MONTH})`);
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thur?|fri|sat|sun";
const LABEL = new RegExp(`^(?:wordle|date|word|answer|${WEEKDAY})$`);

export function recordAsText(record) {
  const lines = oldestFirst(record).map(({ day, answer, guesses, cost }) =>
    [day, answer, guesses.join(" "), cost?.toFixed(2)].join(","),
  );
  return ["date,answer,guesses,cost", ...lines, ""].join("\n");
}

const pastedEntry = (day, answer) => ({ id: null, day, answer, guesses: [], cost: null });

// Each reader returns a line's entries, or undefined if any of the line is not understood.
function readListLine(line) {
  const day = ISO_DAY.exec(line)?.[0] ?? null;
  // MARCH and APRIL are allowed words, so a spelt date goes first. Other numbers say nothing.
  const tokens = line.replace(SPELT_DAY, " ").match(/\p{L}+/gu) ?? [];
  const words = tokens.filter((token) => !LABEL.test(token)).map(findWord);
  if (!tokens.length || words.includes(undefined) || (day && words.length !== 1)) return undefined;
  return words.map((word) => pastedEntry(day, word));
}

function cellsOf(line, separator) {
  const outsideQuotes = new RegExp(`${separator}(?=(?:[^"]*"[^"]*")*[^"]*$)`);
  return line.split(outsideQuotes).map((cell) => cell.replaceAll('"', "").trim());
}

// Return the reader of the lines under this one, if it is the header of a saved record.
function fileLineReader(header) {
  const separator = /[,;\t]/.exec(header)?.[0] ?? ",";
  const names = cellsOf(header, separator);
  if (!names.includes("answer") || !names.includes("guesses")) return undefined;
  return (line) => {
    const cells = cellsOf(line, separator);
    const cell = (name) => cells[names.indexOf(name)] || null;
    const entry = {
      ...pastedEntry(cell("date"), cell("answer") && findWord(cell("answer"))),
      guesses: cell("guesses")?.split(/\s+/).map(findWord) ?? [],
      cost: cell("cost") && Number(cell("cost").replace(",", ".")),
    };
    const isKnown = ![entry.answer, ...entry.guesses].includes(undefined);
    const isWhole = !cells.slice(names.length).some(Boolean) && (entry.answer || cell("guesses"));
    return isKnown && isWhole && Number.isFinite(entry.cost ?? 0) ? [entry] : undefined;
  };
}

const isRealDay = (day, today) =>
  !Number.isNaN(Date.parse(day)) && dayAfter(day, 0) === day && day <= dayAfter(today, 1);

// Return each line of a saved record or a pasted list, with its entries if it is understood.
export function readRecordLines(text, today) {
  const lines = text.split(/[\r\n]+/).filter((line) => /[^\s,;]/.test(line));
  let readLine = readListLine;
  return lines.map((line) => {
    const lower = line.toLowerCase();
    const reader = fileLineReader(lower);
    readLine = reader ?? readLine;
    const entries = reader ? [] : readLine(lower);
    const isSound = entries?.every(({ day }) => !day || isRealDay(day, today));
    return { line, entries: isSound ? entries : undefined };
  });
}

// Return the record with the text's answers, and the lines that were left out for each reason.
export function recordWithText(record, text, today) {
  const result = { record, unread: [], clashing: [] };
  for (const { line, entries } of readRecordLines(text, today)) {
    const merged = entries?.reduce((sum, entry) => sum && withEntry(sum, entry), result.record);
    if (merged) result.record = merged;
    else result[entries ? "clashing" : "unread"].push(line);
  }
  return result;
}
