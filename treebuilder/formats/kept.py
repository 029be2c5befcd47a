"""The guesses that a player knows by heart: a partial tree, or lines of feedback and a word."""

import logging
import os
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from treebuilder.formats import nested, recognising, selby
from treebuilder.model.errors import InputError, naming
from treebuilder.model.feedback import is_feedback, is_win, parse_feedback, score_words
from treebuilder.model.files import PathLike, read_text
from treebuilder.model.game import DEFAULT_ROOT, Game
from treebuilder.model.spelling import display, quoted
from treebuilder.model.tree import Node, Path, PlainTree
from treebuilder.reading.grid import is_number, some_of
from treebuilder.reading.headers import TOP_LINES, split_top
from treebuilder.reading.lines import Line, read_lines, without_comment_lines
from treebuilder.reading.symbols import Reading, best_reading

Keep = PathLike | PlainTree | Mapping[str, str]
_HEADING = re.compile(r"(?:.*\s)?(?:feedback|pattern|colou?rs?|result|clue)s?(?:\s.*)?", re.I)
_SEPARATOR = re.compile(r"\s*(?:->|=>|→|[=,;|]|(?<!square):(?!\w+_)|\s)\s*")
_SQUARE = re.compile(r"\W\N{VARIATION SELECTOR-16}?|[bygBYG012]|:\w+_square:")
_DASHES = ("-", "–", "—")  # a bullet, or between the feedback and the word
_EXAMPLE = "BBYBB CLOUT"
_DEEPER = (
    "To keep a later guess, write its game from the first word: SALET BBBBB COURD BBBBB NYMPH."
)
# F is feedback, W an allowed word and ? any other token. A line is one game, such as SALET BBBBB
# COURD, or else it has feedback and a word in either order, perhaps several times side by side.
_SECOND_GUESSES = re.compile(r"(?:F[W?])+|(?:[W?]F)+")
_SHAPES = re.compile(rf"(?P<game>W(?:FW)++(?!F))|{_SECOND_GUESSES.pattern}")


class _Entry(NamedTuple):
    place: str
    first: str | None  # the first word, if the line names it
    spellings: tuple[str, ...]  # of the feedback that leads to the word
    word: str


def tree_to_keep(keep: Keep) -> PlainTree | None:
    """Return the tree if `keep` is one, or is a file of our own JSON, which names its game."""
    if isinstance(keep, PlainTree):
        return keep
    if isinstance(keep, Mapping):
        return None
    text = read_text(keep)
    with naming(os.fspath(keep)):
        document = recognising.json_in(text)
        return recognising.read_json(document) if recognising.is_ours(document) else None


def read_kept(source: Keep, game: Game, first: str | None = None) -> dict[Path, str]:
    """Return the word to play after each run of feedback. The empty run has the first word.

    `first` is the first word if the user has given one, and shows how to read feedback in digits.
    """
    if isinstance(source, PlainTree):
        return _of_tree(source.root, game)
    name, notes = "--keep", list[str]()
    if isinstance(source, Mapping):
        kept = _of_mapping(source, game, first, notes)
    else:
        text, name = read_text(source), os.fspath(source)
        with naming(name):
            kept = _of_text(text, game, first, notes)
    for note in notes:
        logging.getLogger("treebuilder").warning("%s: %s", name, note)
    return kept


def _of_text(text: str, game: Game, first: str | None, notes: list[str]) -> dict[Path, str]:
    document = recognising.json_in(text)
    if isinstance(document, dict) and (kept := _of_branches(document, game, first, notes)):
        return kept

    def has_feedback(line: Line) -> bool:
        return any(is_feedback(token, game.rules.length) for token in _tokens(line.cells, game))

    def is_entry(line: Line, _: list[Line]) -> bool:
        """Feedback that is a tile short makes a mistake to report, and not a title."""
        return has_feedback(line) or is_feedback(line.cells[0], game.rules.length - 1)

    lines = [] if document is not None or selby.SIGNATURE.search(text) else _lines(text)
    if any(map(has_feedback, lines[: TOP_LINES + 1])):
        entries = split_top(lines, _HEADING, is_entry, notes).lines
        cells = {f"line {line.number}": line.cells for line in entries}
        texts = text.split("\n")
        if len({texts[line.number - 1].startswith(("  ", "\t")) for line in entries}) > 1:
            notes.append(f"took the indented lines for second guesses too. {_DEEPER}")
        return _of_lines(cells, game, first, notes)
    try:
        return _of_tree(recognising.parse(text).root, game)
    except InputError as error:
        raise InputError(f"{error} Or give lines such as {_EXAMPLE}.") from None


def _of_branches(
    document: dict[str, Any], game: Game, first: str | None, notes: list[str]
) -> dict[Path, str]:
    """Read JSON that starts at the second guesses. Return nothing for a whole tree."""
    length = game.rules.length
    is_flat = not any(isinstance(value, dict | list) for value in document.values())
    if nested.is_keyed_by_feedback(document, length) and not (
        is_flat and all(is_feedback(key, length) for key in document)
    ):
        if first:
            return _of_tree(nested.read({"guess": first, "next": document}).root, game)
        raise InputError("it names no first word. Give that too, as in: build salet --keep FILE")
    if is_flat and not any(map(nested.GUESS_KEY.fullmatch, document)):
        return _of_mapping(document, game, first, notes)
    return {}


def _lines(text: str) -> list[Line]:
    return read_lines(without_comment_lines(text))


def _of_tree(node: Node, game: Game, path: Path = ()) -> dict[Path, str]:
    kept = {path: game.guess(node.guess)}
    for feedback, child in node.next.items():
        if not (child.cover or child.any):
            kept |= _of_tree(child, game, (*path, feedback))
    return kept


