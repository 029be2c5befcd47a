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
  const entries = onlyPlayable ? ordered : [...ordered, ...others.filter((each) => !mayPlay(each))];
  return Engine.open(entries, answers.length, ordered.length, { mode, boundsScale });
}

export function someCandidatesAfter(rows, banned) {
  const candidates = candidatesAfter(rows, banned);
  if (candidates.length) return candidates;
  const played = rows.map((row) => row.join("=")).join(" and ");
  throw new RangeError(`No allowed word fits ${played}. Check the colours.`);
}

// Return what `ask` makes of the position. It must not wait, since the engine is shared.
export async function atPosition(rows, options, ask) {
  const { mode, banned, familiar, onlyPlayable = false } = options;
  const candidates = someCandidatesAfter(rows, banned);
  const key = JSON.stringify([mode, banned, familiar, onlyPlayable]);
  const [answers, isListed] = [listedAnswers(), candidates[0].isAnswer];
  if (isListed && (listedEngine.key !== key || listedEngine.answers !== answers))
    listedEngine = { key, answers, opened: openEngine(candidatesAfter([], banned), options) };
  const engine = await (isListed ? listedEngine.opened : openEngine(candidates, options));
  engine.moveTo(rows, candidates);
  return ask(engine, candidates);
}
