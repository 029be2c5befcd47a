// The row that is being entered or changed.
import { isLegal, tileFor, tilesOf } from "../solver/rules.js";
import { findWord } from "../solver/words.js";
import { shown } from "./elements.js";
import { current, isOver, setDraft, setRow } from "./state.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };

function knownGreens(word, rows) {
  const isGreen = (letter, place) =>
    rows.some(([guess, feedback]) => feedback[place] === "G" && tilesOf(guess)[place] === letter);
  return tilesOf(word)
    .map((letter, place) => (isGreen(letter, place) ? "G" : "B"))
    .join("");
}

// Return the row as it stands, or undefined if there is none to enter.
export function entryRow(suggested) {
  const { rows, draft } = current();
  const index = draft.editing ?? rows.length;
  const word = draft.word ?? suggested;
  if (!word || (draft.editing === undefined && isOver())) return undefined;
  const plain = knownGreens(word, rows.slice(0, index));
  return {
    index,
    word,
    plain,
    tiles: draft.tiles ?? plain,
    cursor: draft.cursor ?? 0,
    isTouched: Boolean(draft.tiles),
  };
}

export function startEditing(index) {
  const [word, tiles] = current().rows[index];
  setDraft({ editing: index, word, tiles });
}

function setTile(entry, place, tile, cursor) {
  const tiles = entry.tiles.slice(0, place) + tile + entry.tiles.slice(place + 1);
  setDraft({ ...current().draft, word: entry.word, tiles, cursor });
}

export const cycleTile = (entry, place) =>
  setTile(entry, place, NEXT_COLOUR[entry.tiles[place]], entry.cursor);

// Act on a typed key; say whether it meant anything.
export function typeKey(entry, key) {
  const { cursor } = entry;
  if (key === "Backspace" && cursor > 0)
    setTile(entry, cursor - 1, entry.plain[cursor - 1], cursor - 1);
  else if (tileFor(key) && cursor < DATA.length) setTile(entry, cursor, tileFor(key), cursor + 1);
  else return false;
  return true;
}

// Return why the text cannot be played in this row, if it cannot.
export function wordProblem(text, index) {
  const { rows, mode, banned } = current();
  const word = findWord(text);
  if (!word) return `${shown(text.trim())} is not a word that this page knows.`;
  if (banned.includes(word)) return `You marked ${shown(word)} as refused.`;
  return isLegal(word, rows.slice(0, index), mode)
    ? undefined
    : `${shown(word)} breaks ${mode} mode: use every hint.`;
}

export const chooseWord = (word) => setDraft({ ...current().draft, word });
export const enterRow = (entry, tiles) => setRow(entry.index, [entry.word, tiles]);
