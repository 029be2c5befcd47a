// The player's game and choices. They outlast a reload, wherever the browser allows that.
import { isWin } from "../solver/rules.js";
import { ROOT } from "../solver/tree.js";
import { findWord } from "../solver/words.js";

const MOST_UNDONE = 30;

// A draft is the row being entered: its index, any word that the player chose, and any colours.
const FRESH = { rows: PAGE.start, opener: ROOT.guess, mode: DATA.mode, banned: [], draft: {} };

function isSound({ rows, opener, mode, banned, draft }) {
  const isFeedback = (text) => text.length === DATA.length && /^[BYG]+$/.test(text);
  const words = [opener, draft.word ?? opener, ...banned, ...rows.map(([word]) => word)];
  const feedbacks = [
    ...rows.map(([, feedback]) => feedback),
    ...(draft.tiles ? [draft.tiles] : []),
  ];
  const isInPlace = draft.editing === undefined || draft.editing in rows;
  return (
    isInPlace &&
    ["normal", "hard", DATA.mode].includes(mode) &&
    words.every((word) => findWord(word) === word) &&
    feedbacks.every(isFeedback)
  );
}

function restore() {
  try {
    const stored = JSON.parse(localStorage.getItem(PAGE.storageKey));
    return stored.length && stored.every(isSound) ? stored : [FRESH];
  } catch {
    return [FRESH]; // nothing is stored, it is damaged, or storage is refused
  }
}

let versions = restore();
export let isSaved = true;

function save() {
  try {
    localStorage.setItem(PAGE.storageKey, JSON.stringify(versions));
    isSaved = true;
  } catch {
    isSaved = false;
  }
}

export const current = () => versions.at(-1);
export const canUndo = () => versions.length > 1;
export const hasWon = () => current().rows.some(([, feedback]) => isWin(feedback));
export const isOver = () => hasWon() || current().rows.length >= DATA.limit;

export function change(changes) {
  versions = [...versions.slice(-MOST_UNDONE), { ...current(), draft: {}, ...changes }];
  save();
}

export function setDraft(draft) {
  versions = [...versions.slice(0, -1), { ...current(), draft }];
  save();
}

export function undo() {
  if (canUndo()) versions.pop();
  save();
}

// Set one row. Later ones stay, unless this one wins.
export function setRow(index, row) {
  const { rows } = current();
  change({ rows: [...rows.slice(0, index), row, ...(isWin(row[1]) ? [] : rows.slice(index + 1))] });
}
