// What a sheet promises, in the words of formats/pdf/instructions.py and formats/figures.py.
import { ENTRIES, listedAnswers } from "../../solver/words.js";
import { counted, sentences, shown } from "./elements.js";

const MODE_NOTES = {
  normal: "Not for hard mode.",
  hard: "Every row keeps to hard mode.",
  strict: "Every row fits all your colours, so it keeps to hard mode.",
};

// Return "1 game in 2,000" for a risk of 0.00049: never fewer losses than are true.
export function riskText(risk) {
  if (risk > 0.1) return `${Math.ceil(100 * risk - 1e-6)} games in 100`;
  const games = Math.floor(1 / risk + 1e-6);
  const rounded = games - (games % 10 ** Math.max(String(games).length - 2, 0));
  return `1 game in ${rounded.toLocaleString("en")}`;
}

export function promiseText({ rows, expected, risk }, { mode, banned, used }) {
  const count = listedAnswers().filter(({ word }) => !banned.includes(word)).length;
  const learnt = used.length ? `, with ${counted(used.length, "answer", "answers")} of yours` : "";
  const odds = PAGE.asOf ? ` (odds as of ${PAGE.asOf}${learnt})` : "";
  const answers = `${count.toLocaleString("en")} answers of its list${odds}`;
  const expectation = `Expect ${expected.toFixed(2)} guesses a game`;
  const printed = new Set(rows.map(({ word }) => word));
  const rare = ENTRIES.filter(({ word, rating }) => rating && printed.has(word))
    .map(({ word }) => word)
    .sort();
  return sentences(
    risk
      ? `${expectation}, and to lose about ${riskText(risk)}, on the ${answers}.`
      : `${expectation}. All ${answers} are solved within ${DATA.limit} guesses, whichever of them you choose to play.`,
    "Other words carry no promise.",
    MODE_NOTES[mode],
    rare.length && `The rows keep to everyday words, but for ${rare.map(shown).join(", ")}.`,
  );
}
