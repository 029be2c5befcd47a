"""The decision tree: what the search makes, and what the verifier and the formats take."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal

from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns, parse_feedback, to_code
from treebuilder.model.rules import Rules
from treebuilder.model.word_list import ListInfo

Objective = Literal["average", "worst"]
Paper = Literal["a4", "letter"]


_LEAF: Mapping[str, Node] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Node:
    """A guess, and the node that follows each feedback other than all green."""

    guess: str
    next: Mapping[str, Node] = field(default_factory=dict, hash=False, repr=False)
    probe: bool = False  # the guess is not a candidate here
    cover: bool = False  # the node serves only words outside the answer list

    def __post_init__(self) -> None:
        edges = _LEAF
        if self.next:
            edges = MappingProxyType(
                {key: self.next[key] for key in sorted(self.next, key=to_code)}
            )
        object.__setattr__(self, "next", edges)

    def __reduce__(self) -> tuple[Any, ...]:  # a read-only mapping cannot be pickled
        return Node, (self.guess, dict(self.next), self.probe, self.cover)

    def walk(self, *, cover: bool = False) -> Iterator[tuple[Turns, Node]]:
        """Yield each node with the turns that lead to it, parents first."""
        stack: list[tuple[Turns, Node]] = [((), self)]
        while stack:
            turns, node = stack.pop()
            yield turns, node
            for feedback, child in reversed(list(node.next.items())):
                if cover or not child.cover:
                    stack.append(((*turns, (node.guess, feedback)), child))


@dataclass(frozen=True)
class Stats:
    """How many guesses some words take."""

    total: int
    average: float
    worst: int
    histogram: Mapping[int, int] = field(hash=False)  # guesses -> words


def stats_of(depths: Iterable[int]) -> Stats:
    counts = Counter(depths)
    total, worst = sum(depth * count for depth, count in counts.items()), max(counts, default=0)
    histogram = {depth: counts[depth] for depth in range(1, worst + 1)}
    return Stats(total, round(total / max(counts.total(), 1), 4), worst, histogram)


def answer_stats(root: Node) -> Stats:
    depths: list[int] = []
    level, depth = [root], 1
    while level:
        depths += [depth for node in level if not node.probe]
        level = [child for node in level for child in node.next.values() if not child.cover]
        depth += 1
    return stats_of(depths)


def count_over(stats: Stats, limit: int) -> int:
    return sum(count for depth, count in stats.histogram.items() if depth > limit)


@dataclass(frozen=True)
class Lists:
    answers: ListInfo
    guesses: ListInfo


@dataclass(frozen=True)
class Provenance:
    """How a tree was made."""

    strategy: str
    opening: tuple[str, ...]
    minimize: Objective = "average"
    proven: bool = False  # an exhaustive search found none better with this opening
    lower_bound: int | None = None  # on the total, where a search left it unproven
    best_root: bool = False  # the search also chose the first word

    def __str__(self) -> str:
        if self.proven:
            scope = "of any first word" if self.best_root else "for this opening"
            return f"proven best {self.minimize}{' case' * (self.minimize == 'worst')} {scope}"
        made = "best found" if self.strategy == "optimal" else f"{self.strategy} strategy"
        return f"{made}, not proven best"


@dataclass(frozen=True)
class Conflict:
    """A game that plays another word than an earlier game did after the same turns."""

    answer: str
    turns: Turns
    detail: str


@dataclass(frozen=True)
class Tree:
    """A complete strategy. The figures are as stated: `treebuilder.verify` checks them."""

    root: Node
    rules: Rules
    lists: Lists | None  # None in another program's tree
    search: Provenance
    stats: Stats
    cover_stats: Stats | None = None  # of the allowed guesses that are not answers
    conflicts: tuple[Conflict, ...] = ()  # only another program's file can have any

    @property
    def total(self) -> int:
        return self.stats.total

    @property
    def average(self) -> float:
        return self.stats.average

    @property
    def worst(self) -> int:
        return self.stats.worst

    @property
    def proven(self) -> bool:
        return self.search.proven

    def answers(self) -> list[str]:
        """Return the answers that the tree has a place for, in its own order."""
        return [node.guess for _, node in self.root.walk() if not node.probe]

    def next_guess(self, feedbacks: Iterable[str] = ()) -> str | None:
        """Return the guess to play after these feedbacks; None off the tree or after a win."""
        if isinstance(feedbacks, str):
            raise InputError(f"Pass a list with one feedback per turn, such as [{feedbacks!r}].")
        node: Node | None = self.root
        for text in feedbacks:
            feedback = parse_feedback(text, self.rules.length)
            node = node.next.get(feedback) if node else None
        return node.guess if node else None
