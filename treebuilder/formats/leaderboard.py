"""The public leaderboard's CSV: one game per line, with no header. The last word is the answer."""

import csv
import io

from treebuilder.formats.reading import GameMerger, content_lines
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import score_words
from treebuilder.model.tree import Tree


def _needs_escape(word: str) -> bool:
    """Say whether a spreadsheet might take the word for a formula, a number or a date."""
    return word.startswith(tuple("=+-@'＝＋－＠")) or any(map(str.isdigit, word))


def write(view: View) -> str:
    games = [
        [*(guess for guess, _ in turns), node.guess]
        for turns, node in view.whole_tree("leaderboard").root.walk()
        if not node.probe
    ]
    text = io.StringIO()
    for game in sorted(games, key=lambda game: game[-1]):
        # Some spreadsheets split on semicolons, which would start a new cell mid-word.
        quoting = csv.QUOTE_ALL if ";" in "".join(game) else csv.QUOTE_MINIMAL
        cells = [f"'{word}" if _needs_escape(word) else word for word in game]
        csv.writer(text, lineterminator="\n", quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return text.getvalue()


def read(text: str) -> Tree:
    lines = [line for line in content_lines(text) if line not in ((1, "sep=,"), (1, "sep=;"))]
    plain = [line for _, line in lines if '"' not in line] or [","]
    delimiter = max(",;\t ", key=lambda mark: sum(mark in line.strip() for line in plain))
    merger, longest = GameMerger(), 0
    for number, line in lines:
        try:
            cells = next(csv.reader([line.strip()], delimiter=delimiter, skipinitialspace=True))
            words = [
                merger.checks.word(_unescaped(c.strip()), f"line {number}") for c in cells if c
            ]
        except csv.Error as error:
            raise InputError(f"line {number}: {error}.") from None
        except InputError as error:
            raise InputError(
                f"{error} A tree is JSON, Selby's text, or one game per line with no header."
            ) from None
        if words:
            *guesses, answer = words
            merger.add(number, tuple((word, score_words(word, answer)) for word in guesses), answer)
            longest = max(longest, len(words))
    if longest == 1 and len(lines) > 1:
        raise InputError("it has one word to a line, so it is a word list and not a tree.")
    return merger.tree()


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_escape(cell[1:]) else cell
