// Arrange a sheet's rows in columns that fit one side of A4 or Letter.
import { codeOf } from "../../solver/rules.js";

// What both papers leave for the rows, in points, inside the margins that browsers add.
const PAPER_WIDTH = 525;
const PAPER_HEIGHT = 590;
const LARGEST_TYPE = 12;
const MOST_COLUMNS = 9;
// In type sizes, as page.css has them.
const LINE_HEIGHT = 1.12;
const MOST_LINE_HEIGHT = 1.5;
const WIDTH_PER_LETTER = 0.82 + 0.61; // a chip and the letter
const INDENT = 0.7;
const COLUMN_GAP = 1;

const countOf = (tile, feedback) => feedback.split(tile).length - 1;

// A player counts colours at a glance, so the rows stand under headings that count them.
export function headingOf(feedback) {
  const counts = [`${countOf("G", feedback)} green`, `${countOf("Y", feedback)} yellow`];
  return counts.filter((text) => !text.startsWith("0")).join(", ") || "all grey";
}

export function inReadingOrder(a, b) {
  const place = a.path.findIndex((feedback, depth) => feedback !== b.path[depth]);
  if (place < 0 || place === b.path.length) return a.path.length - b.path.length;
  const [ours, theirs] = [a.path[place], b.path[place]];
  const more = (tile) => countOf(tile, ours) - countOf(tile, theirs);
  return more("G") || more("Y") || codeOf(theirs) - codeOf(ours);
}

// Break rows into columns of lines, each { heading } or a row. A column that starts inside a
// branch repeats the way there, and none ends on a heading or a parent.
function columnsOf(rows, height) {
  const columns = [[]];
  let ancestors = [];
  let lastHeading;
  rows.forEach((row, index) => {
    const heading = headingOf(row.path[0]);
    ancestors = ancestors.slice(0, row.path.length - 1);
    let needed = heading === lastHeading ? 1 : 2;
    for (let at = index; rows[at + 1]?.path.length > rows[at].path.length; at++) needed += 1;
    if (columns.at(-1).length + needed > height)
      columns.push([{ heading }, ...ancestors.map((each) => ({ ...each, isRepeated: true }))]);
    else if (heading !== lastHeading) columns.at(-1).push({ heading });
    columns.at(-1).push(row);
    ancestors.push(row);
    lastHeading = heading;
  });
  return columns;
}

// Return the columns that allow the largest type, that size in points, and the lines' spacing.
export function layOutSheet(unordered) {
  const rows = [...unordered].sort(inReadingOrder);
  const deepest = Math.max(1, ...rows.map((row) => row.path.length));
  const longestHeading = 0.5 * "1 green, 1 yellow".length;
  const width = Math.max(DATA.length * WIDTH_PER_LETTER + (deepest - 1) * INDENT, longestHeading);
  let best = { size: 0 };
  for (let across = 1; across <= MOST_COLUMNS; across++) {
    let height = Math.max(Math.ceil(rows.length / across), 2 * deepest + 2);
    while (columnsOf(rows, height).length > across) height += 1;
    const widest = PAPER_WIDTH / across / (width + COLUMN_GAP);
    const size = Math.min(LARGEST_TYPE, widest, PAPER_HEIGHT / height / LINE_HEIGHT);
    if (size > best.size) {
      const leading = Math.min(MOST_LINE_HEIGHT, PAPER_HEIGHT / height / size);
      best = { size, leading, columns: columnsOf(rows, height) };
    }
  }
  return best;
}
