"""Trees from the well-known strategies, which look one guess ahead and ignore the limit."""

from treebuilder.model.choices import Metric
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.tree import Node
from treebuilder.native.threads import Stopped
from treebuilder.solve.assembly import Trunk, assemble_fully
from treebuilder.solve.engine import Engine
from treebuilder.solve.metrics import greedy_guess
from treebuilder.solve.optimal import Solution, out_of_time
from treebuilder.solve.positions import Position


def greedy_tree(engine: Engine, position: Position, metric: Metric) -> Node:
    return assemble_fully(engine, position, lambda at: greedy_guess(engine, at, metric))


def solve_greedily(engine: Engine, trunk: Trunk, metric: Metric) -> Solution:
    def grow(position: Position) -> tuple[Node, int]:
        node = greedy_tree(engine, position, metric)
        return node, engine.measure(node, MAX_DEPTH)[0] - engine.lower_bound(position)

    start = engine.start(MAX_DEPTH)
    positions = trunk.branches(engine, start)
    try:
        grown = dict(zip(positions, engine.threads.map(grow, positions.values()), strict=True))
    except Stopped:
        raise out_of_time() from None
    root = trunk.graft(engine, start, {path: node for path, (node, _) in grown.items()})
    slack = sum(excess for _, excess in grown.values())
    return Solution(root, False, engine.measure(root, MAX_DEPTH)[0] - slack)
