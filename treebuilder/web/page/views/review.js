// After a game: what each guess cost against the best one.
import { candidatesAfter } from "../../solver/words.js";
import { EVERYDAY_MARGIN } from "../advice/suggestion.js";
import { isOver } from "../state/state.js";
import { byId, element, hasChanged, tableRow } from "./elements.js";
import { sentences, shown } from "./wording.js";

function verdictCells({ reason, best, cost, isExact } = { reason: "…" }) {
  if (reason) return [Object.assign(element("td", "reason", reason), { colSpan: 2 })];
  return [shown(best), (isExact ? "" : "~") + cost.toFixed(2)];
}

export function drawReview({ key, turns, player, firstWord, verdicts }) {
  byId("review").hidden = !isOver(turns);
  if (!isOver(turns) || !hasChanged("review", key, verdicts)) return;
  const lines = turns.map(([word], index) => {
    const left = candidatesAfter(turns.slice(0, index), player.banned).length;
    return tableRow(shown(word), left.toLocaleString("en"), ...verdictCells(verdicts[index]));
  });
  byId("costs").replaceChildren(...lines);
  byId("review-note").textContent = sentences(
    '"Words" is how many answers still fitted before the guess.',
    "The cost is in guesses, on average, against the best word. ~ marks an estimate.",
    turns[0][0] === firstWord
      ? `${shown(firstWord)} is your set first word, so it is not marked.`
      : `The first guess is compared only with your set first word, ${shown(firstWord)}.`,
    `An everyday word that the page suggests may cost up to ${EVERYDAY_MARGIN}.`,
  );
}
