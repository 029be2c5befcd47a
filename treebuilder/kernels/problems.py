"""Making problems, and splitting one by a guess."""

from treebuilder.kernels.arena import new_ints, new_problems, reserve
from treebuilder.kernels.hints import learn_rules
from treebuilder.kernels.layout import FLOOR, NO_TREE, NORMAL, Ints, Problem, Scratch, Split
from treebuilder.native.jit import inline, kernel
from treebuilder.native.memory import size_of

SPLIT_BYTES = size_of(Split)


@inline
def size_floor(count: int, left: int, top_score: int) -> int:
    """Return a lower bound on a group's total. For one or two candidates it is exact."""
    # A guess scores no more on a group than on its parent, where `top_score` was best.
    # With two guesses left, it would have to score at least one for each candidate.
    if left < min(count, 2) or (left == 2 and count > top_score):
        return NO_TREE
    # The next guess hits at most one candidate, and each of the others pays twice.
    return max(2 * count - 1, 3 * count - top_score)


@inline
def derive(child: Problem, parent: Problem, members: Ints, count: int, left: int) -> None:
    """Make `child` a problem of which nothing is known, under its parent's rules."""
    child.pool, child.members, child.count = parent.pool, members, count
    # A useful guess rules out a candidate, so further guesses would go unused.
    child.left = min(left, count)
    child.mode, child.rules, child.rule_count = parent.mode, parent.rules, parent.rule_count
    child.width, child.hasty = parent.width, parent.hasty
    child.bound, child.state, child.choice = size_floor(count, left, count + 1), FLOOR, -1


@kernel
def split_by(scratch: Scratch, problem: Problem, lane: int, top_score: int, cutoff: int) -> Split:
    """Split a problem by a guess. List no groups if their sizes alone reach the cutoff."""
    members, count, left = problem.members, problem.count, problem.left - 1
    column, stride, tally = problem.pool.table + lane, problem.pool.stride, scratch.tally
    split = Split(reserve(scratch, SPLIT_BYTES))
    codes, seen, large = (
        new_ints(scratch, count),
        new_ints(scratch, count),
        new_ints(scratch, count),
    )
    distinct = 0
    for row in range(count):
        code = column[members[row] * stride]
        codes[row] = seen[distinct] = code
        distinct += int(tally[code] == 0)
        tally[code] += 1

    total, groups, win = count, 0, scratch.shared.win
    for index in range(distinct):
        code = seen[index]
        size = tally[code]
        total += size_floor(size, left, top_score) * int(code != win)
        large[groups] = code
        groups += int(size > 2)
    split.total, split.count, split.oversized = total, 0, 0
    if total < cutoff and groups:
        for index in range(1, groups):
            code, slot = large[index], index
            while slot and tally[large[slot - 1]] < tally[code]:
                large[slot] = large[slot - 1]
                slot -= 1
            large[slot] = code
        split.groups, split.count = new_problems(scratch, groups), groups
        grouped = new_ints(scratch, count + 2)
        start = 2  # the small groups all spill into the first two slots
        for index in range(groups):
            group, size = split.groups[index], tally[large[index]]
            derive(group, problem, grouped + start, size, left)
            group.bound = size_floor(size, left, top_score)
            if problem.mode != NORMAL:
                learn_rules(scratch, group, lane, large[index])
            split.oversized += int(size > top_score)
            start += size
            tally[large[index]] = start
        for row in range(count - 1, -1, -1):
            slot = tally[codes[row]] - 1
            tally[codes[row]] = slot
            grouped[slot] = members[row]
    for index in range(distinct):
        tally[seen[index]] = 0
    scratch.work += 8 * count + 400
    return split
