"""Price the guesses of recorded games against the best ones.

Each question is asked once, however many games raise it. Most take a millisecond, so all of them
first get a short try, side by side. The few that need longer then get every thread, one at a time.
The best first word takes far longer to prove, so it gets no second try unless time is given for it.
"""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from treebuilder.coach.first_words import proven_first_words
from treebuilder.coach.transcripts import Turn
from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.feedback import Turns, is_win
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.progress import Progress
from treebuilder.model.spelling import display
from treebuilder.model.tree import Node, wins
from treebuilder.native.threads import Stopped
from treebuilder.solve.assembly import Trunk
from treebuilder.solve.contests import SharedContest
from treebuilder.solve.engine import NO_TREE, Engine
from treebuilder.solve.greedy import greedy_tree
from treebuilder.solve.openers import evaluate
from treebuilder.solve.optimal import Solution, solve_opening
from treebuilder.solve.positions import Position

SHORT_TRY_SECONDS = 1.0
SECONDS_PER_SEARCH = 120.0  # so that the bundled lists end exact, and any other list ends
WORK_PER_SECOND = 10**9  # roughly: it only decides which way a question is answered

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class _Price(NamedTuple):
    """The least totals that follow from a word."""

    total: int
    after: dict[str, int]  # from the next guess on, for the feedbacks that it got
    safe: bool  # if not, the totals ignore the limit
    proven: bool


class _Best(NamedTuple):
    word: str | None
    total: int
    proven: bool


_NO_BEST = _Best(None, NO_TREE, proven=False)


_Move = tuple[Turns, str]  # the turns before a word, and the word
_Place = tuple[Turns, bool]  # the turns before a position, and whether the limit holds there


