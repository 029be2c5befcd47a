// The player's record, and what a finished game adds to it. Only a page with daily odds has one.
import { fitsRows } from "../../solver/rules.js";
import { findWord } from "../../solver/words.js";
import { describeGame, forgetAnswers, setRecord } from "../state/actions.js";
import { isSolved, localDay, oldestFirst, recordFigures } from "../state/record.js";
import { readRecordLines, recordAsText, recordWithText } from "../state/record_text.js";
import { isOver, isWon } from "../state/state.js";
import { byId, counted, element, sentences, setField, setText, shown } from "./elements.js";

const DAYS_SHOWN = 7;
const MOST_FILE_BYTES = 1 << 20;
const MOST_LINES = 10_000;

function outcomeText({ turns, answer, isPractice }) {
  if (isPractice) return "A practice game is left out of your record.";
  const word = isWon(turns) ? turns.at(-1)[0] : answer;
  return word
    ? `${shown(word)} is now marked as used, so it counts as unlikely from the next game on.`
    : "Give the answer, and it is marked as used.";
}

function drawOutcome({ game }) {
  byId("outcome").hidden = !isOver(game.turns);
  setText("outcome-text", outcomeText(game));
  byId("practice").checked = game.isPractice;
  byId("missed").hidden = isWon(game.turns) || game.isPractice;
  if (document.activeElement !== byId("answer")) setField("answer", shown(game.answer ?? ""));
  const isOdd = game.answer && !fitsRows(game.answer, game.turns);
  setText("answer-note", isOdd ? `${shown(game.answer)} does not fit your colours.` : "");
}

function dayLine(entry) {
  const result = entry.guesses.length ? (isSolved(entry) ? entry.guesses.length : "lost") : "–";
  const texts = [entry.day ?? "no date", shown(entry.answer ?? "?"), String(result)];
  return element("tr", "", ...texts.map((text) => element("td", "", text)));
}

export function drawRecord(state) {
  byId("record").hidden = !PAGE.asOf;
  if (!PAGE.asOf) return;
  drawOutcome(state);
  const { games, losses, average, streak, cost } = recordFigures(state.record, localDay());
  setText("games", losses ? `${games} (${losses} lost)` : String(games));
  setText("average", average?.toFixed(2) ?? "–");
  setText("streak", counted(streak, "day", "days"));
  setText("lost", cost === null ? "–" : `${cost.toFixed(2)} a game`);
  byId("recent").hidden = byId("save").disabled = !state.record.length;
  byId("days").replaceChildren(
    ...oldestFirst(state.record).slice(-DAYS_SHOWN).reverse().map(dayLine),
  );
}

function saveFile(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(element("a", ""), { href, download: `wordle-record-${localDay()}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const named = (lines) =>
  `"${lines[0].trim().slice(0, 60)}"${lines.length > 1 ? ` and ${counted(lines.length - 1, "more line", "more lines")}` : ""}`;

export function connectRecord({ store, apply }) {
  const say = (...parts) => setText("record-note", sentences(...parts));

  // Return the lines that were left out.
  function add(text) {
    if (text.split("\n").length > MOST_LINES) {
      say(`That is more than ${MOST_LINES.toLocaleString("en")} lines, so it is no list of days.`);
      return [text];
    }
    store.refresh();
    const before = store.state.record.length;
    const { record, unread, clashing } = recordWithText(store.state.record, text, localDay());
    apply(setRecord, record);
    say(
      `Added ${counted(record.length - before, "day", "days")}.`,
      unread.length &&
        `Left out ${named(unread)}: give only allowed words, and any date in the form ${localDay()}, and not in the future.`,
      clashing.length && `Left out ${named(clashing)}: that day already has another answer.`,
    );
    return [...unread, ...clashing];
  }

  byId("add").onclick = () => setField("pasted", add(byId("pasted").value).join("\n"));
  byId("forget").onclick = () => {
    store.refresh();
    const lines = readRecordLines(byId("pasted").value, localDay());
    const words = lines.flatMap(({ entries = [] }) => entries.map((each) => each.answer));
    const removed = store.state.record.filter((entry) => words.includes(entry.answer));
    apply(forgetAnswers, words);
    // The button is next to "Add these", and a slip must not cost a player their games.
    if (removed.length) setField("pasted", recordAsText(removed));
    const unread = lines.filter(({ entries }) => !entries).map(({ line }) => line);
    say(
      `Removed ${counted(removed.length, "day", "days")}.`,
      removed.length && 'To take that back, tap "Add these".',
      unread.length && `Could not read ${named(unread)}.`,
    );
  };
  byId("save").onclick = () => saveFile(recordAsText(store.state.record));
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (file?.size > MOST_FILE_BYTES) say(`${file.name} is over 1 MB, so it is no list of days.`);
    else if (file) add(await file.text());
    target.value = "";
  };
  byId("practice").onchange = ({ target }) => apply(describeGame, { isPractice: target.checked });
  byId("answer").oninput = ({ target }) =>
    apply(describeGame, { answer: findWord(target.value) ?? null });
}
