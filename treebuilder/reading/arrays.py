"""Make a grid of JSON, of JSON Lines, or of an array pasted from a script."""

import contextlib
import re
from typing import Any

import orjson

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.reading import scripts
from treebuilder.reading.grid import DATE, WORD_HEADING, Grid, Several, some_of
from treebuilder.reading.lines import Line

_LIKE_JSON = re.compile(r"""\s*(?:\[\s*(?:["'{\[\]]|\d+\s*[,\]]|$)|\{\s*["}])""")
_NEXT_OBJECT = re.compile(r'\}(?=\s*\{\s*")')
Record = dict[str, Any]


def array_grid(text: str, wanted: str | None, notes: list[str]) -> Grid | None:
    """Return the grid of a JSON value or of a script's data; None if the text is neither."""
    if "[" not in text and "{" not in text:
        return None
    damage = None
    if _LIKE_JSON.match(text):
        try:
            value = _decoded(text)
        except orjson.JSONDecodeError as error:
            damage = error
        else:
            return _with_numbers(_json_grid(value, wanted, notes), text)
    has_array = scripts.ARRAY_START.search(text)
    if literal := scripts.as_json(text):
        # If it has code too, or settings beside the words, look for its arrays alone.
        with contextlib.suppress(orjson.JSONDecodeError, *([InputError] if has_array else [])):
            name = None if wanted == literal[1] else wanted
            return _with_numbers(_json_grid(orjson.loads(literal[0]), name, notes), text)
    if has_array:
        return _script_grid(text, wanted, notes)
    if damage:
        raise InputError(f"line {damage.lineno}: the JSON is damaged: {damage.msg}.")
    return None


def _decoded(text: str) -> Any:
    """Parse JSON. Objects that follow each other, as in JSON Lines, make an array."""
    is_lines = text.lstrip().startswith("{") and _NEXT_OBJECT.search(text)
    return orjson.loads(f"[{_NEXT_OBJECT.sub('},', text)}]" if is_lines else text)


def _script_grid(text: str, wanted: str | None, notes: list[str]) -> Grid | None:
    arrays, strays = scripts.arrays_in(text)
    if not arrays:
        return None
    lines, wanted = _choose(arrays, wanted)
    words = {line.cells[0] for line in lines}
    lengths = set(map(len, words))
    if missed := [each for each in strays if len(each) in lengths and each not in words]:
        names = some_of([quoted(each) for each in dict.fromkeys(missed)])
        notes.append(f"left out {names}: only the array is read, and the code is not run.")
    return Grid(lines, None, wanted)


def _choose(parts: dict[str, Any], wanted: str | None) -> tuple[Any, str | None]:
    """Return the part that is named or alone, and the name if it is still to be used."""
    if wanted in parts:
        return parts[wanted], None
    largest = sorted(parts, key=lambda name: -len(parts[name]))
    if len(parts) > 1:
        shown = ", ".join(f"{quoted(name)} ({len(parts[name]):,} items)" for name in largest[:6])
        lacks = f"none named {quoted(wanted)}: " if wanted else ""
        raise Several(f"it holds {len(parts)} arrays, {lacks}{shown}.", largest)
    return parts[largest[0]], wanted


def _json_grid(value: Any, wanted: str | None, notes: list[str]) -> Grid:
    while isinstance(value, dict):
        value, wanted = _opened(value, wanted, notes)
    header = None
    if value and all(isinstance(item, dict) for item in value):
        header = Line(0, list(dict.fromkeys(key for item in value[:100] for key in item)))
        value = [[item.get(key) for key in header.cells] for item in value]
    elif not all(isinstance(item, list) for item in value):
        for number, item in enumerate(value, 1):
            if type(item) not in (str, int):
                raise InputError(f"item {number}: {quoted(item)} is not a word.")
        value = [[item] for item in value]
    lines = [Line(0, ["" if cell is None else str(cell) for cell in item]) for item in value]
    return Grid(lines, header, wanted)


def _opened(value: Record, wanted: str | None, notes: list[str]) -> tuple[Any, str | None]:
    """Return an object's entries as an array, or else the part of it that holds them."""
    parts = {key: part for key, part in value.items() if isinstance(part, list | dict)}
    if not parts:
        return [value] if _is_record(value) else [list(item) for item in value.items()], wanted
    if wanted in parts:
        return parts[wanted], None
    if others := [quoted(key) for key in value if key not in parts]:
        notes.append(f"left out the values of {some_of(others)}.")
    if records := _keyed_records(parts):
        return records, wanted
    if all(len(key) == 1 and type(part) is list for key, part in parts.items()):
        return [word for part in parts.values() for word in part], wanted  # filed by initial
    return _choose(parts, wanted)


def _is_record(value: Record) -> bool:
    """Tell one entry, such as the game's reply for a day, from an object whose keys are words."""
    words = [key for key, field in value.items() if str(field).isalpha()]
    return len(words) < len(value) < 20 and any(map(WORD_HEADING.fullmatch, words))


def _keyed_records(parts: Record) -> list[Record]:
    """Return the entries of `{"cigar": {"date": ...}, ...}`, each with its key as a field.

    A key may also hold an array of such entries, or of dates. Any other object has none.
    """
    records = []
    for key, part in parts.items():
        for item in part if isinstance(part, list) else [part]:
            if not isinstance(item, list | dict) and not DATE.fullmatch(str(item)):
                return []
            if not isinstance(item, dict):
                fields = item if isinstance(item, list) else [item]
                item = {str(column): field for column, field in enumerate(fields, 2)}
            records.append({"key": key} | item)
    if not records or any(record.keys() != records[0].keys() for record in records):
        return []
    if len(parts) == 1:  # more likely a wrapper
        return records if len(records) == 1 and "date" in records[0] else []
    has_date = any(DATE.fullmatch(str(field)) for field in records[0].values())
    return records if has_date or len(parts) >= len(records[0]) else []


def _with_numbers(grid: Grid, text: str) -> Grid:
    """Give each line its number in the file, which the JSON parser does not report."""
    numbers: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for literal in re.findall(rf"{scripts.STRING}|\d+", line):
            numbers.setdefault(scripts.unquoted(literal), number)
    lines = [
        Line(max((numbers.get(cell, 1) for cell in cells), default=1), cells)
        for _, cells in grid.lines
    ]
    return grid._replace(lines=lines)
