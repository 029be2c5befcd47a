"""Every file of words is read as a grid of cells. A plain list has one column."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.reading.lines import Line

WORD_HEADING = re.compile(
    r"(?:(?:valid|allowed|possible|target|secret|wordle|daily)[ _-]?)?"
    r"(?:words?|answers?|solutions?|guess(?:es)?)(?:[ _-]?list)?:?"
    r"|worte?|wörter|lösung(?:en)?|mots?|palabras?|palavras?|parol[ae]|woord(?:en)?|слов[оа]|kelime",
    re.IGNORECASE,
)
DATE = re.compile(r"(\d{1,4})([-./])(\d{1,2})\2(\d{1,4})(?:[T ]\d\d?:.*)?")
_NUMBER = re.compile(r"[-+−–]?(?:\d+/|\d[\d'’_\s.,]*(?=\d{3}))?[\d.,]*\d\.?(?:[eE][-+−]?\d+)?\s?%?")


class Several(InputError):
    """The user must name a part of the file. `sources` ends the message with examples."""

    def __init__(self, problem: str, names: list[str]) -> None:
        super().__init__(problem)
        self.names = names


class Grid(NamedTuple):
    lines: list[Line]
    header: Line | None = None
    wanted: str | None = None  # the column that the user named

    def columns(self) -> dict[int, list[str]]:
        """Return the filled cells of each column that has any."""
        columns: dict[int, list[str]] = {}
        for line in self.lines:
            for column, cell in enumerate(line.cells):
                if cell:
                    columns.setdefault(column, []).append(cell)
        return dict(sorted(columns.items()))

    def mostly(self, test: Callable[[str], object]) -> list[int]:
        """Return the columns in which most of the filled cells pass a test."""
        columns = self.columns().items()
        return [n for n, cells in columns if 2 * len([*filter(test, cells)]) > len(cells)]

    def heading(self, column: int) -> str:
        return (self.header and self.header.cell(column)) or str(column + 1)

    def label(self, column: int) -> str:
        return quoted(self.heading(column)) if self.header else f"column {column + 1}"

    def headed(self, pattern: re.Pattern[str]) -> list[int]:
        cells = self.header.cells if self.header else []
        return [column for column, cell in enumerate(cells) if pattern.fullmatch(cell)]

    def wanted_column(self) -> int | None:
        if self.wanted is None:
            return None
        columns = self.columns()
        for column in columns:
            if self.wanted.casefold() in (self.heading(column).casefold(), str(column + 1)):
                return column
        names = ", ".join(map(self.label, list(columns)[:8]))
        raise InputError(f"it has no array, key or column {quoted(self.wanted)}, only {names}.")

    def the_one(self, columns: list[int], what: str) -> int:
        if not columns:
            raise InputError(f"it holds no {what}.")
        if len(columns) > 1:
            labels, names = " or ".join(map(self.label, columns[:6])), map(self.heading, columns)
            raise Several(f"the {what} could be in {labels}. Name one", list(names))
        return columns[0]

    def word_column(self) -> int:
        """Return the column that is named, or else the one that looks like words."""
        if (wanted := self.wanted_column()) is not None:
            return wanted
        columns = {n: cells for n, cells in self.columns().items() if not DATE.fullmatch(cells[0])}
        tests: list[Callable[[list[str]], bool]] = [
            lambda cells: 2 * sum(map(str.isalpha, cells)) > len(cells),
            lambda cells: not mostly_repeats(cells, len(self.lines)),
            lambda cells: len(set(map(len, cells))) == 1,
        ]
        for is_wordlike in tests if len(columns) > 1 else []:
            columns = {n: cells for n, cells in columns.items() if is_wordlike(cells)} or columns
        return self.the_one(self.headed(WORD_HEADING) or list(columns), "words")

    def labels_but(self, read: Container[int | None]) -> str:
        return some_of([self.label(n) for n in self.columns() if n not in read])

    def note_unread(self, read: dict[str, int | None], notes: list[str]) -> None:
        """Name the columns that were left out, and what was read from the others."""
        used = [f"the {what} from {self.label(n)}" for what, n in read.items() if n is not None]
        if unread := self.labels_but(read.values()):
            notes.append(f"read {' and '.join(used)}, and left out {unread}.")


def is_number(cell: str) -> bool:
    return len(cell) < 100 and (cell.isdecimal() or _NUMBER.fullmatch(cell) is not None)


def some_of(names: list[str], most: int = 8) -> str:
    """List the first names, and count the rest."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def mostly_repeats(cells: list[str], lines: int) -> bool:
    """Spot a category, a flag or a rare remark."""
    return 2 * len(set(cells)) <= lines
