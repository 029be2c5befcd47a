"""What the readers of trees have in common.

No library checks our schema here: that would slow every load, and cannot check a word's length.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from treebuilder.model.errors import InputError, naming
from treebuilder.model.feedback import TILES, Turns, is_win
from treebuilder.model.limits import MAX_DEPTH, MAX_LENGTH, MAX_NODES, MIN_LENGTH
from treebuilder.model.rules import Rules
from treebuilder.model.spelling import normalise, quoted
from treebuilder.model.tree import Conflict, Node, PlainTree, Provenance, answer_stats


def check_node_count(count: int) -> None:
    if count > MAX_NODES:
        raise InputError(f"the tree has more nodes than the limit of {MAX_NODES:,}.")


class NodeChecks:
    """Checks the parts of one tree. With no length given, the first word sets it."""

    def __init__(self, length: int = 0) -> None:
        self.length, self._nodes, self._model = length, 0, ""

    def count_node(self, depth: int) -> None:
        self._nodes += 1
        if depth > MAX_DEPTH:
            raise InputError(f"the tree is nested deeper than the limit of {MAX_DEPTH} guesses.")
        check_node_count(self._nodes)

    def word(self, text: object, place: str) -> str:
        with naming(place):
            word = normalise(text)
        if not self.length and MIN_LENGTH <= len(word) <= MAX_LENGTH:
            self.length, self._model = len(word), f", as the first one, {quoted(text)}, is"
        if len(word) != self.length:
            wanted = self.length or f"{MIN_LENGTH} to {MAX_LENGTH}"
            raise InputError(
                f"{place}: {quoted(text)} is not a word of {wanted} letters{self._model}."
            )
        return word

    def edge(self, feedback: str, place: str) -> str:
        if len(feedback) != self.length or feedback.strip(TILES):
            raise InputError(f"{place}: {quoted(feedback)} is not feedback of {self.length} tiles.")
        if is_win(feedback):
            raise InputError(f"{place}: the game goes on after {feedback}, which is a win.")
        return feedback


def foreign_tree(root: Node, conflicts: tuple[Conflict, ...] = ()) -> PlainTree:
    """Return the tree of a file that names no lists and no rules."""
    search = Provenance("imported", (root.guess,))
    return PlainTree(
        root, Rules(len(root.guess)), None, search, answer_stats(root), None, conflicts
    )


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that are neither blank nor comments."""
    if text.count("\n") > MAX_NODES:
        raise InputError(f"it has more lines than the limit of {MAX_NODES:,}.")
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("# "):
            yield number, line


@dataclass
class _Draft:
    guess: str
    line: int
    wins: bool = False
    next: dict[str, "_Draft"] = field(default_factory=dict)

    def finished(self) -> Node:
        children = {feedback: draft.finished() for feedback, draft in self.next.items()}
        return Node(self.guess, children, probe=not self.wins)


class GameMerger:
    """Grows a tree from games, one to a line."""

    def __init__(self) -> None:
        self.checks = NodeChecks()
        self._top: dict[str, _Draft] = {}
        self._conflicts: list[Conflict] = []

    def add(self, line: int, turns: Turns, answer: str) -> None:
        siblings, key = self._top, ""
        for depth, (guess, feedback) in enumerate((*turns, (answer, ""))):
            if key not in siblings:
                self.checks.count_node(depth + 1)
                siblings[key] = _Draft(guess, line)
            draft = siblings[key]
            if draft.guess != guess:
                detail = f"line {line} plays {guess} where line {draft.line} plays {draft.guess}"
                self._conflicts.append(Conflict(answer, turns[:depth], detail))
                return
            siblings, key = draft.next, feedback and self.checks.edge(feedback, f"line {line}")
        draft.wins = True

    def tree(self) -> PlainTree:
        if not self._top:
            raise InputError("it holds no games.")
        return foreign_tree(self._top[""].finished(), tuple(self._conflicts))
