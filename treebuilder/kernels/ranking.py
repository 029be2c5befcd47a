"""A problem's guesses in the order of the search: falling score, then lane."""

from treebuilder.kernels.arena import blocks_for, new_codes, new_ints, reserve
from treebuilder.kernels.layout import LANES, Problem, Ranking, Scratch
from treebuilder.kernels.sweep import sweep
from treebuilder.native.jit import kernel
from treebuilder.native.memory import size_of
from treebuilder.native.simd import drop_first_lane, equal_mask, first_lane, load, splat

RANKING_BYTES = size_of(Ranking)


@kernel
def rank_guesses(scratch: Scratch, problem: Problem, need: int) -> Ranking:
    """Rank the legal guesses that score at least `need`."""
    ranking = Ranking(reserve(scratch, RANKING_BYTES))
    ranking.blocks = blocks_for(problem.pool.lanes)
    ranking.scores = new_codes(scratch, ranking.blocks * LANES)
    ranking.lanes = new_ints(scratch, ranking.blocks * LANES)
    ranking.count = 0
    # A guess that splits nothing costs a turn and can only make other guesses illegal.
    ranking.need = max(need, 2)
    ranking.top = ranking.level = sweep(scratch, problem, ranking.need, 0, ranking.scores)
    return ranking


@kernel
def list_through(ranking: Ranking, rank: int) -> bool:
    """List guesses until the one of this rank is among them; false if there is none."""
    scores, lanes, count = ranking.scores, ranking.lanes, ranking.count
    while count <= rank and ranking.level >= ranking.need:
        level = splat(ranking.level)
        for first in range(0, ranking.blocks * LANES, LANES):
            found = equal_mask(load(scores + first), level)
            while found:
                lanes[count] = first + first_lane(found)
                count += 1
                found = drop_first_lane(found)
        ranking.level -= 1
    ranking.count = count
    return rank < count
