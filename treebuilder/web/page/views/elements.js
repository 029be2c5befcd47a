// Small pieces of the page. Words only ever become text nodes.
import { dateOf } from "../state/calendar.js";

export const COLOURS = { B: "grey", Y: "yellow", G: "green" };

export const byId = (id) => document.getElementById(id);
export const counted = (n, one, many) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
export const inGuesses = (count) => counted(count, "guess", "guesses");
export const percent = (chance) => (chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`);

// Return "1 in 2,000" for a risk of 0.00049: never fewer losses than are true.
export function riskText(risk) {
  if (risk > 0.1) return `${Math.ceil(100 * risk - 1e-6)} in 100`;
  const games = Math.floor(1 / risk + 1e-6);
  const rounded = games - (games % 10 ** Math.max(String(games).length - 2, 0));
  return `1 in ${rounded.toLocaleString("en")}`;
}

export const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const spokenDay = (puzzle) =>
  new Date(dateOf(puzzle)).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

// Name the first few of a list.
export const someOf = (names, most) =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");

// An app on an iPhone's home screen may report no display mode.
export const isInstalled = () =>
  navigator.standalone || matchMedia("(display-mode: standalone)").matches;
export const hasMouse = () => matchMedia("(hover: hover)").matches;

const drawnFrom = new Map();

// Say whether a part must be drawn again. A control that is replaced under a finger loses its tap.
export function hasChanged(part, ...facts) {
  const [before, now] = [drawnFrom.get(part), JSON.stringify(facts)];
  drawnFrom.set(part, now);
  return now !== before;
}

// A live region speaks whenever its text is set, so the same text is not set again.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function setNotice(id, text) {
  byId(id).hidden = !text;
  setText(`${id}-text`, text || "");
}

// Setting a field to what it already holds would move the caret in some browsers.
export function setField(id, text) {
  if (byId(id).value !== text) byId(id).value = text;
}

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Return a word in capitals, but for letters such as ß that would not come back.
export function shown(word) {
  const comesBack = (letter) =>
    [letter, DATA.sameTile[letter]].includes(letter.toUpperCase().toLowerCase());
  const capital = (letter) => (comesBack(letter) ? letter.toUpperCase() : letter);
  return DATA.capitals ? [...word].map(capital).join("") : word;
}

export function tileRow(word, feedback, tag = "span") {
  const row = Object.assign(element("div", "row"), { dir: "auto" });
  row.style.setProperty("--letters", DATA.length);
  [...shown(word)].forEach((letter, place) => {
    const tile = element(tag, `tile ${feedback[place]}`, letter);
    if (tag === "span") tile.setAttribute("role", "img");
    tile.setAttribute("aria-label", `${letter}, ${COLOURS[feedback[place]]}`);
    row.append(tile);
  });
  return row;
}

export function chips(feedback) {
  const row = element("span", "chips", ...[...feedback].map((tile) => element("span", tile)));
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", [...feedback].map((tile) => COLOURS[tile]).join(" "));
  return row;
}
