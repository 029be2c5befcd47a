// What is known about the game as it stands: the words left, the next guess, a likely slip.
import { isLegal, scoreWords } from "../../solver/rules.js";
import { candidatesAfter, markUsed } from "../../solver/words.js";
import { usedAnswers } from "../state/record.js";
import { isOver, modeOf, openerOf } from "../state/state.js";
import { consult, plannedWord, settledWord } from "./suggestion.js";
import { adviser } from "./worker.js";

// Return the one tile whose change would leave the likeliest listed answers.
function likeliestSlip(turns, banned) {
  const slips = new Map();
  for (const { word, weight } of candidatesAfter([], banned)) {
    const wrong = turns.flatMap(([guess, feedback], index) =>
      [...scoreWords(guess, word)]
        .map((tile, place) => ({ index, place, tile }))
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

function newPosition(turns, player) {
  markUsed(player.used);
  const candidates = candidatesAfter(turns, player.banned);
  const isUnlikely = !candidates[0]?.isAnswer;
  const isOpen = !isOver(turns) && candidates.length > 0;
  return {
    turns,
    player,
    firstWord: plannedWord([], candidates, player), // the opener, unless that was refused
    candidates,
    isUnlikely,
    illegalTurn: turns.findIndex(([word], at) => !isLegal(word, turns.slice(0, at), player.mode)),
    slip: isUnlikely ? likeliestSlip(turns, player.banned) : undefined,
    suggested: isOpen ? plannedWord(turns, candidates, player) : undefined,
    isThinking: isOpen && turns.length > 0,
  };
}

let latest = {};

// Return the position. `onAdvice` is called once the solver has added its advice.
export function positionOf(state, onAdvice) {
  const { turns } = state.game;
  const { banned } = state;
  const player = { opener: openerOf(state), mode: modeOf(state), banned, used: usedAnswers(state) };
  const key = JSON.stringify([turns, player]);
  if (latest.key === key) return latest;
  const at = (latest = { key, ...newPosition(turns, player) });
  if (at.isThinking) {
    const ask = adviser.asking("advise", player, () => latest === at);
    consult(turns, player, ask).then((advice) => {
      if (latest !== at) return;
      const suggested = settledWord(turns, at.candidates, player, advice);
      Object.assign(at, { advice, suggested, isThinking: false });
      onAdvice();
    });
  }
  return at;
}
