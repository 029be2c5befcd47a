// Draw the best guesses, and the words that are left.
import { weightOf } from "../../solver/words.js";
import { isWon } from "../state/state.js";
import {
  byId,
  counted,
  element,
  inGuesses,
  percent,
  riskText,
  sentences,
  shown,
} from "./elements.js";

const WORDS_SHOWN = 12;

function choice({ word, expected, candidate, risk }, index, isBest) {
  const notes = [isBest && "best", !candidate && "not the answer", risk && `risk ${riskText(risk)}`]
    .filter(Boolean)
    .join(", ");
  const parts = [
    element("b", "", shown(word)),
    element("span", "small", notes),
    element("span", "", expected.toFixed(2)),
  ];
  const button = Object.assign(element("button", "", ...parts), {
    id: `choice-${index}`,
    type: "button",
  });
  button.dataset.word = word;
  return element("li", "", button);
}

function drawChoices({ advice }) {
  byId("choices").hidden = !advice;
  if (!advice) return;
  const { suggested, best, choices, proven } = advice;
  const isTraded = suggested.word !== best.word;
  byId("alternatives").replaceChildren(
    ...choices.map((each, index) => choice(each, index, isTraded && each === best)),
  );
  byId("choices-note").textContent = sentences(
    "The number is the guesses that you can expect to need, if the answer is among the words left.",
    proven
      ? `${shown(best.word)} is proven best.`
      : "These are unproven: the best found in the time.",
    isTraded && `${shown(suggested.word)} is an everyday word that does about as well.`,
    choices.some((each) => each.risk) &&
      `Risk is the chance of not solving it within ${inGuesses(DATA.limit)}.`,
    "Tap one to play it.",
  );
}

function drawLeft({ turns, candidates }) {
  byId("left").hidden = isWon(turns) || !candidates.length;
  byId("left-count").textContent =
    `${counted(candidates.length, "word", "words")} left${DATA.weights ? ", likeliest first" : ""}`;
  const weight = weightOf(candidates);
  const chance = (entry) =>
    DATA.weights ? [" ", element("small", "", percent(entry.weight / weight))] : [];
  const listed = (entries) =>
    entries.flatMap((entry) => [element("span", "", shown(entry.word), ...chance(entry)), " "]);
  byId("left-words").replaceChildren(...listed(candidates.slice(0, WORDS_SHOWN)));
  byId("left-more").hidden = candidates.length <= WORDS_SHOWN;
  byId("left-rest").replaceChildren(
    ...(byId("left-more").open ? listed(candidates.slice(WORDS_SHOWN)) : []),
  );
}

let drawnAdvice;

export function drawAdvice(at) {
  const key = JSON.stringify([at.key, at.isThinking, byId("left-more").open]);
  if (key === drawnAdvice) return;
  drawnAdvice = key;
  drawChoices(at);
  drawLeft(at);
}
