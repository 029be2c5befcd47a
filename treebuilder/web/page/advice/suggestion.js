// Which word to suggest. A `player` is { opener, mode, banned, used }.
import { isLegal, scoreWords, tilesOf } from "../../solver/rules.js";
import { nodeAfter } from "../../solver/tree.js";
import { ENTRIES, candidatesAfter, weightOf } from "../../solver/words.js";

export const EVERYDAY_MARGIN = 0.02; // the guesses that an everyday word may cost
const PATIENCE_SECONDS = 1.5;
const MOST_TIES = 40;
const WORTH_SHOWING = 0.25; // guesses above the best

const everydayWords = new Set(ENTRIES.filter((each) => each.isEveryday).map((each) => each.word));
const listedWords = ENTRIES.slice(0, DATA.answers).map((entry) => entry.word);
// In another language, the few words that English shares are no more familiar than the rest.
const isEnglish = 2 * listedWords.filter((word) => everydayWords.has(word)).length > DATA.answers;
const readsWell = (word) => !isEnglish || everydayWords.has(word);

export const solverOptions = ({ mode, banned }, more) => ({
  mode,
  ban: banned,
  timeLimit: PATIENCE_SECONDS,
  ...more,
});

const canPlay = (word, turns, { mode, banned }) =>
  word && !banned.includes(word) && isLegal(word, turns, mode);

// Return the tree's word, or the player's first word, if it may be played.
function treeWord(turns, player) {
  const word = turns.length ? nodeAfter(turns)?.guess : player.opener;
  return canPlay(word, turns, player) ? word : undefined;
}

// A tree from another release may play a word that is no longer advised.
const mayAdvise = (word, candidates) =>
  [...candidates, ...ENTRIES.slice(0, DATA.playable)].some((entry) => entry.word === word);

// Say whether the tree was made for this player's mode, and for these candidates' odds.
const isAsBuilt = (candidates, { mode, used }) =>
  mode === DATA.mode && !candidates.some((entry) => used.includes(entry.word));

// Return the word to suggest if no search is needed to find it.
export function plannedWord(turns, candidates, player) {
  const word = treeWord(turns, player);
  if (!turns.length) return word ?? splittingWord(candidatesAfter([], player.banned));
  if (!word || turns.length < DATA.opening) return word;
  return isAsBuilt(candidates, player) && (PAGE.keepsToTree || readsWell(word)) ? word : undefined;
}

// Return a strong guess without a search: the candidate whose letters come nearest to halving the
// chances, counting its own chance too.
export function splittingWord(candidates) {
  const total = weightOf(candidates);
  const marksOf = (word) => new Set(tilesOf(word).flatMap((tile, place) => [tile, tile + place]));
  const shares = new Map();
  for (const { word, weight } of candidates)
    for (const mark of marksOf(word)) shares.set(mark, (shares.get(mark) ?? 0) + weight / total);
  const evenness = (sum, mark) => sum + shares.get(mark) * (1 - shares.get(mark));
  const merits = candidates.map(({ word, weight }) =>
    [...marksOf(word)].reduce(evenness, weight / total),
  );
  return candidates[merits.indexOf(merits.reduce((a, b) => Math.max(a, b)))].word;
}

const isNearBest = (each, [best]) =>
  each.expected <= best.expected + EVERYDAY_MARGIN + 1e-9 && each.risk <= best.risk;

// Return the solver's advice with the word to suggest, or undefined if it found none.
// `ask` calls the solver's `advise`.
export async function consult(turns, player, ask) {
  const advice = await ask(turns, solverOptions(player));
  if (!advice?.expected) return undefined;
  const everydayAmong = (ranked) =>
    ranked.find((each) => readsWell(each.word) && isNearBest(each, advice.alternatives));
  let chosen = everydayAmong(advice.alternatives);
  if (!chosen && advice.proven && isNearBest(advice.alternatives.at(-1), advice.alternatives)) {
    const more = await ask(
      turns,
      solverOptions(player, { top: Math.min(MOST_TIES, ENTRIES.length) }),
    );
    chosen = everydayAmong(more?.alternatives ?? []);
  }
  const [best] = advice.alternatives;
  const suggested = chosen ?? best;
  // Where few words are left, the ranking fills up with odd words that merely do no harm.
  const isWorthShowing = (each) =>
    each.word !== suggested.word &&
    (each === best ||
      each.candidate ||
      (readsWell(each.word) && each.expected <= best.expected + WORTH_SHOWING));
  const choices = [suggested, ...advice.alternatives.filter(isWorthShowing)];
  return { suggested, best, choices, proven: advice.proven };
}

// Return the word to suggest once the solver has had its say.
export function settledWord(turns, candidates, player, advice) {
  const inTree = treeWord(turns, player);
  // A search that ran out of time may have found less than the tree knows.
  if (inTree && mayAdvise(inTree, candidates) && !advice?.proven && isAsBuilt(candidates, player))
    return inTree;
  return (
    plannedWord(turns, candidates, player) ??
    advice?.suggested.word ??
    (mayAdvise(inTree, candidates) ? inTree : undefined) ??
    splittingWord(candidates)
  );
}

// Return the turns of a player who follows the advice to this answer.
export async function followAdvice(answer, player, ask) {
  const turns = [];
  while (turns.at(-1)?.[0] !== answer) {
    const candidates = candidatesAfter(turns, player.banned);
    const word =
      plannedWord(turns, candidates, player) ??
      settledWord(turns, candidates, player, await consult(turns, player, ask));
    turns.push([word, scoreWords(word, answer)]);
  }
  return turns;
}
