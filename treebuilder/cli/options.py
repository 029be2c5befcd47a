"""The options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from click import Choice, IntRange, argument, option

from treebuilder.model.limits import MAX_JOBS
from treebuilder.model.rules import MODES
from treebuilder.words.games import GameOptions

json_option = option("--json", "as_json", is_flag=True, help="Print the result as one JSON value.")
jobs_option = option(
    "--jobs", type=IntRange(1, MAX_JOBS), metavar="N", help="Threads to use. Default: all cores."
)
time_limit_option = option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop searching then, and take the best tree found so far.",
)
tree_argument = argument(
    "file",
    type=Path,
    metavar="TREE",
    help="A tree: JSON (ours or Olson's), Selby's text, or games as CSV.",
)


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that describe a game, gathered into its first parameter."""

    @option(
        "--words", metavar="NAME", help="Bundled lists: original (the default), nyt or nyt-2026-08."
    )
    @option(
        "--answers",
        type=Path,
        metavar="FILE",
        help="Your own answers. Without --guesses, --words or a tree, the only guesses too.",
    )
    @option(
        "--guesses",
        type=Path,
        metavar="FILE",
        help="Your own guesses. The answers are added to them.",
    )
    @option("--all-answers", is_flag=True, help="Every allowed guess may be the answer.")
    @option(
        "--length", type=int, metavar="N", help="Keep the words of this length from a mixed list."
    )
    @option(
        "--mode",
        type=Choice(MODES),
        help="hard: reuse every hint. strict: each guess fits all feedback. Default: normal.",
    )
    @option("--max-guesses", type=int, metavar="N", help="The guess limit. Default: 6.")
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        command({name: arguments.pop(name) for name in GameOptions.__annotations__}, **arguments)

    return run
