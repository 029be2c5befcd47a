"""Find the words in plain text or a spreadsheet's CSV, apart from titles and other columns."""

import contextlib
import math
import re
from collections import Counter
from collections.abc import Callable
from unicodedata import normalize

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.words.rows import Row, read_rows, split_cell

Entry = tuple[int, str]  # a line number, and a word as it was written

_HEADING = re.compile(
    r"(?:(?:valid|allowed|possible|target|secret|wordle|daily)[ _-]?)?"
    r"(?:words?|answers?|solutions?|guess(?:es)?)(?:[ _-]?list)?:?"
    r"|worte?|wörter|lösung(?:en)?|mots?|palabras?|palavras?|parol[ae]|woord(?:en)?|слов[оа]|kelime",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}([-./])\d{1,2}\1\d{1,4}")
_TOP_ROWS = 10  # a header is looked for this far down


def text_entries(text: str, notes: list[str]) -> list[Entry]:
    """Return the words of a text, and add to `notes` what was taken for something else."""
    text = normalize("NFC", text)
    if _is_bare_list(text):
        return [(line, word) for line, word in enumerate(text.split("\n"), 1) if word]
    rows = read_rows(text)
    header = _named_header(rows)
    if header is not None:
        return _under_header(rows, header, notes)
    entries = _without_header(_without_titles(rows, notes), notes)
    rest = [word for line, word in entries if line != entries[0][0]]
    if len(rest) > 2 and entries[0][1].istitle() and not any(map(str.istitle, rest)):
        line, first = entries[0]
        notes.append(
            f"kept {quoted(first)} on line {line} as a word. If it is a header, delete it."
        )
    return entries


def _is_bare_list(text: str) -> bool:
    """Spot the usual file, a word to a line and nothing else, which needs no closer look."""
    first = text.lstrip("\n").partition("\n")[0]
    return text.replace("\n", "").isalnum() and not first.istitle() and not _HEADING.match(first)


def _without_header(rows: list[Row], notes: list[str]) -> list[Entry]:
    """Return the words of rows in which no word column is named."""
    if not _is_table(rows):
        return [(row.line, word) for row in rows for cell in row.cells for word in _words_in(cell)]
    if not _heads(rows[0], rows[1:]):
        return column_entries(None, rows, notes)
    notes.append(f"took line {rows[0].line} for a header.")
    return column_entries(rows[0], rows[1:], notes)


def _words_in(cell: str) -> list[str]:
    """Split a cell into words of one length. Anything else is a phrase, and is no word."""
    words = split_cell(cell)
    return words if len(set(map(len, words))) <= 1 else [cell]


def _usual_length(rows: list[Row]) -> int:
    lengths = Counter(len(word) for row in rows for cell in row.cells for word in split_cell(cell))
    return lengths.most_common(1)[0][0] if lengths else 0


def _is_all_words(row: Row, length: int) -> bool:
    return all(len(word) == length for cell in row.cells for word in split_cell(cell))


def _named_header(rows: list[Row]) -> int | None:
    """Return the index of the last top row that names a word column, below titles only."""
    length, header = _usual_length(rows[1:]), None
    widest = max((len(row.filled()) for row in rows), default=0)
    for index, row in enumerate(rows[: min(_TOP_ROWS, len(rows) - 1)]):
        cells = row.filled()
        named = sum(_HEADING.fullmatch(cell) is not None for cell in cells)
        # WORDS and GUESS are also words, unless they stand alone or over columns.
        like_words, below = _is_all_words(row, length), rows[index + 1 :]
        is_placed = len(cells) == 1 or (len(below) > 1 and len(below[-1].cells) == len(row.cells))
        if named and (not like_words or (is_placed and header is None) or _heads(row, below)):
            header = index
        if (len(cells) == widest and " " not in cells[0]) or like_words:
            break
    return header


def _under_header(rows: list[Row], index: int, notes: list[str]) -> list[Entry]:
    header, body = rows[index], rows[index + 1 :]
    if index:
        notes.append(f"took what stands above line {header.line} for a title.")
    if len(header.filled()) > 1:
        return column_entries(header, body, notes)
    [name] = header.filled()
    entries = _without_header(body, notes)
    words = [word.lower() for word in (name, *(word for _, word in entries))]
    if len(name) == _usual_length(body) and len(words) > 2 and words == sorted(words):
        notes.append(f"kept {quoted(name)} on line {header.line}, as it sorts with the words.")
        return [(header.line, name), *entries]
    notes.append(f"took {quoted(name)} on line {header.line} for a header, not a word.")
    return entries


