// Look ahead: the player's path to one word, and every branch of the tree.
import { nodeAfter } from "../../solver/tree.js";
import { findWord } from "../../solver/words.js";
import { followAdvice } from "../advice/suggestion.js";
import { adviser } from "../advice/worker.js";
import { byId, chips, counted, element, inGuesses, shown, tileRow } from "./elements.js";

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
  const turns = await followAdvice(
    word,
    player,
    adviser.asking("advise", player, () => key === lookedUp),
  );
  if (key !== lookedUp) return;
  const late = turns.length > DATA.limit ? ", which is too many" : "";
  say(`It takes ${inGuesses(turns.length)}${late}.`, ...turns.map((turn) => tileRow(...turn)));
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

export const drawPlan = () => byId("branches").append(branch("", nodeAfter(PAGE.start)));
