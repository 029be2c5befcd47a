// What is known about the game as it stands: the words left, the next guess, a likely slip.
import { isLegal, scoreWords } from "../solver/rules.js";
import { nodeAfter } from "../solver/tree.js";
import { ENTRIES, candidatesAfter } from "../solver/words.js";
import { current, isOver } from "./state.js";
import { askSolver, whySolverIsOff } from "./worker.js";

export const PATIENCE_SECONDS = 1.5;

export const solverOptions = (more) => ({
  mode: current().mode,
  ban: current().banned,
  timeLimit: PATIENCE_SECONDS,
  ...more,
});

// Return the tree's word, as long as the tree was made for the player's mode and words.
export function plannedWord(rows) {
  const { opener, mode, banned } = current();
  const word = rows.length ? nodeAfter(rows)?.guess : opener;
  const suits = !rows.length || mode === DATA.mode || whySolverIsOff;
  return word && suits && !banned.includes(word) && isLegal(word, rows, mode) ? word : undefined;
}

// Return the one tile whose change would leave the likeliest listed answers.
function likeliestSlip(rows) {
  const slips = new Map();
  for (const { word, weight } of ENTRIES.slice(0, DATA.answers)) {
    const wrong = rows.flatMap(([guess, feedback], row) =>
      [...scoreWords(guess, word)]
        .map((tile, place) => ({ row, place, tile }))
        .filter(({ place, tile }) => tile !== feedback[place]),
    );
    if (wrong.length !== 1) continue;
    const key = JSON.stringify(wrong[0]);
    slips.set(key, {
      ...wrong[0],
      word: slips.get(key)?.word ?? word,
      weight: (slips.get(key)?.weight ?? 0) + weight,
    });
  }
  return [...slips.values()].sort((a, b) => b.weight - a.weight)[0];
}

let known = {};

// Return the position. `onAdvice` is called once the solver has added its advice.
export function position(onAdvice) {
  const { rows, mode, banned, opener } = current();
  const key = JSON.stringify([rows, mode, banned, opener]);
  if (known.key === key) return known;
  const candidates = candidatesAfter(rows, banned);
  const isUnlikely = !candidates[0]?.isAnswer;
  const illegalRow = rows.findIndex(([word], index) => !isLegal(word, rows.slice(0, index), mode));
  const made = (known = {
    key,
    candidates,
    isUnlikely,
    illegalRow,
    slip: isUnlikely ? likeliestSlip(rows) : undefined,
  });
  if (!isOver() && candidates.length && (rows.length || !plannedWord(rows))) {
    made.isThinking = true;
    askSolver(() => known === made, "advise", rows, solverOptions()).then((advice) => {
      Object.assign(made, { advice, isThinking: false });
      if (known === made) onAdvice();
    });
  }
  return made;
}

// Return the word to play now, if there is one yet. Without a solver, it is the likeliest answer.
export function suggestedWord({ candidates, advice, isThinking }) {
  if (isOver() || !candidates.length) return undefined;
  return (
    plannedWord(current().rows) ?? advice?.guess ?? (isThinking ? undefined : candidates[0].word)
  );
}
