// Turn taps and keys on the board into actions.
import { tileFor } from "../../solver/rules.js";
import {
  allowWords,
  cancelEdit,
  chooseWord,
  enterTurn,
  eraseColour,
  newGame,
  recolour,
  refuseWord,
  startEdit,
  tapTile,
  typeColour,
  typeWord,
  undoStep,
} from "../state/actions.js";
import { entryObjection } from "../state/state.js";
import { byId } from "./elements.js";

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 24;

export function connectControls({ store, apply, draw, position, entry }) {
  let last = {}; // the latest step: { event, state, isCorrection }
  const isSoonAfterStep = ({ timeStamp }) =>
    timeStamp - last.event?.timeStamp < DOUBLE_TAP_MILLISECONDS;

  function applyInView(action, ...given) {
    apply(action, ...given);
    const row = byId("entry") ?? byId("status");
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }

  // Take a step that a double tap must not repeat.
  function step(event, action, ...given) {
    applyInView(action, ...given);
    last = { event, state: store.state };
  }

  // The second half of a double tap would act on the next row, or the next word.
  function dropSecondTap(event) {
    if (!event.detail || !isSoonAfterStep(event)) return;
    const { clientX, clientY, target } = last.event;
    const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    const isUndoAgain = event.target === target && target === byId("undo");
    if (!(distance < DOUBLE_TAP_PIXELS) || isUndoAgain) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // After a correction, Enter is still under the finger. So it asks before it saves the next row.
  function enter(event, turn) {
    const { state } = store;
    const isToConfirm = last.isCorrection && state === last.state && event.target !== byId("won");
    last.isCorrection = false;
    if (entryObjection(state, turn)) return draw({ wasRejected: true });
    if (isToConfirm) return draw({ isToConfirm });
    step(event, enterTurn, turn);
    last.isCorrection = Boolean(state.edit);
  }

  // A phone's Go key ends the typing. The colours are still to come, unless they were set first.
  function onEnterKey(event) {
    const isTyping = event.target === byId("played") && !entry().isColoured;
    if (isTyping && !entryObjection(store.state, entry())) step(event, (state) => state);
    else enter(event, entry());
  }

  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!entry() || ctrlKey || metaKey || altKey || event.isComposing) return;
    const isInField = target.matches("input, textarea");
    const isForRow = target.id === "played" || !(isInField || target.matches("button, summary"));
    if (key === "Escape" && store.state.edit) step(event, cancelEdit);
    else if (key === "Enter" && isForRow) {
      const isSecondPress = isSoonAfterStep(event) && store.state === last.state;
      if (!event.repeat && !isSecondPress) onEnterKey(event);
    } else if (!isInField && key === "Backspace") applyInView(eraseColour, entry());
    else if (!isInField && tileFor(key)) applyInView(typeColour, entry(), tileFor(key));
    else return;
    event.preventDefault();
  }

  byId("board").onclick = (event) => {
    const { index, place } = event.target.dataset;
    if (index) step(event, startEdit, Number(index));
    if (event.target.id === "cancel") step(event, cancelEdit);
    if (!place) return;
    apply(tapTile, entry(), Number(place));
    if (event.detail) byId("entry")?.focus({ preventScroll: true }); // so Enter is for the whole row
  };
  byId("played").oninput = ({ target }) => apply(typeWord, target.value);
  byId("enter").onclick = (event) => enter(event, entry());
  byId("won").onclick = (event) => enter(event, { ...entry(), feedback: "G".repeat(DATA.length) });
  byId("undo").onclick = (event) => step(event, undoStep);
  byId("restart").onclick = (event) => step(event, newGame);
  byId("refuse").onclick = (event) => step(event, refuseWord, entry());
  byId("unban").onclick = (event) => step(event, allowWords);
  byId("fix").onclick = (event) => {
    const { index, place, tile } = position().slip;
    step(event, recolour, index, place, tile);
  };
  byId("alternatives").onclick = (event) => {
    const word = event.target.closest("button")?.dataset.word;
    if (word) step(event, chooseWord, word);
  };
  document.addEventListener("click", dropSecondTap, { capture: true });
  document.addEventListener("keydown", onKey);
}
