"""An everyday word to play where the best guess is an odd one."""

import contextlib
from dataclasses import replace

from treebuilder.native.threads import Stopped
from treebuilder.solve.contests import SharedContest
from treebuilder.solve.engine import Engine
from treebuilder.solve.live import Placing, Standings
from treebuilder.solve.positions import Position
from treebuilder.words.everyday import is_everyday

MARGIN = 0.02  # the guesses that it may cost, as on the page
MOST_TIES = 40


def everyday_guess(
    engine: Engine, position: Position, standings: Standings, seconds: float | None
) -> Placing | None:
    """Return the best one within the margin that is no riskier, unless the best guess is one."""
    best, late, total = standings.placings[0]
    if late is None or total is None or is_everyday(engine.words[best]):
        return None
    most = total + int(MARGIN * engine.weight(position) + 1e-9)
    near = [each for each in standings.placings if each.late == late and (each.total or 0) <= most]
    ranked = [each for each in near if is_everyday(engine.words[each.guess])]
    if not ranked and standings.proven and near == standings.placings:  # more may be as near
        at, cutoff = replace(position, forgiving=late > 0), engine.cost_of(most, late) + 1
        contest = SharedContest(engine, at, cutoff, MOST_TIES)
        with contextlib.suppress(Stopped), engine.threads.time_limit(seconds):
            contest.hold()
        ranked = [
            Placing(guess, *engine.late_and_total(cost))
            for guess, cost in contest.placed()
            if is_everyday(engine.words[guess])
        ]
    return next(iter(ranked), None)
