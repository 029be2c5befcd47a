// After a game: what each guess cost against the best one.
import { byId, element, shown } from "./elements.js";
import { solverOptions } from "./position.js";
import { current, isOver } from "./state.js";
import { askSolver } from "./worker.js";

const OPENING_SECONDS = 8; // the first row has every answer to deal with

let reviewed;

async function judge(rows, index, isWanted) {
  const before = rows.slice(0, index);
  const [word] = rows[index];
  const options = solverOptions(index ? { top: 1 } : { top: 1, timeLimit: OPENING_SECONDS });
  const own = await askSolver(isWanted, "expectedAfter", before, word, options);
  const best = await askSolver(isWanted, "advise", before, options);
  if (!own?.expected || !best?.expected)
    return [shown(word), best?.candidates.toLocaleString("en") ?? "", "?", "?"];
  const cost = Math.max(own.expected - best.expected, 0);
  const mark = own.proven && best.proven ? "" : "~";
  return [
    shown(word),
    best.candidates.toLocaleString("en"),
    shown(cost > 1e-9 ? best.guess : word),
    mark + cost.toFixed(2),
  ];
}

export async function drawReview(at) {
  byId("review").hidden = !isOver();
  if (reviewed === at) return;
  reviewed = at;
  const rows = isOver() ? current().rows : [];
  const cells = (texts) => texts.map((text) => element("td", "", text));
  const lines = rows.map(([word]) => element("tr", "", ...cells([shown(word), "", "", "…"])));
  byId("costs").replaceChildren(...lines);
  // The last rows are the quickest.
  for (const index of [...rows.keys()].reverse()) {
    lines[index].replaceChildren(...cells(await judge(rows, index, () => reviewed === at)));
  }
}
