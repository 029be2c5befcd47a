"""Trees from the well-known strategies, which look one guess ahead and ignore the limit."""

from treebuilder.model.choices import Metric
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.tree import Node, answer_stats
from treebuilder.solve.assembly import assemble_fully, graft, open_with
from treebuilder.solve.engine import Engine, Position
from treebuilder.solve.metrics import greedy_guess
from treebuilder.solve.optimal import Solution, out_of_time
from treebuilder.solve.threads import Stopped


def solve_greedily(engine: Engine, opening: list[int], metric: Metric) -> Solution:
    def grow(position: Position) -> tuple[Node, int]:
        node = assemble_fully(engine, position, lambda at: greedy_guess(engine, at, metric))
        return node, answer_stats(node).total - engine.lower_bound(position)

    start = engine.start(MAX_DEPTH)
    positions = open_with(engine, start, opening)
    try:
        grown = dict(zip(positions, engine.threads.map(grow, positions.values()), strict=True))
    except Stopped:
        raise out_of_time() from None
    root = graft(engine, start, opening, {path: node for path, (node, _) in grown.items()})
    slack = sum(excess for _, excess in grown.values())
    return Solution(root, False, answer_stats(root).total - slack)
