// Draw the game: the status line, the turns, and the controls under them.
import { fitsRows, scoreWords } from "../../solver/rules.js";
import { canRefuse, canUndo, entryObjection, isOver, isWon, modeOf } from "../state/state.js";
import { byId, element, inGuesses, setField, setText, shown, tileRow } from "./elements.js";

const HOW =
  "Tap each tile until it matches your game, or type B, Y and G for grey, yellow and green.";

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
  return `Guess ${turns.length + 1}: ${entry ? `play ${shown(entry.word)}.` : "thinking…"}`;
}

function enteredLine([word, feedback], index, slip) {
  const row = tileRow(word, feedback);
  if (slip?.index === index) row.children[slip.place].classList.add("suspect");
  const edit = Object.assign(element("button", "edit", "Edit"), {
    id: `edit-${index}`,
    type: "button",
  });
  edit.dataset.index = index;
  edit.setAttribute("aria-label", `Edit row ${index + 1}, ${shown(word)}`);
  return element("div", "line", row, edit);
}

function entryLine(entry) {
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
  return element("div", "line", row);
}

let drawnLines;

// A tile that is replaced under a finger loses its tap, so an unchanged board is left alone.
function drawLines(turns, slip, entry) {
  const key = JSON.stringify([turns, slip, entry]);
  if (key === drawnLines) return;
  drawnLines = key;
  const lines = turns.map((turn, index) => enteredLine(turn, index, slip));
  if (entry) lines[entry.index] = entryLine(entry);
  byId("board").replaceChildren(...lines);
}

// A word that is still being typed is no mistake, until the player tries to enter it.
function drawHint(state, entry, wasRejected) {
  const objection = entryObjection(state, entry);
  const isTyping = objection?.kind === "unknown" && [...objection.word].length < DATA.length;
  const isProblem = Boolean(objection) && (wasRejected || !isTyping);
  setText("hint", isProblem ? objectionText(objection, modeOf(state)) : HOW);
  byId("hint").classList.toggle("problem", isProblem);
}

export function drawBoard(state, at, entry, wasRejected) {
  const { turns } = state.game;
  drawLines(turns, isWon(turns) ? undefined : at.slip, entry);
  setText("status", statusText(state, at, entry));
  byId("mode").hidden = modeOf(state) === "normal";
  setText("mode", modeOf(state) === "hard" ? "Hard mode" : "Strict mode");
  byId("undo").disabled = !canUndo(state);
  byId("refuse").disabled = !canRefuse(state, entry);
  byId("entering").hidden = !entry;
  if (!entry) return;
  drawHint(state, entry, wasRejected);
  byId("cancel").hidden = !state.edit;
  byId("plain").hidden = Boolean(state.edit);
  // A win by tiles takes up to ten taps, and a win that is not entered teaches the page nothing.
  byId("won").hidden = Boolean(state.edit) || !turns.length || !fitsRows(entry.word, turns);
  setText("plain", /[YG]/.test(entry.feedback) ? "Rest all grey" : "All grey");
  setField("played", entry.text);
  byId("played").placeholder = shown(entry.word);
}
