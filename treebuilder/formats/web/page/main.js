// Connect the controls to the game, and redraw after each change.
import { findWord } from "../solver/words.js";
import { drawAdvice } from "./advice.js";
import { drawBoard } from "./board.js";
import { byId } from "./elements.js";
import {
  chooseWord,
  cycleTile,
  enterRow,
  entryRow,
  startEditing,
  typeKey,
  wordProblem,
} from "./entry.js";
import { startExploring } from "./explore.js";
import { position, suggestedWord } from "./position.js";
import { drawReview } from "./review.js";
import { drawSettings, startSettings } from "./settings.js";
import { change, current, setDraft, setRow, undo } from "./state.js";

const entryNow = () => entryRow(suggestedWord(position(draw)));
const isUsable = (control) => control && !control.disabled && control.offsetParent;

// Redrawing replaces controls, so the focus is handed on: to the same one, or else to the row.
function draw(problem, focusId = document.activeElement.id) {
  const hadFocus = document.activeElement !== document.body;
  const at = position(draw);
  drawBoard(at, entryNow(), problem);
  drawAdvice(at);
  drawReview(at);
  drawSettings();
  if (!focusId || (!hadFocus && focusId !== "entry")) return;
  const wanted = focusId === "status" ? "entry" : focusId;
  [byId(wanted), byId("entry"), byId("status")].find(isUsable).focus({ preventScroll: true });
}

function act(action) {
  action();
  byId("played").value = "";
  draw(undefined, "entry");
}

function submit(tiles) {
  const entry = entryNow();
  const typed = byId("played").value.trim();
  if (!entry) return;
  const problem = wordProblem(typed || entry.word, entry.index);
  if (problem) draw(problem);
  else if (tiles || entry.isTouched) act(() => enterRow(entry, tiles ?? entry.tiles));
  else draw(`Set the colours first, or choose "${byId("plain").textContent}".`, "entry");
}

function onTyping({ target: { value } }) {
  const problem = wordProblem(value, entryNow().index);
  if (!problem) chooseWord(findWord(value));
  draw([...value.trim()].length >= DATA.length ? problem : undefined);
}

function onBoardClick({ target: { dataset }, detail }) {
  if (dataset.row) act(() => startEditing(Number(dataset.row)));
  if (!dataset.place) return;
  cycleTile(entryNow(), Number(dataset.place));
  draw(undefined, detail ? "entry" : undefined); // after a tap, Enter is for the whole row
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const entry = entryNow();
  if (!entry || ctrlKey || metaKey || altKey) return;
  if (key === "Enter" && (target.id === "played" || !target.matches("button, summary, input")))
    submit();
  else if (!target.matches("input") && typeKey(entry, key)) draw(undefined, "entry");
  else return;
  event.preventDefault();
}

function fixSlip() {
  const { row, place, tile } = position(draw).slip;
  const [word, feedback] = current().rows[row];
  setRow(row, [word, feedback.slice(0, place) + tile + feedback.slice(place + 1)]);
}

// A second press must not bury the game that Undo would bring back.
function newGame() {
  if (JSON.stringify(current().rows) === JSON.stringify(PAGE.start)) setDraft({});
  else change({ rows: PAGE.start });
}

byId("board").onclick = onBoardClick;
byId("played").oninput = onTyping;
byId("enter").onclick = () => submit();
byId("plain").onclick = ({ detail }) => detail > 1 || submit(entryNow().plain); // a double tap is one row
byId("fix").onclick = () => act(fixSlip);
byId("undo").onclick = () => act(current().draft.editing === undefined ? undo : () => setDraft({}));
byId("restart").onclick = () => act(newGame);
byId("refuse").onclick = () =>
  act(() => change({ banned: [...current().banned, entryNow().word] }));
byId("alternatives").onclick = ({ target }) => {
  const word = target.closest("button")?.dataset.word;
  if (word) act(() => setDraft({ word }));
};
byId("left-more").ontoggle = () => draw();
document.addEventListener("keydown", onKey);
startSettings(draw);
startExploring();
draw();
