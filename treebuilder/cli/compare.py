from typing import Any

from click import argument, command

from treebuilder.cli import terminal
from treebuilder.cli.options import game_options, jobs_option, json_option, time_limit_option
from treebuilder.jobs.build import Plan, build_tree
from treebuilder.model.choices import STRATEGIES
from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.game import Game
from treebuilder.model.progress import Progress
from treebuilder.model.spelling import display
from treebuilder.model.tree import count_over
from treebuilder.words.games import GameOptions, load_game


@command
@argument("roots", nargs=-1, metavar="[ROOT]...", help="First words. Default: serai.")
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
    """Set the well-known strategies beside the optimum."""
    game = load_game(options)
    words = list(dict.fromkeys(map(game.guess, roots))) or [game.default_root()]
    rows: list[dict[str, Any]] = []
    with terminal.showing_progress() as progress:
        progress.begin("Comparing", len(words) * len(STRATEGIES))
        for word in words:
            for strategy in STRATEGIES:
                limit = time_limit if strategy == "optimal" else None
                rows.append(_measure(game, Plan((word,), "average", strategy, False, jobs, limit)))
                progress.done += 1
    optimum = {row["root"]: row["total"] for row in rows if row["proven"]}
    for row in rows:
        row["gap"] = row["total"] - optimum[row["root"]] if row["root"] in optimum else None
    if as_json:
        terminal.print_json(rows)
        return
    terminal.print_game(game)
    print()
    over = f">Over {game.rules.max_guesses}"
    headings = ["Root", "Strategy", ">Total", ">Average", ">Worst", over, ">From optimum"]
    terminal.print_table(headings, map(_cells, rows))


def _measure(game: Game, plan: Plan) -> dict[str, Any]:
    row = {"root": plan.opening[0], "strategy": plan.strategy}
    try:
        tree = build_tree(game, plan, Progress())
    except (NoTreeError, OutOfTimeError) as error:
        terminal.notice(str(error))
        return {
            **row,
            **dict.fromkeys(["total", "average", "worst", "over_limit"]),
            "proven": False,
        }
    figures = {"total": tree.total, "average": tree.average, "worst": tree.worst}
    late = count_over(tree.stats, game.rules.max_guesses)
    return {**row, **figures, "over_limit": late, "proven": tree.proven}


def _cells(row: dict[str, Any]) -> list[str]:
    names = [display(row["root"]), row["strategy"]]
    if row["total"] is None:
        return [*names, "none"]
    if row["strategy"] == "optimal" and not row["proven"]:
        names[1] = "best found"
    gap = "" if row["gap"] is None else f"{row['gap']:+,}"
    figures = [f"{row['total']:,}", f"{row['average']:.4f}", str(row["worst"])]
    return [*names, *figures, f"{row['over_limit']:,}", gap]
