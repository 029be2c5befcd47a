"""Add branches for the allowed guesses that are not answers.

The aim is few words beyond the limit, then short games. On a weighted list a plain word
outweighs the plurals and oddities. Each branch gets ever narrower searches, each with a fixed
amount of work, so the time is bounded and every run gives the same tree.
"""

import contextlib
import functools
from dataclasses import replace

import numpy as np

from treebuilder.model.game import Game
from treebuilder.model.tree import Node, Stats, stats_of
from treebuilder.model.word_list import WordList
from treebuilder.native.threads import Stopped
from treebuilder.solve.assembly import assemble_fully
from treebuilder.solve.engine import Engine, Tuning
from treebuilder.solve.greedy import greedy_tree
from treebuilder.solve.metrics import sure_guess
from treebuilder.solve.positions import Position
from treebuilder.words.english import by_plausibility
from treebuilder.words.vocabulary import unsaid_in
from treebuilder.words.weights import forgivable

WIDTHS = (24, 4, 1)
WORK_PER_WORD = 400_000  # for each search
BOUNDS_BYTES = 1 << 20  # the words are many, but each search is small


def add_cover(
    root: Node, game: Game, opening: tuple[str, ...], jobs: int | None
) -> tuple[Node, Stats]:
    """Return the tree with the added branches, and the figures of the words that they serve."""
    unsaid = unsaid_in(game)
    others = WordList(tuple(game.guesses.words_not_in(game.answers)), "").without(unsaid)
    depths: list[int] = []
    if others:
        others = forgivable(by_plausibility(others)) if game.answers.weights else others
        with _CoverEngine(replace(game, answers=others), jobs, Tuning(BOUNDS_BYTES)) as engine:
            root = _in_two_halves(engine, root, opening, depths)
    for word in sorted(unsaid):  # last, so that none is played while any other word fits
        root, depth = _with_leaf(root, word, game, opening[1:])
        depths.append(depth)
    return root, stats_of(depths)


def _in_two_halves(engine: Engine, root: Node, opening: tuple[str, ...], depths: list[int]) -> Node:
    """One thread can search while the other builds nodes.

    What a narrow search finds may depend on those before it. So the halves are the same with any
    number of threads, and neither learns from the other.
    """
    codes = engine.table[:, engine.index[root.guess]]
    half_of_code = np.bincount(codes).argsort(kind="stable").argsort() % 2  # by turns, in size
    start = replace(engine.start(), forgiving=True)
    covers = [_Cover(each, opening, depths) for each in (engine, engine.apart())]

    def extended(half: int) -> dict[str, Node]:
        part = replace(start, members=start.members[half_of_code[codes] == half])
        children = covers[half].extend(root, part).next
        return {key: each for key, each in children.items() if each is not root.next.get(key)}

    first, second = engine.threads.map(extended, range(2))
    return replace(root, next={**root.next, **first, **second})


def _with_leaf(node: Node, word: str, game: Game, opening: tuple[str, ...]) -> tuple[Node, int]:
    """Return the tree with a branch for one more word, and the guesses that the word takes."""
    if node.guess == word:
        return node, 1
    feedback, guess = game.rules.score(node.guess, word), opening[0] if opening else word
    child = node.next.get(feedback) or Node(guess, probe=guess != word, cover=True)
    child, depth = _with_leaf(child, word, game, opening[1:])
    return replace(node, next={**node.next, feedback: child}), depth + 1


class _CoverEngine(Engine):
    def node(self, guess: int, children: dict[str, Node], can_win: bool) -> Node:
        return Node(self.words[guess], children, not can_win, True)


class _Cover:
    def __init__(self, engine: Engine, opening: tuple[str, ...], depths: list[int]) -> None:
        self.engine, self.opening, self.depths = engine, opening, depths

    def extend(self, node: Node, position: Position) -> Node:
        """Return the node with a branch for each of the position's words."""
        engine, depth = self.engine, position.turn + 1
        guess, children = engine.index[node.guess], dict(node.next)
        groups = engine.groups(position, guess)
        if sum(map(len, groups.values())) < len(position):
            self.depths.append(depth)
        for feedback, members in groups.items():
            child = children.get(feedback)
            if not child and depth < len(self.opening):  # it is played whatever the feedback
                word = self.opening[depth]
                child = Node(word, probe=engine.index[word] not in members, cover=True)
            if child:
                children[feedback] = self.extend(child, position.after(guess, feedback, members))
            elif len(members) == 1:
                children[feedback] = engine.node(members[0], {}, True)
                self.depths.append(depth + 1)
            else:
                children[feedback] = self._solve(position.after(guess, feedback, members))
                self._count(children[feedback], depth + 1)
        return Node(node.guess, children, node.probe, node.cover, node.weight, node.any)

    def _count(self, node: Node, depth: int) -> None:
        if not node.probe:
            self.depths.append(depth)
        for child in node.next.values():
            self._count(child, depth + 1)

    def _solve(self, position: Position) -> Node:
        engine = self.engine
        for width in WIDTHS:
            with contextlib.suppress(Stopped), engine.work_limit(WORK_PER_WORD * len(position)):
                return assemble_fully(
                    engine, replace(position, width=width), functools.partial(sure_guess, engine)
                )
        return greedy_tree(engine, position, "entropy")
