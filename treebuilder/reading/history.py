"""Read a record of past puzzles: with dates, with puzzle numbers, or as bare words."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.model.word_list import WordList
from treebuilder.reading.dates import (
    FIRST_ANSWER,
    FIRST_DAY,
    FIRST_SERIAL,
    LAST_SHARED_DAY,
    last_known_day,
    readings,
    with_iso_dates,
)
from treebuilder.reading.grid import DATE, WORD_HEADING, Grid
from treebuilder.reading.lines import Line, split_cell
from treebuilder.reading.sources import Document, Source, read_source
from treebuilder.reading.word_lists import words_in

# Public logs put a number or a date in brackets, and @ or * after an answer that came twice.
_MARKS = re.compile(r"\((?=#?\d)|(?<=\d)\)|(?<=\w)[@*](?![^\s,;\"])")
_HASH = re.compile(r"#(?=\d+[a-z]?\b)")
_PUZZLE = re.compile(r"#?(\d{1,2},?\d{3}|\d{1,3})([a-z]?)\.?")  # 284a and 284b shared a day
_PUZZLE_HEADING = re.compile(
    r"|key|.*(?:#|puzzle|wordle|game|day|date|num|ind|(?<![a-z])n[or°]?\b).*|\d+", re.IGNORECASE
)
_GUESS_HEADING = re.compile(r".*guess.*", re.IGNORECASE)
LEAST_PUZZLE = 8  # smaller numbers count lines or guesses, unless they start at the first answer
LONGEST_MONTH = 31  # numbers that never pass it are days of a month


class Day(NamedTuple):
    date: date | None
    word: str


def read_history(source: Source, allowed: WordList) -> list[Day]:
    """Return the dated days, oldest first, and then any words without a date, as they came."""
    return read_source(source, _days, allowed)


def _days(document: Document, allowed: WordList) -> list[Day]:
    def is_day(line: Line, _: list[Line]) -> bool:
        parts = [part for cell in line.filled() for part in split_cell(cell)]
        has_word = any(part.lower() in allowed for part in parts)
        return has_word and len(parts) == 2 and any(map(DATE.fullmatch, parts))

    grid, notes = _respelt(document).grid(is_day), document.notes
    read = {"words": _word_column(grid, allowed)}
    for line in grid.lines:
        if len(line.cells) <= read["words"] and line.cells[-1].lower() in allowed:
            raise InputError(
                f"line {line.number}: {quoted(line.cells[-1])} is not in the column of the other "
                "answers. Write every line in the same way."
            )
    found = words_in(grid, read["words"], None, notes)
    for word, line in found:
        if word not in allowed:
            raise InputError(
                f"line {line.number}: {quoted(word)} is not a word that the game allows."
            )
    words, lines = [word for word, _ in found], [line for _, line in found]
    grid = grid._replace(lines=lines)
    days = _days_of_lines(grid, words, read, notes)
    grid.note_unread(read, notes)
    _check_days(lines, days, words)
    entries = list(map(Day, days, words))
    return sorted({day for day in entries if day.date}) + [day for day in entries if not day.date]


def _respelt(document: Document) -> Document:
    def plain(text: str) -> str:
        return _MARKS.sub("", with_iso_dates(text))

    if not isinstance(document.content, str):
        cells = tuple(tuple(map(plain, item)) for item in document.content)
        return document._replace(content=cells)
    # A # marks a puzzle's number if most lines have one so, and else it starts a remark.
    text = plain(document.content)
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("# ")]
    is_mark = 2 * sum(bool(_HASH.search(line)) for line in lines) > len(lines)
    return document._replace(content=_HASH.sub("", text) if is_mark else text)


def _word_column(grid: Grid, allowed: WordList) -> int:
    """Return the column of the answers. A player's own record also has the guesses."""
    headed = [n for n in grid.headed(WORD_HEADING) if n not in grid.headed(_GUESS_HEADING)]
    playable = [
        column
        for column, cells in grid.columns().items()
        if 2 * sum(cell.lower() in allowed for cell in cells) > len(cells)
    ]
    if (wanted := grid.wanted_column()) in playable:
        return wanted
    likely = headed or playable
    return likely[0] if len(likely) == 1 else grid.word_column()


