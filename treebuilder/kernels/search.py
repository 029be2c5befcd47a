"""Branch and bound: `solve` holds a contest among guesses, and `try_guess` calls `solve`."""

from treebuilder.kernels.arena import new_ints, new_longs, reserve, stopped
from treebuilder.kernels.bounds_table import recall, remember, set_key
from treebuilder.kernels.dead_ends import add_dead_end, holds_dead_end, new_dead_ends
from treebuilder.kernels.easier import largest_family, without_new_rules
from treebuilder.kernels.floors import check_all_guesses, check_candidates
from treebuilder.kernels.jit import declared, export, inline, kernel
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
    Position,
    Split,
    Worker,
)
from treebuilder.kernels.memory import size_of
from treebuilder.kernels.pools import DROPPED, move_to_pool, pool_pays
from treebuilder.kernels.positions import split_by
from treebuilder.kernels.ranking import list_through, rank_guesses
from treebuilder.kernels.simd import atomic_load, atomic_lower, atomic_next

CONTEST_BYTES = size_of(Contest)

# The ways to raise a group's bound, cheapest first.
BY_TABLE, BY_CANDIDATES, BY_EASIER, BY_SWEEP, BY_SEARCH = range(5)

# A narrowed search passes over this many hopeless guesses for each one that it counts.
HOPELESS_PER_COUNTED = 16


@declared("hold_contest")
def enter_contest(worker: Worker, position: Position, contest: Contest) -> None: ...


@inline
def new_contest(worker: Worker, cutoff: int) -> Contest:
    contest = Contest(reserve(worker, CONTEST_BYTES))
    contest.cursor = new_longs(worker, 2)
    contest.best = contest.cursor + 1
    contest.cursor[0], contest.best[0] = 0, cutoff << TOTAL_SHIFT
    return contest


@kernel
def solve(worker: Worker, position: Position, cutoff: int) -> None:
    """Make a keyed position's bound exact if it is below the cutoff; else raise it to that."""
    if position.state < CHECKED:
        check_candidates(worker, position)
    if position.state == EXACT or position.bound >= cutoff:
        return
    if position.left == 2:
        check_all_guesses(worker, position, cutoff)
        return
    mark = worker.top
    contest = new_contest(worker, cutoff)
    enter_contest(worker, position, contest)
    position.bound, position.state = contest.best[0] >> TOTAL_SHIFT, SWEPT
    if position.bound < cutoff:
        position.state, position.choice = EXACT, contest.best[0] & INDEX_MASK
    remember(worker, position)
    worker.top = mark


@kernel
def has_no_tree(worker: Worker, position: Position) -> bool:
    set_key(worker.game, position)
    recall(worker.game, position)
    solve(worker, position, NO_TREE)
    return position.bound >= NO_TREE


@kernel
def check_easier(worker: Worker, position: Position) -> None:
    """Rule out a position if an easier version of it has no tree."""
    mark = worker.top
    family = largest_family(worker, position)
    hopeless = position.left < family.count < position.count and has_no_tree(worker, family)
    if not hopeless and position.hasty and position.mode == HARD:
        hopeless = has_no_tree(worker, without_new_rules(worker, position))
    if hopeless:
        position.bound, position.state = NO_TREE, EXACT
        remember(worker, position)
    worker.top = mark


@inline
def tighten(worker: Worker, group: Position, method: int, cutoff: int) -> None:
    """Raise a group's bound by one method, as far as the cutoff."""
    if method == BY_TABLE:
        recall(worker.game, group)
    elif method == BY_CANDIDATES:
        if group.state < CHECKED:
            check_candidates(worker, group)
    elif method == BY_EASIER:
        if (cutoff == NO_TREE or group.width) and 2 < group.left < group.count - 1:
            check_easier(worker, group)
    elif method == BY_SWEEP:
        if group.state < SWEPT and (cutoff < NO_TREE or group.left == 2):
            check_all_guesses(worker, group, cutoff)
    else:
        solve(worker, group, cutoff)


@inline
def group_in_turn(split: Split, turn: int, method: int, hasty: int) -> Position:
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
    worker: Worker, position: Position, lane: int, top_score: int, cutoff: int, dead_ends: DeadEnds
) -> int:
    """Return the least total with this guess first if it is below the cutoff, else a bound."""
    worker.nodes += 1
    mark = worker.top
    split = split_by(worker, position, lane, top_score, cutoff)
    total = split.total  # always the guess itself, plus the bound of each group
    for index in range(split.count):
        if dead_ends.count and holds_dead_end(dead_ends, split.groups[index]):
            total = NO_TREE
            break
        set_key(worker.game, split.groups[index])
    for method in range(BY_SEARCH + 1):
        for turn in range(split.count):
            if total >= cutoff or stopped(worker):
                break
            group = group_in_turn(split, turn, method, position.hasty)
            if group.state != EXACT:
                others = total - group.bound
                tighten(worker, group, method, NO_TREE if cutoff == NO_TREE else cutoff - others)
                total = others + group.bound
                if group.bound >= NO_TREE:
                    add_dead_end(dead_ends, group)
    worker.top = mark
    return min(total, NO_TREE)


@inline
def cutoff_at(contest: Contest, rank: int) -> int:
    """Return the total to beat. A tie goes to the lower rank, whichever thread ends first."""
    best = atomic_load(contest.best)
    return (best >> TOTAL_SHIFT) + int(rank < best >> INDEX_BITS & INDEX_MASK)


@export
def hold_contest(worker: Worker, position: Position, contest: Contest) -> None:
    """Try each guess that might beat the contest's best total, best score first."""
    mark, work_before = worker.top, worker.work
    count, width = position.count, position.width
    ranking = rank_guesses(worker, position, 3 * count - cutoff_at(contest, 0) + 1)
    pooled, new_lanes = False, new_ints(worker, position.pool.lanes)
    current, counted, hopeless, dead_ends = position, 0, 0, new_dead_ends(worker)
    while not stopped(worker):
        rank = atomic_next(contest.cursor)
        if not list_through(ranking, rank):
            break
        lane, cutoff = ranking.lanes[rank], cutoff_at(contest, rank)
        # Scores only fall from here, so no later guess can beat this floor (see `floors`).
        if max(position.bound, 3 * count - ranking.scores[lane]) >= cutoff:
            break
        if position.hasty and cutoff < NO_TREE:
            break
        if not pooled and pool_pays(worker, position, worker.work - work_before):
            pooled, current = True, move_to_pool(worker, position, new_lanes)
            dead_ends.count = 0  # they name rows of the old pool
        if pooled:
            lane = new_lanes[lane]
            if lane == DROPPED:  # a guess of lower rank covers it
                continue
        total = try_guess(worker, current, lane, ranking.top, cutoff, dead_ends)
        if total < cutoff and not stopped(worker):
            result = total << TOTAL_SHIFT | rank << INDEX_BITS | current.pool.words[lane]
            atomic_lower(contest.best, result)
        counted += int(total < NO_TREE)
        hopeless += int(total == NO_TREE)
        if width and counted + hopeless // HOPELESS_PER_COUNTED >= width:
            break
    worker.top = mark
