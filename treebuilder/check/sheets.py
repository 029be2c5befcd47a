"""Check a short sheet: wherever it has no row, try every answer that fits, turn after turn."""

import functools
from collections.abc import Iterator, Mapping

from treebuilder.check.claims import differences
from treebuilder.check.report import Failure, path_of, untrue
from treebuilder.check.scoring import Referee
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_OPEN_CHOICES
from treebuilder.model.rules import in_guesses
from treebuilder.model.tree import RISK_DIGITS, Node, PlainTree, SheetStats
from treebuilder.model.word_list import WordList

RISK_TOLERANCE = 3 * 10.0**-RISK_DIGITS


class SheetCheck:
    """A sheet that states a risk may lose that often. Any other sheet may never lose."""

    def __init__(
        self,
        tree: PlainTree,
        game: Game,
        depths: Mapping[str, int],
        open_choices: Mapping[Turns, list[str]],
    ) -> None:
        self._tree, self._game, self._limit = tree, game, game.rules.max_guesses
        self._depths, self._is_sheet = depths, bool(tree.sheet or open_choices)
        referee = Referee(game.rules)
        self._open = {turns: _Choices(words, referee) for turns, words in open_choices.items()}
        self._figures: dict[str | None, SheetStats] = {}
        self.may_lose = bool(tree.risk) and self._limit == tree.rules.max_guesses
        self.failures = [] if self.may_lose else list(self._overruns())

    def _overruns(self) -> Iterator[Failure]:
        for turns, choices in self._open.items():
            if run := choices.losing_run(self._limit - len(turns)):
                *played, answer = run
                detail = (
                    f"the sheet has no row here, and playing {' '.join(played)} uses up the "
                    f"{in_guesses(self._limit)}"
                )
                yield Failure("too deep", answer, path_of(turns), detail)

    def figures(self, weighed_by: WordList) -> SheetStats | None:
        """Return the rows, the expectation and the risk, unless the sheet fails."""
        if not self._is_sheet or not self._depths or self.failures:
            return None
        if weighed_by.weights_sha256 not in self._figures:
            self._figures[weighed_by.weights_sha256] = self._work_out(weighed_by)
        return self._figures[weighed_by.weights_sha256]

    def check_figures(self, own: WordList) -> list[Failure]:
        found, stated = self.figures(own), self._tree.sheet
        if not found:
            return []
        if not stated:
            return [untrue("nodes are marked `any`, but the tree states no rows")]
        said = {"rows": stated.rows, "expected": stated.expected}
        failures = differences("sheet's ", said, vars(found))
        if self.may_lose and abs(stated.risk - found.risk) > RISK_TOLERANCE:
            detail = (
                f"the sheet's risk is given as {stated.risk}, but the replay gives {found.risk}"
            )
            failures.append(untrue(detail))
        return failures

    def _work_out(self, weighed_by: WordList) -> SheetStats:
        weight_of = {word: weighed_by.weight_of.get(word, 1) for word in self._game.answers.words}
        by_rows, total, late = dict(self._depths), 0.0, 0.0
        for turns, choices in self._open.items():
            weights = [weight_of[word] for word in choices.words]
            total += len(turns) * sum(weights) + choices.mean_total(weights)
            if self.may_lose:
                late += choices.mean_late(weights, self._limit - len(turns))
            for word in choices.words:
                by_rows.pop(word, None)
        total += sum(depth * weight_of[word] for word, depth in by_rows.items())
        late += sum(weight_of[word] for word, depth in by_rows.items() if depth > self._limit)
        rows = count_rows(self._tree.root, len(self._tree.search.opening))
        weight = sum(weight_of.values())
        return SheetStats.rounded(rows, total / weight, late / weight)


def count_rows(node: Node, opening: int) -> int:
    if node.any or node.cover:
        return 0
    return (opening <= 0) + sum(count_rows(child, opening - 1) for child in node.next.values())


class _Choices:
    """Every way to play where there is no row. A set of the words has a bit for each."""

    def __init__(self, words: list[str], referee: Referee) -> None:
        self.words, self._referee = words, referee
        self._all = (1 << len(words)) - 1
        self._mates: dict[int, list[int]] = {}
        self._tried = 0

    def losing_run(self, guesses_left: int) -> list[str]:
        """Return words that use up the guesses, and then the answer; none if no run does."""

        @functools.cache
        def run(members: int, left: int) -> list[str]:
            if left <= 0:
                return [self.words[members.bit_length() - 1]]
            for guess, group in self._outcomes(members) if members.bit_count() > left else ():
                if later := run(group, left - 1):
                    return [self.words[guess], *later]
            return []

        return run(self._all, guesses_left)

    def mean_total(self, weights: list[int]) -> float:
        """Return the weighted total, averaged over the choices. A late game is played out."""

        @functools.cache
        def total(members: int) -> float:
            weight, count = sum(weights[each] for each in _bits(members)), members.bit_count()
            if count <= 2:
                return weight * (count + 1) / 2
            return weight + sum(total(group) for _, group in self._outcomes(members)) / count

        return total(self._all)

    def mean_late(self, weights: list[int], guesses_left: int) -> float:
        """Return the weight that is not solved in time, averaged over the choices."""

        @functools.cache
        def late(members: int, left: int) -> float:
            if left <= 0:
                return sum(weights[each] for each in _bits(members))
            if (count := members.bit_count()) <= left:
                return 0
            return sum(late(group, left - 1) for _, group in self._outcomes(members)) / count

        return late(self._all, guesses_left)

    def _outcomes(self, members: int) -> Iterator[tuple[int, int]]:
        """Yield each of these words as a guess, with each group that it leaves."""
        for guess in _bits(members):
            self._tried += members.bit_count()
            if self._tried > MAX_OPEN_CHOICES:
                raise InputError(
                    f"The sheet leaves {len(self.words):,} answers without a row, which is too "
                    "many ways to play to check. Give it more rows, or a lower --max-guesses."
                )
            mates, rest = self._mates_under(guess), members & ~(1 << guess)
            while rest:
                group = rest & mates[rest.bit_length() - 1]
                rest ^= group
                yield guess, group

    def _mates_under(self, guess: int) -> list[int]:
        """Return, for each word, those that give this guess the same feedback."""
        if guess not in self._mates:
            feedbacks = [self._referee.feedback(self.words[guess], word) for word in self.words]
            groups = dict.fromkeys(feedbacks, 0)
            for index, feedback in enumerate(feedbacks):
                groups[feedback] |= 1 << index
            self._mates[guess] = [groups[feedback] for feedback in feedbacks]
        return self._mates[guess]


def _bits(members: int) -> Iterator[int]:
    while members:
        yield members.bit_length() - 1
        members ^= 1 << members.bit_length() - 1
