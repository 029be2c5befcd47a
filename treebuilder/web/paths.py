"""The files of a site or a module. Nobody named them, so they replace only what we wrote."""

from pathlib import Path

from treebuilder.model.errors import InputError
from treebuilder.model.files import read_bytes

_SITE = ("index.html", "manifest.webmanifest", "icon-192.png", "icon-512.png", "service-worker.js")
_TYPES_SUFFIXES = {".mjs": ".d.mts", ".js": ".d.ts"}


def types_path(module: Path) -> Path | None:
    """Return where TypeScript looks for a module's types."""
    suffix = _TYPES_SUFFIXES.get(module.suffix.lower())
    return module.with_suffix(suffix) if suffix else None


def module_paths(module: Path) -> list[Path]:
    types = types_path(module)
    if types and types.is_file() and not _has(types, b"were written by treebuilder"):
        raise InputError(
            f"The module's types would replace {types}, which treebuilder did not write. Move "
            "that, or give the module another name."
        )
    return [module, types] if types else [module]


def site_paths(folder: Path) -> list[Path]:
    paths = page, *_, worker = [folder / name for name in _SITE]
    there = [path for path in paths if path.is_file()]
    is_our_page = page not in there or _has(page, b'"generator" content="treebuilder')
    if there and not (is_our_page and worker in there and _has(worker, b"const SITE = ")):
        raise InputError(
            f"A site would replace {', '.join(map(str, there))}, and that is no site of "
            f"treebuilder's. Write it to a folder of its own, such as {folder / 'wordle'}/."
        )
    return paths


def _has(file: Path, mark: bytes) -> bool:
    return mark in read_bytes(file)[:1000]
