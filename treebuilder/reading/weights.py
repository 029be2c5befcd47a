"""Read words with a number each."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.reading.grid import WORD_HEADING, Grid, is_number, some_of
from treebuilder.reading.lines import Line
from treebuilder.reading.numbers import decimal_sign, parse_number
from treebuilder.reading.sources import Document, Source, read_source
from treebuilder.reading.word_lists import words_in

_HEADING = re.compile(r".*(?:weight|count|freq|prob|chance|odds|occurr|anzahl).*", re.IGNORECASE)
_NOT_PROPORTIONAL = re.compile(
    r".*(?:rank|zipf|(?<![a-z])log).*|rang|position|place|order|index|id|n[or]\.?", re.IGNORECASE
)


class Numbers(NamedTuple):
    of: Mapping[str, float]  # each word's; zero drops it
    source: str


def read_weights(source: Source, length: int | None = None) -> Numbers:
    return read_source(source, _numbers, length)


def _numbers(document: Document, length: int | None) -> Numbers:
    grid, notes = document.grid(_is_entry), document.notes
    _check_widths(grid)
    words, numbers = _columns(grid, notes)
    if isinstance(document.content, str) and _is_ranking(grid, numbers):
        notes.append("its numbers look like ranks, but the highest counts as the likeliest.")
    grid = _without_non_words(grid, words, notes)
    decimal = decimal_sign(grid, numbers)
    # A corpus lists a word again for each spelling or part of speech, and those add up.
    entries: dict[tuple[str, ...], float] = {}
    summed: dict[str, float] = {}
    counted = set()
    for word, line in words_in(grid, words, length, notes):
        number = _weight(line, word, numbers, decimal)
        others = (cell for column, cell in enumerate(line.cells) if column != numbers)
        if entries.setdefault(tuple(others), number) != number:
            raise InputError(f"line {line.number}: {quoted(word)} already has another weight.")
        # A line that is there twice counts once, even if the lines are numbered.
        entry = (line.cells[words], number, *(cell for cell in line.cells if not is_number(cell)))
        if entry not in counted:
            counted.add(entry)
            summed[word] = summed.get(word, 0) + number
    if len(summed) < len(counted):
        notes.append("added up the weights of a word that is listed again, as in another case.")
    return Numbers(summed, document.name)


def _is_entry(line: Line, below: list[Line]) -> bool:
    """A word like those below it makes an entry even beside a bad weight, which is then named."""
    if any(WORD_HEADING.fullmatch(cell) or _is_heading(cell) for cell in line.cells):
        return False
    return any(
        cell.islower() and all(len(each.cell(column)) == len(cell) for each in below)
        for column, cell in enumerate(line.cells)
        if below[0].cell(column).isalpha()
    )


def _is_heading(cell: str) -> bool:
    return bool(_HEADING.fullmatch(cell) or _NOT_PROPORTIONAL.fullmatch(cell))


def _check_widths(grid: Grid) -> None:
    """Refuse `crane,1,234`, where a comma has cut a number in two."""
    widths = (len(line.filled()) for line in grid.lines if len(line.filled()) > 1)
    width = len(grid.header.cells) if grid.header else min(widths, default=0)
    for line in [] if grid.typed or width < 2 else grid.lines:
        if line.cell(width - 1).isdecimal() and is_number(line.cell(width)):
            raise InputError(
                f"line {line.number}: {quoted(','.join(line.cells[width - 1 :]))} takes more cells "
                "than there are columns. Write numbers without commas, or put them in quotes."
            )


def _columns(grid: Grid, notes: list[str]) -> tuple[int, int]:
    """Return the column of the words and that of the numbers. A name may pick either."""
    columns, wanted = grid.columns(), grid.wanted_column()
    numeric = [n for n, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    names_numbers = wanted in numeric and not WORD_HEADING.fullmatch(grid.wanted or "")
    words = (grid._replace(wanted=None) if names_numbers else grid).word_column()
    if names_numbers and wanted is not None and wanted != words:
        return words, wanted
    likely = [n for n in numeric if n != words] or [n for n in columns if n != words] or [words + 1]
    ranks = grid.headed(_NOT_PROPORTIONAL)
    numbering = [n for n in likely if _numbers_lines(columns.get(n, []), is_first=n == 0)]
    likely = [n for n in grid.headed(_HEADING) if n not in (words, *ranks)] or likely
    for unlikely in (ranks, numbering):
        likely = [n for n in likely if n not in unlikely] or likely
    numbers = grid.the_one(likely, "weights")
    if numbers in ranks:
        raise InputError(
            f"{grid.label(numbers)} holds ranks or logarithms, but weights must be in proportion "
            "to each word's chance. Give counts, or 1/rank for ranks."
        )
    grid.note_unread({"words": words, "weights": numbers}, notes)
    return words, numbers


def _numbers_lines(cells: list[str], is_first: bool) -> bool:
    """Spot 1, 2, 3 and so on. In the first column there may be gaps, as in an excerpt."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    steps = {int(later) - int(cell) for cell, later in pairwise(cells)}
    return bool(steps) and (min(steps) > 0 if is_first else steps == {1} and int(cells[0]) < 2)


def _is_ranking(grid: Grid, column: int) -> bool:
    """Spot numbers that count the lines, in this order or another."""
    cells = [line.cell(column) for line in grid.lines]
    return len(cells) > 3 and (
        _numbers_lines(cells, is_first=column == 0)
        or set(cells) == set(map(str, range(1, len(cells) + 1)))
    )


def _without_non_words(grid: Grid, column: int, notes: list[str]) -> Grid:
    """Skip the phrases and the punctuation of a corpus, if most of its entries are words."""

    def is_word(text: str) -> bool:
        return not text or (text.isprintable() and " " not in text and any(map(str.isalnum, text)))

    skipped = [line.cell(column) for line in grid.lines if not is_word(line.cell(column))]
    if not 0 < 2 * len(skipped) <= len(grid.lines):
        return grid
    notes.append(f"skipped what is not a word: {some_of([quoted(each) for each in skipped])}.")
    return grid._replace(lines=[line for line in grid.lines if is_word(line.cell(column))])


def _weight(line: Line, word: str, column: int, decimal: str) -> float:
    text = line.cell(column)
    if not text:
        raise InputError(
            f"line {line.number}: {quoted(word)} has no weight. Give each word a number."
        )
    number = parse_number(text, decimal)
    if not 0 <= number < math.inf:
        raise InputError(
            f"line {line.number}: the weight of {quoted(word)} is {quoted(text)}, "
            "but must be a number, zero or more."
        )
    return number
