"""The game of a build, which a kept tree of our own supplies."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from treebuilder.model.errors import InputError, warn
from treebuilder.model.game import Game
from treebuilder.model.spelling import counted
from treebuilder.model.tree import Path, PlainTree
from treebuilder.words.days import LAST_DAYS
from treebuilder.words.games import load_game
from treebuilder.words.lists import DAILY, bundled, info_of
from treebuilder.words.options import ANSWER_OPTIONS, GameOptions, gives
from treebuilder.words.vocabulary import unsaid_in, with_manners

if TYPE_CHECKING:
    from treebuilder.formats.kept import Keep


def game_around(keep: Keep | None, options: GameOptions) -> tuple[Game, PlainTree | None]:
    """Return the game, and the kept tree if it names one. Its daily odds become the newest."""
    if not (isinstance(tree := keep, PlainTree) and tree.lists):
        return load_game(options), None
    answers, guesses = tree.lists.answers, tree.lists.guesses
    is_dated = answers.as_of and answers.as_of < LAST_DAYS[DAILY[-1]].isoformat()
    if is_dated and not gives(options, *ANSWER_OPTIONS):
        if answers.sha256 == guesses.sha256:
            options = {**options, "all_answers": True}
        newest = info_of(bundled(DAILY[-1], "answers"), "answers")
        tree = replace(tree, lists=replace(tree.lists, answers=newest))
    game = load_game(options, tree)
    if not game.guesses_known:
        raise InputError("The kept tree does not hold its guess list. Pass it with --guesses.")
    return replace(with_manners(game), answers_from_tree=False), tree


def without_offensive(kept: dict[Path, str], game: Game) -> dict[Path, str]:
    """Leave the search to replace each offensive probe of a tree, and what follows it."""
    unsaid = unsaid_in(game)
    if not (cuts := [path for path, word in kept.items() if word in unsaid]):
        return kept
    warn(f"--keep: left out {counted(len(cuts), 'offensive probe')}, with the guesses below.")
    return {
        path: word for path, word in kept.items() if all(path[: len(cut)] != cut for cut in cuts)
    }
