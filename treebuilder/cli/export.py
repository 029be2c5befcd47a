import sys
from pathlib import Path
from typing import get_args

from click import Choice, option

from treebuilder.check.replay import verify_game
from treebuilder.cli.options import command, game_options, pdf_options, tree_argument
from treebuilder.cli.outputs import check_outputs, write_outputs
from treebuilder.cli.terminal import notice
from treebuilder.formats import Format, format_of, render
from treebuilder.formats.relisting import for_game
from treebuilder.formats.view import make_view
from treebuilder.jobs.trees import load
from treebuilder.model.errors import InputError
from treebuilder.model.tree import Paper, Tree
from treebuilder.words.games import GameOptions, load_game

STDOUT = Path("-")


@command
@tree_argument
@option(
    "-o",
    "--output",
    type=Path,
    required=True,
    multiple=True,
    metavar="FILE",
    help="A file to write; - is standard output. Repeat for several.",
)
@option(
    "--format",
    type=Choice(get_args(Format)),
    metavar="NAME",
    help=f"{', '.join(get_args(Format))}. "
    "Default: by the suffix (.txt text, .csv leaderboard, .tree selby, .mjs module); text for -.",
)
@option(
    "--branch",
    multiple=True,
    metavar="FEEDBACK",
    help="Only the branch after this feedback. Repeat to go deeper.",
)
@option(
    "--depth",
    type=int,
    metavar="N",
    help="Show N levels. For a PDF, 2 is the card alone. Not for formats that hold whole games.",
)
@pdf_options
@game_options
def export(
    options: GameOptions,
    file: Path,
    output: tuple[Path, ...],
    format: Format | None,
    branch: tuple[str, ...],
    depth: int | None,
    paper: Paper,
    font_size: float | None,
    font: Path | None,
) -> None:
    """Convert a tree to another format.

    The lists and the rules are the tree's own, unless given.
    """
    formats = {path: format or format_of(path) for path in output if path != STDOUT}
    if STDOUT in output and format in ("pdf", "png") and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {format.upper()}. Pass -o a file name.")
    check_outputs(formats, options)
    view = make_view(_checked(file, options), branch, depth, paper, font_size, font)
    written = write_outputs(view, formats)
    if STDOUT in output:
        sys.stdout.buffer.write(render(view, format or "text"))
        sys.stdout.flush()
    else:
        for path in written:
            print(path)


def _checked(file: Path, options: GameOptions) -> Tree:
    """Return the tree with the game on its record if it passes there, else as it is."""
    tree: Tree = load(file, options.get("same_tile"))
    game = load_game(options, tree)
    report = verify_game(tree, game)
    against = f"{game.answers.source} in {game.rules.mode} mode"
    if not report.ok:
        notice(
            f"{file} fails against {against} ({report.failures[0].reason}), and is exported as "
            "it is. See `treebuilder verify`."
        )
        return tree
    if tree.lists is None:
        notice(f"{file} names no lists. It passes against {against}.")
    return for_game(tree, game)
