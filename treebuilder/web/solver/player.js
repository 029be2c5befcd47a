// The ordinary player of words/player.py, which also supplies each word's appeal.
import { isLegal, fitsRows, scoreWords } from "./rules.js";
import { ENTRIES } from "./words.js";

// `blank` is the appeal of drawing a blank. `ideas` is how many fitting words they compare.
export const PLAYER_LEVELS = {
  easy: { blank: 15 * DATA.blankAppeal, ideas: 1 },
  medium: { blank: DATA.blankAppeal, ideas: 1 },
  hard: { blank: 0, ideas: 12 },
};

// Return a source of numbers between 0 and 1 that depends on the text alone.
export function seededRandom(text) {
  const stirred = (bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  let state = [...text].reduce((bits, sign) => stirred(stirred(bits + sign.codePointAt(0))), 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return ((stirred(stirred(stirred(state))) >>> 0) + 0.5) / 2 ** 32;
  };
}

// With exponential times, the chance of coming to mind first is in proportion to the appeal.
const timeToRecall = (appeal, random) => -Math.log(random()) / appeal;

// Where they know no word that fits, they go by how plausible the others are.
const inOrderOfRecall = (entries, random) =>
  entries
    .map(({ word, appeal, weight }) => ({ word, time: timeToRecall(appeal || weight, random) }))
    .sort((a, b) => a.time - b.time);

// Return the word that splits the candidates into the most groups.
function bestSplitter(words, candidates) {
  const counts = words.map(
    (word) => new Set(candidates.map((entry) => scoreWords(word, entry.word))).size,
  );
  return words[counts.indexOf(Math.max(...counts))];
}

export function playersGuess(rows, candidates, { level, mode, banned }, random) {
  const { blank, ideas } = PLAYER_LEVELS[level];
  const known = ENTRIES.filter(({ word, appeal }) => appeal && !banned.includes(word));
  const fitting = known.filter(({ word }) => fitsRows(word, rows));
  const recalled = inOrderOfRecall(fitting.length ? fitting : candidates, random);
  if (rows.length + 1 < DATA.limit && timeToRecall(blank, random) < recalled[0].time) {
    const isNew = (word) => rows.every(([played]) => played !== word);
    const other = inOrderOfRecall(known, random).find(
      ({ word }) => isNew(word) && isLegal(word, rows, mode),
    );
    if (other) return other.word;
  }
  const words = recalled.slice(0, ideas).map(({ word }) => word);
  return words.length > 1 ? bestSplitter(words, candidates) : words[0];
}
