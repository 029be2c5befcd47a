// Look ahead: the player's path to one word, and every branch of the tree.
import { nodeAfter } from "../../solver/tree.js";
import { findWord } from "../../solver/words.js";
import { followAdvice } from "../advice/suggestion.js";
import { adviser } from "../advice/worker.js";
import { byId, chips, element, tileRow } from "./elements.js";
import { headingOf, inReadingOrder } from "./sheet_layout.js";
import { counted, inGuesses, shown } from "./wording.js";

const MOST_UNGROUPED = 15;

let lookedUp;

export async function drawLookUp({ player }) {
  const text = byId("word").value.trim();
  const key = JSON.stringify([text, player]);
  if (key === lookedUp) return;
  lookedUp = key;
  const say = (note, ...rows) => byId("path").replaceChildren(...rows, element("p", "", note));
  const word = findWord(text);
  if (!word)
    return say(text ? `Type an allowed word of ${counted(DATA.length, "letter", "letters")}.` : "");
  if (player.banned.includes(word)) return say(`You marked ${shown(word)} as refused.`);
  say("Thinking…");
  const solver = adviser.solverFor(player, () => key === lookedUp);
  const turns = await followAdvice(word, player, solver);
  if (key !== lookedUp) return;
  const late = turns.length > DATA.limit ? ", which is too many" : "";
  say(`It takes ${inGuesses(turns.length)}${late}.`, ...turns.map((turn) => tileRow(...turn)));
}

// What is inside is made when it is opened: a tree may have over ten thousand nodes.
function folder(label, makeChildren) {
  const children = element("div", "");
  const details = element("details", "", element("summary", "", ...label), children);
  details.addEventListener("toggle", () => children.append(...makeChildren()), { once: true });
  return details;
}

function branch({ path: [feedback], node }) {
  const label = [chips(feedback), shown(node.guess)];
  if (!node.next.size) return element("div", "leaf", ...label);
  return folder(label, () => branchesUnder(node));
}

// Many branches stand under headings that count the colours, as on the sheet.
function branchesUnder({ next }) {
  const rows = [...next].map(([feedback, node]) => ({ path: [feedback], node }));
  rows.sort(inReadingOrder);
  if (rows.length <= MOST_UNGROUPED) return rows.map(branch);
  const headingFor = (row) => headingOf(row.path[0]);
  return [...new Set(rows.map(headingFor))].map((heading) =>
    folder([heading], () => rows.filter((row) => headingFor(row) === heading).map(branch)),
  );
}

export function drawPlan() {
  const top = nodeAfter(PAGE.start);
  byId("branches").append(element("b", "", `After ${shown(top.guess)}`), ...branchesUnder(top));
}
