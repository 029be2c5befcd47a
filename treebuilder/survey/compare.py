"""Set the well-known strategies, and anyone's trees, beside the optimum."""

import logging
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Unpack

from treebuilder import formats
from treebuilder.check.replay import verify_game
from treebuilder.check.report import Findings
from treebuilder.jobs.build import build_tree
from treebuilder.jobs.first_word import first_word
from treebuilder.jobs.plans import Plan
from treebuilder.jobs.progress import Watcher, watched
from treebuilder.model.arguments import as_strings, check_seconds
from treebuilder.model.choices import STRATEGIES
from treebuilder.model.errors import InputError, NoTreeError, OutOfTimeError
from treebuilder.model.files import PathLike
from treebuilder.model.game import Game
from treebuilder.model.progress import Progress
from treebuilder.model.tree import PlainTree
from treebuilder.survey.partings import Difference, differences
from treebuilder.words.games import GameOptions, load_game

Entry = PathLike | PlainTree


@dataclass(frozen=True)
class Comparison:
    """The figures are None where no tree was found."""

    root: str
    strategy: str  # or the name of a tree's file
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    over_limit: int | None = None
    proven: bool = False
    gap: int | None = None  # from the proven optimum, in the weighted total if there is one
    weighted_total: int | None = None
    expected: float | None = None
    # Of a given tree: where it parts from the first given tree that has its first word.
    differences: tuple[Difference, ...] | None = None


def compare(
    *entries: Entry | Iterable[Entry],
    jobs: int | None = None,
    time_limit: float | None = None,
    progress: Watcher = False,
    **options: Unpack[GameOptions],
) -> list[Comparison]:
    """Compare each strategy from these first words. A tree, or its file, joins the comparison."""
    game, words, trees = _read_entries(entries, options)
    check_seconds(time_limit)
    with watched(progress, game) as record:
        words = words or [
            first_word(game, must_win=False, jobs=jobs, seconds=time_limit, progress=record)
        ]
        return _compare_in(game, words, trees, jobs, time_limit, record)


def _read_entries(
    entries: Iterable[object], options: GameOptions
) -> tuple[Game, list[str], list[tuple[str, PlainTree]]]:
    words, trees = [], []
    for given in entries:
        for each in (
            [given] if isinstance(given, PlainTree | os.PathLike) else as_strings("compare", given)
        ):
            if isinstance(each, PlainTree):
                trees.append(("given tree", each))
            elif isinstance(each, os.PathLike) or (isinstance(each, str) and _is_file(each)):
                trees.append(
                    (
                        os.fspath(each),
                        formats.load(each, as_strings("--same-tile", options.get("same_tile"))),
                    )
                )
            else:
                words.append(each)
    game = load_game(options, next((tree for _, tree in trees if tree.lists), None))
    if not game.guesses_known:
        raise InputError("The optimum depends on the tree's guess list. Pass it with --guesses.")
    roots = map(game.guess, [*words, *(tree.root.guess for _, tree in trees)])
    return game, list(dict.fromkeys(roots)), trees


def _is_file(text: str) -> bool:
    return not text.isalpha() and (os.path.isfile(text) or os.path.splitext(text)[1][1:].isalpha())


def _compare_in(
    game: Game,
    words: list[str],
    trees: list[tuple[str, PlainTree]],
    jobs: int | None,
    seconds: float | None,
    progress: Progress,
) -> list[Comparison]:
    given = _given(trees, game)
    progress.begin("Comparing", len(words) * len(STRATEGIES))
    found = []
    for word in words:
        for strategy in STRATEGIES:
            limit = seconds if strategy == "optimal" else None
            plan = Plan((word,), strategy=strategy, jobs=jobs, time_limit=limit)
            found.append(_built(game, plan))
            progress.done += 1
        found += [each for each in given if each.root == word]
    optimum = {each.root: _cost(each) for each in found if each.proven}
    return [
        replace(each, gap=_cost(each) - optimum[each.root]) if each.root in optimum else each
        for each in found
    ]


def _cost(comparison: Comparison) -> int:
    return comparison.weighted_total or comparison.total or 0


def _built(game: Game, plan: Plan) -> Comparison:
    try:
        tree = build_tree(game, plan, Progress())
    except (NoTreeError, OutOfTimeError) as error:
        logging.getLogger("treebuilder").warning("%s", error)
        return Comparison(plan.opening[0], plan.strategy)
    return _comparison(tree.root.guess, plan.strategy, tree, tree.over_limit, tree.proven)


def _given(trees: list[tuple[str, PlainTree]], game: Game) -> list[Comparison]:
    found, first_trees = [], dict[str, PlainTree]()
    for name, tree in trees:
        comparison = _replayed(name, tree, game)
        if first := first_trees.get(tree.root.guess):
            comparison = replace(comparison, differences=differences(game, tree.root, first.root))
        first_trees.setdefault(tree.root.guess, tree)
        found.append(comparison)
    return found


def _replayed(name: str, tree: PlainTree, game: Game) -> Comparison:
    report = verify_game(tree, game)
    if faults := [each for each in report.failures if each.reason != "too deep"]:
        raise InputError(
            f"{name} fails in this game ({faults[0].reason}). See `treebuilder verify`."
        )
    late = sum(count for depth, count in report.histogram.items() if depth > game.rules.max_guesses)
    return _comparison(tree.root.guess, name, report, late, proven=False)


def _comparison(
    root: str, name: str, of: PlainTree | Findings, late: int, proven: bool
) -> Comparison:
    return Comparison(
        root,
        name,
        total=of.total,
        average=of.average,
        worst=of.worst,
        over_limit=late,
        proven=proven,
        weighted_total=of.weighted_total,
        expected=of.expected,
    )
