"""Convert a tree's file to other formats, in its own game or another."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Unpack

from treebuilder.check.replay import verify_game
from treebuilder.formats.relisting import for_game
from treebuilder.formats.view import View, make_view
from treebuilder.jobs.outputs import check_outputs, write_outputs
from treebuilder.jobs.trees import load
from treebuilder.model.errors import warn
from treebuilder.model.tree import Paper, PlainTree
from treebuilder.words.games import load_game
from treebuilder.words.options import GameOptions


def export(
    file: Path,
    formats: Mapping[Path, str],
    *,
    branch: Iterable[str] = (),
    depth: int | None = None,
    paper: Paper = "a4",
    font_size: float | None = None,
    font: Path | None = None,
    **options: Unpack[GameOptions],
) -> tuple[View, list[Path]]:
    """Write each path in its format. Return what they show, and those that were written."""
    check_outputs(formats, options, file, font)
    view = make_view(_checked(file, options), branch, depth, paper, font_size, font)
    return view, write_outputs(view, formats)


def _checked(file: Path, options: GameOptions) -> PlainTree:
    """Return the tree with the game on its record if it passes there, else as it is."""
    tree = load(file, options.get("same_tile"))
    game = load_game(options, tree)
    report = verify_game(tree, game)
    against = f"{game.answers.source} in {game.rules.mode} mode"
    if not report.ok:
        warn(
            f"{file} fails against {against} ({report.failures[0].reason}), and is exported as "
            "it is. See `treebuilder verify`."
        )
        return tree
    if tree.lists is None:
        warn(f"{file} names no lists. It passes against {against}.")
    return for_game(tree, game)
