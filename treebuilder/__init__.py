"""A Wordle decision-tree compiler. The names in `__all__` are the public interface."""

import importlib

TYPE_CHECKING = False  # importing `typing` takes a while, and Ctrl-C is not yet handled
if TYPE_CHECKING:
    from treebuilder.jobs.advise import advise
    from treebuilder.jobs.backtest import backtest
    from treebuilder.jobs.build import build
    from treebuilder.jobs.compare import compare
    from treebuilder.jobs.openers import openers
    from treebuilder.jobs.review import review
    from treebuilder.jobs.trace import trace
    from treebuilder.jobs.trees import Tree, load
    from treebuilder.jobs.verify import Report, verify
    from treebuilder.model.advice import Advice
    from treebuilder.model.errors import InputError, NoTreeError, OutOfTimeError, TreebuilderError
    from treebuilder.model.feedback import score
    from treebuilder.model.tree import Node

__version__ = "1.1.0"

__all__ = [
    "Advice",
    "InputError",
    "NoTreeError",
    "Node",
    "OutOfTimeError",
    "Report",
    "Tree",
    "TreebuilderError",
    "advise",
    "backtest",
    "build",
    "compare",
    "load",
    "openers",
    "review",
    "score",
    "trace",
    "verify",
]

_HOMES = {
    "Advice": "model.advice",
    "Node": "model.tree",
    "Report": "jobs.verify",
    "Tree": "jobs.trees",
    "load": "jobs.trees",
    "score": "model.feedback",
}


def __getattr__(name: str) -> object:
    """Import each name on its first use. A job's module has the job's own name."""
    if name not in __all__:
        raise AttributeError(f"module 'treebuilder' has no attribute {name!r}")
    home = "model.errors" if name.endswith("Error") else _HOMES.get(name, f"jobs.{name}")
    globals()[name] = getattr(importlib.import_module(f"{__name__}.{home}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
