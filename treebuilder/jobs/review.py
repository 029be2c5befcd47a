"""Judge each turn of a finished game against the best play."""

import contextlib
from dataclasses import dataclass, replace

from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.feedback import is_win, score_words
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.progress import Progress
from treebuilder.model.tree import answer_stats
from treebuilder.solve.engine import Engine, Position, SharedContest
from treebuilder.solve.optimal import Solution, solve_opening
from treebuilder.solve.threads import Stopped

SECONDS_PER_SEARCH = 3.0


@dataclass(frozen=True)
class Turn:
    guess: str
    feedback: str
    candidates: int  # before the guess
    remaining: int  # after it
    best: str
    cost: float  # expected guesses lost against the best guess
    luck: float  # expected guesses saved by this feedback, against the average one
    exact: bool  # false if a search ran out of time: `best` and `cost` are the best found
    luck_exact: bool
    safe: bool  # every candidate could still be solved within the limit


def review_game(game: Game, words: list[str], jobs: int | None, progress: Progress) -> list[Turn]:
    history = tuple((word, score_words(word, words[-1])) for word in words)
    progress.begin("Reviewing", len(words))
    turns = []
    with Engine(game, jobs) as engine:
        for number, (word, feedback) in enumerate(history):
            turns.append(_judge(engine, engine.after(history[:number]), word, feedback))
            progress.done += 1
    return turns


def _judge(engine: Engine, position: Position, word: str, feedback: str) -> Turn:
    lane, count = engine.lanes[word], len(position)
    played = None
    if position.left > 0:
        with contextlib.suppress(NoTreeError, OutOfTimeError):
            played = _solve(engine, position, lane, SECONDS_PER_SEARCH)
    safe = played is not None
    if played is None:  # compare as if the game went on for as long as it took
        position = replace(position, left=MAX_DEPTH)
        played = _solve(engine, position, lane, 10 * SECONDS_PER_SEARCH)
    total = answer_stats(played.root).total
    best, best_total, finished = _better_guess(engine, position, total)
    after = None if is_win(feedback) else answer_stats(played.root.next[feedback])
    remaining = sum(after.histogram.values()) if after else 0
    return Turn(
        guess=word,
        feedback=feedback,
        candidates=count,
        remaining=remaining,
        best=word if best is None else engine.words[best],
        cost=(total - best_total) / count,
        luck=total / count - 1 - (after.total / remaining if after else 0),
        exact=played.proven and finished,
        luck_exact=played.proven,
        safe=safe,
    )


def _solve(engine: Engine, position: Position, lane: int, seconds: float) -> Solution:
    with engine.threads.time_limit(seconds):
        return solve_opening(engine, position, [lane], Progress(), anytime=True)


def _better_guess(engine: Engine, position: Position, total: int) -> tuple[int | None, int, bool]:
    """Return a guess that beats the total, if any; the least total; whether all were tried."""
    contest = SharedContest(position, total)
    try:
        with engine.threads.time_limit(SECONDS_PER_SEARCH):
            engine.threads.map(engine.join, [contest] * engine.threads.count)
    except Stopped:
        return contest.winner, contest.total, False
    return contest.winner, contest.total, True