def _without_titles(rows: list[Row], notes: list[str]) -> list[Row]:
    """Drop top rows of prose, and lone cells above a table."""
    if len(rows) < 3:
        return rows
    length, last = _usual_length(rows[1:]), rows[-1]
    start = 0
    while start < min(_TOP_ROWS, len(rows) - 2) and not _is_all_words(rows[start], length):
        cells = rows[start].filled()
        is_prose = len(cells) == 1 and " " in cells[0] and " " not in last.filled()[0]
        if not is_prose and not (len(cells) == 1 and _is_table(rows[start + 1 :])):
            break
        notes.append(f"took {quoted(cells[0])} on line {rows[start].line} for a title.")
        start += 1
    return rows[start:]


def _kind(cell: str) -> tuple[bool, int]:
    return any(map(str.isalpha, cell)), len(cell)


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    """Return the filled cells of each column that has any."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(column, []).append(cell)
    return columns


def _column_kinds(rows: list[Row]) -> dict[int, Counter[tuple[bool, int]]]:
    """Count each column's cells by whether they have letters, and by length."""
    return {column: Counter(map(_kind, cells)) for column, cells in _columns(rows).items()}


def _is_table(rows: list[Row]) -> bool:
    """Say whether the columns hold different things, as opposed to words wrapped over lines."""
    if len(rows) < 2 or 2 * sum(len(row.filled()) > 1 for row in rows) <= len(rows):
        return False
    if len(rows) > 2 and _heads(rows[0], rows[1:]) and len(rows[0].filled()) > 1:
        return True
    kinds = list(_column_kinds(rows).values())
    usual = {kind.most_common(1)[0][0] for kind in kinds}
    has_even_column = any(len(kind) == 1 and kind.total() == len(rows) > 2 for kind in kinds)
    return len({letters for letters, _ in usual}) > 1 or (len(usual) > 1 and has_even_column)


def _heads(first: Row, body: list[Row]) -> bool:
    """Say whether a row is unlike the rows below it, in the way that a header is."""
    kinds = _column_kinds(body)
    unlike = []
    for column, kind in kinds.items():
        cell = first.cell(column)
        if _kind(cell)[0] and not any(letters for letters, _ in kind):
            return True
        unlike.append(len(kind) == 1 and bool(cell) and _kind(cell) not in kind)
    return len(body) > 1 and sum(unlike) > 1


def column_entries(header: Row | None, body: list[Row], notes: list[str]) -> list[Entry]:
    """Return the one column that holds the words, or name those that might."""

    def name(column: int) -> str:
        return quoted(header.cell(column)) if header else f"column {column + 1}"

    named = [c for c, cell in enumerate(header.cells if header else []) if _HEADING.fullmatch(cell)]
    columns = named or _likely_columns(body)
    if not columns:
        return []
    if len(columns) > 1:
        raise InputError(
            f"the words could be in {' or '.join(map(name, columns[:6]))}. "
            "Head only the right column 'word', or delete the others."
        )
    [column] = columns
    if any(len(row.filled()) > 1 for row in body):
        notes.append(f"read the words from {name(column)}, and no other column.")
    if body[-1].cell(column).lower() in ("total", "sum", "summe") and _ends_with_sums(body):
        notes.append(f"took line {body[-1].line} for a row of totals.")
        body = body[:-1]
    entries = [(row.line, row.cell(column)) for row in body if row.cell(column)]
    if entries and len(entries) < len(body):
        notes.append(f"skipped {len(body) - len(entries):,} rows with an empty word cell.")
    return entries


def _likely_columns(body: list[Row]) -> list[int]:
    columns = {c: cells for c, cells in _columns(body).items() if not _DATE.fullmatch(cells[0])}
    tests: list[Callable[[list[str]], bool]] = [
        lambda cells: 2 * sum(map(str.isalpha, cells)) > len(cells),
        lambda cells: 2 * len(set(cells)) > len(body),  # not a category, nor a rare remark
        lambda cells: len(set(map(len, cells))) == 1,
    ]
    for is_wordlike in tests:
        columns = {c: cells for c, cells in columns.items() if is_wordlike(cells)} or columns
    return sorted(columns)


def _ends_with_sums(body: list[Row]) -> bool:
    """Tell a row of totals from the word TOTAL."""
    for cells in _columns(body).values():
        with contextlib.suppress(ValueError):
            *parts, last = (float(cell.replace(",", ".")) for cell in cells)
            if len(parts) > 2 and last > 0 and math.isclose(sum(parts), last, rel_tol=0.001):
                return True
    return False
