"""A game in progress. It follows a tree while it can, and then asks a solver."""

from collections.abc import Callable
from dataclasses import dataclass

from treebuilder.model.advice import Advice
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns, is_win, score_words
from treebuilder.model.game import Game
from treebuilder.model.spelling import display
from treebuilder.model.tree import Node

Solver = Callable[[Game, Turns, list[str]], Advice]


@dataclass(frozen=True)
class Situation:
    candidates: list[str]  # none if nothing fits
    widened: bool  # no listed answer fits, so the candidates are allowed guesses
    advice: Advice | None = None
    on_tree: bool = False
    most_guesses: int | None = None  # in all, if the advice is followed and has a plan


class Assistant:
    def __init__(self, game: Game, first: Advice, solver: Solver) -> None:
        self.game, self._first, self._solver = game, first, solver
        self.turns: Turns = ()
        self._plans: dict[Turns, Node] = {(): first.plan} if first.plan else {}
        self._situations: dict[Turns, Situation] = {}

    @property
    def won(self) -> bool:
        return bool(self.turns) and is_win(self.turns[-1][1]) and bool(self.situation().candidates)

    def enter(self, word: str, feedback: str) -> None:
        self.correct(len(self.turns), word, feedback)

    def correct(self, index: int, word: str, feedback: str) -> None:
        """Replace one turn, and keep those after it unless this one wins."""
        before, after = self.turns[:index], self.turns[index + 1 :]
        if not self.game.rules.allows(word, before):
            raise InputError(
                f"{display(word)} is not legal in {self.game.rules.mode} mode after the rows above."
            )
        self.turns = (*before, (word, feedback), *(() if is_win(feedback) else after))

    def undo(self) -> None:
        if not self.turns:
            raise InputError("There is nothing to undo.")
        self.turns = self.turns[:-1]

    def situation(self) -> Situation:
        if self.turns not in self._situations:
            self._situations[self.turns] = self._assess()
        return self._situations[self.turns]

    def _assess(self) -> Situation:
        listed = self._fitting(self.game.answers.words)
        candidates = listed or self._fitting(self.game.guesses.words)
        if not candidates or any(is_win(feedback) for _, feedback in self.turns):
            return Situation(candidates, not listed)
        advice, on_tree = self._advise(candidates)
        most = self._most_guesses(advice.plan, candidates) if advice.plan else None
        return Situation(candidates, not listed, advice, on_tree, most)

    def _advise(self, candidates: list[str]) -> tuple[Advice, bool]:
        if not self.turns:
            return self._first, self._first.plan is not None
        for start, plan in self._plans.items():
            node = _follow(plan, self.turns[len(start) :]) if self._began_with(start) else None
            if node and self._most_guesses(node, candidates):
                return Advice(node.guess, node), plan is self._first.plan
        advice = self._solver(self.game, self.turns, candidates)
        if advice.plan:
            self._plans[self.turns] = advice.plan
        return advice, False

    def _began_with(self, turns: Turns) -> bool:
        return self.turns[: len(turns)] == turns

    def _fitting(self, words: tuple[str, ...]) -> list[str]:
        fitting = list(words)
        for guess, feedback in self.turns:
            fitting = [word for word in fitting if score_words(guess, word) == feedback]
        return fitting

    def _most_guesses(self, plan: Node, candidates: list[str]) -> int | None:
        """Return the longest game under this plan; None if it misses a word or breaks the mode."""
        longest = 0
        for word in candidates:
            node, turns = plan, self.turns
            while self.game.rules.allows(node.guess, turns) and node.guess != word:
                feedback = score_words(node.guess, word)
                if feedback not in node.next:
                    return None
                node, turns = node.next[feedback], (*turns, (node.guess, feedback))
            if node.guess != word:
                return None
            longest = max(longest, len(turns) + 1)
        return longest


def _follow(node: Node, turns: Turns) -> Node | None:
    for word, feedback in turns:
        if word != node.guess or feedback not in node.next:
            return None
        node = node.next[feedback]
    return node
