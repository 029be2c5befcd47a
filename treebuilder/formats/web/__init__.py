"""The tree and the solver as one ES module, and the offline page that is built on it."""

import hashlib
import html
import os
import re
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

import orjson

from treebuilder.formats.view import View
from treebuilder.formats.web.data import game_data
from treebuilder.model.tree import Tree

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_PUBLIC = "score, nextGuess, advise, expectedAfter"


def write_module(view: View) -> str:
    heading = "".join(f"// {line}\n" for line in (view.title, *view.description()))
    return f"{heading}{_solver_script(view, view.whole_tree('module'))}\nexport {{ {_PUBLIC} }};\n"


def write_page(view: View) -> str:
    tree = replace(view, turns=()).whole_tree("html")  # a player may change the branch's rows
    solver, as_of = _solver_script(view, tree), tree.lists.answers.as_of if tree.lists else None
    digest = hashlib.sha256(f"{solver}{view.turns}".encode()).hexdigest()[:16]
    facts = {"start": view.turns, "asOf": as_of, "storageKey": f"treebuilder-{digest}"}
    bundled = set((_FOLDER / "solver").glob("*.js"))
    return Template(_read(_FOLDER / "page/page.html")).substitute(
        title=html.escape(view.title),
        answers=f"{sum(tree.stats.histogram.values()):,}",
        style=_read(_FOLDER / "page/page.css"),
        solver=solver,
        script=f"const PAGE = {_literal(facts)};\n{_bundle(_FOLDER / 'page/main.js', bundled)}",
    )


def _solver_script(view: View, tree: Tree) -> str:
    return (
        "const DATA = "
        f"{_literal(game_data(view, tree))};\n{_bundle(_FOLDER / 'solver/api.js', set())}"
    )


def _literal(value: Any) -> str:
    return orjson.dumps(value).decode().replace("<", "\\u003c")  # so that no word closes a script


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _bundle(module: Path, done: set[Path]) -> str:
    """Join a module and those that it imports into one script. Their names are all distinct."""
    if module in done:
        return ""
    done.add(module)
    source = _read(module)
    imported = [Path(os.path.normpath(module.parent / name)) for name in _IMPORT.findall(source)]
    own = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))
    return "".join(_bundle(each, done) for each in imported) + own
