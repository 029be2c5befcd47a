"""A Wordle decision-tree compiler. The names in `__all__` are the public interface."""

from treebuilder.check.replay import Report, verify
from treebuilder.jobs.build import build
from treebuilder.jobs.trees import Tree, load
from treebuilder.model.errors import InputError, NoTreeError, OutOfTimeError, TreebuilderError
from treebuilder.model.feedback import score
from treebuilder.model.tree import Node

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
