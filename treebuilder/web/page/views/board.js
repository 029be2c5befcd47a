// Draw the game: the status line, the turns, and the controls under them.
import { fitsRows, scoreWords } from "../../solver/rules.js";
import {
  canRefuse,
  canUndo,
  entryObjection,
  isOver,
  isUntouched,
  isWon,
  modeOf,
} from "../state/state.js";
import {
  byId,
  element,
  hasChanged,
  hasMouse,
  inGuesses,
  setField,
  setText,
  shown,
  spokenDay,
  tileRow,
} from "./elements.js";

const HOW = hasMouse()
  ? "Click each tile to match your game, or type B (grey), Y and G. Then Enter."
  : "Tap each tile until it matches your game, then Enter.";

// Name a hint of this turn that the word does not use.
function missingHint(word, [guess, feedback]) {
  const now = scoreWords(guess, word);
  const letters = [...shown(guess)];
  const places = [...letters.keys()];
  const green = places.find((place) => feedback[place] === "G" && now[place] !== "G");
  if (green !== undefined) return `letter ${green + 1} must be ${letters[green]}`;
  const copies = (tiles, letter) =>
    places.filter((place) => letters[place] === letter && tiles[place] !== "B").length;
  const lacking = letters.find((letter) => copies(now, letter) < copies(feedback, letter));
  if (lacking) {
    const count = copies(feedback, lacking);
    return `it must have ${count > 1 ? `${count} of ` : ""}the letter ${lacking}`;
  }
  const misfit = places.find((place) => now[place] !== feedback[place]); // only in strict mode
  return `it does not fit the colour of ${letters[misfit]} in ${shown(guess)}`;
}

export function objectionText({ kind, word, broken }, mode) {
  if (kind === "unknown") return `${shown(word)} is not a word that this page knows.`;
  if (kind === "refused") return `You marked ${shown(word)} as refused.`;
  return `${shown(word)} breaks ${mode} mode: ${missingHint(word, broken)}.`;
}

function statusText({ edit, game: { turns } }, at, entry) {
  if (edit) return `Change row ${edit.index + 1}.`;
  if (isWon(turns)) return `Solved in ${inGuesses(turns.length)}.`;
  if (isOver(turns)) return "No guesses are left.";
  if (!at.candidates.length) return "No word fits these rows.";
  const count = turns.length + 1;
  if (entry && entry.word !== at.suggested) return `Your guess ${count} is ${shown(entry.word)}.`;
  return `Guess ${count}: ${entry ? `play ${shown(entry.word)}.` : "thinking…"}`;
}

const sideButton = (id, text) => Object.assign(element("button", "edit", text), { id });

function enteredLine([word, feedback], index, slip) {
  const row = tileRow(word, feedback);
  if (slip?.index === index) row.children[slip.place].classList.add("suspect");
  const edit = sideButton(`edit-${index}`, "Edit");
  edit.dataset.index = index;
  edit.setAttribute("aria-label", `Edit row ${index + 1}, ${shown(word)}`);
  return element("div", "line", row, edit);
}

function entryLine(entry, isEdit) {
  const row = Object.assign(tileRow(entry.word, entry.feedback, "button"), {
    id: "entry",
    tabIndex: -1,
  });
  row.setAttribute("role", "group");
  row.setAttribute("aria-label", `Colours for ${shown(entry.word)}`);
  [...row.children].forEach((tile, place) => {
    tile.id = `tile-${place}`;
    tile.dataset.place = place;
    tile.classList.toggle("cursor", place === entry.cursor);
  });
  return element("div", "line", row, ...(isEdit ? [sideButton("cancel", "Cancel")] : []));
}

let mostLines = 0;

// Within a day the board never shrinks, or other buttons would slide up under the finger.
function drawLines({ game: { turns }, edit, today }, slip, entry) {
  if (hasChanged("day", today)) mostLines = 0;
  mostLines = Math.max(mostLines, turns.length + (isOver(turns) ? 0 : 1));
  if (!hasChanged("board", turns, slip, entry, mostLines)) return;
  const lines = turns.map((turn, index) => enteredLine(turn, index, slip));
  if (entry) lines[entry.index] = entryLine(entry, Boolean(edit));
  while (lines.length < mostLines) lines.push(element("div", "line", element("div", "blank")));
  byId("board").replaceChildren(...lines);
}

// Return what the player must notice now, if anything. It takes the place of the instructions.
function alertText(state, at, entry, { wasRejected, isToConfirm } = {}) {
  const objection = entry && entryObjection(state, entry);
  // A word that is still being typed is no mistake, until the player tries to enter it.
  if (objection && (wasRejected || !objection.isShort))
    return objectionText(objection, modeOf(state));
  if (isToConfirm) return `The change is saved. Enter again saves row ${entry.index + 1}.`;
  if (state.edit) return undefined;
  if (at.isUnlikely)
    return isWon(at.turns)
      ? `${shown(at.turns.at(-1)[0])} does not fit the earlier rows; check your colours.`
      : "No likely answer fits; check your colours.";
  if (at.advice?.better && entry.word === at.suggested)
    return `${shown(at.advice.better.word)} is better. Unless you have played ${shown(entry.word)}, tap it below.`;
  const { puzzle } = state.game;
  if ((puzzle ?? Infinity) < state.today && !isUntouched(state))
    return `This game is from ${spokenDay(puzzle)}. For today's, tap New game.`;
  return undefined;
}

function drawHint(state, at, entry, remark) {
  const alert = alertText(state, at, entry, remark);
  const isJustCleared = isUntouched(state) && state.undo.at(-1)?.game.id < state.game.id;
  const plain = isJustCleared ? "This is a new game. Undo brings the last one back." : entry && HOW;
  setText("hint", alert ?? plain ?? "");
  byId("hint").classList.toggle("problem", Boolean(alert));
}

// The buttons stay where they are: one that does not apply is disabled, never hidden.
export function drawBoard(state, at, entry, remark) {
  const { turns } = state.game;
  drawLines(state, at.slip, entry);
  drawHint(state, at, entry, remark);
  setText("status", statusText(state, at, entry));
  byId("mode").hidden = modeOf(state) === "normal";
  setText("mode", modeOf(state) === "hard" ? "Hard mode" : "Strict mode");
  byId("undo").disabled = !canUndo(state);
  byId("refuse").disabled = !canRefuse(state, entry);
  byId("enter").disabled = !entry;
  // A win by tiles takes up to ten taps, and a win that is not entered teaches the page nothing.
  byId("won").disabled = !entry || Boolean(state.edit) || !fitsRows(entry.word, turns);
  byId("played").disabled = !state.edit && isOver(turns);
  setField("played", byId("played").disabled ? "" : (state.edit ?? state.draft).text);
  byId("played").placeholder = shown(entry?.word ?? "");
}
