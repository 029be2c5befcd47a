// The loop of the page: a control applies an action to the state, and then all is drawn from it.
import { positionOf } from "./advice/position.js";
import { describeGame, startDay } from "./state/actions.js";
import { localDay } from "./state/record.js";
import { entryOf } from "./state/state.js";
import { Store } from "./state/store.js";
import { drawBoard } from "./views/board.js";
import { drawAdvice } from "./views/choices.js";
import { connectControls } from "./views/controls.js";
import { byId } from "./views/elements.js";
import { drawLookUp, drawPlan } from "./views/explore.js";
import { drawNotices } from "./views/notices.js";
import { connectRecord, drawRecord } from "./views/record.js";
import { drawReview } from "./views/review.js";
import { connectSettings, drawSettings } from "./views/settings.js";
import { connectSheet, drawSheet } from "./views/sheet.js";

const app = {
  store: new Store(() => localStorage, PAGE.storageKey),
  position: () => positionOf(app.store.state, () => app.draw()),
  entry: () => entryOf(app.store.state, app.position().suggested),

  apply(action, ...given) {
    app.store.apply(action, ...given);
    app.draw();
  },

  draw({ wasRejected } = {}) {
    const [{ state, trouble }, at] = [app.store, app.position()];
    const focusId = document.activeElement?.id;
    drawBoard(state, at, app.entry(), wasRejected);
    drawNotices(state, at, trouble);
    drawAdvice(at);
    drawReview(at, noteCost);
    drawRecord(state);
    drawSettings(state, at);
    drawSheet(at);
    drawLookUp(at);
    if (focusId) handOnFocus(focusId);
  },
};

// A game keeps the cost that it was first given, whatever is learnt later.
function noteCost(cost) {
  if (app.store.state.game.cost === null) app.apply(describeGame, { cost });
}

// Redrawing replaces controls, so the focus goes to the same one, or else to the row.
function handOnFocus(id) {
  const isUsable = (control) => control && !control.disabled && control.offsetParent;
  const wanted = id === "status" ? "entry" : id;
  [byId(wanted), byId("entry"), byId("status")].find(isUsable)?.focus({ preventScroll: true });
}

function catchUp() {
  app.store.refresh();
  app.apply(startDay, localDay());
}

// A page that stays in view gets no event at midnight.
function watchForMidnight() {
  let day = localDay();
  setInterval(() => {
    if (day !== localDay()) catchUp();
    day = localDay();
  }, 10_000);
}

export function startPage() {
  connectControls(app);
  connectSettings(app);
  connectRecord(app);
  connectSheet(app);
  byId("left-more").ontoggle = byId("word").oninput = () => app.draw();
  window.addEventListener("storage", () => app.store.refresh() && app.draw());
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  watchForMidnight();
  byId("unscripted").remove();
  byId("app").hidden = false;
  drawPlan();
  catchUp();
}
