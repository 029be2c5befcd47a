"""Read words with a number each."""

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from treebuilder.model.spelling import quoted
from treebuilder.reading.grid import WORD_HEADING, Grid, Several, is_number, some_of
from treebuilder.reading.lines import Line
from treebuilder.reading.numbers import decimal_sign, parse_number
from treebuilder.reading.sources import Document, Source, read_source
from treebuilder.reading.word_lists import words_in

_HEADING = re.compile(r".*(?:weight|count|freq|prob|chance|odds|occurr|anzahl).*", re.IGNORECASE)
_NOT_PROPORTIONAL = re.compile(
    r".*(?:rank|zipf|(?<![a-z])(?:log|lg10|ln_)).*|rang|position|place|order|index|id|n[or]\.?",
    re.IGNORECASE,
)


class Numbers(NamedTuple):
    of: Mapping[str, float]  # each word's; zero drops it
    source: str


def read_weights(source: Source, length: int | None = None) -> Numbers:
    return read_source(source, _numbers, length)


def _numbers(document: Document, length: int | None) -> Numbers:
    grid, notes = document.grid(_is_entry), document.notes
    _check_widths(grid)
    words, numbers = _columns(grid, notes, is_file=isinstance(document.content, str))
    grid = _without_non_words(grid, words, notes)
    decimal = decimal_sign(grid, numbers)
    # A corpus lists a word again for each spelling or part of speech, and those add up.
    entries: dict[tuple[str, ...], float] = {}
    summed: dict[str, float] = {}
    for word, line in words_in(grid, words, length, notes):
        number = _weight(line, word, numbers, decimal)
        entry = (line.cells[words], *(cell for cell in line.cells if not is_number(cell)))
        if entry not in entries:
            summed[word] = summed.get(word, 0) + number
        if entries.setdefault(entry, number) != number:
            raise line.error(f"{quoted(word)} already has another weight.")
    if len(summed) < len(entries):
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
    for line in grid.lines if width > 1 else []:
        if not line.is_item and line.cell(width - 1).isdecimal() and is_number(line.cell(width)):
            raise line.error(
                f"{quoted(','.join(line.cells[width - 1 :]))} takes more cells "
                "than there are columns. Write numbers without commas, or put them in quotes."
            )


def _columns(grid: Grid, notes: list[str], is_file: bool) -> tuple[int, int]:
    """Return the column of the words and that of the numbers. A name may pick either."""
    columns, wanted = grid.columns(), grid.wanted_column()
    numeric = [n for n, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    names_numbers = wanted in numeric and not WORD_HEADING.fullmatch(grid.wanted or "")
    words = (grid._replace(wanted=None) if names_numbers else grid).word_column()
    if names_numbers and wanted is not None and wanted != words:
        return words, wanted
    likely = [n for n in numeric if n != words] or [n for n in columns if n != words] or [words + 1]
    ranks = grid.headed(_NOT_PROPORTIONAL)
    headed = [n for n in grid.headed(_HEADING) if n not in (words, *ranks)]
    if is_file and _counts_lines(_whole_numbers(columns.get(0, []))):
        ranks.append(0)
    numbers = grid.the_one(headed or [n for n in likely if n not in ranks] or likely, "weights")
    is_doubtful = is_file and _could_be_ranks(columns.get(numbers, []), is_first=numbers == 0)
    if not headed and (numbers in ranks or is_doubtful):
        raise Several(
            f"{grid.label(numbers)} holds ranks or logarithms, it seems, but weights must be in "
            "proportion to each word's chance. Give counts, or 1/rank. To use it as it is, name it",
            [grid.heading(numbers)],
        )
    grid.note_unread({"words": words, "weights": numbers}, notes)
    return words, numbers


def _whole_numbers(cells: list[str]) -> list[int]:
    is_whole = all(re.fullmatch(r"\d{1,9}\.?", cell) for cell in cells)
    return [int(cell.rstrip(".")) for cell in cells] if is_whole else []


def _counts_lines(numbers: list[int]) -> bool:
    """Spot numbers that rise from 0 or 1, most often by one. A corpus skips some."""
    steps = [later - number for number, later in pairwise(numbers)]
    return bool(steps) and numbers[0] <= 1 and min(steps) > 0 and 2 * steps.count(1) >= len(steps)


def _could_be_ranks(cells: list[str], is_first: bool) -> bool:
    """Spot `1.`, a first column that only rises, and 1, 2, 3 in any order but backwards."""
    numbers = _whole_numbers(cells)
    if numbers == [1, 2, 3] or (numbers and all(cell.endswith(".") for cell in cells)):
        return True
    rising = sorted(set(numbers))
    if len(numbers) < 4 or numbers == rising[::-1]:
        return False
    if numbers == rising:
        return is_first or _counts_lines(numbers)
    return rising in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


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
        raise line.error(f"{quoted(word)} has no weight. Give each word a number.")
    number = parse_number(text, decimal)
    if not 0 <= number < math.inf:
        raise line.error(
            f"the weight of {quoted(word)} is {quoted(text)}, but must be a number, zero or more."
        )
    return number