def _of_mapping(
    words: Mapping[str, str], game: Game, first: str | None, notes: list[str]
) -> dict[Path, str]:
    cells = {f"the key {quoted(key)}": [str(key), str(word)] for key, word in words.items()}
    return _of_lines(cells, game, first, notes)


def _of_lines(
    lines: dict[str, list[str]], game: Game, first: str | None, notes: list[str]
) -> dict[Path, str]:
    """Read the cells at each place in a file."""
    if not lines:
        raise InputError(f"it has no guesses. Give lines such as {_EXAMPLE}.")
    entries = _entries({at: _tokens(cells, game) for at, cells in lines.items()}, game, notes)
    reading = _reading(entries, game, first, notes)
    kept: dict[Path, str] = {}
    for place, named_first, spellings, word in entries:
        path = tuple(reading[spelling] for spelling in spellings)
        if is_win(path[-1]):  # a win repeats the guess before it
            path = path[:-1]
        elif word == (entries[0].first or first):
            raise InputError(f"{place}: {display(word)} is the first word, so it cannot follow it.")
        for key, guess in (((), named_first), (path, word)):
            if guess and kept.setdefault(key, guess) != guess:
                position = " ".join(key) or "the opening"
                raise InputError(f"{place}: {position} already has the guess {quoted(kept[key])}.")
    return kept


def _tokens(cells: list[str], game: Game) -> list[str]:
    """Cut cells into words and feedback, and join squares that have spaces between them."""
    length, tokens = game.rules.length, list[str]()
    for token in (token for cell in cells for token in _SEPARATOR.split(cell) if token):
        if token in _DASHES:
            continue
        tokens.append(token)
        last = tokens[-length:]
        if all(map(_SQUARE.fullmatch, last)) and is_feedback("".join(last), length):
            tokens[-length:] = ["".join(last)]
    return tokens


def _entries(lines: dict[str, list[str]], game: Game, notes: list[str]) -> list[_Entry]:
    """Return what the tokens at each place say."""
    entries: list[_Entry] = []
    remarks, starts, is_side_by_side = [], set(), False
    # If one line is COURD BBBBB, then DROIT BBBBY OTHER is no game, but has a remark.
    has_word_first = any(_is_word_first(tokens, game) for tokens in lines.values())
    shapes = _SECOND_GUESSES if has_word_first else _SHAPES
    for place, tokens in lines.items():
        counts = [each for each in tokens if _is_count(each, game)]
        tokens = [each for each in tokens if each not in counts]
        shape = "".join(_kind(token, game) for token in tokens)
        if re.fullmatch("W(FW)+F", shape) and is_win(parse_feedback(tokens[-1], len(tokens[0]))):
            tokens, shape = tokens[:-1], shape[:-1]  # a whole game, with its win
        if not (found := shapes.match(shape)) or "F" in shape[found.end() :]:
            raise InputError(
                f"{place}: {quoted(' '.join(tokens))} is not feedback and a word, as in {_EXAMPLE}."
            )
        read, rest = tokens[: found.end()], tokens[found.end() :]
        spellings = [token for token, kind in zip(read, shape, strict=False) if kind == "F"]
        with naming(place):
            words = [game.guess(token) for token in read if token not in spellings]
        if found.lastgroup == "game":
            first, *later = words
            entries += (_Entry(place, first, (*spellings[:n],), w) for n, w in enumerate(later, 1))
        elif len(words) > 1 and spellings[0] in starts:
            raise InputError(
                f"{place}: {spellings[0]} starts an earlier line too. If the lines are games, "
                "start each line with the first word."
            )
        else:
            entries += (_Entry(place, None, (s,), w) for s, w in zip(spellings, words, strict=True))
            starts.add(spellings[0])
            is_side_by_side |= len(words) > 1
        remarks += [quoted(" ".join(counts + rest))] if counts or rest else []
    if is_side_by_side:
        notes.append(f"took the words that stand side by side for second guesses. {_DEEPER}")
    if remarks:
        notes.append(f"left out {some_of(remarks)}. Put # before a remark.")
    return entries


def _is_word_first(tokens: list[str], game: Game) -> bool:
    if [_kind(token, game) for token in tokens] != ["W", "F"]:
        return False
    return not is_win(parse_feedback(tokens[1], game.rules.length))


def _is_count(token: str, game: Game) -> bool:
    return is_number(token) and _kind(token, game) == "?"


def _kind(token: str, game: Game) -> str:
    """Return the token's letter in `_SHAPES`."""
    if is_feedback(token, game.rules.length):
        return "F"
    return "W" if token.lower() in game.guesses else "?"


def _reading(entries: list[_Entry], game: Game, first: str | None, notes: list[str]) -> Reading:
    """Return what the feedback means. Some programs write 0 for green."""
    seconds = [(entry.spellings[0], entry.word) for entry in entries if len(entry.spellings) == 1]
    first = entries[0].first or first

    def fits(reading: Reading) -> list[int]:
        wins = (word for spelling, word in seconds if is_win(reading[spelling]))
        opener = first or next(wins, DEFAULT_ROOT)
        return [
            -1
            if reading[key].replace("G", "") == "Y"
            else reading[key] == score_words(opener, word)
            for key, word in (seconds if len(opener) == game.rules.length else ())
        ]

    spellings = [spelling for entry in entries for spelling in entry.spellings]
    reading, is_usual = best_reading(spellings, game.rules.length, fits)
    if not is_usual:
        spelling, word = seconds[-1]
        notes.append(
            f"its words show that its digits are not 0 for grey, 1 for yellow and 2 for green. "
            f"Read {spelling} as {reading[spelling]}, for {display(word)}, and the rest likewise."
        )
    return reading
