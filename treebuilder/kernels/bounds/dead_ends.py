"""The groups without a tree that one contest has met.

A later guess fails too if one of its groups holds all the words of such a group, under
all of its hints: a tree for the later group would be one for the earlier.
"""

from treebuilder.kernels.arena import new_ints, new_longs, reserve
from treebuilder.kernels.layout import DeadEnds, Problem, Scratch
from treebuilder.native.addresses import Ints
from treebuilder.native.jit import inline, kernel
from treebuilder.native.memory import size_of

DEAD_ENDS_BYTES = size_of(DeadEnds)
MOST_GROUPS = 512
MOST_ITEMS = 8192


@inline
def new_dead_ends(scratch: Scratch) -> DeadEnds:
    dead_ends = DeadEnds(reserve(scratch, DEAD_ENDS_BYTES))
    dead_ends.sketches = new_longs(scratch, MOST_GROUPS)
    dead_ends.starts = new_ints(scratch, 2 * MOST_GROUPS + 1)
    dead_ends.items = new_ints(scratch, MOST_ITEMS)
    dead_ends.count = dead_ends.starts[0] = 0
    return dead_ends


@inline
def sketch_of(group: Problem) -> int:
    """Return a bit for each member and hint. A subset's bits are a subset of these."""
    sketch = 0
    for member in range(group.count):
        sketch |= 1 << (group.members[member] & 63)
    for index in range(group.hint_count):
        sketch |= 1 << (group.hints[index] * 0x9E3779B1 >> 20 & 63)
    return sketch


@kernel
def add_dead_end(dead_ends: DeadEnds, group: Problem) -> None:
    starts = dead_ends.starts + 2 * dead_ends.count
    if dead_ends.count == MOST_GROUPS or starts[0] + group.count + group.hint_count > MOST_ITEMS:
        return
    starts[1] = starts[0] + group.count
    starts[2] = starts[1] + group.hint_count
    for member in range(group.count):
        dead_ends.items[starts[0] + member] = group.members[member]
    for index in range(group.hint_count):
        dead_ends.items[starts[1] + index] = group.hints[index]
    dead_ends.sketches[dead_ends.count] = sketch_of(group)
    dead_ends.count += 1


@inline
def holds_all(whole: Ints, count: int, items: Ints, first: int, last: int) -> bool:
    for index in range(first, last):
        found = 0
        for place in range(count):
            found |= int(whole[place] == items[index])
        if not found:
            return False
    return True


@inline
def holds_members(group: Problem, items: Ints, first: int, last: int) -> bool:
    """Both lists ascend."""
    members, place = group.members, 0
    for index in range(first, last):
        end = group.count - (last - index) + 1
        while place < end and members[place] < items[index]:
            place += 1
        if place >= end or members[place] != items[index]:
            return False
    return True


@kernel
def holds_dead_end(dead_ends: DeadEnds, group: Problem) -> bool:
    absent, items = ~sketch_of(group), dead_ends.items
    for index in range(dead_ends.count):
        starts = dead_ends.starts + 2 * index
        if (
            dead_ends.sketches[index] & absent == 0
            and holds_all(group.hints, group.hint_count, items, starts[1], starts[2])
            and holds_members(group, items, starts[0], starts[1])
        ):
            return True
    return False
