"""The errors that treebuilder raises, and its warnings. Each message is written for the user."""

import contextlib
import logging
from collections.abc import Iterator

warn = logging.getLogger("treebuilder").warning


class TreebuilderError(Exception):
    """The base of all the errors below."""


class InputError(TreebuilderError, ValueError):
    """A file, word or option cannot be used."""


class NoTreeError(TreebuilderError):
    """An exhaustive search found that no tree exists within the limit."""


class OutOfTimeError(TreebuilderError):
    """The time limit passed before any tree was found. One may still exist."""


class NoRendererError(TreebuilderError):
    """No Graphviz could be loaded to draw a picture."""


@contextlib.contextmanager
def naming(file: object) -> Iterator[None]:
    """Put the file's name in front of any input error in the block."""
    try:
        yield
    except InputError as error:
        joint = ", " if str(error).startswith(("line ", "item ")) else ": "
        raise InputError(f"{file}{joint}{error}") from None
