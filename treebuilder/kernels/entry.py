"""The kernels that Python calls. Each starts from a problem that `open_problem` made."""

from treebuilder.kernels.arena import blocks_for, new_codes, new_ints
from treebuilder.kernels.bounds_table import recall, set_key
from treebuilder.kernels.dead_ends import new_dead_ends
from treebuilder.kernels.floors import check_all_guesses, check_candidates
from treebuilder.kernels.hints import learn_rules, legal_lanes
from treebuilder.kernels.layout import (
    CHECKED,
    INDEX_MASK,
    LANES,
    NO_TREE,
    NORMAL,
    SWEPT,
    TOTAL_SHIFT,
    Codes,
    Ints,
    Longs,
    Problem,
    Scratch,
)
from treebuilder.kernels.problems import derive
from treebuilder.kernels.search import enter_contest, new_contest, solve, try_guess
from treebuilder.kernels.sweep import sweep
from treebuilder.native.jit import export
from treebuilder.native.simd import load, store


@export
def open_problem(
    scratch: Scratch,
    problem: Problem,
    members: Ints,
    count: int,
    left: int,
    history: Ints,
    turns: int,
) -> None:
    """Set up a problem from its candidates and its history, a guess and a code per turn."""
    problem.pool, problem.rule_count = scratch.shared.pool, 0
    derive(problem, problem, members, count, left)
    if problem.mode != NORMAL:
        for turn in range(turns):
            learn_rules(scratch, problem, history[2 * turn], history[2 * turn + 1])
    set_key(scratch.shared, problem)


@export
def lower_bound(scratch: Scratch, problem: Problem) -> int:
    """Return a bound that costs at most one sweep."""
    if problem.count > 2 and problem.bound < NO_TREE:
        recall(scratch.shared, problem)
        if problem.state < CHECKED:
            check_candidates(scratch, problem)
        if problem.state < SWEPT:
            check_all_guesses(scratch, problem, NO_TREE)
    return problem.bound


@export
def best_guess(scratch: Scratch, problem: Problem) -> int:
    """Return the first guess, by rank, that reaches the least total; -1 if there is no tree."""
    recall(scratch.shared, problem)
    solve(scratch, problem, NO_TREE)
    if problem.bound >= NO_TREE:
        return -1
    # The table's choice depends on the pool that it was made in. A narrowed search has to
    # take it, since it might not find as good a guess again.
    if (problem.width or problem.hasty) and problem.choice >= 0:
        return problem.choice
    contest = new_contest(scratch, problem.bound + 1)
    problem.hasty = 0
    enter_contest(scratch, problem, contest)
    best = contest.best[0]
    return best & INDEX_MASK if best >> TOTAL_SHIFT <= problem.bound else -1


@export
def total_with(
    scratch: Scratch, problem: Problem, guess: int, left: int, top_score: int, cutoff: int
) -> int:
    """Return the least total with this guess first if it is below the cutoff, else a bound."""
    problem.left = left  # not capped as usual, since a given guess may rule out no candidate
    return try_guess(scratch, problem, guess, top_score, cutoff, new_dead_ends(scratch))


@export
def score_guesses(scratch: Scratch, problem: Problem, need: int, scores: Codes) -> int:
    """Store each legal guess's groups, plus one if it can win, where that reaches `need`."""
    return sweep(scratch, problem, need, 0, scores)


@export
def weigh_groups(
    scratch: Scratch, problem: Problem, weights: Longs, sums: Longs, largest: Longs
) -> None:
    """For each guess, sum `weights[size]` over its groups and find the largest; 0 if illegal."""
    pool, count, tally = problem.pool, problem.count, scratch.tally
    tile, seen = new_codes(scratch, count * LANES), new_ints(scratch, count)
    for block in range(blocks_for(pool.lanes)):
        first = block * LANES
        legal = legal_lanes(problem, first, scratch.shared.length)
        for row in range(count):
            codes = load(pool.table + (problem.members[row] * pool.stride + first))
            store(tile + row * LANES, codes)
        for lane in range(min(LANES, pool.lanes - first)):
            distinct = weight = most = 0
            for row in range(count if legal >> lane & 1 else 0):
                code = seen[distinct] = tile[row * LANES + lane]
                distinct += int(tally[code] == 0)
                tally[code] += 1
            for index in range(distinct):
                weight += weights[tally[seen[index]]]
                most = max(most, tally[seen[index]])
                tally[seen[index]] = 0
            sums[first + lane], largest[first + lane] = weight, most
