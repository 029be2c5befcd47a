"""A Wordle decision-tree compiler. The names in `__all__` are the public interface."""

from treebuilder.builder import build
from treebuilder.errors import InputError, NoTreeError, OutOfTimeError, TreebuilderError
from treebuilder.feedback import score
from treebuilder.formats import load
from treebuilder.tree import Node, Tree
from treebuilder.verifier import Report, verify

__version__ = "1.0.0"

__all__ = [
    "InputError",
    "NoTreeError",
    "Node",
    "OutOfTimeError",
    "Report",
    "Tree",
    "TreebuilderError",
    "build",
    "load",
    "score",
    "verify",
]
