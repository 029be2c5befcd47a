"""The best tree for a fixed opening.

After the opening, each branch is a problem of its own. The steps are: find any tree for
each; under a time limit, improve them with ever wider searches; search exhaustively;
and among equal totals, prefer the shallower tree.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.progress import Progress
from treebuilder.model.spelling import display
from treebuilder.model.tree import Node, Objective, answer_stats
from treebuilder.solve.assembly import assemble, graft, open_with
from treebuilder.solve.contests import hold_contests
from treebuilder.solve.engine import MAX_WIDTH, NO_TREE, Engine, Position, SharedContest
from treebuilder.solve.feasibility import (
    QUICK_WIDTHS,
    THOROUGH_WIDTHS,
    first_guesses,
    hopeless_core,
)
from treebuilder.solve.threads import Stopped

IMPROVING_WIDTHS = (2, 6, 16, 40, 100, 256, MAX_WIDTH)


class Solution(NamedTuple):
    root: Node
    proven: bool
    lower_bound: int


@dataclass
class Branch:
    path: tuple[str, ...]
    position: Position
    floor: int = 0  # no tree has a lower total
    node: Node | None = None  # the best tree so far
    total: int = NO_TREE
    depth: int = 0
    proven: bool = False

    def adopt(self, node: Node) -> None:
        stats = answer_stats(node)
        if stats.total <= self.total:
            self.node, self.total, self.depth = node, stats.total, stats.worst


def solve_opening(
    engine: Engine,
    start: Position,
    opening: list[int],
    progress: Progress,
    minimize: Objective = "average",
    anytime: bool = False,
) -> Solution:
    """Return the best tree. With `anytime`, keep one in hand for when the time runs out."""
    search = _OpeningSearch(engine, start, opening, progress, anytime)
    try:
        search.find_trees(start.left)
        if minimize == "worst":
            search.lower_limit()
        if anytime:
            search.improve()
        search.prove()
        search.flatten()
    except Stopped:
        if not search.has_trees:
            raise out_of_time() from None
        return search.solution()._replace(proven=False)  # a tie might still go to another tree
    return search.solution()


def out_of_time() -> OutOfTimeError:
    return OutOfTimeError(
        "The search ran out of time before it found a complete tree. One may still exist: "
        "give it a longer --time-limit."
    )


class _OpeningSearch:
    def __init__(
        self, engine: Engine, start: Position, opening: list[int], progress: Progress, anytime: bool
    ) -> None:
        self.engine, self.start, self.opening = engine, start, opening
        self.progress, self.anytime = progress, anytime
        self.branches: list[Branch] = []  # smallest first
        self.limit = 0
        self.has_trees = False

    def solution(self) -> Solution:
        subtrees = {branch.path: branch.node for branch in self.branches if branch.node}
        root = graft(self.engine, self.start, self.opening, subtrees)
        slack = sum(branch.total - branch.floor for branch in self.branches if not branch.proven)
        proven = all(branch.proven for branch in self.branches)
        return Solution(root, proven, answer_stats(root).total - slack)

    def find_trees(self, limit: int) -> None:
        """Show that every branch can be finished within the limit, or name one that cannot."""
        # An opening that outlasts the limit fails unless the game is over by then.
        positions = open_with(self.engine, replace(self.start, left=limit), self.opening[:limit])
        branches = [Branch(path, at, floor=2 * len(at) - 1) for path, at in positions.items()]
        branches.sort(key=lambda branch: (len(branch.position), branch.path))
        # A candidate is legal in every mode, so a few can always be played one by one.
        unsure = [
            each for each in branches if self.anytime or len(each.position) > each.position.left
        ]
        self._begin(f"Finding a tree within {limit}", unsure)
        # Every branch gets a quick try first: one that is plainly hopeless must not have
        # to wait for one that is merely hard.
        found = self.engine.threads.map(lambda branch: self._try_quickly(branch, limit), unsure)
        hard = [branch for branch, is_found in zip(unsure, found, strict=True) if not is_found]
        self.engine.threads.map(lambda branch: self._try_thoroughly(branch, limit), hard)
        self.branches, self.limit, self.has_trees = branches, limit, self.anytime

    def _try_quickly(self, branch: Branch, limit: int) -> bool:
        if self._find_tree(branch, QUICK_WIDTHS):
            return True
        if (core := hopeless_core(self.engine, branch.position)) is not None:
            raise self._no_tree(branch, limit, core.tolist())
        return False

    def _try_thoroughly(self, branch: Branch, limit: int) -> None:
        if not self._find_tree(branch, THOROUGH_WIDTHS):
            raise self._no_tree(branch, limit, branch.position.members.tolist())

    def _find_tree(self, branch: Branch, widths: tuple[int, ...]) -> bool:
        for position, lane in first_guesses(self.engine, branch.position, widths):
            if not self.anytime or self._assemble(branch, position, lane):
                self._advance(branch)
                return True
        return False

    def _no_tree(self, branch: Branch, limit: int, rows: list[int]) -> NoTreeError:
        words = self.engine.words
        turns = zip(self.opening, branch.path, strict=False)
        where = ", ".join(f"{display(words[lane])} {feedback}" for lane, feedback in turns)
        mode = self.engine.game.rules.mode
        more = f" and {len(rows) - 6:,} more" if len(rows) > 6 else ""
        return NoTreeError(
            f"No tree exists within {limit} guesses in {mode} mode: the branch "
            f"after {where} cannot be finished. Too few guesses are left there for "
            f"{', '.join(words[row] for row in rows[:6])}{more}. Try a higher --max-guesses."
        )

    def lower_limit(self) -> None:
        """Lower the limit for as long as a tree exists."""
        while self.limit > 1:
            depths = [len(branch.path) + branch.depth for branch in self.branches if branch.node]
            try:
                self.find_trees(max(depths, default=self.limit) - 1)
            except NoTreeError:
                if depths and max(depths) < self.limit:
                    self._tighten(self.limit - max(depths))
                return

    def _tighten(self, guesses: int) -> None:
        self.limit -= guesses
        for branch in self.branches:
            branch.position = replace(branch.position, left=branch.position.left - guesses)

    def improve(self) -> None:
        floors = self.engine.threads.map(
            self.engine.lower_bound, [branch.position for branch in self.branches]
        )
        for branch, floor in zip(self.branches, floors, strict=True):
            branch.floor = floor
        for width in IMPROVING_WIDTHS:
            branches = [branch for branch in self.branches if not branch.proven]
            self._begin(f"Improving, {width} guesses wide", branches)
            # A branch that is small beside the width is as quickly solved outright.
            self._hold_contests(
                [
                    (b, replace(b.position, width=width if 2 * len(b.position) > width else 0))
                    for b in branches
                ]
            )

    def prove(self) -> None:
        branches = [branch for branch in self.branches if not branch.proven]
        self._begin("Proving", branches)
        self._hold_contests([(branch, branch.position) for branch in branches])
        self.has_trees = True

    def flatten(self) -> None:
        """Give the deepest branches one guess fewer, for as long as that costs nothing."""
        while self.branches:
            depth = max(branch.depth for branch in self.branches)
            deepest = [branch for branch in self.branches if branch.depth == depth]
            self._begin("Looking for a shallower tree", deepest)
            for branch in deepest:
                self._hold_contests([(branch, replace(branch.position, left=depth - 1))])
                if branch.depth == depth:
                    return

    def _hold_contests(self, entries: list[tuple[Branch, Position]]) -> None:
        """Search each position for a tree as good as its branch has, or better."""
        # An exhaustive search must also find an equal tree: it is the one that every run picks.
        contests = [
            SharedContest(at, min(each.total + (not at.width), NO_TREE)) for each, at in entries
        ]

        def conclude(index: int) -> None:
            branch, position = entries[index]
            self._assemble(branch, position, contests[index].winner)
            branch.proven |= not position.width
            self._advance(branch)

        hold_contests(self.engine, contests, conclude)

    def _assemble(self, branch: Branch, position: Position, lane: int | None) -> bool:
        node = assemble(self.engine, position, lane, self.engine.best_guess)
        if node:
            branch.adopt(node)
        return node is not None

    def _begin(self, label: str, branches: list[Branch]) -> None:
        self.progress.begin(label, sum(len(branch.position) ** 2 for branch in branches))

    def _advance(self, branch: Branch) -> None:
        self.progress.done += len(branch.position) ** 2  # large branches take far longer
