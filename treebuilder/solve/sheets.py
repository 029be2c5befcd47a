"""The best short sheet that can be found with so many rows.

Each row gets a price, and each branch finds its cheapest mix of rows and guesses at that price.
Several prices give each branch several offers, and a knapsack picks one for each.
"""

import contextlib
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treebuilder.kernels.layout import ANY, INDEX_BITS, INDEX_MASK, LEAST_WIDTH, NARROWING
from treebuilder.model.errors import NoTreeError
from treebuilder.model.progress import Progress
from treebuilder.model.tree import Node, Path, SheetStats
from treebuilder.native.threads import Stopped
from treebuilder.solve.assembly import Trunk, assemble_fully
from treebuilder.solve.buffers import address
from treebuilder.solve.engine import NO_TREE, Engine
from treebuilder.solve.optimal import BranchSearch, Solution, out_of_time
from treebuilder.solve.positions import Position
from treebuilder.words.english import unprintable

WIDTH = 90  # guesses tried for a branch's first row
PRICES_TRIED = 9
WORK_FOR_BOUND = 150_000_000  # per branch, to find the full tree's total


class _Offer(NamedTuple):
    value: int  # without the price of its rows
    price: int


def solve_sheet(
    engine: Engine, trunk: Trunk, rows: int, progress: Progress
) -> tuple[Solution, SheetStats]:
    try:
        BranchSearch(engine, engine.start(), trunk, progress, "average", False).find_limit()
        return _SheetSearch(engine, trunk, progress).run(rows)
    except Stopped:
        raise out_of_time() from None


