"""Replay every answer through a tree.

The scorer and the mode checks here are the verifier's own, so that a mistake in the
search's game logic cannot hide itself.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Unpack

from treebuilder.model.feedback import Turns
from treebuilder.model.game import Game
from treebuilder.model.tree import Node, Stats, Tree, stats_of
from treebuilder.model.word_list import WordList
from treebuilder.words.games import GameOptions, load_game
from treebuilder.words.lists import BUNDLED, bundled

Reason = Literal[
    "unsolved",
    "too deep",
    "not an allowed guess",
    "breaks the mode",
    "unreachable branch",
    "conflicting guesses",
    "wrong list",
    "stated figures untrue",
]


@dataclass(frozen=True)
class Failure:
    reason: Reason
    answer: str | None
    path: tuple[str, ...]  # guesses and feedbacks, in turn
    detail: str


@dataclass(frozen=True)
class Report:
    """The result of a replay. The figures are those of the solved answers."""

    ok: bool
    answers: int
    solved: int
    total: int
    average: float
    worst: int
    histogram: Mapping[int, int]
    failures: tuple[Failure, ...]
    unchecked: tuple[str, ...]
    cover: Stats | None


def verify(tree: Tree, **options: Unpack[GameOptions]) -> Report:
    """Replay every answer. The lists and the rules are the tree's own, unless given."""
    return verify_game(tree, load_game(options, tree))


def verify_game(tree: Tree, game: Game) -> Report:
    replay = _Replay(game)
    lists, answers = tree.lists, game.answers
    is_own = lists is not None and (
        game.answers_from_tree or lists.answers.sha256 == answers.sha256
    )
    covers = is_own and tree.cover_stats is not None
    others = [word for word in game.guesses.words if word not in answers] if covers else []
    replay.visit(tree.root, (), list(answers.words), others)
    stats, cover = stats_of(replay.depths), stats_of(replay.other_depths) if covers else None

    for conflict in tree.conflicts:
        path = _path(conflict.turns)
        replay.failures.append(
            Failure("conflicting guesses", conflict.answer, path, conflict.detail)
        )
    unchecked = ["that no better tree exists: only a search can show that"]
    if not game.guesses_known:
        unchecked.append("that each guess is allowed: pass --guesses with the tree's guess list")
    if is_own:
        replay.failures += replay.misfits + _check_lists(tree, game)
        replay.failures += _check_figures("", tree.stats, stats) + _check_opening(tree)
        if cover and tree.cover_stats and lists and lists.guesses.sha256 == game.guesses.sha256:
            replay.failures += _check_figures("cover ", tree.cover_stats, cover)
    elif lists is None:
        replay.failures += _impossible_branches(tree.root)
    else:
        unchecked.append("the tree's own figures and unused branches: these are other answers")
    return Report(
        ok=not replay.failures,
        answers=len(answers),
        solved=len(replay.depths),
        total=stats.total,
        average=stats.average,
        worst=stats.worst,
        histogram=stats.histogram,
        failures=tuple(replay.failures),
        unchecked=tuple(unchecked),
        cover=cover,
    )


def _feedback(guess: str, answer: str) -> str:
    tiles = ["B"] * len(guess)
    spare = list(answer)
    for place, letter in enumerate(guess):
        if letter == answer[place]:
            tiles[place], spare[place] = "G", ""
    for place, letter in enumerate(guess):
        if letter in spare and tiles[place] == "B":
            tiles[place], spare[spare.index(letter)] = "Y", ""
    return "".join(tiles)


def _mode_breach(mode: str, guess: str, turns: Turns) -> str | None:
    for played, feedback in turns if mode != "normal" else ():
        if mode == "strict" and _feedback(played, guess) != feedback:
            return f"{guess} does not fit {played} {feedback}"
        unused = list(guess)
        for place, (letter, tile) in enumerate(zip(played, feedback, strict=True)):
            if tile == "G" and guess[place] != letter:
                return f"{guess} does not keep the green {letter} of {played}"
            if tile != "B":
                if letter not in unused:
                    return f"{guess} lacks a {letter} that {played} showed"
                unused.remove(letter)
    return None


def _path(turns: Turns, *last: str) -> tuple[str, ...]:
    return (*(step for turn in turns for step in turn), *last)


