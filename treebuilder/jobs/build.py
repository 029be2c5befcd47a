"""The whole compilation: a game and a plan in, a verified tree out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack, get_args

from treebuilder.check.replay import verify_game
from treebuilder.jobs.trees import Tree
from treebuilder.model.choices import STRATEGIES, Strategy
from treebuilder.model.errors import InputError, TreebuilderError
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.progress import Progress
from treebuilder.model.rules import check_choice
from treebuilder.model.tree import Lists, Objective, Provenance, answer_stats
from treebuilder.words.games import GameOptions, load_game
from treebuilder.words.lists import info_of

if TYPE_CHECKING:
    from treebuilder.solve.engine import Engine, Tuning
    from treebuilder.solve.optimal import Solution


@dataclass(frozen=True)
class Plan:
    """What to build. An empty opening leaves the first word to the search."""

    opening: tuple[str, ...]
    minimize: Objective = "average"
    strategy: Strategy = "optimal"
    cover: bool = False
    jobs: int | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        check_choice("--minimize", self.minimize, get_args(Objective))
        check_choice("--strategy", self.strategy, STRATEGIES)
        if self.time_limit is not None and not self.time_limit > 0:
            raise InputError(f"--time-limit must be above 0 seconds, not {self.time_limit}.")
        if self.strategy != "optimal" and (self.minimize == "worst" or not self.opening):
            raise InputError(
                f"--strategy {self.strategy} does no search, so it cannot take --minimize worst "
                "or --best-root. Drop one of them."
            )


def read_opening(game: Game, roots: Iterable[str], best_root: bool = False) -> tuple[str, ...]:
    opening = tuple(game.guess(word) for word in roots)
    if best_root:
        if opening:
            raise InputError("--best-root chooses the first word. Drop it, or drop the word.")
        return ()
    if len(opening) > 1 and game.rules.mode != "normal":
        raise InputError(
            f"An opening of several words is played whatever the feedback, which "
            f"{game.rules.mode} mode forbids. Give one word, or use normal mode."
        )
    if len(opening) > MAX_DEPTH or len(set(opening)) < len(opening):
        raise InputError(f"An opening takes at most {MAX_DEPTH} words, and each only once.")
    return opening or (game.default_root(),)


def build(
    *roots: str | Iterable[str],
    minimize: Objective = "average",
    strategy: Strategy = "optimal",
    best_root: bool = False,
    cover: bool = False,
    jobs: int | None = None,
    time_limit: float | None = None,
    **options: Unpack[GameOptions],
) -> Tree:
    """Build and verify a tree. The options are those of `treebuilder build`.

    Raises `InputError`, `NoTreeError` or `OutOfTimeError`. A greedy strategy's tree is
    returned even if it overruns the limit.
    """
    game = load_game(options)
    words = [word for root in roots for word in ([root] if isinstance(root, str) else root)]
    plan = Plan(read_opening(game, words, best_root), minimize, strategy, cover, jobs, time_limit)
    return build_tree(game, plan, Progress())


def build_tree(game: Game, plan: Plan, progress: Progress, tuning: Tuning | None = None) -> Tree:
    from treebuilder.solve.engine import Engine, tuning_for  # NumPy and LLVM load only now

    tuning = tuning or tuning_for(game, long_job=not plan.opening)
    with Engine(game, plan.jobs, tuning) as engine, engine.threads.time_limit(plan.time_limit):
        root, proven, lower_bound = _solve(engine, plan, progress)
    search = Provenance(
        strategy=plan.strategy,
        opening=plan.opening or (root.guess,),
        minimize=plan.minimize,
        proven=proven,
        lower_bound=None if proven else lower_bound,
        best_root=not plan.opening,
    )
    lists = Lists(info_of(game.answers, "answers"), info_of(game.guesses, "guesses"))
    tree = Tree(root, game.rules, lists, search, answer_stats(root))
    if plan.cover:
        from treebuilder.solve.cover import add_cover

        progress.begin("Covering the other guesses", 0)
        root, cover_stats = add_cover(root, game, list(search.opening))
        tree = replace(tree, root=root, cover_stats=cover_stats)
    _check(tree, game)
    return tree


def _solve(engine: Engine, plan: Plan, progress: Progress) -> Solution:
    from treebuilder.solve import best_root, greedy, optimal

    opening = [engine.words.index(word) for word in plan.opening]
    anytime = plan.time_limit is not None
    if plan.strategy != "optimal":
        return greedy.solve_greedily(engine, opening, plan.strategy)
    if not opening:
        return best_root.solve_best_root(engine, plan.minimize, progress, anytime)
    return optimal.solve_opening(engine, engine.start(), opening, progress, plan.minimize, anytime)


def _check(tree: Tree, game: Game) -> None:
    for failure in verify_game(tree, game).failures:
        if failure.reason != "too deep" or tree.search.strategy == "optimal":
            raise TreebuilderError(
                f"The built tree fails verification, which is a bug in treebuilder: "
                f"{failure.reason}, at {' '.join(failure.path)}: {failure.detail}."
            )
