// Bring an engine to a position.
import { Engine } from "./engine.js";
import { ENTRIES, alphabetical, candidatesAfter, listedAnswers } from "./words.js";

let listedEngine = {}; // one is kept, with all that its searches have learnt

export function openEngine(answers, { mode, banned, familiar, onlyPlayable, boundsScale }) {
  const isTaken = new Set([...banned, ...answers.map((entry) => entry.word)]);
  const others = ENTRIES.filter((entry) => !isTaken.has(entry.word));
  const mayPlay = (entry) => entry.isPlayable && (!familiar || entry.isFamiliar);
  const playable = others.filter(mayPlay);
  const ordered = [...answers, ...(answers[0].isAnswer ? playable : alphabetical(playable))];
  return Engine.open(
    onlyPlayable ? ordered : [...ordered, ...others.filter((entry) => !mayPlay(entry))],
    answers.length,
    ordered.length,
    { mode, boundsScale },
  );
}

export function someCandidatesAfter(rows, banned) {
  const candidates = candidatesAfter(rows, banned);
  if (!candidates.length) {
    throw new RangeError(
      `No allowed word fits ${rows.map((row) => row.join("=")).join(" and ")}. Check the colours.`,
    );
  }
  return candidates;
}

// Return what `ask` makes of the position. It must not wait, since the engine is shared.
export async function atPosition(rows, options, ask) {
  const { mode, banned, familiar, onlyPlayable = false } = options;
  const candidates = someCandidatesAfter(rows, banned);
  const key = JSON.stringify([mode, banned, familiar, onlyPlayable]);
  const answers = listedAnswers();
  if (candidates[0].isAnswer && (listedEngine.key !== key || listedEngine.answers !== answers)) {
    listedEngine = { key, answers, opened: openEngine(candidatesAfter([], banned), options) };
  }
  const engine = await (candidates[0].isAnswer
    ? listedEngine.opened
    : openEngine(candidates, options));
  engine.moveTo(rows, candidates);
  return ask(engine, candidates);
}
