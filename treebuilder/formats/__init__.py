"""A module per format, with its reader beside its writer. Each is imported only when used."""

import os
import pkgutil
from pathlib import Path
from typing import Any

from treebuilder.formats.view import View
from treebuilder.model.arguments import check_choice
from treebuilder.model.errors import InputError
from treebuilder.model.files import PathLike, as_path

# Each format's suffix and writer. A product's writer is only named here, so the compiler works
# without it.
_WRITERS: dict[str, tuple[str | None, str]] = {
    "json": (".json", "formats.tree_json:write"),
    "text": (".txt", "formats.text:write_indented"),
    "paths": (None, "formats.text:write_paths"),
    "pdf": (".pdf", "formats.pdf:write"),
    "html": (".html", "web.app:write_page"),
    "dot": (".dot", "formats.diagram:write_dot"),
    "svg": (".svg", "formats.diagram:write_svg"),
    "png": (".png", "formats.diagram:write_png"),
    "graphml": (".graphml", "formats.graph:write_graphml"),
    "leaderboard": (".csv", "formats.spreadsheets:write_games"),
    "selby": (".tree", "formats.selby:write"),
    "module": (".mjs", "web.module:write_module"),
    "difficulty": (None, "coach.difficulty:write_difficulty"),
}
# The outputs that are several files: what names them, and what writes them.
_SEVERAL = {
    "site": ("web.paths:site_paths", "web.site:site_files"),
    "module": ("web.paths:module_paths", "web.module:module_files"),
}
FORMATS = (*_WRITERS, "site")
KEEP_COVER = ("json", "graphml", "html", "site", "module")
_BY_SUFFIX = {suffix: name for name, (suffix, _) in _WRITERS.items() if suffix}


def format_of(path: PathLike) -> str:
    """Return the format that a name asks for. A final slash, which `Path` drops, means a site."""
    suffix = as_path(path).suffix.lower()
    if os.fspath(path).endswith(("/", os.sep)):
        return "site"
    if suffix not in _BY_SUFFIX:
        raise InputError(
            f"Cannot tell the format of {os.fspath(path)} from its suffix. "
            f"Use one of {' '.join(_BY_SUFFIX)}, or end a folder's name with / for a site."
        )
    return _BY_SUFFIX[suffix]


def render(view: View, format: str) -> bytes:
    """Return the content of a format that is one file."""
    check_choice("The format", format, FORMATS)
    content: str | bytes = _named(_WRITERS[format][1])(view)
    return content.encode() if isinstance(content, str) else content


def paths_of(output: Path, format: str) -> list[Path]:
    """Return the files that an output is made of. Refuse one that would replace someone else's."""
    return list(_named(_SEVERAL[format][0])(output)) if format in _SEVERAL else [output]


def files(view: View, output: Path, format: str) -> dict[Path, bytes]:
    """Return each file of an output, with its content."""
    paths_of(output, format)
    if format in _SEVERAL:
        return dict(_named(_SEVERAL[format][1])(view, output))
    return {output: render(view, format)}


def _named(function: str) -> Any:
    return pkgutil.resolve_name(f"treebuilder.{function}")
