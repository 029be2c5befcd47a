"""Open a source of words: `FILE`, `FILE:NAME`, or items from Python."""

import functools
import logging
import os
import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from treebuilder.model.errors import InputError, naming
from treebuilder.model.files import PathLike, read_text
from treebuilder.model.limits import MAX_LIST_ENTRIES
from treebuilder.model.spelling import quoted
from treebuilder.reading.arrays import array_grid
from treebuilder.reading.columns import text_grid
from treebuilder.reading.grid import Grid, Several
from treebuilder.reading.headers import IsEntry
from treebuilder.reading.lines import Line, without_comment_lines

Source = PathLike | Iterable[Any]
Content = str | tuple[tuple[str, ...], ...]  # a file's text, or the cells of items from Python
Result = TypeVar("Result")


class Document(NamedTuple):
    """A source that has been opened."""

    content: Content
    name: str
    wanted: str | None  # the array, key or column that the user named
    notes: list[str]  # what was skipped or assumed; each becomes a warning

    def grid(self, is_entry: IsEntry | None = None) -> Grid:
        """Return the cells. A top line that passes `is_entry` is never taken for a header."""
        content, _, wanted, notes = self
        if not isinstance(content, str):
            return Grid([Line(n, list(cells)) for n, cells in enumerate(content, 1)], typed=True)
        bare = without_comment_lines(content)
        for text in dict.fromkeys((content, bare)):  # in an array, a word may start with #
            if grid := array_grid(text, wanted, notes):
                return grid._replace(typed=True)
        grid = text_grid(bare, wanted, notes, is_entry)
        if re.search(r"(?m)^#\S+$", content) and "#" in "".join(
            cell for line in grid.lines for cell in line.cells
        ):
            notes.append(
                "lines that start with # are comments. Use a JSON array for words that start so."
            )
        return grid


def split_name(source: PathLike) -> tuple[str, str | None]:
    """Return the file, and the name after it. A path that exists keeps its colons."""
    whole = os.fspath(source)
    drive, rest = os.path.splitdrive(whole)
    file, colon, name = rest.rpartition(":")
    is_named = colon and name and not os.path.exists(whole) and os.path.exists(drive + file)
    return (drive + file, name) if is_named else (whole, None)


def read_source(source: Source, read: Callable[..., Result], *settings: Hashable) -> Result:
    """Return `read(document, *settings)`. Log its notes, and name the file in errors."""
    content: Content
    if isinstance(source, str | os.PathLike):
        name, (file, wanted) = os.fspath(source), split_name(source)
        content = read_text(file)
    elif isinstance(source, Iterable):
        name, file, wanted = "the given words", "", None
        items = source.items() if hasattr(source, "items") else source
        content = tuple(
            tuple(map(str, item if isinstance(item, tuple | list) else [item])) for item in items
        )
    else:
        raise InputError(f"A list must be a path or an iterable, not {quoted(source)}.")
    with naming(name):
        try:
            result, notes = _read(content, name, wanted, read, settings)
        except Several as error:
            spellings = " or ".join(f"{file}:{each}" for each in error.names[:3])
            raise InputError(f"{error} Name one, as in {spellings}") from None
        except InputError as error:
            raise error if file else InputError(re.sub("^line ", "item ", str(error))) from None
    for note in notes:
        logging.getLogger("treebuilder").warning("%s: %s", name, note)
    return result  # type: ignore[no-any-return]


@functools.lru_cache(maxsize=4)  # a bot asks about one game thousands of times
def _read(
    content: Content,
    name: str,
    wanted: str | None,
    read: Callable[..., Any],
    settings: tuple[Hashable, ...],
) -> tuple[Any, list[str]]:
    if isinstance(content, str):
        _check_size(content)
    document = Document(content, name, wanted, [])
    return read(document, *settings), document.notes


def _check_size(text: str) -> None:
    """Refuse at a glance what would take seconds to parse."""
    if max(len(text.split(maxsplit=MAX_LIST_ENTRIES)), *map(text.count, "\n,;")) > MAX_LIST_ENTRIES:
        raise InputError(f"it has more entries than the limit of {MAX_LIST_ENTRIES:,}.")
