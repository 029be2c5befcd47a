// The card of second guesses for the player's first word and mode.
import { codeOf, isWin, scoreWords } from "../solver/rules.js";
import { candidatesAfter } from "../solver/words.js";
import { byId, chips, element, shown } from "./elements.js";
import { plannedWord, solverOptions } from "./position.js";
import { current } from "./state.js";
import { askSolver } from "./worker.js";

let latest;

export function hideCard() {
  latest = undefined;
  byId("card").hidden = true;
}

export async function printCard() {
  const { opener, mode, banned } = current();
  const mine = (latest = {});
  const feedbacks = new Set(
    candidatesAfter([], banned).map((entry) => scoreWords(opener, entry.word)),
  );
  const ordered = [...feedbacks]
    .filter((each) => !isWin(each))
    .sort((a, b) => codeOf(a) - codeOf(b));
  byId("card").hidden = false;
  byId("card-title").textContent =
    `Wordle: your second guess after ${shown(opener)}${mode === "normal" ? "" : `, in ${mode} mode`}`;
  byId("card-rows").replaceChildren();
  let unproven = false;
  for (const [done, feedback] of ordered.entries()) {
    byId("card-note").textContent = `Working: ${done} of ${ordered.length}…`;
    const rows = [[opener, feedback]];
    const planned = plannedWord(rows);
    const advice = planned
      ? null
      : await askSolver(() => latest === mine, "advise", rows, solverOptions({ top: 1 }));
    if (latest !== mine) return;
    const mark = planned || advice?.proven ? "" : "~";
    unproven ||= Boolean(mark);
    const word = planned ?? advice?.guess ?? candidatesAfter(rows, banned)[0].word;
    byId("card-rows").append(element("li", "", chips(feedback), shown(word) + mark));
  }
  byId("card-note").textContent =
    `Find your colours, and play the word beside them. A circle is yellow.${unproven ? " ~ marks a word that is not proven best." : ""}`;
  byId("card").scrollIntoView();
  window.print();
}