def _days_of_lines(
    grid: Grid, words: list[str], read: dict[str, int], notes: list[str]
) -> Sequence[date | None]:
    """Go by the dates, or else by the puzzle numbers. Add the columns that are used to `read`."""
    numbered = {n: each for n in grid.columns() if (each := _puzzle_days(grid, n, words))}
    dated = [n for n, cells in grid.columns().items() if any(map(DATE.fullmatch, cells[:5]))]
    if (wanted := grid.wanted_column()) in (*dated, *numbered):
        dated = [n for n in dated if n == wanted]
        numbered = numbered if dated else {wanted: numbered[wanted]}
    elif not dated:  # with no dates to check them, a streak or an id could pass for them
        numbered = {
            n: days
            for n, days in numbered.items()
            if not grid.header or _PUZZLE_HEADING.fullmatch(grid.header.cell(n))
        }
    if not dated:
        if not numbered:
            return [None] * len(words)
        distinct = {tuple(days): column for column, days in numbered.items()}
        read["puzzle numbers"] = grid.the_one(list(distinct.values()), "puzzle numbers")
        days = numbered[column := read["puzzle numbers"]]
        for line, day in zip(grid.lines, days, strict=True):
            if line.cell(column) and not day:
                cell = quoted(line.cell(column))
                notes.append(f"line {line.number}: left out {cell}, which is no puzzle number.")
        return days
    read["dates"] = grid.the_one(dated, "dates")
    return _checked_dates(grid, numbered, read, notes)


def _checked_dates(
    grid: Grid, numbered: dict[int, list[date | None]], read: dict[str, int], notes: list[str]
) -> list[date | None]:
    column = _agreeing(grid.lines, read["dates"], numbered)
    if column is None:
        return _dates(grid.lines, read["dates"], [])
    read["puzzle numbers"], days = column, _dates(grid.lines, read["dates"], numbered[column])
    for line, day, expected in zip(grid.lines, days, numbered[column], strict=True):
        if day and expected and day != expected:
            notes.append(f"line {line.number} is dated {day}, but its puzzle fell on {expected}.")
    return days


def _puzzle_days(grid: Grid, column: int, words: list[str]) -> list[date | None]:
    """Return the day of each line if the column holds puzzle numbers, and else none."""
    found = [_PUZZLE.fullmatch(line.cell(column)) for line in grid.lines]
    numbers = {index: int(each[1].replace(",", "")) for index, each in enumerate(found) if each}
    if 2 * len(numbers) <= len(found):
        return []
    least, word = min((number, words[index]) for index, number in numbers.items())
    if least >= FIRST_SERIAL:
        first = FIRST_SERIAL
    elif word == FIRST_ANSWER and least <= 1:  # some logs count from 1
        first = least
    elif least >= LEAST_PUZZLE and max(numbers.values()) > LONGEST_MONTH:
        first = 0
    else:
        return []
    days = {index: FIRST_DAY + timedelta(number - first) for index, number in numbers.items()}
    return [days.get(index) for index in range(len(found))]


def _agreeing(lines: list[Line], column: int, numbered: dict[int, list[date | None]]) -> int | None:
    """Return the column whose numbers fit most of the dates. Other numbers are mere ids."""
    meant = [readings(line.cell(column)).values() for line in lines]
    for number, days in numbered.items():
        if 2 * sum(day in each for day, each in zip(days, meant, strict=True)) > len(lines):
            return number
    return None


def _dates(lines: list[Line], column: int, by_number: list[date | None]) -> list[date | None]:
    """Return the dates, in the one order of day and month that suits them all."""
    meant, orders = [readings(line.cell(column)) for line in lines], {"day", "month"}
    for line, reading in zip(lines, meant, strict=True):
        if line.cell(column) and not (orders := orders & reading.keys()):
            problem = "has day and month the other way round" if reading else "is not a date"
            raise InputError(f"line {line.number}: {quoted(line.cell(column))} {problem}.")
    dates = {order: [reading.get(order) for reading in meant] for order in orders}
    if by_number:
        return max(dates.values(), key=lambda days: len({*days} & {*by_number}))
    for line, reading in zip(lines, meant, strict=True):
        if len({reading.get(order) for order in orders}) > 1:
            raise InputError(
                f"line {line.number}: the date {quoted(line.cell(column))} is ambiguous: it could "
                f"be read two ways, {reading['month']} or {reading['day']}. Write dates in that "
                "form."
            )
    return dates[min(orders)]


def _check_days(lines: list[Line], days: Sequence[date | None], words: list[str]) -> None:
    last, answers = last_known_day(), dict[date, str]()
    for line, day, word in zip(lines, days, words, strict=True):
        if day is None:
            continue
        if not FIRST_DAY <= day <= last:
            problem = "is too far in the future" if day > last else f"is before {FIRST_DAY}"
            raise InputError(
                f"line {line.number}: {quoted(word)} falls on {day}, which {problem}. "
                "Correct its date or its puzzle number."
            )
        is_marked = any((puzzle := _PUZZLE.fullmatch(cell)) and puzzle[2] for cell in line.cells)
        if answers.setdefault(day, word) != word and not is_marked and day > LAST_SHARED_DAY:
            raise InputError(
                f"line {line.number}: {day} already has the answer {quoted(answers[day])}."
            )
