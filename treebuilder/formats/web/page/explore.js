// Look into the tree: one word's path, and every branch.
import { isWin, scoreWords } from "../solver/rules.js";
import { ROOT, nodeAfter } from "../solver/tree.js";
import { findWord } from "../solver/words.js";
import { byId, chips, counted, element, shown, tileRow } from "./elements.js";

function lookUp() {
  const text = byId("word").value.trim();
  const word = findWord(text);
  if (!word) {
    byId("path").replaceChildren(
      element("p", "small", text ? `Type an allowed word of ${DATA.length} letters.` : ""),
    );
    return;
  }
  const rows = [];
  let feedback;
  for (let node = ROOT; node; node = node.next.get(feedback)) {
    feedback = scoreWords(node.guess, word);
    rows.push(tileRow(node.guess, feedback));
  }
  const late = rows.length > DATA.limit ? ", which is too many" : "";
  const verdict = isWin(feedback)
    ? `It takes ${counted(rows.length, "guess", "guesses")}${late}.`
    : "The plan does not reach this word.";
  byId("path").replaceChildren(...rows, element("p", "", verdict));
}

// Branches are made when they are opened: a tree may have over ten thousand nodes.
function branch(feedback, node) {
  const label = [...(feedback ? [chips(feedback)] : []), shown(node.guess)];
  if (!node.next.size) return element("div", "leaf", ...label);
  const children = element("div", "");
  const details = element("details", "", element("summary", "", ...label), children);
  details.addEventListener(
    "toggle",
    () => children.append(...[...node.next].map((edge) => branch(...edge))),
    { once: true },
  );
  return details;
}

export function startExploring() {
  byId("word").oninput = lookUp;
  byId("branches").append(branch("", nodeAfter(PAGE.start)));
}
