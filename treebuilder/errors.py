"""The errors that treebuilder raises. Each message is written for the user."""


class TreebuilderError(Exception):
    """The base of all the errors below."""


class InputError(TreebuilderError, ValueError):
    """A file, word or option cannot be used."""


class NoTreeError(TreebuilderError):
    """An exhaustive search found that no tree exists within the limit."""


class OutOfTimeError(TreebuilderError):
    """The time limit passed before any tree was found. One may still exist."""
