"""Add branches for the allowed guesses that are not answers.

The aim is few words beyond the limit, then short games. Small groups that fit the limit
are solved exactly; the others get a search among the best-splitting guesses.
"""

from dataclasses import replace

import numpy as np

from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.tree import Node, Stats, stats_of
from treebuilder.model.word_list import WordList
from treebuilder.solve.assembly import assemble_fully
from treebuilder.solve.engine import Engine, Position, Tuning
from treebuilder.solve.metrics import greedy_guess

LARGEST_EXACT = 80
LARGEST_SEARCHED = 200
GUESSES_TRIED = 24
BOUNDS_BYTES = 16 << 20  # the words are many, but each search is small


def add_cover(root: Node, game: Game, opening: list[str]) -> tuple[Node, Stats]:
    """Return the tree with the added branches, and the figures of the words that they serve."""
    others = WordList.of((word for word in game.guesses.words if word not in game.answers), "")
    if not others:
        return root, stats_of([])
    with Engine(replace(game, answers=others), 1, Tuning(BOUNDS_BYTES)) as engine:
        cover = _Cover(engine, [engine.lanes[word] for word in opening])
        covered = engine.threads.run(lambda: cover.extend(root, engine.start()))
    return covered, stats_of(cover.depths)


class _Cover:
    def __init__(self, engine: Engine, opening: list[int]) -> None:
        self.engine, self.opening = engine, opening
        self.depths: list[int] = []
        self._plans: dict[tuple[bytes, int, tuple[int, ...]], tuple[int, int]] = {}

    def extend(self, node: Node, position: Position) -> Node:
        """Return the node with a branch for each of the position's words."""
        lane, depth = self.engine.lanes[node.guess], len(position.history) // 2 + 1
        if lane in position.members:
            self.depths.append(depth)
        children = dict(node.next)
        for feedback, group in self.engine.split(position, lane).items():
            if feedback in children:
                children[feedback] = self.extend(children[feedback], group)
            elif depth < len(self.opening):  # a fixed opening is played whatever the feedback
                children[feedback] = self._go_on_opening(group, depth)
            else:
                added = assemble_fully(self.engine, group, self._choose)
                children[feedback] = self._marked(added, depth + 1)
        return replace(node, next=children)

    def _go_on_opening(self, position: Position, turn: int) -> Node:
        lane = self.opening[turn]
        node = Node(self.engine.words[lane], probe=lane not in position.members, cover=True)
        return self.extend(node, position)

    def _marked(self, node: Node, depth: int) -> Node:
        if not node.probe:
            self.depths.append(depth)
        children = {feedback: self._marked(each, depth + 1) for feedback, each in node.next.items()}
        return Node(node.guess, children, node.probe, cover=True)

    def _choose(self, position: Position) -> int:
        if len(position) <= LARGEST_EXACT:
            # Past the limit, every word is late, and only the total still matters.
            aim = position if position.left > 0 else replace(position, left=MAX_DEPTH)
            if (lane := self.engine.best_guess(aim)) is not None:
                return lane
        if position.left > 0 and len(position) <= LARGEST_SEARCHED:
            return self._plan(position)[1]
        return greedy_guess(self.engine, position, "entropy")

    def _late_words(self, position: Position) -> int:
        if position.left <= 1 or len(position) <= position.left:
            return max(len(position) - position.left, 0)
        is_searchable = position.left > 2 and len(position) <= LARGEST_EXACT
        if is_searchable and self.engine.best_guess(replace(position, hasty=True)) is not None:
            return 0
        return self._plan(position)[0]

    def _plan(self, position: Position) -> tuple[int, int]:
        """Return how few words can be left beyond the limit, and the guess that does it."""
        history = position.history if self.engine.game.rules.mode != "normal" else ()
        key = (position.members.tobytes(), position.left, history)
        if key not in self._plans:
            self._plans[key] = self._search(position)
        return self._plans[key]

    def _search(self, position: Position) -> tuple[int, int]:
        members, scores = position.members, self.engine.scores(position)
        if position.left == 1:  # only a candidate can still win in time
            return len(members) - 1, int(members[scores[members].argmax()])
        if position.left == 2:  # one word of each group is in time; a candidate wins ties
            scores *= 2
            scores[members] -= 1
            return len(members) - int(scores.max()) // 2, int(scores.argmax())
        best = (len(members) + 1, 0)
        for lane in np.argsort(-scores.astype(np.int16), kind="stable")[:GUESSES_TRIED].tolist():
            if scores[lane] < 2 or best[0] == 0:
                break
            late = 0
            for group in self.engine.split(position, lane).values():
                late += self._late_words(group) if late < best[0] else 0
            if late < best[0]:
                best = (late, lane)
        return best
