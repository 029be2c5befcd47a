"""Turn a way of choosing guesses into nodes."""

from collections.abc import Callable

from treebuilder.model.errors import InputError
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.tree import Node
from treebuilder.solve.engine import Engine, Position

Chooser = Callable[[Position], int | None]  # the lane to play, or None if there is no way on


def assemble(engine: Engine, position: Position, lane: int | None, choose: Chooser) -> Node | None:
    """Return the tree that plays `lane` here and then what `choose` says; None at a dead end."""
    if lane is None:
        return None
    children = {}
    groups = engine.groups(position, lane)
    for feedback, rows in groups.items():
        if len(rows) == 1 and position.left > 1:  # most nodes are such, so skip the chooser
            children[feedback] = Node(engine.words[rows[0]])
            continue
        group = position.after(lane, feedback, rows)
        child = assemble(engine, group, choose(group), choose)
        if child is None:
            return None
        children[feedback] = child
    return Node(engine.words[lane], children, probe=sum(map(len, groups.values())) == len(position))


def assemble_fully(engine: Engine, position: Position, choose: Callable[[Position], int]) -> Node:
    """`assemble`, for a chooser that ignores the limit and so always has a guess."""

    def choose_in_range(at: Position) -> int | None:
        return choose(at) if len(at.history) < 2 * MAX_DEPTH else None

    node = assemble(engine, position, choose_in_range(position), choose_in_range)
    if node is None:
        raise InputError(f"The tree would be deeper than the limit of {MAX_DEPTH} guesses.")
    return node


def open_with(
    engine: Engine, start: Position, opening: list[int]
) -> dict[tuple[str, ...], Position]:
    """Return the position after each run of feedbacks to a fixed opening."""
    positions: dict[tuple[str, ...], Position] = {(): start}
    for lane in opening:
        positions = {
            (*path, feedback): group
            for path, position in positions.items()
            for feedback, group in engine.split(position, lane).items()
        }
    return positions


def graft(
    engine: Engine, start: Position, opening: list[int], subtrees: dict[tuple[str, ...], Node]
) -> Node:
    """Return the tree that plays a fixed opening and goes on with the sub-tree of each path."""

    def grow(position: Position, path: tuple[str, ...]) -> Node:
        if len(path) == len(opening):
            return subtrees[path]
        lane = opening[len(path)]
        groups = engine.split(position, lane)
        children = {feedback: grow(group, (*path, feedback)) for feedback, group in groups.items()}
        return Node(engine.words[lane], children, probe=lane not in position.members)

    return grow(start, ())
