"""CSV as the public leaderboard has it: one game per line."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from treebuilder.formats.node_checks import GameMerger, content_lines
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError, naming, warn
from treebuilder.model.feedback import is_feedback, parse_feedback, score_words
from treebuilder.model.tree import Node, PlainTree
from treebuilder.reading.games import turn_number
from treebuilder.reading.headers import split_top
from treebuilder.reading.lines import EXCEL_HINT, Line, cut, delimiter_of
from treebuilder.words.tiles import read_shared_tiles

_HEADING = re.compile(
    r"(?:guess|turn|word|try|row|move|g)(?:es|s)?[ _#-]*[01]?|1(?:st.*)?|first.*|opener|answer",
    re.I,
)
_KINDS_OF_TREE = "A tree is JSON, Selby's text, or one game per line."


def _needs_escape(word: str) -> bool:
    """Say whether a spreadsheet might take the word for a formula, a number or a date."""
    return word.startswith(tuple("=+-@'＝＋－＠")) or any(map(str.isdigit, word))


def csv_text(lines: Iterable[Sequence[str | float]]) -> str:
    text = io.StringIO()
    for line in lines:
        cells = [
            f"'{each}" if isinstance(each, str) and _needs_escape(each) else each for each in line
        ]
        # Some spreadsheets split on semicolons, which would start a new cell mid-word.
        quoting = csv.QUOTE_ALL if ";" in str(cells) else csv.QUOTE_MINIMAL
        csv.writer(text, lineterminator="\n", quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return text.getvalue()


def games_in(tree: PlainTree) -> list[tuple[list[str], Node]]:
    """Return the words played to each answer, and its node, in alphabetical order."""
    wins = sorted(
        (each for each in tree.root.walk() if not each[1].probe), key=lambda each: each[1].guess
    )
    return [([*(guess for guess, _ in turns), node.guess], node) for turns, node in wins]


def write_games(view: View) -> str:
    return csv_text(words for words, _ in games_in(view.whole_tree("leaderboard")))


def read_games(text: str, same_tile: Iterable[str] = ()) -> PlainTree:
    """Read games, whose last word is the answer. Feedback may follow each guess."""
    notes: list[str] = []
    lines, header, *_ = split_top(_lines(text), _HEADING, _is_game, notes)
    if header and header.cells[:2] == ["answer", "guesses"]:
        raise InputError("this lists each word's difficulty. Use the leaderboard format for games.")
    turn_numbers = [n for n in map(turn_number, header.cells if header else []) if n]
    if turn_numbers != sorted(turn_numbers):
        raise InputError("its header has the guesses out of order. Put the first guess first.")
    if len(lines) == 1 and re.fullmatch(r"[a-z _#-]+1", lines[0].cells[0], re.IGNORECASE):
        raise InputError("it holds no games, only a header.")
    if len(lines) > 1 and all(len(line.cells) == 1 for line in lines):
        raise InputError("it has one word to a line, so it is a word list and not a tree.")
    for note in notes:
        warn("The tree's file: %s", note)
    merger, tiles = GameMerger(), str.maketrans(dict(read_shared_tiles(same_tile, [text.lower()])))
    with_feedback = 2 * sum(map(_has_feedback, lines)) > len(lines)
    for line in lines:
        cells, written = (line.cells[::2], line.cells[1::2]) if with_feedback else (line.cells, [])
        try:
            words = [merger.checks.word(cell, line.place()) for cell in cells]
        except InputError as error:
            raise InputError(f"{error} {_KINDS_OF_TREE}") from None
        with naming(line.place()):
            feedback = [parse_feedback(cell, len(words[0])) for cell in written]
        unscored, answer = words[len(written) :], words[-1].translate(tiles)
        feedback += [score_words(word.translate(tiles), answer) for word in unscored]
        merger.add(line.number, words, feedback)
    return merger.tree()


def _has_feedback(line: Line) -> bool:
    """Spot feedback after each guess. Where words are not letters, 10211 may be one of them."""
    word = line.cells[0]
    return word.isalpha() and any(
        is_feedback(cell, len(word)) or not any(map(str.isalpha, cell)) for cell in line.cells[1::2]
    )


def _lines(text: str) -> list[Line]:
    """Cut the text with no thought of remarks or other quotes, which may be part of a word."""
    texts = dict(content_lines(EXCEL_HINT.sub("", text)))
    delimiter = delimiter_of(texts.values())
    delimiter = delimiter if any(delimiter in each for each in texts.values()) else " "
    cells = {number: cut(each.strip(), delimiter) for number, each in texts.items()}
    lines = (Line(n, [_unescaped(cell) for cell in each if cell]) for n, each in cells.items())
    return [line for line in lines if line.cells]


def _is_game(line: Line, below: list[Line]) -> bool:
    """Every game starts with the same word. Another word of its length is a mistake to report."""
    word, opener = line.cells[0].lower(), below[-1].cells[0].lower()
    return word == opener or (len(word) == len(opener) and not _HEADING.fullmatch(word))


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_escape(cell[1:]) else cell
