import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from click import command

from treebuilder.check.replay import Report, verify_game
from treebuilder.cli import terminal
from treebuilder.cli.options import game_options, json_option, tree_argument
from treebuilder.formats import load
from treebuilder.formats.tree_json import cover_document
from treebuilder.model.game import Game
from treebuilder.words.games import GameOptions, load_game


@command
@tree_argument
@json_option
@game_options
def verify(options: GameOptions, file: Path, as_json: bool) -> None:
    """Replay every answer through a tree.

    The lists and the rules are the tree's own, unless given. Another program's tree names
    none, so the defaults apply.
    """
    tree = load(file)
    game = load_game(options, tree)
    report = verify_game(tree, game)
    if as_json:
        cover = report.cover and cover_document(report.cover, game.rules.max_guesses)
        lists = {"answers": game.answers.source, "guesses": game.guesses.source}
        terminal.print_json(
            {**asdict(report), "cover": cover, "lists": lists, **asdict(game.rules)}
        )
    else:
        _print_report(report, game)
    if not report.ok:
        sys.exit(1)


def _print_report(report: Report, game: Game) -> None:
    for failure in sorted(report.failures, key=lambda failure: failure.reason):
        answer = f"{failure.answer}: " if failure.answer else ""
        path = f" [{' '.join(failure.path)}]" if failure.path else ""
        print(f"{failure.reason}: {answer}{failure.detail}{path}")
    terminal.print_game(game)
    terminal.print_field("Solved", f"{report.solved:,} of {report.answers:,}")
    terminal.print_figures(report.total, report.average, report.worst, report.histogram)
    if report.cover:
        terminal.print_cover(report.cover, game.rules.max_guesses)
    for claim in report.unchecked:
        print(f"Not checked: {claim}.")
    kinds = Counter(failure.reason for failure in report.failures)
    failed = ", ".join(f"{reason} ({count:,})" for reason, count in kinds.items())
    limit = game.rules.max_guesses
    print(f"FAILED: {failed}." if failed else f"OK: every answer is solved within {limit}.")
