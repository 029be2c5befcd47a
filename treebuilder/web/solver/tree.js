// The tree: each node has a guess, and a node for each feedback.
import { feedbackOf, scoreWords } from "./rules.js";

// A game meets a few of the ten thousand nodes, so children are unpacked when they are asked for.
function unpackNode(packed) {
  const [guess, ...items] = typeof packed === "string" ? [packed] : packed;
  let children;
  return {
    guess,
    get next() {
      return (children ??= unpackChildren(guess, items));
    },
  };
}

function unpackChildren(guess, items) {
  const next = new Map();
  items.forEach((item, index) => {
    if (typeof item === "number") return;
    const child = unpackNode(item);
    const code = items[index - 1];
    next.set(typeof code === "number" ? feedbackOf(code) : scoreWords(guess, child.guess), child);
  });
  return next;
}

export const ROOT = unpackNode(DATA.tree);

// Return the node to play after these rows; undefined off the tree.
export const nodeAfter = (rows) =>
  rows.reduce(
    (node, [word, feedback]) => (node?.guess === word ? node.next.get(feedback) : undefined),
    ROOT,
  );
