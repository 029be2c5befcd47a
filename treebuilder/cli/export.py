import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from treebuilder.cli.options import TreeFile, with_game_options
from treebuilder.cli.outputs import check_outputs, write_outputs
from treebuilder.cli.terminal import notice
from treebuilder.errors import InputError
from treebuilder.formats import Format, format_of, load, render
from treebuilder.formats.view import make_view
from treebuilder.game import GameOptions, load_game
from treebuilder.relisting import for_game
from treebuilder.tree import Paper, Tree
from treebuilder.verifier import verify_game


@with_game_options
def export(
    options: GameOptions,
    file: TreeFile,
    output: Annotated[
        Path,
        Option("-o", "--output", metavar="FILE", help="The file to write; - is standard output."),
    ],
    format: Annotated[
        Format | None,
        Option(
            metavar="NAME",
            help="json, text, paths, pdf, html, dot, svg, png, graphml, leaderboard or selby. "
            "Default: by the suffix (.txt text, .csv leaderboard, .tree selby); text for -.",
        ),
    ] = None,
    branch: Annotated[
        list[str] | None,
        Option(
            metavar="FEEDBACK", help="Only the branch after this feedback. Repeat to go deeper."
        ),
    ] = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="Show N levels. For a PDF, 2 is the card alone.")
    ] = None,
    paper: Annotated[Paper, Option(case_sensitive=False, help="The PDF's paper.")] = "a4",
    font_size: Annotated[
        float | None, Option(metavar="PT", help="The PDF's type size. Default: 7 to 10, to fit.")
    ] = None,
) -> None:
    """Convert a tree to another format.

    The lists and the rules are the tree's own, unless given.
    """
    to_stdout = str(output) == "-"
    name = format or ("text" if to_stdout else format_of(output))
    if to_stdout and name in ("pdf", "png") and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {name.upper()}. Pass -o a file name.")
    check_outputs([] if to_stdout else [output], options)
    view = make_view(_checked(file, options), branch or (), depth, paper, font_size)
    if to_stdout:
        sys.stdout.buffer.write(render(view, name))
        sys.stdout.flush()
    else:
        for path in write_outputs(view, {output: name}):
            print(path)


def _checked(file: Path, options: GameOptions) -> Tree:
    """Return the tree with the game on its record if it passes there, else as it is."""
    tree = load(file)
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