class Referee:
    """Judges the last turn of each that is asked. Every search stops after the given time."""

    def __init__(
        self, engine: Engine, asked: Iterable[Turns], seconds: float | None, progress: Progress
    ) -> None:
        self._engine, self._progress = engine, progress
        self._seconds, self._proves_first_word = seconds or SECONDS_PER_SEARCH, bool(seconds)
        self._feedbacks: dict[_Move, set[str]] = defaultdict(set)
        for turns in sorted(asked, key=len):  # what early turns teach the search serves later ones
            self._feedbacks[turns[:-1], turns[-1][0]].add(turns[-1][1])
        self._best_played: dict[_Place, _Best] = defaultdict(lambda: _NO_BEST)
        self._position = functools.cache(self._find_position)

    def verdicts(self) -> dict[Turns, Turn]:
        prices = self._answer("Pricing guesses", self._feedbacks, self._price, self._price_slowly)
        for (turns, word), price in prices.items():
            # The best guess is no worse than one that was played, if the search may choose that.
            place = turns, price.safe
            may_choose = not turns or self._engine.game.is_playable(word)
            if price.total < self._best_played[place].total and may_choose:
                self._best_played[place] = _Best(word, price.total, proven=False)
        bests = self._bundled_bests()
        places = [place for place in self._best_played if place not in bests]
        bests |= self._answer("Finding the best", places, self._best, self._best_slowly)
        return {
            (*turns, (word, feedback)): self._verdict(
                turns, word, feedback, price, bests[turns, price.safe]
            )
            for (turns, word), price in prices.items()
            for feedback in self._feedbacks[turns, word]
        }

    def _verdict(self, turns: Turns, word: str, feedback: str, price: _Price, best: _Best) -> Turn:
        position = self._position(turns)
        weight, remaining, expected_after = self._engine.weight(position), 0, 0.0
        if not is_win(feedback):
            after = self._position((*turns, (word, feedback)))
            remaining = len(after)
            expected_after = price.after[feedback] / self._engine.weight(after)
        return Turn(
            word,
            feedback,
            turn=len(turns) + 1,
            candidates=len(position),
            remaining=remaining,
            best=best.word if best.word and best.total < price.total else word,
            cost=max(price.total - best.total, 0) / weight,
            luck=price.total / weight - 1 - expected_after,
            exact=price.proven and best.proven,
            luck_exact=price.proven,
            safe=price.safe,
        )

    def _answer(
        self,
        label: str,
        questions: Iterable[Question],
        on_one_thread: Callable[[Question], Answer],
        on_all_threads: Callable[[Question], Answer],
    ) -> dict[Question, Answer]:
        questions, answers = list(questions), {}
        work = max(int(min(self._seconds, SHORT_TRY_SECONDS) * WORK_PER_SECOND), 1)

        def try_briefly(question: Question) -> None:
            with contextlib.suppress(Stopped), self._engine.work_limit(work):
                answers[question] = on_one_thread(question)
            self._progress.done += 1

        self._progress.begin(label, len(questions))
        self._engine.threads.map(try_briefly, questions)
        slow = [each for each in questions if each not in answers]
        for done, question in enumerate(slow):
            self._progress.begin(label, len(slow))
            self._progress.done = done
            answers[question] = on_all_threads(question)
        return {each: answers[each] for each in questions}

    def _find_position(self, turns: Turns) -> Position:
        if not turns:
            return self._engine.start()
        (word, feedback), before = turns[-1], self._position(turns[:-1])
        guess = self._engine.index[word]
        return before.after(guess, feedback, self._engine.groups(before, guess)[feedback])

    def _at(self, turns: Turns, is_limited: bool) -> Position:
        position = self._position(turns)
        return position if is_limited else replace(position, guesses_left=MAX_DEPTH)

    def _price(self, move: _Move) -> _Price:
        turns, word = move
        position = self._position(turns)
        total = position.guesses_left > 0 and evaluate(self._engine, word, NO_TREE, position).total
        safe = bool(total)
        if not total:  # compare as if the game went on for as long as it took
            total = self._engine.cost_with(self._at(turns, False), self._engine.index[word])
        after = {
            feedback: self._least((*turns, (word, feedback)), safe).total
            for feedback in self._feedbacks[move]
            if not is_win(feedback)
        }
        return _Price(total, after, safe, proven=True)

    def _price_slowly(self, move: _Move) -> _Price:
        turns, word = move
        self._progress.label = f"Pricing {display(word)} as guess {len(turns) + 1}"
        plan, is_settled = self._plan(self._at(turns, True), word)
        safe = plan is not None
        if plan is None:
            unlimited = self._at(turns, False)
            plan = self._plan(unlimited, word)[0] or self._greedy_plan(unlimited, word)
        after = {feedback: _total(node) for feedback, node in plan.root.next.items()}
        return _Price(_total(plan.root), after, safe, is_settled and plan.proven)

    def _plan(self, at: Position, word: str) -> tuple[Solution | None, bool]:
        """Return the best tree found within the limit, and false if one may have been missed."""
        if at.guesses_left <= 0:
            return None, True
        try:
            with self._engine.threads.time_limit(self._seconds):
                trunk = Trunk((word,))
                return solve_opening(self._engine, at, trunk, Progress(), anytime=True), True
        except (NoTreeError, OutOfTimeError) as error:
            return None, isinstance(error, NoTreeError)

    def _greedy_plan(self, at: Position, word: str) -> Solution:
        trunk = Trunk((word,))
        branches = trunk.branches(self._engine, at)
        grown = self._engine.threads.map(
            lambda each: greedy_tree(self._engine, each, "mean-partition"), branches.values()
        )
        root = trunk.graft(self._engine, at, dict(zip(branches, grown, strict=True)))
        return Solution(root, False, 0)

    def _bundled_bests(self) -> dict[_Place, _Best]:
        engine, bests = self._engine, {}
        for place in (each for each in self._best_played if not each[0]):
            start = self._at(*place)
            for word in proven_first_words(engine.game, start.guesses_left)[:1]:
                total = _total(solve_opening(engine, start, Trunk((word,)), Progress()).root)
                bests[place] = _Best(word, total, proven=True)
        return bests

    def _best(self, place: _Place) -> _Best:
        return self._least(*place, self._best_played[place])

    def _least(self, turns: Turns, is_limited: bool, to_match: _Best = _NO_BEST) -> _Best:
        contest = self._contest(self._at(turns, is_limited), to_match)
        try:
            contest.join()
        except Stopped:
            if turns or self._proves_first_word:
                raise
            return self._winner(contest, to_match)
        return self._winner(contest, to_match)._replace(proven=True)

    def _best_slowly(self, place: _Place) -> _Best:
        to_match, turn = self._best_played[place], len(place[0]) + 1
        contest = self._contest(self._at(*place), to_match)
        label = f"Best guess {turn} (--time-limit {self._seconds:g})"
        self._progress.begin(label, len(self._engine.words), contest.claimed)
        with contextlib.suppress(Stopped), self._engine.threads.time_limit(self._seconds):
            contest.hold()
            return self._winner(contest, to_match)._replace(proven=True)
        return self._winner(contest, to_match)

    def _contest(self, at: Position, to_match: _Best) -> SharedContest:
        return SharedContest(self._engine, at, min(to_match.total + 1, NO_TREE))

    def _winner(self, contest: SharedContest, otherwise: _Best) -> _Best:
        for guess, total in contest.placed():
            return _Best(self._engine.words[guess], total, proven=False)
        return otherwise


def _total(node: Node) -> int:
    return sum(depth * (each.weight or 1) for depth, each in wins(node))
