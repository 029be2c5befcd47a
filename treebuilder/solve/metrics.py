"""One-step scores of guesses. Each is defined once, for both rankings and greedy trees."""

import numpy as np

from treebuilder.model.choices import LETTER_METRICS, Metric
from treebuilder.solve.engine import Engine, Position
from treebuilder.words.letters import letter_scorer

TOLERANCE = 1e-9  # scores this close are a tie
_FIXED_POINT = 2**40  # integer sums do not depend on the order of the groups


def split_scores(engine: Engine, position: Position, metric: Metric) -> np.ndarray:
    """Return each guess's score by how it splits the candidates; NaN if it is illegal."""
    count = len(position)
    sizes = np.arange(count + 1)
    if metric == "entropy":
        weights = np.rint(sizes * np.log2(sizes.clip(1)) * _FIXED_POINT)
    else:
        weights = sizes**2 if metric == "expected-remaining" else sizes.clip(max=1)
    sums, largest = engine.weigh_groups(position, weights)
    if metric == "entropy":
        scores = (np.log2(count) - sums / _FIXED_POINT / count).clip(0)
    elif metric == "expected-remaining":
        scores = sums / count
    else:
        scores = largest if metric == "max-partition" else count / sums.clip(1)
    return np.where(largest > 0, scores, np.nan)


def greedy_guess(engine: Engine, position: Position, metric: Metric) -> int:
    """Return the lane with the best score. A tie goes to a candidate, then to the alphabet."""
    members: list[int] = position.members.tolist()
    if metric in LETTER_METRICS:
        score = letter_scorer(metric, [engine.words[row] for row in members])
        return max(members, key=lambda row: score(engine.words[row]))
    if len(members) <= 2:  # a candidate splits them perfectly
        return members[0]
    costs = split_scores(engine, position, metric) * (-1 if metric == "entropy" else 1)
    tied = costs <= np.nanmin(costs) + TOLERANCE
    if tied[position.members].any():
        return members[int(tied[position.members].argmax())]
    lanes: list[int] = np.flatnonzero(tied).tolist()
    return min(lanes, key=engine.words.__getitem__)
