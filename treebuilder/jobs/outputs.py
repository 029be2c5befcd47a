"""Writing a command's files."""

import logging
import os
from collections.abc import Mapping
from pathlib import Path

from treebuilder.formats import files, paths_of, render
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError, NoRendererError
from treebuilder.model.files import PathLike, check_writable, write_atomically
from treebuilder.reading.sources import split_name
from treebuilder.words.options import FILE_OPTIONS, GameOptions

_warn = logging.getLogger("treebuilder").warning


def check_outputs(formats: Mapping[Path, str], options: GameOptions, *read: Path | None) -> None:
    """Refuse an output that cannot be written, or that would replace a file that is read."""
    lists = (options.get(name) for name in FILE_OPTIONS)
    inputs: list[PathLike] = [split_name(each)[0] for each in lists if isinstance(each, Path)]
    inputs += [path for path in read if path]
    for output, format in formats.items():
        paths = paths_of(output, format)
        check_writable(paths)
        for path in paths:
            if any(_is_same(path, each) for each in inputs):
                raise InputError(f"{path} is read by this command. Write to another file with -o.")


def _is_same(path: Path, other: PathLike) -> bool:
    return path.is_file() and os.path.exists(other) and path.samefile(other)


def write_outputs(view: View, formats: Mapping[Path, str], by_default: bool = False) -> list[Path]:
    """Write each file that can be made, and return those written.

    One that cannot does not cost the others: its error comes after them. If nobody asked for it,
    and only its format is at fault, that is a warning.
    """
    contents: dict[Path, bytes] = {}
    written, refusals = [], []
    for path, format in formats.items():
        try:
            contents |= files(view, path, format)
        except NoRendererError as error:
            _warn(f"Skipped {path}. {error}")
            source = path.with_suffix(".dot")
            if "dot" not in formats.values() and not source.exists():
                contents[source] = render(view, "dot")
        except InputError as error:
            if by_default:
                _warn(f"Skipped {path}. {error}")
            else:
                refusals.append(f"Cannot write {path}. {error}")
    for path, content in contents.items():
        try:
            write_atomically({path: content})
            written.append(path)
        except InputError as error:
            refusals.append(str(error))
    if refusals:
        if written:
            refusals.append(f"Written: {' '.join(map(str, written))}")
        raise InputError(" ".join(refusals))
    return written
