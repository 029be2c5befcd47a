"""Make the game that the options describe."""

import logging
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypedDict, get_args

from treebuilder.model.arguments import as_strings, check_range
from treebuilder.model.errors import InputError
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_LENGTH, MIN_LENGTH
from treebuilder.model.rules import Mode, Rules
from treebuilder.model.tree import PlainTree, answers_of
from treebuilder.model.word_list import ListInfo, WordList
from treebuilder.reading.history import read_history
from treebuilder.reading.sources import Source
from treebuilder.reading.weights import Numbers, read_weights
from treebuilder.reading.word_lists import read_words
from treebuilder.words.english import familiar_among
from treebuilder.words.lists import (
    BUNDLED,
    DAILY,
    Role,
    bundled,
    bundled_like,
    bundled_name,
    daily_answers,
    named_list,
)
from treebuilder.words.tiles import merge_spellings, read_shared_tiles
from treebuilder.words.weights import only_allowed, weigh

DEFAULT_WORDS = "original"
FILE_OPTIONS = ("answers", "guesses", "weights", "history")
PLAY_OPTIONS = ("mode", "max_guesses", "familiar")  # they matter only after the first guess


class GameOptions(TypedDict, total=False):
    """The options that describe a game. None means that one was not given."""

    words: str | None
    answers: Source | None
    guesses: Source | None
    weights: Source | None
    history: Source | None
    all_answers: bool
    length: int | None
    mode: Mode | None
    max_guesses: int | None
    ban: str | Iterable[str] | None
    familiar: bool
    same_tile: str | Iterable[str] | None


class _Lists(NamedTuple):
    """The lists as they were given, before the other options act on them."""

    answers: WordList
    guesses: WordList
    numbers: Numbers | None = None  # weights that wait for --all-answers to add the other words
    guesses_known: bool = True


def load_game(options: GameOptions, tree: PlainTree | None = None) -> Game:
    """Return the game that the options describe. A tree supplies those that are not given."""
    lists = _load_lists(options, tree)
    return _announced(*_assemble(lists, _rules(options, tree, lists), options, tree))


def load_game_without_shared_tiles(options: GameOptions) -> Game:
    """Return the game with each letter as its own tile, even Greek's two sigmas."""
    lists = _load_lists(options, None)
    rules = replace(_rules(options, None, lists), same_tile=())
    return _announced(*_assemble(lists, rules, options, None))


def with_other_answers(options: GameOptions) -> Callable[[WordList], Game]:
    """Return a function that makes the options' game around other answers, with no warnings."""
    lists = _load_lists(options, None)
    rules = _rules(options, None, lists)
    return lambda answers: _assemble(lists._replace(answers=answers), rules, options, None)[0]


def warn_of_idle(options: GameOptions, names: Iterable[str], result: str) -> None:
    """Name the given options that cannot change a result. They are accepted by every job."""
    for name in names:
        if options.get(name) not in (None, False):
            logging.getLogger("treebuilder").warning(
                f"--{name.replace('_', '-')} has no effect on {result}."
            )


def _announced(game: Game, warnings: list[str]) -> Game:
    for warning in warnings:
        logging.getLogger("treebuilder").warning(warning)
    return game


def _assemble(
    lists: _Lists, rules: Rules, options: GameOptions, tree: PlainTree | None
) -> tuple[Game, list[str]]:
    """Apply each option to the lists in turn. Return the game, and what to warn of."""
    answers, guesses, warnings = lists.answers, lists.guesses.including(lists.answers), []
    if options.get("all_answers"):
        answers = _all_as_answers(guesses, lists)
    if rules.same_tile:
        spellings = len(answers)
        answers, guesses = merge_spellings(answers, guesses, rules)
        if merged := spellings - len(answers):
            warnings.append(f"{merged:,} answers have the same tiles as another, and count as it.")
    given = [options.get(name) for name in ("words", "answers", "weights", "history")]
    from_tree = (
        bool(tree) and not options.get("all_answers") and all(each is None for each in given)
    )
    game = Game(answers, guesses, rules, lists.guesses_known, from_tree)
    banned = tree.search.banned if tree else ()
    added = [
        game.guess(word) for word in as_strings("--ban", options.get("ban")) if word not in banned
    ]
    game = banning(game, [*banned, *added])
    if options.get("familiar") or (tree and tree.search.familiar):
        game = replace(game, familiar=familiar_among(game.guesses))
        if not game.familiar:
            warnings.append("--familiar knows none of these words.")
    return game, warnings


def _all_as_answers(guesses: WordList, lists: _Lists) -> WordList:
    if lists.numbers:
        return weigh(lists.numbers, guesses)
    if lists.answers.weights:
        numbers = Numbers(lists.answers.weight_of, lists.answers.source)
        return replace(weigh(numbers, guesses), as_of=lists.answers.as_of)
    return guesses


