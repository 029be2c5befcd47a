"""A game loaded for searching, and the questions that the kernels answer about a position."""

import functools
import threading
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from treebuilder.kernels import layout
from treebuilder.model.feedback import Turns, from_code, to_code
from treebuilder.model.game import Game
from treebuilder.model.rules import MODES
from treebuilder.native.loader import Struct, load_kernels
from treebuilder.solve.buffers import Buffers
from treebuilder.solve.threads import Threads

NO_TREE = layout.NO_TREE
MAX_WIDTH = layout.MAX_WIDTH


class Tuning(NamedTuple):
    """Settings that change the speed and never the result."""

    bounds_bytes: int
    pool_patience: int = 150


def tuning_for(game: Game, long_job: bool) -> Tuning:
    """Size the bounds table to the job: clearing a large one would slow a short search."""
    answers = len(game.answers)
    is_large = answers > 4000 or (long_job and answers > 500)
    return Tuning(bounds_bytes=256 << 20 if is_large else min(16 << 20, answers << 14))


@dataclass(frozen=True)
class Position:
    members: np.ndarray  # the candidates' rows, ascending
    left: int
    history: tuple[int, ...] = ()  # a guess's lane and a feedback code per turn
    width: int = 0  # guesses to try per position; 0 for all
    hasty: bool = False  # any tree will do

    def __len__(self) -> int:
        return len(self.members)

    def after(self, lane: int, feedback: str, rows: list[int]) -> "Position":
        history = (*self.history, lane, to_code(feedback))
        return Position(np.array(rows, np.int32), self.left - 1, history, self.width, self.hasty)


class SharedContest:
    """The search for a position's best guess, which any number of threads may join."""

    def __init__(self, position: Position, cutoff: int) -> None:
        self.position, self._cutoff = position, cutoff
        self._shared = np.array([0, cutoff << layout.TOTAL_SHIFT], np.int64)
        self.struct = Struct(layout.Contest, cursor=self._shared, best=self._shared[1:])

    @property
    def winner(self) -> int | None:
        """The lane of the best guess so far, if any has beaten the cutoff."""
        best = int(self._shared[1])
        return best & layout.INDEX_MASK if best >> layout.TOTAL_SHIFT < self._cutoff else None

    def offer(self, lane: int, total: int) -> None:
        self._shared[1] = min(int(self._shared[1]), total << layout.TOTAL_SHIFT | lane)

    def claimed(self) -> int:
        return int(self._shared[0])

    @property
    def total(self) -> int:
        return int(self._shared[1]) >> layout.TOTAL_SHIFT


class Engine:
    def __init__(self, game: Game, jobs: int | None = None, tuning: Tuning | None = None) -> None:
        self.game, self._tuning = game, tuning or tuning_for(game, long_job=False)
        self.threads = Threads(jobs)
        self._buffers = Buffers(game, self._tuning.bounds_bytes)
        self.words = self._buffers.words
        self._kernels = load_kernels(8 * self._buffers.table.itemsize)
        self._workers: dict[int, Struct] = {}
        rows, step = len(game.answers), 512
        fill = functools.partial(self._kernels.call, "fill_rows", self._buffers.game)
        self.threads.map(lambda first: fill(first, min(first + step, rows)), range(0, rows, step))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.threads.close()

    @functools.cached_property
    def lanes(self) -> dict[str, int]:
        return {word: lane for lane, word in enumerate(self.words)}

    @property
    def nodes(self) -> int:
        """The guesses tried so far. On one thread this is the search's signature."""
        return sum(worker["nodes"] for worker in list(self._workers.values()))

    def start(self, limit: int | None = None) -> Position:
        rows = np.arange(len(self.game.answers), dtype=np.int32)
        return Position(rows, self.game.rules.max_guesses if limit is None else limit)

    def after(self, history: Turns) -> Position:
        """Return the position after these turns, which some answer must fit without winning."""
        position = self.start()
        for word, feedback in history:
            lane = self.lanes[word]
            position = position.after(lane, feedback, self.groups(position, lane)[feedback])
        return position

    def groups(self, position: Position, lane: int) -> dict[str, list[int]]:
        """Return the rows that give each feedback to a guess, but for the winning one."""
        groups: dict[int, list[int]] = {}
        codes = self._buffers.table[position.members, lane].tolist()
        for member, code in zip(position.members.tolist(), codes, strict=True):
            groups.setdefault(code, []).append(member)
        groups.pop(self._buffers.win, None)
        return {from_code(code, self._buffers.length): rows for code, rows in groups.items()}

    def split(self, position: Position, lane: int) -> dict[str, Position]:
        groups = self.groups(position, lane)
        return {key: position.after(lane, key, rows) for key, rows in groups.items()}

    def lower_bound(self, position: Position) -> int:
        return self._ask("lower_bound", replace(position, width=0, hasty=False))

    def best_guess(self, position: Position) -> int | None:
        """Return the lane of the guess with the least total, or None if no tree was found."""
        if len(position) <= 2:
            return int(position.members[0]) if position.left >= len(position) else None
        lane = self._ask("best_guess", position)
        return lane if lane >= 0 else None

    def total_with(self, lane: int, limit: int, cutoff: int = NO_TREE) -> int:
        """Return a first word's least total if it is below the cutoff, else a lower bound."""
        return self._ask("total_with", self.start(limit), lane, limit, self._top_score, cutoff)

    @functools.cached_property
    def _top_score(self) -> int:
        return int(self.scores(self.start()).max())

    def join(self, contest: SharedContest) -> None:
        """Try the contest's guesses until none is left to claim."""
        if len(contest.position) > 2:
            self._ask("hold_contest", contest.position, contest.struct)
        elif (lane := self.best_guess(contest.position)) is not None:
            contest.offer(lane, 2 * len(contest.position) - 1)  # play one, then the other

    def scores(self, position: Position, need: int = 1) -> np.ndarray:
        """Return each legal guess's groups, plus one if it can win; 0 for an illegal guess."""
        scores = np.zeros(self._buffers.stride, self._buffers.code_type)
        self._ask("score_guesses", position, need, scores)
        return scores[: len(self.words)].astype(np.int64)

    def weigh_groups(
        self, position: Position, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each guess's sum of `weights[size]` and its largest group; 0 if it is illegal."""
        sums, largest = np.zeros((2, len(self.words)), np.int64)
        self._ask("weigh_groups", position, np.ascontiguousarray(weights, np.int64), sums, largest)
        return sums, largest

    def _ask(self, kernel: str, position: Position, *arguments: Struct | np.ndarray | int) -> int:
        worker = self._worker()
        mark = worker["top"]
        mode = MODES.index(self.game.rules.mode)
        struct = Struct(layout.Problem, mode=mode, width=position.width, hasty=position.hasty)
        history = np.array(position.history, np.int32)
        members, left, turns = position.members, max(position.left, 0), len(history) // 2
        try:
            call = self._kernels.call
            call("open_problem", worker, struct, members, len(members), left, history, turns)
            result = call(kernel, worker, struct, *arguments)
        finally:
            worker["top"] = mark
        self.threads.check()
        return result

    def _worker(self) -> Struct:
        thread = threading.get_ident()
        if thread not in self._workers:
            worker = self._buffers.new_worker(self.threads.stop_flag, self._tuning.pool_patience)
            worker["top"] += -worker["top"] % 64
            self._workers[thread] = worker
        return self._workers[thread]
