// The player's first word and mode.
import { findWord } from "../solver/words.js";
import { hideCard, printCard } from "./card.js";
import { byId, counted, shown } from "./elements.js";
import { wordProblem } from "./entry.js";
import { change, current } from "./state.js";

const DAY = 24 * 60 * 60 * 1000;

export function drawSettings() {
  const { opener, mode, banned } = current();
  if (document.activeElement !== byId("opener")) byId("opener").value = shown(opener);
  byId("hard").checked = mode !== "normal";
  byId("unban").hidden = !banned.length;
}

export function startSettings(draw) {
  const choose = (changes) => {
    change(changes);
    hideCard();
    draw();
  };
  byId("opener").oninput = ({ target: { value } }) => {
    const problem = wordProblem(value, 0);
    byId("opener-note").textContent =
      (problem && [...value.trim()].length >= DATA.length && problem) || "";
    if (!problem) choose({ opener: findWord(value) });
  };
  const hardMode = DATA.mode === "normal" ? "hard" : DATA.mode;
  byId("hard").onchange = ({ target }) => choose({ mode: target.checked ? hardMode : "normal" });
  byId("unban").onclick = () => choose({ banned: [] });
  byId("print").onclick = printCard;
  if (PAGE.asOf) {
    const age = Math.max(Math.floor((Date.now() - Date.parse(PAGE.asOf)) / DAY), 0);
    byId("age").textContent =
      `Their odds come from the puzzles up to ${PAGE.asOf}, ${counted(age, "day", "days")} ago.`;
  }
}
