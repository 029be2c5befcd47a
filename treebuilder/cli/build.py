import re
import sys
from pathlib import Path
from typing import get_args

from click import Choice, argument, command, option

from treebuilder.cli import terminal
from treebuilder.cli.options import game_options, jobs_option, json_option, time_limit_option
from treebuilder.cli.outputs import check_outputs, write_outputs
from treebuilder.formats import format_of
from treebuilder.formats.tree_json import cover_document
from treebuilder.formats.view import View, make_view
from treebuilder.jobs.build import Plan, build_tree, read_opening
from treebuilder.model.choices import STRATEGIES, Strategy
from treebuilder.model.game import Game
from treebuilder.model.tree import Objective, Tree, count_over
from treebuilder.words.games import GameOptions, load_game

DEFAULT_SUFFIXES = (".json", ".txt", ".dot", ".svg", ".pdf")


@command
@argument(
    "roots",
    nargs=-1,
    metavar="[ROOT]...",
    help="The first word (default: serai), or a fixed opening.",
)
@option(
    "-o",
    "--output",
    type=Path,
    multiple=True,
    metavar="FILE",
    help="A file to write, in the format of its suffix. Repeatable. "
    "Default: output/ROOT as .json, .txt, .dot, .svg and .pdf.",
)
@option(
    "--minimize",
    type=Choice(get_args(Objective)),
    default="average",
    help="worst: the least worst case, then the least total. Default: average.",
)
@option(
    "--strategy",
    type=Choice(STRATEGIES),
    default="optimal",
    metavar="NAME",
    help=f"optimal (the default), or a greedy one: {', '.join(STRATEGIES[1:])}.",
)
@option("--best-root", is_flag=True, help="Find the best first word of all, and prove it.")
@option("--cover", is_flag=True, help="Add branches that solve every other allowed guess too.")
@jobs_option
@time_limit_option
@json_option
@game_options
def build(
    options: GameOptions,
    roots: tuple[str, ...],
    output: tuple[Path, ...],
    minimize: Objective,
    strategy: Strategy,
    best_root: bool,
    cover: bool,
    jobs: int | None,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Build, verify and write a tree."""
    game = load_game(options)
    opening = read_opening(game, roots, best_root)
    plan = Plan(opening, minimize, strategy, cover, jobs, time_limit)
    formats = {path: format_of(path) for path in output or _default_paths(opening or ("root",))}
    check_outputs(formats, options)
    with terminal.showing_progress() as progress:
        tree = build_tree(game, plan, progress)
    if best_root and not output:
        formats = {path: format_of(path) for path in _default_paths(tree.search.opening)}
    view = make_view(tree)
    files = [str(path) for path in write_outputs(view, formats)]
    if as_json:
        terminal.print_json(_summary(tree, game, files))
    else:
        _print_summary(view, game, files)
    if late := count_over(tree.stats, game.rules.max_guesses):
        terminal.notice(
            f"The {strategy} strategy overruns the limit of {game.rules.max_guesses} guesses on "
            f"{late:,} of the answers, and needs up to {tree.worst}. The tree is written anyway."
        )
        sys.exit(1)


def _default_paths(opening: tuple[str, ...]) -> list[Path]:
    # A word may hold characters such as / that mean something in a path.
    names = (re.sub(r"\W", lambda sign: f"%{ord(sign[0]):02X}", word) for word in opening)
    stem = "-".join(names)
    return [Path("output", stem + suffix) for suffix in DEFAULT_SUFFIXES]


def _summary(tree: Tree, game: Game, files: list[str]) -> dict[str, object]:
    limit = game.rules.max_guesses
    return {
        "root": tree.root.guess,
        "opening": tree.search.opening,
        "mode": game.rules.mode,
        "strategy": tree.search.strategy,
        "answers": len(game.answers),
        "guesses": len(game.guesses),
        **vars(tree.stats),
        "over_limit": count_over(tree.stats, limit),
        "proven": tree.proven,
        "lower_bound": tree.search.lower_bound or tree.total,
        "cover": tree.cover_stats and cover_document(tree.cover_stats, limit),
        "files": files,
    }


def _print_summary(view: View, game: Game, files: list[str]) -> None:
    tree = view.tree
    terminal.print_field("Opening", " ".join(map(view.show, tree.search.opening)))
    terminal.print_game(game)
    terminal.print_figures(**vars(tree.stats))
    bound = "" if tree.proven else f"; no total is below {tree.search.lower_bound:,}"
    terminal.print_field("Search", f"{tree.search}{bound}")
    terminal.print_field("Verified", f"all {len(game.answers):,} answers replayed")
    if tree.cover_stats:
        terminal.print_cover(tree.cover_stats, game.rules.max_guesses)
    terminal.print_field("Files", f"\n{'':9}".join(files) or "none")
