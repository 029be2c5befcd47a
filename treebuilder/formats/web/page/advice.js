// Draw the best guesses, and the words that are left.
import { weightOf } from "../solver/words.js";
import { byId, counted, element, percent, shown } from "./elements.js";
import { hasWon } from "./state.js";

const WORDS_SHOWN = 12;

function alternative({ word, expected, candidate, risk }, index) {
  const notes = [!candidate && "not the answer", risk && `${percent(risk)} risk`]
    .filter(Boolean)
    .join(", ");
  const parts = [
    element("b", "", shown(word)),
    element("span", "small", notes),
    element("span", "", expected?.toFixed(2) ?? ""),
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
  byId("alternatives").replaceChildren(...advice.alternatives.map(alternative));
  const proof = advice.proven
    ? "The first is proven best."
    : "These are unproven: the best found in the time.";
  byId("choices-note").textContent =
    `The guesses that you can expect to need from here. ${proof} Tap one to play it.`;
}

function drawLeft({ candidates }) {
  byId("left").hidden = hasWon() || !candidates.length;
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

export function drawAdvice(at) {
  drawChoices(at);
  drawLeft(at);
}
