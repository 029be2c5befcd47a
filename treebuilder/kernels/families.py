"""Families: words that differ in one place, such as BILLS, FILLS and HILLS.

A guess tells few of them apart, so the largest family is where a limit usually fails.
"""

from treebuilder.kernels.arena import new_ints, new_positions
from treebuilder.kernels.jit import kernel
from treebuilder.kernels.layout import Position, Worker
from treebuilder.kernels.positions import derive


@kernel
def largest_family(worker: Worker, position: Position) -> Position:
    """Return the largest family among the candidates, as a search for any tree at all."""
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
