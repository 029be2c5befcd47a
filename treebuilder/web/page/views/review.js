// After a game: what each guess cost against the best one.
import { EVERYDAY_MARGIN, solverOptions } from "../advice/suggestion.js";
import { adviser } from "../advice/worker.js";
import { isOver } from "../state/state.js";
import { candidatesAfter } from "../../solver/words.js";
import { byId, element, sentences, shown } from "./elements.js";

const OPENING_SECONDS = 8; // the first turn has every answer to deal with

// Return { best, cost, isExact }, or undefined if the solver cannot tell.
async function judge({ turns, player }, index, isWanted) {
  const [before, [word]] = [turns.slice(0, index), turns[index]];
  const options = solverOptions(player, index ? {} : { timeLimit: OPENING_SECONDS });
  const own = await adviser.asking("expectedAfter", player, isWanted)(before, word, options);
  const best = await adviser.asking("advise", player, isWanted)(before, { ...options, top: 1 });
  if (!own?.expected || !best?.expected) return undefined;
  const cost = Math.max(own.expected - best.expected, 0);
  return { best: cost > 1e-9 ? best.guess : word, cost, isExact: own.proven && best.proven };
}

const verdictCells = (verdict) =>
  verdict
    ? [shown(verdict.best), (verdict.isExact ? "" : "~") + verdict.cost.toFixed(2)]
    : ["?", "?"];

let reviewed;

// `onCost` gets the sum of the costs after the first word, once all of them are known.
export async function drawReview(at, onCost) {
  const { turns, player, firstWord } = at;
  byId("review").hidden = !isOver(turns);
  if (reviewed === at) return;
  reviewed = at;
  if (!isOver(turns)) return;
  const isWanted = () => reviewed === at;
  const lines = turns.map(() => element("tr", ""));
  const fill = (index, cells) => {
    const left = candidatesAfter(turns.slice(0, index), player.banned).length;
    const texts = [shown(turns[index][0]), left.toLocaleString("en"), ...cells];
    lines[index].replaceChildren(...texts.map((text) => element("td", "", text)));
  };
  const isUsualStart = turns[0][0] === firstWord;
  for (const index of turns.keys()) fill(index, !index && isUsualStart ? ["–", "–"] : ["", "…"]);
  byId("costs").replaceChildren(...lines);
  byId("review-note").textContent = sentences(
    "The cost is in guesses, on average, against the best word. ~ marks an estimate.",
    isUsualStart && `${shown(firstWord)} is your set first word, so it is not marked.`,
    `An everyday word that the page suggests may cost up to ${EVERYDAY_MARGIN}.`,
  );
  // The last turns are the quickest.
  let sum = 0;
  for (let index = turns.length - 1; index > 0; index--) {
    const verdict = await judge(at, index, isWanted);
    if (!isWanted()) return;
    fill(index, verdictCells(verdict));
    sum += verdict?.cost ?? NaN;
  }
  await Promise.resolve(); // a game of one turn must not report from inside a redraw
  if (!Number.isNaN(sum)) onCost(Number(sum.toFixed(2)));
  if (isUsualStart) return;
  const verdict = await judge(at, 0, isWanted);
  if (isWanted()) fill(0, verdictCells(verdict));
}