class _Replay:
    """Plays all words at once, so that each node is checked once."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.depths: list[int] = []
        self.other_depths: list[int] = []
        self.failures: list[Failure] = []
        self.misfits: list[Failure] = []  # failures only against the tree's own answers

    def visit(self, node: Node, turns: Turns, answers: list[str], others: list[str]) -> None:
        """`answers` and `others`, the words that a cover serves, are those that reach the node."""
        self._check_guess(node, turns, answers, others)
        groups: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for kind, words in enumerate((answers, others)):
            for word in words:
                if word != node.guess:
                    groups[_feedback(node.guess, word)][kind].append(word)
        for feedback, child in node.next.items():
            later = (*turns, (node.guess, feedback))
            if feedback in groups:
                self.visit(child, later, *groups.pop(feedback))
            elif self.game.guesses_known or not child.cover:
                detail = "no answer gives this feedback here"
                self.misfits.append(
                    Failure("unreachable branch", None, _path(later, child.guess), detail)
                )
        for feedback, (lost, lost_others) in groups.items():
            path = _path(turns, node.guess, feedback)
            detail = "the tree has no branch for this feedback"
            self.failures += (
                Failure("unsolved", word, path, detail) for word in lost + lost_others
            )

    def _check_guess(self, node: Node, turns: Turns, answers: list[str], others: list[str]) -> None:
        guess, rules, depth = node.guess, self.game.rules, len(turns) + 1
        path, example = _path(turns, guess), (answers or others)[0]
        if guess not in self.game.guesses:
            detail = f"{guess} is not in {self.game.guesses.source}"
            self.failures.append(Failure("not an allowed guess", example, path, detail))
        if breach := _mode_breach(rules.mode, guess, turns):
            self.failures.append(Failure("breaks the mode", example, path, breach))
        if guess in answers:
            self.depths.append(depth)
            if depth > rules.max_guesses:
                detail = f"it takes {depth} guesses, and the limit is {rules.max_guesses}"
                self.failures.append(Failure("too deep", guess, path, detail))
        elif guess in others:
            self.other_depths.append(depth)
        if node.cover and answers:
            detail = "the node is marked as cover, but an answer reaches it"
            self.misfits.append(Failure("stated figures untrue", example, path, detail))
        elif not node.cover and node.probe == (guess in answers):
            detail = f"{guess} is {'a' if node.probe else 'no'} candidate, against its probe mark"
            self.misfits.append(Failure("stated figures untrue", None, path, detail))


def _impossible_branches(root: Node) -> list[Failure]:
    """In a tree that names no lists, find the wins that contradict the feedback before them."""
    return [
        Failure("unreachable branch", None, _path(turns, node.guess), "it does not fit its path")
        for turns, node in root.walk()
        if not node.probe and _mode_breach("strict", node.guess, turns)
    ]


def _check_lists(tree: Tree, game: Game) -> list[Failure]:
    assert tree.lists
    answers, guesses = tree.lists.answers, tree.lists.guesses
    own = WordList.of(tree.answers(), "the tree's non-probe guesses")
    claims = [("answers", answers, game.answers), ("answers", answers, own)]
    if guesses.name in BUNDLED:
        claims.append(("guesses", guesses, bundled(guesses.name, "guesses")))
    elif guesses.sha256 == game.guesses.sha256:
        claims.append(("guesses", guesses, game.guesses))
    if answers.name in BUNDLED:
        claims.append(("answers", answers, bundled(answers.name, "answers")))
    details = {
        words.sha256: f"the tree records {info.count:,} {role} with digest {info.sha256[:12]}, "
        f"but {words.source} gives {len(words):,} with {words.sha256[:12]}"
        for role, info, words in claims
        if (info.count, info.sha256) != (len(words), words.sha256)
    }
    return [Failure("wrong list", None, (), detail) for detail in details.values()]


def _check_figures(label: str, stated: Stats, found: Stats) -> list[Failure]:
    def figures(stats: Stats) -> dict[str, object]:
        histogram = {depth: count for depth, count in stats.histogram.items() if count}
        return {"total": stats.total, "worst": stats.worst, "histogram": histogram}

    said, seen = figures(stated), figures(found)
    if abs(stated.average - found.average) > 0.0006:  # three decimals are true enough
        said["average"], seen["average"] = stated.average, found.average
    details = [
        f"the {label}{name} is given as {said[name]}, but the replay gives {seen[name]}"
        for name in said
        if said[name] != seen[name]
    ]
    return [Failure("stated figures untrue", None, (), detail) for detail in details]


def _check_opening(tree: Tree) -> list[Failure]:
    opening = tree.search.opening
    for turns, node in tree.root.walk():
        if len(turns) < len(opening) and node.guess != opening[len(turns)]:
            detail = f"the opening is given as {' '.join(opening)}"
            return [Failure("stated figures untrue", None, _path(turns, node.guess), detail)]
    return []
