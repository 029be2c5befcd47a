"""The exact search, for positions with few combinations: least risk, then fewest guesses."""

import contextlib
import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treebuilder.coach.boards.floors import WHOLE, distinct_probes, waste_floors
from treebuilder.coach.boards.positions import (
    Position,
    Table,
    alone,
    combinations_in,
    known_word,
    mass_of,
    unsolved,
    words_in,
)
from treebuilder.solve.engine import NO_TREE

MOST_WORDS = 40
MOST_ON_LAST_BOARD = 150
MOST_COMBINATIONS = 100
MOST_NEAR_THE_LIMIT = 600  # with at most one spare guess, where a sure win is worth more work
MOST_WORK = 6000  # in outcomes looked at; unlike a clock, it is the same on every run
FEW_WORDS, MOST_WORK_ON_FEW = 10, 100_000  # only a list that lacks good probes needs so much
FIRST_PROBES = 100
RANKING_WORK = 20
POSITIONS_KEPT = 100_000


class Cost(NamedTuple):
    """Costs compare in this order. The first two are sums over the combinations, by their mass."""

    late: int  # of those that pass the limit
    wasted: int  # times the guesses that each wastes
    worst: int  # the most that any wastes


class Plan(NamedTuple):
    cost: Cost
    guess: int
    proven: bool = False  # no plan is better


class _TooHard(Exception):
    pass


class Endings:
    """A table's exact search. No result depends on what was asked before.

    Each search starts afresh, and includes the search of each outcome. So a plan's promise holds
    from turn to turn: a fresh search of an outcome would end within its work, at the same cost.
    """

    def __init__(self, table: Table) -> None:
        self.table, self._proven = table, dict[tuple[Position, int], Plan]()

    def plan(self, position: Position, spare: int) -> Plan | None:
        """Return the best plan found, with every outcome checked."""
        if plan := self._proven.get((position, spare)):
            return plan
        search = _Search(self.table, position)
        with contextlib.suppress(_TooHard):
            plan = search.solve(position, spare)
        if len(self._proven) > POSITIONS_KEPT:
            self._proven.clear()
        self._proven |= search.proven
        return plan or search.bests.get(position)


class _Search:
    def __init__(self, table: Table, root: Position) -> None:
        self.table, self.root = table, root
        self.work_left = MOST_WORK if len(words_in(root)) > FEW_WORDS else MOST_WORK_ON_FEW
        self.proven: dict[tuple[Position, int], Plan] = {}
        self.bests: dict[Position, Plan] = {}  # so far, of the positions that are being searched

    def solve(self, position: Position, spare: int) -> Plan:
        spare = max(spare, -1)
        if plan := self.proven.get((position, spare)):
            return plan
        if all(len(pile.words) == pile.boards for pile in position):
            cost = Cost(mass_of(position) if spare < 0 else 0, 0, 0)
            return Plan(cost, position[0].words[0] if position else -1, proven=True)
        if not (plan := self._last_board(position, spare)):
            for guess in self._contenders(position, spare):
                if better := self._cost_with(position, spare, guess):
                    self.bests[position] = Plan(better, guess)
            plan = self.bests.pop(position)
        plan = self.proven[position, spare] = Plan(plan.cost, plan.guess, proven=True)
        return plan

    def _last_board(self, position: Position, spare: int) -> Plan | None:
        """Return the plan of the search for one board, if it has a sure win."""
        pile, is_last = position[0], unsolved(position) == 1
        if not (is_last and self.table.suits_engine and 2 < len(pile.words) <= MOST_ON_LAST_BOARD):
            return None
        self._spend(len(pile.words))
        engine, board = self.table.engine, functools.partial(alone, pile.words)
        if spare < 1 or (total := engine.ask("exact_cost", board(spare + 1))) >= NO_TREE:
            return None
        most = next(n for n in range(2, spare + 2) if engine.ask("exact_cost", board(n)) == total)
        return Plan(Cost(0, total - pile.mass, most - 1), engine.ask("best_guess", board(most)))

    def _beats_best(self, position: Position, cost: Cost) -> bool:
        return position not in self.bests or cost < self.bests[position].cost

    def _cost_with(self, position: Position, spare: int, guess: int) -> Cost | None:
        """Return the least cost with this guess first, or None if it is not the best so far."""
        is_probe = guess not in words_in(position)  # its waste is counted first, to stop sooner
        late, wasted, worst = 0, is_probe * mass_of(position), 0
        for outcome, solved in self.table.outcomes(position, guess):
            if outcome == position:  # the guess tells nothing
                return None
            self._spend(1)
            cost = self.solve(outcome, spare if solved else spare - 1).cost
            if solved:
                weight = self.table.weights[guess]
                late, wasted = late + weight * cost.late, wasted + weight * cost.wasted
            else:
                late += cost.late
                wasted += cost.wasted + (0 if is_probe else mass_of(outcome))
            worst = max(worst, cost.worst + (not solved))
            if not self._beats_best(position, Cost(late, wasted, worst)):
                return None
        return Cost(late, wasted, worst)

    def _contenders(self, position: Position, spare: int) -> Iterator[int]:
        """Yield the guesses that might beat the best so far, the most promising first."""
        combinations = combinations_in(position)
        if combinations <= MOST_WORK and (known := known_word(position)) is not None:
            yield known
            return
        words = words_in(position)
        if len(words) == 2:  # either word tells which is the answer
            yield words[0]
            return
        most = MOST_NEAR_THE_LIMIT if 0 <= spare <= 1 else MOST_COMBINATIONS
        if len(words) > MOST_WORDS or combinations > most:
            raise _TooHard
        # A probe is always wasted. So a guess that wastes no more saves looking at them all, and
        # there is often one among the candidates and the commonest probes.
        mass = mass_of(position)
        any_probe = Cost(mass if spare <= 0 else 0, mass, 1)
        tried, likely = set(), np.concatenate([words, self.table.probes[:FIRST_PROBES]])
        for floor, guess in self._by_floor(position, spare, likely):
            if floor > any_probe or not self._beats_best(position, floor):
                break
            tried.add(guess)
            yield guess
        if self._beats_best(position, any_probe):
            probes = self._root_probes
            if position != self.root:
                probes = distinct_probes(self.table, position, probes)
            for floor, guess in self._by_floor(position, spare, np.concatenate([words, probes])):
                if not self._beats_best(position, max(floor, any_probe)):
                    break
                if guess not in tried:
                    yield guess

    def _by_floor(
        self, position: Position, spare: int, guesses: np.ndarray
    ) -> Iterator[tuple[Cost, int]]:
        """Yield the guesses, each with a floor on its cost, lowest first."""
        self._spend(RANKING_WORK + combinations_in(position))
        now, later, both = waste_floors(self.table, position, guesses)
        wasted, mass = now + later, mass_of(position)
        if spare < 0:
            late = np.full_like(now, WHOLE)
        else:
            late = wasted - both if spare == 0 else both * (spare == 1)
        # A cost is a whole number, and the worst is no less than the average: round up.
        late, wasted = (np.ceil(each * (mass / WHOLE * (1 - 1e-12))) for each in (late, wasted))
        for place in np.lexsort((wasted, late)):
            total = int(wasted[place])
            yield Cost(int(late[place]), total, -(-total // mass)), int(guesses[place])

    @functools.cached_property
    def _root_probes(self) -> np.ndarray:
        return distinct_probes(self.table, self.root, self.table.probes)

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise _TooHard
