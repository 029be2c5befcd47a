// Dates and puzzle numbers as people write them. reading/history.py takes the same spellings.
import { puzzleOn } from "./calendar.js";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?:${MONTHS.join("|")})(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)ber)?\\b\\.?`;
const ORDINAL = "\\d\\d?(?:st|nd|rd|th)?\\b\\.?";
const TIME = "(?:[t ]\\d\\d?:[\\d:.]+z?(?: ?[ap]m)?)?";
const DATE_SPELLINGS = [
  "(?<year>\\d{4})[-./](?<month>\\d\\d?)[-./](?<day>\\d\\d?)",
  "(?<day>\\d\\d?)[-./](?<either>\\d\\d?)[-./](?<year>(?:20)?\\d\\d)",
  "(?<year>20\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)",
  `(?<month>${MONTH}) +(?<day>${ORDINAL}),? ?(?<year>20\\d\\d)`,
  `(?<day>${ORDINAL}) +(?<month>${MONTH}),? (?<year>20\\d\\d)`,
  `(?<day>${ORDINAL})-(?<month>${MONTH})-(?<year>(?:20)?\\d\\d)`,
].map((pattern) => new RegExp(`\\b${pattern}${TIME}\\b`));
// These fix no day. But MARCH is an allowed word, and 2026 a puzzle, so they must go.
const PART_OF_DATE = new RegExp(`\\b(?:${MONTH} (?:20\\d\\d\\b|${ORDINAL})|${ORDINAL} ${MONTH})`);
const NUMBER = /(#|(?:wordle|puzzle) )?\b(\d[,.]\d{3}|\d+)[a-z]?\b/g;
const LONGEST_MONTH = 31;

function puzzleFrom(year, month, day) {
  const two = (text) =>
    String(parseInt(text) || MONTHS.indexOf(text.slice(0, 3)) + 1).padStart(2, 0);
  return puzzleOn(`20${year.slice(-2)}-${two(month)}-${two(day)}`);
}

// Take the date and the numbers out of lower-case text. `readings` has the date's puzzle if days
// come first, and if months do. `marked` is a number that calls itself a puzzle's.
export function calendarIn(text) {
  const date = DATE_SPELLINGS.map((spelling) => spelling.exec(text)).find(Boolean);
  const { year, month, day, either } = date?.groups ?? {};
  const orders = [[month ?? either, day], either ? [day, either] : [month, day]];
  const undated = date ? text.replace(date[0], " ") : text.replace(PART_OF_DATE, " ");
  const found = [...undated.matchAll(NUMBER)];
  const numbers = found.map(([, , digits]) => Number(digits.replace(/\D/, "")));
  return {
    readings: date && orders.map((order) => puzzleFrom(year, ...order)),
    marked: numbers[found.findIndex(([, mark]) => mark)],
    numbers,
    rest: undated.replace(NUMBER, " "),
  };
}

// Return each line's puzzle: null if it gives none, and else "ambiguous" or "unread" if in doubt.
// A number fixes the day. Dates go by the one order of day and month that suits them all.
export function puzzlesOf(calendars) {
  const plain = calendars.flatMap(({ readings, numbers }) => (readings ? [] : numbers.slice(0, 1)));
  const areCounts = plain.includes(1) || plain.every((number) => number <= LONGEST_MONTH);
  const numberOf = ({ readings, marked, numbers }) =>
    marked ?? numbers.find((number) => (readings ? readings.includes(number) : !areCounts));
  let orders = [0, 1];
  for (const each of calendars) {
    const suits = (puzzle) => puzzle !== undefined && puzzle === (numberOf(each) ?? puzzle);
    const suited = orders.filter((order) => suits(each.readings?.[order]));
    if (suited.length) orders = suited;
  }
  return calendars.map((each) => {
    if (numberOf(each) !== undefined || !each.readings) return numberOf(each) ?? null;
    const [first, last] = [orders[0], orders.at(-1)].map((order) => each.readings[order]);
    return first === last ? (first ?? "unread") : "ambiguous";
  });
}
