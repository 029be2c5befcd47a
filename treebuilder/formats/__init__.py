"""A module per format, with its reader beside its writer. Each is imported only when used."""

import importlib
import os
import re
from pathlib import Path
from typing import Literal, get_args

from treebuilder.formats.view import View
from treebuilder.model.errors import InputError, naming
from treebuilder.model.files import PathLike, read_text, write_atomically
from treebuilder.model.rules import check_choice
from treebuilder.model.tree import Tree

Format = Literal[
    "json", "text", "paths", "pdf", "html", "dot", "svg", "png", "graphml", "leaderboard", "selby"
]

# Format -> its suffix, its module and its writer.
_WRITERS: dict[str, tuple[str | None, str, str]] = {
    "json": (".json", "tree_json", "write"),
    "text": (".txt", "text", "write_indented"),
    "paths": (None, "text", "write_paths"),
    "pdf": (".pdf", "pdf", "write"),
    "html": (".html", "player", "write"),
    "dot": (".dot", "diagram", "write_dot"),
    "svg": (".svg", "diagram", "write_svg"),
    "png": (".png", "diagram", "write_png"),
    "graphml": (".graphml", "graph", "write_graphml"),
    "leaderboard": (".csv", "leaderboard", "write"),
    "selby": (".tree", "selby", "write"),
}
_LIKE_JSON = re.compile(r'\A\s*+(?:\{\s*+(?:["}]|\Z)|\[\s*+["{\[])|"guess"\s*:')
_BY_SUFFIX = {suffix: name for name, (suffix, _, _) in _WRITERS.items() if suffix}


def format_of(path: PathLike) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _BY_SUFFIX:
        raise InputError(
            f"Cannot tell the format of {os.fspath(path)} from its suffix. "
            f"Use one of {' '.join(_BY_SUFFIX)}."
        )
    return _BY_SUFFIX[suffix]


def render(view: View, format: str) -> bytes:
    check_choice("The format", format, get_args(Format))
    _, module, writer = _WRITERS[format]
    content: str | bytes = getattr(importlib.import_module(f"{__name__}.{module}"), writer)(view)
    return content.encode() if isinstance(content, str) else content


def save(view: View, path: PathLike, format: str | None = None) -> None:
    write_atomically({Path(path): render(view, format or format_of(path))})


def load(path: PathLike) -> Tree:
    """Read a tree: treebuilder's JSON, Olson's JSON, Selby's text or one game per line."""
    text = read_text(path)
    with naming(os.fspath(path)):
        return _parse(text)


def _parse(text: str) -> Tree:
    from treebuilder.formats import leaderboard, olson, selby, tree_json

    if not text.strip():
        raise InputError("the file is empty.")
    if olson.MODULE_START.match(text) or _LIKE_JSON.search(text):
        document = tree_json.decode(olson.without_module_syntax(text))
        is_olson = isinstance(document, dict) and "guess" in document and "format" not in document
        return olson.read(document) if is_olson else tree_json.read(document)
    return selby.read(text) if selby.SIGNATURE.search(text) else leaderboard.read(text)
