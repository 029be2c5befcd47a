"""A position's guesses in the order of the search: falling score, then lane."""

from treebuilder.kernels.arena import blocks_for, new_codes, new_ints, reserve
from treebuilder.kernels.jit import kernel
from treebuilder.kernels.layout import LANES, Position, Ranking, Worker
from treebuilder.kernels.memory import size_of
from treebuilder.kernels.simd import drop_first_lane, equal_mask, first_lane, load, splat
from treebuilder.kernels.sweep import sweep

RANKING_BYTES = size_of(Ranking)


@kernel
def rank_guesses(worker: Worker, position: Position, need: int) -> Ranking:
    """Rank the legal guesses that score at least `need`."""
    ranking = Ranking(reserve(worker, RANKING_BYTES))
    ranking.blocks = blocks_for(position.pool.lanes)
    ranking.scores = new_codes(worker, ranking.blocks * LANES)
    ranking.lanes = new_ints(worker, ranking.blocks * LANES)
    ranking.count = 0
    # A guess that splits nothing costs a turn and can only make other guesses illegal.
    ranking.need = max(need, 2)
    ranking.top = ranking.level = sweep(worker, position, ranking.need, 0, ranking.scores)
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
