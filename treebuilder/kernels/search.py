"""Branch and bound: `solve` holds a contest among guesses, and `try_guess` calls `solve`."""

from treebuilder.kernels.arena import new_ints, new_longs, reserve, stopped
from treebuilder.kernels.bounds_table import recall, remember, set_key
from treebuilder.kernels.dead_ends import add_dead_end, holds_dead_end, new_dead_ends
from treebuilder.kernels.easier import largest_family, without_new_rules
from treebuilder.kernels.floors import check_all_guesses, check_candidates
from treebuilder.kernels.layout import (
    CHECKED,
    EXACT,
    HARD,
    INDEX_BITS,
    INDEX_MASK,
    NO_TREE,
    SWEPT,
    TOTAL_SHIFT,
    Contest,
    DeadEnds,
    Problem,
    Scratch,
    Split,
)
from treebuilder.kernels.pools import DROPPED, move_to_pool, pool_pays
from treebuilder.kernels.problems import split_by
from treebuilder.kernels.ranking import list_through, rank_guesses
from treebuilder.native.jit import declared, export, inline, kernel
from treebuilder.native.memory import size_of
from treebuilder.native.simd import atomic_load, atomic_lower, atomic_next

CONTEST_BYTES = size_of(Contest)

# The ways to raise a group's bound, cheapest first.
BY_TABLE, BY_CANDIDATES, BY_EASIER, BY_SWEEP, BY_SEARCH = range(5)

# A narrowed search passes over this many hopeless guesses for each one that it counts.
HOPELESS_PER_COUNTED = 16


@declared("hold_contest")
def enter_contest(scratch: Scratch, problem: Problem, contest: Contest) -> None: ...


@inline
def new_contest(scratch: Scratch, cutoff: int) -> Contest:
    contest = Contest(reserve(scratch, CONTEST_BYTES))
    contest.cursor = new_longs(scratch, 2)
    contest.best = contest.cursor + 1
    contest.cursor[0], contest.best[0] = 0, cutoff << TOTAL_SHIFT
    return contest


@kernel
def solve(scratch: Scratch, problem: Problem, cutoff: int) -> None:
    """Make a keyed problem's bound exact if it is below the cutoff; else raise it to that."""
    if problem.state < CHECKED:
        check_candidates(scratch, problem)
    if problem.state == EXACT or problem.bound >= cutoff:
        return
    if problem.left == 2:
        check_all_guesses(scratch, problem, cutoff)
        return
    mark = scratch.top
    contest = new_contest(scratch, cutoff)
    enter_contest(scratch, problem, contest)
    problem.bound, problem.state = contest.best[0] >> TOTAL_SHIFT, SWEPT
    if problem.bound < cutoff:
        problem.state, problem.choice = EXACT, contest.best[0] & INDEX_MASK
    remember(scratch, problem)
    scratch.top = mark


@kernel
def has_no_tree(scratch: Scratch, problem: Problem) -> bool:
    set_key(scratch.shared, problem)
    recall(scratch.shared, problem)
    solve(scratch, problem, NO_TREE)
    return problem.bound >= NO_TREE


@kernel
def check_easier(scratch: Scratch, problem: Problem) -> None:
    """Rule out a problem if an easier version of it has no tree."""
    mark = scratch.top
    family = largest_family(scratch, problem)
    hopeless = problem.left < family.count < problem.count and has_no_tree(scratch, family)
    if not hopeless and problem.hasty and problem.mode == HARD:
        hopeless = has_no_tree(scratch, without_new_rules(scratch, problem))
    if hopeless:
        problem.bound, problem.state = NO_TREE, EXACT
        remember(scratch, problem)
    scratch.top = mark


@inline
def tighten(scratch: Scratch, group: Problem, method: int, cutoff: int) -> None:
    """Raise a group's bound by one method, as far as the cutoff."""
    if method == BY_TABLE:
        recall(scratch.shared, group)
    elif method == BY_CANDIDATES:
        if group.state < CHECKED:
            check_candidates(scratch, group)
    elif method == BY_EASIER:
        if (cutoff == NO_TREE or group.width) and 2 < group.left < group.count - 1:
            check_easier(scratch, group)
    elif method == BY_SWEEP:
        if group.state < SWEPT and (cutoff < NO_TREE or group.left == 2):
            check_all_guesses(scratch, group, cutoff)
    else:
        solve(scratch, group, cutoff)


