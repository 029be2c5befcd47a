"""The errors that treebuilder raises. Each message is written for the user."""


class TreebuilderError(Exception):
    """The base of all the errors below."""


class InputError(TreebuilderError, ValueError):
    """A file, word or option cannot be used."""

    def in_file(self, name: str) -> "InputError":
        """Return the error with the name of its file in front."""
        joint = ", " if str(self).startswith(("line ", "item ")) else ": "
        return InputError(f"{name}{joint}{self}")


class NoTreeError(TreebuilderError):
    """An exhaustive search found that no tree exists within the limit."""


class OutOfTimeError(TreebuilderError):
    """The time limit passed before any tree was found. One may still exist."""


class NoRendererError(TreebuilderError):
    """No Graphviz could be loaded to draw a picture."""
