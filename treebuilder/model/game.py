"""A game: its word lists and its rules."""

import functools
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from treebuilder.model.errors import InputError
from treebuilder.model.rules import Rules, in_guesses
from treebuilder.model.spelling import normalise, quoted
from treebuilder.model.word_list import WordList

DEFAULT_ROOT = "serai"
Edition = Literal["original", "nyt", "daily"]


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Which allowed guesses the search may choose. A tree records it, as a part of its search."""

    familiar: bool = False  # after the opening, only answers and common words
    banned: tuple[str, ...] = ()  # taken out of both lists
    inoffensive: bool = False  # no offensive word, unless it is a listed answer

    def limits(self) -> list[str]:
        """Return what a claim that no tree is better must add."""
        phrases = {
            "in familiar words": self.familiar,
            "without offensive words": self.inoffensive and not self.familiar,
            "without the banned words": self.banned,
        }
        return [phrase for phrase, holds in phrases.items() if holds]


@dataclass(frozen=True)
class Game:
    answers: WordList
    guesses: WordList  # the answers among them
    rules: Rules
    vocabulary: Vocabulary = Vocabulary()
    unplayable: frozenset[str] = frozenset()  # the guesses that the vocabulary rules out
    edition: Edition | None = None  # the bundled game, if its answers are one's
    guesses_known: bool = True  # false if they are only the words that a tree plays
    answers_from_tree: bool = False
    lists_with: Callable[[str], list[str]] | None = None  # names the bundled games with a word

    def guess(self, text: object) -> str:
        """Return the allowed guess that `text` spells."""
        word = normalise(text.strip() if isinstance(text, str) else text)
        if word not in self.guesses and (self.rules.same_tile or not word.isascii()):
            word = self._spellings.get(self._plain(word), word)
        if word in self.vocabulary.banned:
            raise InputError(f"{quoted(word)} is banned. Choose another word.")
        if word not in self.guesses:
            others = self.lists_with(word) if self.lists_with else []
            way = (
                f"--words {' or '.join(others)}, which has"
                if others
                else "--guesses with a list that has"
            )
            raise InputError(
                f"{quoted(word)} is not among the {in_guesses(len(self.guesses))} in "
                f"{self.guesses.source}. Choose another word, or pass {way} it."
            )
        return word

    def _plain(self, word: str) -> str:
        # A keyboard gives Korean syllables, where the list may have their jamo.
        return unicodedata.normalize("NFC", self.rules.tiles(word))

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        return {self._plain(word): word for word in self.guesses.words}

    @property
    def picks_unlisted(self) -> bool:
        """The real game sometimes picks a word that is on no list of answers."""
        return self.edition in ("daily", "nyt")

    def is_playable(self, word: str) -> bool:
        """Say whether the search may choose this guess after the opening."""
        return word not in self.unplayable or word in self.answers

    def default_root(self) -> str:
        if DEFAULT_ROOT not in self.guesses and DEFAULT_ROOT not in self.vocabulary.banned:
            raise InputError(
                f"The default first word, {DEFAULT_ROOT!r}, is not in {self.guesses.source}. Name "
                "one, let `treebuilder build --best-root` find the best, or see "
                "`treebuilder openers` for good ones."
            )
        return self.guess(DEFAULT_ROOT)