@inline
def group_in_turn(split: Split, turn: int, method: int, hasty: int) -> Problem:
    """Return the group to tighten next. Any order gives the same result."""
    smallest_first = split.groups[split.count - 1 - turn]
    if method == BY_SEARCH and not hasty:  # what small groups add tightens the large ones' cutoffs
        return smallest_first
    if method == BY_SWEEP:  # an oversized group costs much to sweep, and gains little
        later = turn + split.oversized
        return split.groups[later] if later < split.count else smallest_first
    return split.groups[turn]


@kernel
def try_guess(
    scratch: Scratch, problem: Problem, lane: int, top_score: int, cutoff: int, dead_ends: DeadEnds
) -> int:
    """Return the least total with this guess first if it is below the cutoff, else a bound."""
    scratch.nodes += 1
    mark = scratch.top
    split = split_by(scratch, problem, lane, top_score, cutoff)
    total = split.total  # always the guess itself, plus the bound of each group
    for index in range(split.count):
        if dead_ends.count and holds_dead_end(dead_ends, split.groups[index]):
            total = NO_TREE
            break
        set_key(scratch.shared, split.groups[index])
    for method in range(BY_SEARCH + 1):
        for turn in range(split.count):
            if total >= cutoff or stopped(scratch):
                break
            group = group_in_turn(split, turn, method, problem.hasty)
            if group.state != EXACT:
                others = total - group.bound
                tighten(scratch, group, method, NO_TREE if cutoff == NO_TREE else cutoff - others)
                total = others + group.bound
                if group.bound >= NO_TREE:
                    add_dead_end(dead_ends, group)
    scratch.top = mark
    return min(total, NO_TREE)


@inline
def cutoff_at(contest: Contest, rank: int) -> int:
    """Return the total to beat. A tie goes to the lower rank, whichever thread ends first."""
    best = atomic_load(contest.best)
    return (best >> TOTAL_SHIFT) + int(rank < best >> INDEX_BITS & INDEX_MASK)


@export
def hold_contest(scratch: Scratch, problem: Problem, contest: Contest) -> None:
    """Try each guess that might beat the contest's best total, best score first."""
    mark, work_before = scratch.top, scratch.work
    count, width = problem.count, problem.width
    ranking = rank_guesses(scratch, problem, 3 * count - cutoff_at(contest, 0) + 1)
    pooled, new_lanes = False, new_ints(scratch, problem.pool.lanes)
    current, counted, hopeless, dead_ends = problem, 0, 0, new_dead_ends(scratch)
    while not stopped(scratch):
        rank = atomic_next(contest.cursor)
        if not list_through(ranking, rank):
            break
        lane, cutoff = ranking.lanes[rank], cutoff_at(contest, rank)
        # Scores only fall from here, so no later guess can beat this floor (see `floors`).
        if max(problem.bound, 3 * count - ranking.scores[lane]) >= cutoff:
            break
        if problem.hasty and cutoff < NO_TREE:
            break
        if not pooled and pool_pays(scratch, problem, scratch.work - work_before):
            pooled, current = True, move_to_pool(scratch, problem, new_lanes)
            dead_ends.count = 0  # they name rows of the old pool
        if pooled:
            lane = new_lanes[lane]
            if lane == DROPPED:  # a guess of lower rank covers it
                continue
        total = try_guess(scratch, current, lane, ranking.top, cutoff, dead_ends)
        if total < cutoff and not stopped(scratch):
            result = total << TOTAL_SHIFT | rank << INDEX_BITS | current.pool.words[lane]
            atomic_lower(contest.best, result)
        counted += int(total < NO_TREE)
        hopeless += int(total == NO_TREE)
        if width and counted + hopeless // HOPELESS_PER_COUNTED >= width:
            break
    scratch.top = mark
