"use strict";

const { limit, root } = JSON.parse(document.getElementById("tree").textContent);
const LENGTH = [...root.guess].length;
const NAMES = { B: "grey", Y: "yellow", G: "green" };
const CYCLE = { B: "Y", Y: "G", G: "B" };
const KEYS = { b: "B", y: "Y", g: "G", 0: "B", 1: "Y", 2: "G" };

let turns = []; // { node, feedback } for each row that has been entered
let tiles = [];
let cursor = 0;

const byId = (id) => document.getElementById(id);
const isWin = (feedback) => !/[BY]/.test(feedback);
const count = (n, one, many) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const edges = (node) => Object.entries(node.next ?? {});

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// The node to play now; undefined after a win or off the tree.
function current() {
  const last = turns.at(-1);
  return last ? last.node.next?.[last.feedback] : root;
}

// The listed answers under a node or, in a cover branch, the other allowed words.
function wordsUnder(node, cover = Boolean(node.cover)) {
  const children = edges(node).filter(([, child]) => Boolean(child.cover) === cover);
  const words = children.flatMap(([, child]) => wordsUnder(child, cover));
  return node.probe ? words : [node.guess, ...words];
}

function row(word, feedback, tag = "span") {
  const line = element("div", "row");
  [...word].forEach((letter, place) => {
    const tile = element(tag, `tile ${feedback[place]}`, letter);
    if (tag === "span") tile.setAttribute("role", "img");
    tile.setAttribute("aria-label", `${letter}, ${NAMES[feedback[place]]}`);
    line.append(tile);
  });
  return line;
}

function entryRow(node) {
  const line = row(node.guess, tiles, "button");
  line.id = "entry";
  line.children[cursor]?.classList.add("cursor");
  [...line.children].forEach((tile, place) => {
    tile.onclick = () => {
      tiles[place] = CYCLE[tiles[place]];
      draw();
      byId("entry").children[place].focus();
    };
  });
  return line;
}

function status(node) {
  if (!node) {
    if (isWin(turns.at(-1).feedback)) return `Solved in ${count(turns.length, "guess", "guesses")}.`;
    return "No word in this tree fits. Check the tiles, above all for a repeated letter, and press Undo to correct them.";
  }
  const notes = [`Guess ${turns.length + 1}: play ${node.guess}.`];
  if (node.cover) {
    notes.push(`No listed answer fits, so this is a cover branch, for the other allowed words. It may take more than ${limit} guesses.`);
  } else if (node.probe) {
    notes.push("It is not a listed answer here, but it narrows them down.");
  }
  return notes.join(" ");
}

function draw() {
  const node = current();
  const rows = turns.map((turn) => row(turn.node.guess, turn.feedback));
  byId("board").replaceChildren(...rows, ...(node ? [entryRow(node)] : []));
  byId("status").textContent = status(node);
  byId("enter").disabled = !node;
  byId("undo").disabled = !turns.length;
  const words = node ? wordsUnder(node).sort() : [];
  const left = node?.cover ? count(words.length, "word", "words") : count(words.length, "answer", "answers");
  byId("left").hidden = !node;
  byId("left-count").textContent = `${left} left`;
  byId("left-words").textContent = words.join(" ");
}

function startRow(feedback = "B".repeat(LENGTH)) {
  tiles = [...feedback];
  cursor = 0;
  draw();
}

function enter() {
  if (!current()) return;
  turns.push({ node: current(), feedback: tiles.join("") });
  startRow();
}

function undo() {
  if (turns.length) startRow(turns.pop().feedback);
}

function onKey(event) {
  if (event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  const tile = KEYS[event.key.toLowerCase()];
  if (tile && current() && cursor < LENGTH) {
    document.activeElement.blur(); // or Enter would press the button that was last clicked
    tiles[cursor++] = tile;
    draw();
  } else if (event.key === "Backspace" && cursor > 0) {
    tiles[--cursor] = "B";
    draw();
  } else if (event.key === "Backspace") {
    undo();
  } else if (event.key === "Enter" && !event.target.matches("summary, .buttons button")) {
    enter();
  } else {
    return;
  }
  event.preventDefault();
}

function score(guess, answer) {
  const played = [...guess];
  const spare = [...answer].map((letter, place) => (letter === played[place] ? null : letter));
  const greens = spare.map((letter) => letter === null);
  return played.map((letter, place) => {
    if (greens[place]) return "G";
    if (!spare.includes(letter)) return "B";
    spare[spare.indexOf(letter)] = null;
    return "Y";
  }).join("");
}

function lookUp() {
  const word = byId("word").value.trim().normalize("NFC").toLowerCase();
  if ([...word].length !== LENGTH) {
    byId("path").replaceChildren(word ? `Type a word of ${LENGTH} letters.` : "");
    return;
  }
  const rows = [];
  let feedback;
  for (let node = root; node; node = node.next?.[feedback]) {
    feedback = score(node.guess.toLowerCase(), word);
    rows.push(row(node.guess, feedback));
  }
  const verdict = isWin(feedback) ? `Solved in ${count(rows.length, "guess", "guesses")}.` : "The tree does not solve this word.";
  byId("path").replaceChildren(...rows, element("p", "", verdict));
}

// Branches are made when they are opened: a covered tree has over ten thousand nodes.
function branch(feedback, node) {
  const label = element(node.next ? "summary" : "div", node.next ? "" : "leaf");
  label.append(...[...feedback].map((tile) => element("span", `chip ${tile}`)));
  label.append(` ${node.guess}${node.probe ? "*" : ""} (${wordsUnder(node).length}${node.cover ? ", cover" : ""})`);
  label.setAttribute("aria-label", [...feedback].map((tile) => NAMES[tile]).join(" ") + label.textContent);
  if (!node.next) return label;
  const details = element("details", "");
  const children = element("div", "");
  details.append(label, children);
  details.addEventListener("toggle", () => children.append(...edges(node).map((edge) => branch(...edge))), { once: true });
  return details;
}

byId("enter").onclick = enter;
byId("undo").onclick = undo;
byId("restart").onclick = () => {
  turns = [];
  startRow();
};
byId("word").oninput = lookUp;
document.addEventListener("keydown", onKey);
byId("branches").append(Object.assign(branch("", root), { open: true }));
startRow();