class _SheetSearch:
    def __init__(self, engine: Engine, trunk: Trunk, progress: Progress) -> None:
        self.engine, self.trunk, self.progress = engine, trunk, progress
        self.start = replace(engine.start(), width=WIDTH)
        self.weight = engine.game.answers.total_weight
        self.unit = (1 << 50 - INDEX_BITS) // self.weight << INDEX_BITS
        branches = sorted(
            trunk.branches(engine, self.start).items(), key=lambda each: -len(each[1])
        )
        self.branches = dict(branches)
        shunned = unprintable() if engine.game.familiar else ()
        self._shunned = np.array([word in shunned for word in engine.words], np.int32)
        engine.ask("shun_guesses", self.start, address(self._shunned))
        self.offers: dict[Path, dict[int, _Offer]] = {path: {} for path in self.branches}  # by rows

    def run(self, most_rows: int) -> tuple[Solution, SheetStats]:
        given = len(self.trunk.kept)
        self._search_prices(most_rows - given)
        while True:
            if (fewest := sum(map(min, self.offers.values())) + given) > most_rows:
                raise NoTreeError(
                    f"No sheet of {most_rows:,} rows was found that is sure to win within "
                    f"{self.start.guesses_left} guesses. The fewest found to do that is "
                    f"{fewest:,}: pass --rows {fewest}."
                )
            prices = self._choose(most_rows - given)
            taken = self.engine.threads.map(self._take, prices.items())
            if (rows := given + sum(count for _, count, _ in taken)) <= most_rows:
                break
        nodes = {path: node for path, (node, _, _) in zip(prices, taken, strict=True)}
        root = self.trunk.graft(self.engine, self.start, nodes)
        in_trunk = self._cost(root) - sum(map(self._cost, nodes.values()))
        expected = (in_trunk + sum(value for _, _, value in taken) / self.unit) / self.weight
        bound = in_trunk + sum(self.engine.threads.map(self._floor, self.branches.values()))
        return Solution(root, False, bound), SheetStats(rows, round(expected, 4))

    def _cost(self, node: Node) -> int:
        return self.engine.measure(node, self.start.guesses_left)[0]

    def _search_prices(self, rows: int) -> None:
        """Close in on the price at which the branches want this many rows."""
        self.progress.begin("Choosing rows", PRICES_TRIED)
        typical = self.unit * self.weight / len(self.start)  # one guess of an average answer
        low, high = math.log(typical / 64), math.log(typical * 64)
        fits = spills = False
        for _ in range(PRICES_TRIED):
            middle = (low + high) / 2
            if self._collect_offers(int(math.exp(middle))) <= rows:
                high, fits = middle, True
            else:
                low, spills = middle, True
            self.progress.done += 1
        if not fits:  # so dear that the fewest rows win
            self._collect_offers((1 << 58) // len(self.start))
        if not spills:
            self._collect_offers(INDEX_MASK + 1)

    def _collect_offers(self, price: int) -> int:
        """Return how many rows the branches want at this price."""
        price = min(max(price, INDEX_MASK + 1), (1 << 58) // len(self.start)) & ~INDEX_MASK

        def ask(path: Path) -> int:
            value = self.engine.ask("sheet_value", self.branches[path], self.unit, price)
            assert value < NO_TREE, "a branch that has a tree has a sheet"
            rows = value & INDEX_MASK
            offer = _Offer(value - rows * (price + 1), price)
            self.offers[path][rows] = min(offer, self.offers[path].get(rows, offer))
            return rows

        return sum(self.engine.threads.map(ask, self.branches))

    def _choose(self, most_rows: int) -> dict[Path, int]:
        """Return each branch's price in the best choice of offers with at most so many rows."""
        most_rows = min(most_rows, sum(map(max, self.offers.values())))
        best, choices = np.zeros(most_rows + 1), []  # by the rows allowed
        for offers in self.offers.values():
            counts = sorted(rows for rows in offers if rows <= most_rows)
            totals = np.full((len(counts), most_rows + 1), np.inf)
            for line, rows in zip(totals, counts, strict=True):
                line[rows:] = best[: most_rows + 1 - rows] + offers[rows].value
            best = totals.min(axis=0)
            choices.append(np.array(counts)[totals.argmin(axis=0)])
        prices = {}
        for path, choice in reversed(list(zip(self.offers, choices, strict=True))):
            prices[path] = self.offers[path][choice[most_rows]].price
            most_rows -= choice[most_rows]
        return prices

    def _take(self, choice: tuple[Path, int]) -> tuple[Node, int, int]:
        """Grow an offer. If the table has lost some of it, what grows replaces the offer."""
        path, price = choice
        node, rows, value = self._grow(self.branches[path], price)
        others = {n: each for n, each in self.offers[path].items() if each.price != price}
        self.offers[path] = others | {rows: _Offer(value, price)}
        return node, rows, value

    def _grow(self, position: Position, price: int) -> tuple[Node, int, int]:
        """Return the sub-tree, its rows and its value."""
        engine, guess = self.engine, ANY
        if len(position) > 1:
            guess = engine.ask("sheet_guess", position, self.unit, price)
        if guess == ANY:
            node = assemble_fully(engine, position, self._unaided_guess)
            return replace(node, any=True), 0, engine.ask("unaided_value", position, self.unit)
        children, rows, value = {}, 1, engine.weight(position) * self.unit
        narrower = replace(position, width=max(position.width // NARROWING, LEAST_WIDTH))
        for feedback, group in engine.split(narrower, guess).items():
            children[feedback], more_rows, more_value = self._grow(group, price)
            rows, value = rows + more_rows, value + more_value
        return engine.node(guess, children, guess in position.members), rows, value

    def _unaided_guess(self, position: Position) -> int:
        if len(position) <= 2:
            return int(position.members[0])
        return self.engine.ask("unaided_guess", position, self.unit)

    def _floor(self, position: Position) -> int:
        """Return the full tree's cost or, if that takes too long, a bound."""
        engine, position = self.engine, replace(position, width=0)
        with contextlib.suppress(Stopped), engine.work_limit(WORK_FOR_BOUND):
            return engine.ask("exact_cost", position)
        return engine.lower_bound(position)
