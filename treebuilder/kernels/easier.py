"""Easier versions of a position. If one of them has no tree, nor has the position."""

from treebuilder.kernels.arena import new_ints, new_positions
from treebuilder.kernels.jit import kernel
from treebuilder.kernels.layout import NORMAL, Position, Worker
from treebuilder.kernels.positions import derive


@kernel
def largest_family(worker: Worker, position: Position) -> Position:
    """Return the position with only its largest family: words that differ in one place.

    A guess tells few of BILLS, FILLS and HILLS apart, so this is where a limit usually
    fails. A tree for all the candidates would also be one for the family, in any mode.
    """
    length, families, tally = worker.game.length, worker.game.families, worker.family_tally
    members, words = position.members, position.pool.words
    largest = size = 0
    for row in range(position.count):
        for place in range(length):
            family = families[words[members[row]] * length + place]
            tally[family] += 1
            if tally[family] > size:
                largest, size = family, tally[family]
    kin, size = new_ints(worker, size), 0
    for row in range(position.count):
        for place in range(length):
            family = families[words[members[row]] * length + place]
            tally[family] = 0
            if family == largest:
                kin[size] = members[row]
                size += 1
    result = new_positions(worker, 1)
    derive(result, position, kin, size, position.left)
    result.width, result.hasty = 0, 1
    return result


@kernel
def without_new_rules(worker: Worker, position: Position) -> Position:
    """Return the position as if each guess that is legal now stayed legal.

    That only adds options, and it lets pools drop the guesses that others cover.
    """
    result = new_positions(worker, 1)
    derive(result, position, position.members, position.count, position.left)
    result.mode = NORMAL
    return result
