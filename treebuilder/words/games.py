"""Make the game that the options describe."""

from typing import TypedDict

from treebuilder.model.errors import InputError
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_LENGTH, MIN_LENGTH
from treebuilder.model.rules import Mode, Rules, check_range
from treebuilder.model.tree import Tree
from treebuilder.model.word_list import ListInfo, WordList
from treebuilder.words.lists import (
    BUNDLED,
    Role,
    bundled,
    bundled_like,
    bundled_name,
)
from treebuilder.words.reader import WordSource, read_words

DEFAULT_WORDS = "original"


class GameOptions(TypedDict, total=False):
    """The options that describe a game. None means that one was not given."""

    words: str | None
    answers: WordSource | None
    guesses: WordSource | None
    all_answers: bool
    length: int | None
    mode: Mode | None
    max_guesses: int | None


def load_game(options: GameOptions, tree: Tree | None = None) -> Game:
    """Return the game that the options describe. A tree supplies those that are not given."""
    if unknown := options.keys() - GameOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    length = options.get("length")
    if length is not None:
        check_range("--length", length, MIN_LENGTH, MAX_LENGTH)
    answers, guesses, guesses_known = _load_lists(options, tree)
    length = length or len(answers.words[0])
    for words in (answers, guesses):
        if len(words.words[0]) != length:
            raise InputError(
                f"The words in {words.source} have {len(words.words[0])} letters, but this game's "
                f"have {length}. Pass --answers and --guesses with lists of one length."
            )
    if tree and tree.rules.length != length:
        raise InputError(
            f"The tree's words have {tree.rules.length} letters, but those in {answers.source} "
            f"have {length}. Pass --answers with the tree's list."
        )
    guesses = guesses.including(answers)
    defaults = tree.rules if tree else Rules(length)
    limit = options.get("max_guesses")
    rules = Rules(
        length,
        options.get("mode") or defaults.mode,
        defaults.max_guesses if limit is None else limit,
    )
    if options.get("all_answers"):
        return Game(guesses, guesses, rules, guesses_known)
    from_tree = tree is not None and options.get("words") is None and options.get("answers") is None
    return Game(answers, guesses, rules, guesses_known, from_tree)


def _load_lists(options: GameOptions, tree: Tree | None) -> tuple[WordList, WordList, bool]:
    name = options.get("words")
    answers, guesses = (
        None if source is None else read_words(source, options.get("length"))
        for source in (options.get("answers"), options.get("guesses"))
    )
    if name is not None or not (answers or (tree and tree.lists)):
        name = bundled_name(DEFAULT_WORDS if name is None else name)
        answers, guesses = answers or bundled(name, "answers"), guesses or bundled(name, "guesses")
        return answers, guesses, True
    if tree is None:
        assert answers
        return answers, guesses or answers, True
    own = WordList.of(tree.answers(), "the tree")
    if tree.lists:
        answers = answers or _recorded(tree.lists.answers, "answers") or own
        guesses = guesses or _recorded(tree.lists.guesses, "guesses")
    assert answers is not None
    if not answers:
        raise InputError("The tree marks every guess as a probe. Pass --answers with its list.")
    if guesses:
        return answers, guesses, True
    played = WordList.of((node.guess for _, node in tree.root.walk(cover=True)), "the tree")
    for words in (own, answers, played):
        if tree.lists and words.sha256 == tree.lists.guesses.sha256:
            return answers, words, True
    return answers, played, False


def _recorded(info: ListInfo, role: Role) -> WordList | None:
    """Return the bundled list that a tree names, or else has the digest of."""
    return bundled(info.name, role) if info.name in BUNDLED else bundled_like(info)
