"""Writing a command's files."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from treebuilder.cli.terminal import notice
from treebuilder.formats import render
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError, NoRendererError
from treebuilder.model.files import check_writable, write_atomically
from treebuilder.words.games import GameOptions


def check_outputs(paths: Iterable[Path], options: GameOptions) -> None:
    lists = [options.get("answers"), options.get("guesses")]
    inputs = {os.path.realpath(each) for each in lists if isinstance(each, Path)}
    for path in paths:
        check_writable([path])
        if os.path.realpath(path) in inputs:
            raise InputError(f"{path} is one of the word lists. Write to another file.")


def write_outputs(view: View, formats: Mapping[Path, str]) -> list[Path]:
    """Write each file that can be made, and return those written.

    A format that refuses the tree does not cost the others: its error comes after them.
    """
    contents: dict[Path, bytes] = {}
    refusal = None
    for path, format in formats.items():
        try:
            with _native_warnings_hidden():
                contents[path] = render(view, format)
        except NoRendererError as error:
            notice(f"Skipped {path}. {error}")
            source = path.with_suffix(".dot")
            if "dot" not in formats.values() and not source.exists():
                contents[source] = render(view, "dot")
        except InputError as error:
            refusal = f"Cannot write {path}. {error}"
    write_atomically(contents)
    if refusal:
        written = f" Written: {' '.join(map(str, contents))}" if contents else ""
        raise InputError(refusal + written)
    return list(contents)


@contextlib.contextmanager
def _native_warnings_hidden() -> Iterator[None]:
    """The fontconfig inside pygraphviz complains, harmlessly, about a newer system's settings."""
    saved = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
