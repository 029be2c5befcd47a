// Draw the game: the status line, the rows, and any warning.
import { COLOURS, byId, counted, element, shown, tileRow } from "./elements.js";
import { canUndo, current, hasWon, isOver, isSaved } from "./state.js";
import { whySolverIsOff } from "./worker.js";

function statusText(at, entry) {
  const { rows, draft } = current();
  if (draft.editing !== undefined) return `Change row ${draft.editing + 1}.`;
  if (hasWon()) return `Solved in ${counted(rows.length, "guess", "guesses")}.`;
  if (isOver()) return `Game over: all ${DATA.limit} guesses are used.`;
  if (!at.candidates.length) return "No word fits these rows.";
  return `Guess ${rows.length + 1}: ${entry ? `play ${shown(entry.word)}.` : "thinking…"}`;
}

function enteredLine([word, feedback], index, slip) {
  const row = tileRow(word, feedback);
  if (slip?.row === index) row.children[slip.place].classList.add("suspect");
  const edit = Object.assign(element("button", "edit", "Edit"), {
    id: `edit-${index}`,
    type: "button",
  });
  edit.dataset.row = index;
  edit.setAttribute("aria-label", `Edit row ${index + 1}, ${shown(word)}`);
  return element("div", "line", row, edit);
}

function entryLine(entry) {
  const row = Object.assign(tileRow(entry.word, entry.tiles, "button"), {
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

function drawSlip({ isUnlikely, slip, candidates }) {
  byId("slip").hidden = !isUnlikely || hasWon();
  byId("fix").hidden = !slip;
  const letter = slip && [...shown(current().rows[slip.row][0])][slip.place];
  byId("slip-text").textContent = [
    "No likely answer fits; check your colours.",
    slip &&
      `If the marked ${letter} in row ${slip.row + 1} is ${COLOURS[slip.tile]}, ${shown(slip.word)} fits.`,
    candidates.length &&
      !isOver() &&
      "If they are right, play on: the advice now takes in every allowed word.",
  ]
    .filter(Boolean)
    .join(" ");
}

function drawNotes({ illegalRow }) {
  const notes = [
    illegalRow >= 0 &&
      `Row ${illegalRow + 1} breaks ${current().mode} mode, so the solver cannot help. Edit it, or turn the mode off.`,
    whySolverIsOff &&
      `The solver is off. ${whySolverIsOff} The plan still plays; away from it you get the likeliest answer.`,
    !isSaved && "This browser will not save your game, so a reload loses it.",
  ].filter(Boolean);
  byId("notes").hidden = !notes.length;
  byId("notes").textContent = notes.join(" ");
}

export function drawBoard(at, entry, problem) {
  const { rows, mode, draft } = current();
  const lines = rows.map((row, index) => enteredLine(row, index, hasWon() ? undefined : at.slip));
  if (entry) lines[entry.index] = entryLine(entry);
  byId("board").replaceChildren(...lines);
  byId("status").textContent = statusText(at, entry);
  byId("mode").hidden = mode === "normal";
  byId("mode").textContent = mode === "hard" ? "Hard mode" : "Strict mode";
  byId("entering").hidden = !entry;
  byId("hint").textContent =
    problem ??
    "Tap each tile until it matches your game, or type B, Y and G for grey, yellow and green.";
  byId("hint").classList.toggle("problem", Boolean(problem));
  byId("plain").textContent = entry?.plain.includes("G") ? "Rest all grey" : "All grey";
  byId("played").placeholder = entry ? shown(entry.word) : "";
  byId("undo").disabled = !canUndo() && draft.editing === undefined;
  byId("refuse").disabled = !entry || rows.some(([word]) => word === entry.word);
  drawSlip(at);
  drawNotes(at);
}
