"""The kernels that Python calls. Each starts from a position that `open_position` made."""

from treebuilder.kernels.arena import blocks_for, new_codes, new_ints
from treebuilder.kernels.bounds_table import recall, set_key
from treebuilder.kernels.dead_ends import new_dead_ends
from treebuilder.kernels.floors import check_all_guesses, check_candidates
from treebuilder.kernels.jit import export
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
    Position,
    Worker,
)
from treebuilder.kernels.positions import derive
from treebuilder.kernels.rules import learn_rules, legal_lanes
from treebuilder.kernels.search import enter_contest, new_contest, solve, try_guess
from treebuilder.kernels.simd import load, store
from treebuilder.kernels.sweep import sweep


@export
def open_position(
    worker: Worker,
    position: Position,
    members: Ints,
    count: int,
    left: int,
    history: Ints,
    turns: int,
) -> None:
    """Set up a position from its candidates and its history, a guess and a code per turn."""
    position.pool, position.rule_count = worker.game.pool, 0
    derive(position, position, members, count, left)
    if position.mode != NORMAL:
        for turn in range(turns):
            learn_rules(worker, position, history[2 * turn], history[2 * turn + 1])
    set_key(worker.game, position)


@export
def lower_bound(worker: Worker, position: Position) -> int:
    """Return a bound that costs at most one sweep."""
    if position.count > 2 and position.bound < NO_TREE:
        recall(worker.game, position)
        if position.state < CHECKED:
            check_candidates(worker, position)
        if position.state < SWEPT:
            check_all_guesses(worker, position, NO_TREE)
    return position.bound


@export
def best_guess(worker: Worker, position: Position) -> int:
    """Return the first guess, by rank, that reaches the least total; -1 if there is no tree."""
    recall(worker.game, position)
    solve(worker, position, NO_TREE)
    if position.bound >= NO_TREE:
        return -1
    # The table's choice depends on the pool that it was made in. A narrowed search has to
    # take it, since it might not find as good a guess again.
    if (position.width or position.hasty) and position.choice >= 0:
        return position.choice
    contest = new_contest(worker, position.bound + 1)
    position.hasty = 0
    enter_contest(worker, position, contest)
    best = contest.best[0]
    return best & INDEX_MASK if best >> TOTAL_SHIFT <= position.bound else -1


@export
def total_with(
    worker: Worker, position: Position, guess: int, left: int, top_score: int, cutoff: int
) -> int:
    """Return the least total with this guess first if it is below the cutoff, else a bound."""
    position.left = left  # not capped as usual, since a given guess may rule out no candidate
    return try_guess(worker, position, guess, top_score, cutoff, new_dead_ends(worker))


@export
def score_guesses(worker: Worker, position: Position, need: int, scores: Codes) -> int:
    """Store each legal guess's groups, plus one if it can win, where that reaches `need`."""
    return sweep(worker, position, need, 0, scores)


@export
def weigh_groups(
    worker: Worker, position: Position, weights: Longs, sums: Longs, largest: Longs
) -> None:
    """For each guess, sum `weights[size]` over its groups and find the largest; 0 if illegal."""
    pool, count, tally = position.pool, position.count, worker.tally
    tile, seen = new_codes(worker, count * LANES), new_ints(worker, count)
    for block in range(blocks_for(pool.lanes)):
        first = block * LANES
        legal = legal_lanes(position, first, worker.game.length)
        for row in range(count):
            codes = load(pool.table + (position.members[row] * pool.stride + first))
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
