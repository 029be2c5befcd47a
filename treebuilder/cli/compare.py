from click import argument

from treebuilder.cli import terminal
from treebuilder.cli.options import (
    command,
    game_options,
    jobs_option,
    json_option,
    time_limit_option,
)
from treebuilder.jobs.compare import Comparison, compare_in, read_entries
from treebuilder.model.game import Game
from treebuilder.model.spelling import display
from treebuilder.words.games import GameOptions


@command
@argument(
    "roots",
    nargs=-1,
    metavar="[ROOT|TREE]...",
    help="First words, or files of trees. Default: serai.",
)
@jobs_option
@time_limit_option
@json_option
@game_options
def compare(
    options: GameOptions,
    roots: tuple[str, ...],
    jobs: int | None,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Set the well-known strategies, and any tree, beside the optimum."""
    game, words, trees = read_entries(roots, options)
    with terminal.showing_progress() as progress:
        rows = compare_in(game, words, trees, jobs, time_limit, progress)
    if as_json:
        terminal.print_record(rows)
        return
    terminal.print_game(game)
    print()
    over, expected = f">Over {game.rules.max_guesses}", [">Expected"] * bool(game.answers.weights)
    headings = [
        "Root",
        "Strategy",
        ">Total",
        ">Average",
        ">Worst",
        over,
        *expected,
        ">From optimum",
    ]
    terminal.print_table(headings, (_cells(row, game) for row in rows))


def _cells(row: Comparison, game: Game) -> list[str]:
    if row.total is None:
        return [display(row.root), row.strategy, "none"]
    name = "best found" if row.strategy == "optimal" and not row.proven else row.strategy
    cells = [
        display(row.root),
        name,
        f"{row.total:,}",
        f"{row.average:.4f}",
        str(row.worst),
        f"{row.over_limit:,}",
    ]
    if game.answers.weights:
        gap = "" if row.gap is None else f"{row.gap / game.answers.total_weight:+.4f}"
        return [*cells, f"{row.expected:.4f}", gap]
    return [*cells, "" if row.gap is None else f"{row.gap:+,}"]
