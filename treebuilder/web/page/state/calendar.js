// A day is the number of its puzzle, which no spreadsheet respells.

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
const puzzleAt = (time) => (time - Date.parse(PAGE.firstDay)) / DAY_MILLISECONDS;

// Dates are written as 2026-11-02.
export const dateOf = (puzzle) =>
  new Date(Date.parse(PAGE.firstDay) + puzzle * DAY_MILLISECONDS).toISOString().slice(0, 10);

// Return undefined if there is no such date.
export function puzzleOn(date) {
  const puzzle = puzzleAt(Date.parse(date));
  return Number.isInteger(puzzle) && dateOf(puzzle) === date ? puzzle : undefined;
}

// The puzzle changes at the player's own midnight.
export const puzzleNow = (now = new Date()) =>
  Math.floor(puzzleAt(now - 60_000 * now.getTimezoneOffset()));
