"""Settling a guess: raise the bounds of its groups until their sum decides it.

Each step goes through the groups with one method. The cheap ones come first, and most guesses
reach the cutoff long before any group has to be searched.
"""

from treebuilder.kernels.arena import release, stopped, uses
from treebuilder.kernels.bounds.dead_ends import add_dead_end, holds_dead_end
from treebuilder.kernels.bounds.easier import check_easier, check_forgiveness, solve_group
from treebuilder.kernels.bounds.floors import check_all_guesses, check_candidates, check_large
from treebuilder.kernels.bounds.switches import DEAD_ENDS, LARGE_FIRST
from treebuilder.kernels.layout import EXACT, NO_TREE, DeadEnds, Problem, Scratch, Split
from treebuilder.kernels.search.splits import SMALLEST_OPEN, group_at, split_by
from treebuilder.kernels.search.transpositions import ensure_key, recall
from treebuilder.native.jit import inline, kernel

LEAST_LARGE = 16


@inline
def is_open(scratch: Scratch, split: Split, index: int, end: int) -> bool:
    """Say whether a step that ends at this index should go on."""
    return index < end and split.cost < split.cutoff and not stopped(scratch)


@inline
def cutoff_for(split: Split, group: Problem) -> int:
    """Return the bound at which this group alone takes the split to its cutoff."""
    return NO_TREE if split.cutoff == NO_TREE else split.cutoff - (split.cost - group.counted)


@inline
def count_in(split: Split, group: Problem) -> None:
    """Add what a group's bound has risen by to the split's cost."""
    split.cost += group.bound - group.counted
    group.counted = group.bound


@kernel
def look_up_groups(scratch: Scratch, split: Split, end: int) -> None:
    for index in range(end if split.cost < split.cutoff else 0):
        ensure_key(scratch.shared, group_at(split, index))  # all their buckets load at once
    index = 0
    while is_open(scratch, split, index, end):
        group, index = group_at(split, index), index + 1
        if group.state != EXACT:
            recall(scratch.shared, group)
            count_in(split, group)


@inline
def count_large(scratch: Scratch, problem: Problem, split: Split) -> int:
    """Return how many of the first groups to bound before any other is looked at."""
    # They decide a total that is far from the limit, and how many are late close to it.
    search = problem.search
    decisive = 3 <= problem.guesses_left <= 4 if search.penalty else problem.guesses_left > 3
    if split.cutoff == NO_TREE or search.width or not decisive or not uses(scratch, LARGE_FIRST):
        return 0
    large = 0
    while large < split.count and group_at(split, large).count >= LEAST_LARGE:
        large += 1
    return large


@inline
def sweep_large_groups(scratch: Scratch, split: Split, large: int) -> None:
    """Where answers may be late, find how many are. With three guesses, only a search can."""
    index = 0
    while is_open(scratch, split, index, large):
        group, index = group_at(split, index), index + 1
        cutoff = cutoff_for(split, group)
        if not group.search.penalty:
            check_large(scratch, group, cutoff)
        elif group.guesses_left <= 2:
            check_candidates(scratch, group)
            check_all_guesses(scratch, group, cutoff)
        elif cutoff > group.search.penalty:  # else the limit holds, and later steps are quicker
            solve_group(scratch, group, cutoff)
        count_in(split, group)


@inline
def try_candidates(scratch: Scratch, split: Split) -> None:
    index = 0
    while is_open(scratch, split, index, split.count):
        group, index = group_at(split, index), index + 1
        check_candidates(scratch, group)
        count_in(split, group)


@inline
def is_limit_in_doubt(split: Split, group: Problem) -> bool:
    if split.cutoff < NO_TREE and not group.search.width:
        return False  # the total is the quicker refutation
    return group.state != EXACT and 2 < group.guesses_left < group.count - 1


@inline
def check_the_limit(scratch: Scratch, split: Split) -> None:
    index = 0
    while is_open(scratch, split, index, split.count):
        group, index = group_at(split, index), index + 1
        if group.search.penalty:
            check_forgiveness(scratch, group, cutoff_for(split, group))
        if not group.search.penalty and is_limit_in_doubt(split, group):
            check_easier(scratch, group)
        count_in(split, group)


@inline
def sweep_groups(scratch: Scratch, split: Split) -> None:
    """An oversized group costs much to sweep and gains little, so those come last."""
    turn = 0
    while is_open(scratch, split, turn, split.count):
        later = turn + split.oversized
        group = group_at(split, later if later < split.count else split.count - 1 - turn)
        if split.cutoff < NO_TREE or group.guesses_left == 2:
            check_all_guesses(scratch, group, cutoff_for(split, group))
            count_in(split, group)
        turn += 1


@inline
def search_groups(scratch: Scratch, split: Split, largest_first: bool) -> None:
    turn = 0
    while is_open(scratch, split, turn, split.count):
        group = group_at(split, turn if largest_first else split.count - 1 - turn)
        solve_group(scratch, group, cutoff_for(split, group))
        count_in(split, group)
        turn += 1


@inline
def meets_dead_end(split: Split, dead_ends: DeadEnds) -> bool:
    for index in range(split.count if dead_ends.count else 0):
        if holds_dead_end(dead_ends, group_at(split, index)):
            return True
    return False


@inline
def note_dead_end(split: Split, dead_ends: DeadEnds) -> None:
    for index in range(split.count):
        if group_at(split, index).bound >= NO_TREE:
            add_dead_end(dead_ends, group_at(split, index))


@kernel
def settle(
    scratch: Scratch, problem: Problem, split: Split, cutoff: int, dead_ends: DeadEnds
) -> int:
    """Return the least cost of a problem's split if it is below the cutoff, else a bound."""
    scratch.nodes += 1
    split.cutoff = cutoff

    # 1. A group may hold one that has already sunk another guess.
    if meets_dead_end(split, dead_ends):
        return NO_TREE

    # 2. Most guesses fall to their large groups alone, so bound those before any other.
    large = count_large(scratch, problem, split)
    look_up_groups(scratch, split, large)
    sweep_large_groups(scratch, split, large)

    # 3. Many groups have been met before.
    look_up_groups(scratch, split, split.count)

    # 4. Most small ones are solved by a candidate that tells the others apart.
    try_candidates(scratch, split)

    # 5. Where the limit is in doubt, an easier version of a group may show that it fails.
    check_the_limit(scratch, split)

    # 6. Look one guess ahead in each group.
    sweep_groups(scratch, split)

    # 7. Search them. What the small ones add tightens the cutoffs of the large ones, and a small
    # one is quicker to refute. A beam for any tree is likeliest to fail on a large one.
    search_groups(scratch, split, problem.search.hasty != 0 and problem.search.width != 0)

    if problem.search.penalty:  # a group that was held to the limit shows only the cutoff
        return min(split.cost, cutoff)
    if split.cost >= NO_TREE and uses(scratch, DEAD_ENDS):
        note_dead_end(split, dead_ends)
    return min(split.cost, NO_TREE)


@inline
def try_guess(
    scratch: Scratch, problem: Problem, lane: int, top_gain: int, cutoff: int, dead_ends: DeadEnds
) -> int:
    mark = scratch.top
    split = split_by(scratch, problem, lane, top_gain, cutoff, SMALLEST_OPEN)
    cost = settle(scratch, problem, split, cutoff, dead_ends)
    release(scratch, mark)
    return cost
