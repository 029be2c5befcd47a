// A short sheet for one first word, by the steps that kernels/sheets/__init__.py lists.
import { openEngine } from "./positions.js";
import { feedbackOf, isWin, scoreWords } from "./rules.js";
import { ENTRIES, candidatesAfter, weightOf } from "./words.js";

const NODE_INTS = 4; // the depth below its branch, the feedback's code, the guess, and if it is a row

function branchesOf(opener, answers) {
  const branches = new Map();
  for (const entry of answers) {
    const feedback = scoreWords(opener, entry.word);
    if (!isWin(feedback))
      (branches.get(feedback) ?? branches.set(feedback, []).get(feedback)).push(entry);
  }
  return branches;
}

// Return the kernels' sheet with its rows chosen, or undefined if so few rows are not enough.
function chooseRows(engine, opener, branches, { mostRows, mayLose, onProgress }) {
  const ratingOf = new Map(ENTRIES.map(({ word, rating }) => [word, rating]));
  const ratings = engine.keep(4 * engine.words.length);
  engine.ints(ratings, engine.words.length).set(engine.words.map((word) => ratingOf.get(word)));
  const sizes = [branches.size, mostRows];
  const block = engine.keep(engine.call("sheet_bytes", engine.shared, ...sizes));
  const sheet = engine.call("open_sheet", engine.shared, block, ...sizes, Number(mayLose), ratings);
  for (const [feedback, candidates] of branches) {
    engine.moveTo([[opener, feedback]], candidates);
    engine.call("add_branch", engine.scratch, engine.openProblem(0, mayLose), sheet);
  }
  while (engine.call("next_round", sheet)) {
    while (engine.call("price_branch", engine.scratch, sheet))
      onProgress(Number(engine.call("sheet_progress", sheet)) / 1000);
    if (engine.call("was_stopped", engine.scratch)) throw new Error("The search ran out of room.");
  }
  return engine.call("choose_offers", sheet) ? sheet : undefined;
}

// Return the rows, parents first, each with the feedbacks that lead to it.
function listRows(engine, sheet, firstFeedbacks) {
  const out = engine.keep(engine.call("node_bytes", sheet));
  const count = Number(engine.call("list_nodes", engine.scratch, sheet, out));
  if (engine.call("was_stopped", engine.scratch)) throw new Error("The search ran out of room.");
  const numbers = engine.ints(out, NODE_INTS * count);
  const rows = [];
  for (let at = 0, branch = 0, path = []; at < numbers.length; at += NODE_INTS) {
    const [depth, code, guess, isRow] = numbers.subarray(at, at + NODE_INTS);
    path = [...path.slice(0, depth), depth ? feedbackOf(code) : firstFeedbacks[branch++]];
    if (isRow) rows.push({ path, word: engine.words[guess] });
  }
  return rows;
}

// Return { rows, expected, risk }, or undefined if no sheet has so few rows.
export async function makeSheet({ opener, mode, banned }, mostRows, onProgress) {
  const answers = candidatesAfter([], banned);
  const familiar = DATA.isEnglish;
  // A poor first word leaves one huge branch, whose bounds would overfill the usual table.
  const engine = await openEngine(answers, { mode, banned, familiar, boundsScale: 4 });
  const branches = branchesOf(opener, answers);
  // Outside normal mode a sure win is seldom to be had, and the search for one is slow.
  for (const mayLose of mode === "normal" ? [false, true] : [true]) {
    const sheet = chooseRows(engine, opener, branches, { mostRows, mayLose, onProgress });
    if (!sheet) continue;
    const rows = listRows(engine, sheet, [...branches.keys()]);
    const scale = Number(engine.call("sheet_scale", sheet)) * weightOf(answers);
    const share = (kernel) => Number(engine.call(kernel, sheet)) / scale;
    return { rows, expected: 1 + share("sheet_guesses"), risk: share("sheet_late") };
  }
  return undefined;
}