def banning(game: Game, words: list[str]) -> Game:
    if not words:
        return game
    answers, banned = game.answers.without(words), tuple(sorted({*game.banned, *words}))
    if not answers:
        raise InputError("Every answer is banned.")
    is_own = game.answers_from_tree and len(answers) == len(game.answers)
    guesses = game.guesses.without(words)
    return replace(game, answers=answers, guesses=guesses, banned=banned, answers_from_tree=is_own)


def _check_lengths(
    answers: WordList, guesses: WordList, length: int | None, tree: PlainTree | None
) -> None:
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


def _rules(options: GameOptions, tree: PlainTree | None, lists: _Lists) -> Rules:
    rules = tree.rules if tree else Rules(len(lists.answers.words[0]))
    limit, tiles = options.get("max_guesses"), as_strings("--same-tile", options.get("same_tile"))
    if tiles or not (tree and tree.lists):  # a tree of ours keeps the tiles it was built on
        shared = read_shared_tiles(tiles, lists.answers.words, lists.guesses.words)
        rules = replace(rules, same_tile=shared)
    limit = rules.max_guesses if limit is None else limit
    return replace(rules, mode=options.get("mode") or rules.mode, max_guesses=limit)


def _load_lists(options: GameOptions, tree: PlainTree | None) -> _Lists:
    if unknown := options.keys() - GameOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    length = options.get("length")
    if length is not None:
        check_range("--length", length, MIN_LENGTH, MAX_LENGTH)
    lists = _read_lists(options, tree)
    _check_lengths(lists.answers, lists.guesses, length, tree)
    return lists


def _read_lists(options: GameOptions, tree: PlainTree | None) -> _Lists:
    name, length, history = options.get("words"), options.get("length"), options.get("history")
    answers, guesses = (_given_list(options, role, tree) for role in get_args(Role))
    numbers = None
    if (weights := options.get("weights")) is not None:
        if answers or guesses or name:  # a frequency list has words of every length
            length = len((answers or guesses or bundled(DEFAULT_WORDS, "answers")).words[0])
        numbers = read_weights(weights, length)
        if not answers and (allowed := _named_guesses(options)):
            numbers = only_allowed(numbers, allowed)
        answers = (
            weigh(numbers, answers) if not options.get("all_answers") else answers or weigh(numbers)
        )
        numbers = numbers if options.get("all_answers") else None
    if history is not None:
        name = bundled_name(name or "daily")
        if answers or name not in DAILY:
            raise InputError("--history updates --words daily, so it cannot take other answers.")
        answers = daily_answers(name, tuple(read_history(history, bundled(name, "guesses"))))
    if name is not None or not (answers or (tree and tree.lists)):
        name = bundled_name(DEFAULT_WORDS if name is None else name)
        answers, guesses = answers or bundled(name, "answers"), guesses or bundled(name, "guesses")
    if tree and not (answers and guesses):
        answers, guesses, guesses_known = _tree_lists(tree, answers, guesses)
        return _Lists(answers, guesses, numbers, guesses_known)
    assert answers
    return _Lists(answers, guesses or WordList(answers.words, answers.source), numbers)


def _given_list(options: GameOptions, role: Role, tree: PlainTree | None) -> WordList | None:
    if (source := options.get(role)) is None:
        return None
    return named_list(source, role) or _as_built(read_words(source, options.get("length")), tree)


def _named_guesses(options: GameOptions) -> WordList | None:
    """Return the guesses if they are a bundled game's, which takes no other words."""
    if (source := options.get("guesses")) is not None:
        return named_list(source, "guesses")
    name = options.get("words")
    return bundled(bundled_name(name), "guesses") if name else None


def _as_built(words: WordList, tree: PlainTree | None) -> WordList:
    """Join Korean jamo into syllables for a tree that was built on those."""
    if tree and len(unicodedata.normalize("NFC", words.words[0])) == tree.rules.length < len(
        words.words[0]
    ):
        return WordList.of(
            (unicodedata.normalize("NFC", each) for each in words.words), words.source
        )
    return words


def _tree_lists(
    tree: PlainTree, answers: WordList | None, guesses: WordList | None
) -> tuple[WordList, WordList, bool]:
    own = answers_of(tree.root, "the tree")
    if tree.lists:
        own = replace(own, as_of=tree.lists.answers.as_of)
        recorded = _recorded(tree.lists.answers, "answers", tree)
        answers = answers or (
            recorded if recorded and bool(recorded.weights) == bool(own.weights) else own
        )
        guesses = guesses or _recorded(tree.lists.guesses, "guesses", tree) or tree.guesses
    if not answers:
        raise InputError("The tree marks every guess as a probe. Pass --answers with its list.")
    if guesses:
        return answers, guesses, True
    played = WordList.of((node.guess for _, node in tree.root.walk(cover=True)), "the tree")
    for words in (own, answers, played):
        if tree.lists and words.sha256 == tree.lists.guesses.sha256:
            return answers, WordList(words.words, words.source), True
    return answers, played, False


def _recorded(info: ListInfo, role: Role, tree: PlainTree) -> WordList | None:
    """Return the bundled list that a tree names, or else has the digest of."""
    return (
        bundled(info.name, role) if info.name in BUNDLED else bundled_like(info, tree.search.banned)
    )
