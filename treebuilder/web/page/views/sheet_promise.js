// What a sheet promises, in the words of formats/pdf/instructions.py and formats/figures.py.
import { ENTRIES, listedAnswers } from "../../solver/words.js";
import { counted, inGuesses, riskText, sentences, shown } from "./wording.js";

const MODE_NOTES = {
  normal: "Not for hard mode.",
  hard: "Every row keeps to hard mode.",
  strict: "Every row fits all your colours, so it keeps to hard mode.",
};

const lossesText = (risk) => riskText(risk).replace(" in", risk > 0.1 ? " games in" : " game in");

export function promiseText({ rows, expected, risk }, { mode, banned, used }) {
  const count = listedAnswers().filter(({ word }) => !banned.includes(word)).length;
  const learnt = used.length ? `, with ${counted(used.length, "answer", "answers")} of yours` : "";
  const odds = PAGE.asOf ? ` (odds as of ${PAGE.asOf}${learnt})` : "";
  const answers = `${counted(count, "answer", "answers")} of its list${odds}`;
  const all = count === 1 ? `The ${answers} is` : `All ${answers} are`;
  const expectation = `Expect ${expected.toFixed(2)} guesses a game`;
  const printed = new Set(rows.map(({ word }) => word));
  const rare = ENTRIES.flatMap(({ word, rating }) => (rating && printed.has(word) ? word : []));
  return sentences(
    risk
      ? `${expectation}, and to lose about ${lossesText(risk)}, on the ${answers}.`
      : `${expectation}. ${all} solved within ${inGuesses(DATA.limit)}, whichever of them you choose to play.`,
    "Other words carry no promise.",
    MODE_NOTES[mode],
    rare.length && `The rows keep to everyday words, but for ${rare.sort().map(shown).join(", ")}.`,
  );
}
