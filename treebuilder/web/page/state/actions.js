// Every way to change the state. Each takes it first and returns the next one.
import { isWin } from "../../solver/rules.js";
import { withGame } from "./record.js";
import {
  EMPTY_DRAFT,
  canRefuse,
  emptyGame,
  entryObjection,
  isOver,
  isStarted,
  isWon,
} from "./state.js";

export const MOST_UNDONE = 30;
const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };

// The record always agrees with the game on the board.
function changed(state, changes) {
  const next = { ...state, ...changes };
  return { ...next, record: withGame(next.record, next.game) };
}

// Make a change that Undo takes back. The settings and other days' games are no part of it.
function undoable(state, changes) {
  const { game, draft, edit, banned } = state;
  const undo = [...state.undo, { game, draft, edit, banned }].slice(-MOST_UNDONE);
  return changed(state, { ...changes, undo });
}

const drafted = (state, changes) =>
  state.edit ? { edit: { ...state.edit, ...changes } } : { draft: { ...state.draft, ...changes } };

export const typeWord = (state, text) => ({ ...state, ...drafted(state, { text }) });

// Setting a colour also holds the word, so that later advice cannot slip in under the colours.
function setColour(state, entry, place, tile, cursor) {
  const draft = state.edit ?? state.draft;
  const taps = { ...draft.taps, [place]: tile };
  if (!tile) delete taps[place];
  const word = draft.text ? draft.word : entry.word;
  return { ...state, ...drafted(state, { word, taps, cursor }) };
}

export const tapTile = (state, entry, place) =>
  setColour(state, entry, place, NEXT_COLOUR[entry.feedback[place]], entry.cursor);

export const typeColour = (state, entry, tile) =>
  entry.cursor < DATA.length
    ? setColour(state, entry, entry.cursor, tile, entry.cursor + 1)
    : state;

export const eraseColour = (state, entry) =>
  entry.cursor ? setColour(state, entry, entry.cursor - 1, undefined, entry.cursor - 1) : state;

// Put a word in the row for the next turn. Its colours stay.
export function chooseWord(state, word) {
  const changes = { edit: null, draft: { ...state.draft, text: "", word } };
  return state.edit || isStarted(state.draft) ? undoable(state, changes) : changed(state, changes);
}

// Later turns stay, unless this one wins.
function withTurn(game, index, turn) {
  const later = isWin(turn[1]) ? [] : game.turns.slice(index + 1);
  const turns = [...game.turns.slice(0, index), turn, ...later];
  return { ...game, turns, answer: null, cost: null };
}

export function enterTurn(state, entry, today) {
  if (entryObjection(state, entry)) return state;
  const game = withTurn(state.game, entry.index, [entry.word, entry.feedback]);
  if (state.edit) return undoable({ ...state, edit: null }, { game });
  // There is one puzzle a day, so a game on a day that the record has is taken for practice.
  const isPractice = state.record.some(({ day }) => day === today);
  const dated = game.day ? {} : { day: today, isPractice };
  return undoable(state, { game: { ...game, ...dated }, draft: EMPTY_DRAFT });
}

export function recolour(state, index, place, tile) {
  const [word, feedback] = state.game.turns[index];
  const turn = [word, feedback.slice(0, place) + tile + feedback.slice(place + 1)];
  return undoable(state, { game: withTurn(state.game, index, turn), edit: null });
}

export function startEdit(state, index) {
  const [word, feedback] = state.game.turns[index];
  const edit = { ...EMPTY_DRAFT, index, word, taps: { ...[...feedback] } };
  return state.edit ? undoable(state, { edit }) : { ...state, edit };
}

export const cancelEdit = (state) => ({ ...state, edit: null });

export function undoStep(state) {
  if (state.edit) return cancelEdit(state);
  const { game = state.game, ...rest } = state.undo.at(-1) ?? {};
  // Being practice is a fact about the whole game, and no step in it.
  const { isPractice } = game.id === state.game.id ? state.game : game;
  return changed(state, { ...rest, game: { ...game, isPractice }, undo: state.undo.slice(0, -1) });
}

export function newGame(state) {
  const isEmpty = JSON.stringify(state.game.turns) === JSON.stringify(PAGE.start);
  const fresh = { draft: EMPTY_DRAFT, edit: null };
  // A second press must not bury the game that Undo would bring back.
  if (isEmpty && !isStarted(state.draft)) return { ...state, ...fresh };
  return undoable(state, { ...fresh, game: emptyGame(state.lastId + 1), lastId: state.lastId + 1 });
}

// A game that was finished on an earlier day makes way, and Undo no longer reaches it.
// A lost one stays while the page is still asking for its answer.
export function startDay(state, today) {
  const { day, turns, answer, isPractice } = state.game;
  const isDone = isWon(turns) || (isOver(turns) && (answer || isPractice || !PAGE.asOf));
  return day && day < today && isDone ? { ...newGame(state), undo: [] } : state;
}

export function refuseWord(state, entry) {
  if (!canRefuse(state, entry)) return state;
  const emptied = state.edit ? { edit: { ...state.edit, text: "" } } : { draft: EMPTY_DRAFT };
  return undoable(state, { ...emptied, banned: [...state.banned, entry.word] });
}

export const allowWords = (state) => undoable(state, { banned: [] });
export const setMode = (state, mode) => ({ ...state, mode });

// An empty board shows the new first word at once.
export const setOpener = (state, opener) => ({
  ...state,
  opener,
  draft: state.game.turns.length ? state.draft : { ...state.draft, word: null },
});

// Note a finished game's `isPractice`, `answer` or `cost`.
export const describeGame = (state, facts) => changed(state, { game: { ...state.game, ...facts } });

export const setRecord = (state, record) => ({ ...state, record });

export function forgetAnswers(state, words) {
  const isForgotten = (entry) => words.includes(entry.answer);
  const isOnBoard = state.record.some((entry) => entry.id === state.game.id && isForgotten(entry));
  const rest = setRecord(
    state,
    state.record.filter((entry) => !isForgotten(entry)),
  );
  return isOnBoard ? describeGame(rest, { isPractice: true }) : rest;
}
