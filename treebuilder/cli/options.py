"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from treebuilder.game import GameOptions
from treebuilder.limits import MAX_JOBS
from treebuilder.rules import Mode

AsJson = Annotated[bool, Option("--json", help="Print the result as one JSON value.")]
Jobs = Annotated[
    int | None,
    Option(metavar="N", min=1, max=MAX_JOBS, help="Threads to use. Default: all cores."),
]
TimeLimit = Annotated[
    float | None,
    Option(metavar="SECONDS", help="Stop searching then, and take the best tree found so far."),
]
TreeFile = Annotated[
    Path,
    Argument(metavar="TREE", help="A tree: JSON (ours or Olson's), Selby's text, or games as CSV."),
]


def _game_options(
    words: Annotated[
        str | None,
        Option(metavar="NAME", help="Bundled lists: original (the default), nyt or nyt-2026-08."),
    ] = None,
    answers: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Your own answers. Without --guesses, --words or a tree, the only guesses too.",
        ),
    ] = None,
    guesses: Annotated[
        Path | None, Option(metavar="FILE", help="Your own guesses. The answers are added to them.")
    ] = None,
    all_answers: Annotated[
        bool, Option("--all-answers", help="Every allowed guess may be the answer.")
    ] = False,
    length: Annotated[
        int | None, Option(metavar="N", help="Keep the words of this length from a mixed list.")
    ] = None,
    mode: Annotated[
        Mode | None,
        Option(
            help="hard: reuse every hint. strict: each guess fits all feedback. Default: normal."
        ),
    ] = None,
    max_guesses: Annotated[
        int | None, Option(metavar="N", help="The guess limit. Default: 6.")
    ] = None,
) -> None:
    """Only the signature is used."""


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that describe a game, gathered into its first parameter."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        command({name: arguments.pop(name) for name in GameOptions.__annotations__}, **arguments)

    _, *own = inspect.signature(command).parameters.values()
    parameters = [*own, *inspect.signature(_game_options).parameters.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
