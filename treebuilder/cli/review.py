import sys

from click import argument, option

from treebuilder.cli import terminal
from treebuilder.cli.options import command, game_options, jobs_option, json_option
from treebuilder.jobs.review import read_game, review_game
from treebuilder.model.spelling import display
from treebuilder.words.games import GameOptions, load_game


@command
@argument(
    "played",
    nargs=-1,
    required=True,
    metavar="WORD...",
    help="The guesses, in order. The last is the answer. A share text, or - to read one, checks "
    "them.",
)
@jobs_option
@option("--time-limit", type=float, metavar="SECONDS", help="For each search. Default: 3.")
@json_option
@game_options
def review(
    options: GameOptions,
    played: tuple[str, ...],
    jobs: int | None,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Judge each turn of a finished game against the best play."""
    texts = [sys.stdin.read() if each == "-" else each for each in played]
    game, rows = read_game(load_game(options), texts)
    with terminal.showing_progress() as progress:
        turns = review_game(game, rows, jobs, time_limit, progress)
    if as_json:
        terminal.print_record(turns)
        return
    terminal.print_game(game)
    print()
    terminal.print_table(
        [">Turn", "Guess", "Feedback", ">Candidates", ">Left", "Best", ">Cost", ">Luck", ""],
        (
            [
                str(number),
                display(turn.guess),
                turn.feedback,
                f"{turn.candidates:,}",
                f"{turn.remaining:,}",
                "~" * (not turn.exact) + display(turn.best),
                "~" * (not turn.exact) + f"{turn.cost:.3f}",
                "~" * (not turn.luck_exact) + f"{round(turn.luck, 3) + 0:+.3f}",
                "!" * (not turn.safe),
            ]
            for number, turn in enumerate(turns, 1)
        ),
    )
    print("\nCost: expected guesses lost against the best guess.")
    print("Luck: expected guesses that the feedback saved, against the average one.")
    if not all(turn.exact for turn in turns):
        print("~ Not exact: the best that was found within --time-limit.")
    if not all(turn.safe for turn in turns):
        limit = game.rules.max_guesses
        print(
            f"! No sure win within {limit} was found after this guess: the row ignores the limit."
        )
