"""A game: its word lists and its rules."""

import functools
import unicodedata
from dataclasses import dataclass

from treebuilder.model.errors import InputError
from treebuilder.model.rules import Rules
from treebuilder.model.spelling import normalise, quoted
from treebuilder.model.word_list import WordList

DEFAULT_ROOT = "serai"


@dataclass(frozen=True)
class Game:
    answers: WordList
    guesses: WordList  # the answers among them
    rules: Rules
    guesses_known: bool = True  # false if they are only the words that a tree plays
    answers_from_tree: bool = False
    familiar: WordList | None = None  # if given, these and the answers alone follow the opening
    banned: tuple[str, ...] = ()  # already gone from both lists

    def guess(self, text: object) -> str:
        """Return the allowed guess that `text` spells."""
        word = normalise(text.strip() if isinstance(text, str) else text)
        if word not in self.guesses and (self.rules.same_tile or not word.isascii()):
            word = self._spellings.get(self._plain(word), word)
        if word in self.banned:
            raise InputError(f"{quoted(word)} is banned. Choose another word.")
        if word not in self.guesses:
            raise InputError(
                f"{quoted(word)} is not among the {len(self.guesses):,} guesses in "
                f"{self.guesses.source}. Choose another word, or pass --guesses with a list "
                "that has it."
            )
        return word

    def _plain(self, word: str) -> str:
        # A keyboard gives Korean syllables, where the list may have their jamo.
        return unicodedata.normalize("NFC", self.rules.tiles(word))

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        return {self._plain(word): word for word in self.guesses.words}

    def is_playable(self, word: str) -> bool:
        """Say whether the search may choose this guess after the opening."""
        return self.familiar is None or word in self.familiar or word in self.answers

    def default_root(self) -> str:
        if DEFAULT_ROOT in self.banned:
            return self.guess(DEFAULT_ROOT)
        if DEFAULT_ROOT not in self.guesses:
            raise InputError(
                f"The default first word, {DEFAULT_ROOT!r}, is not in {self.guesses.source}. Name "
                "one, let `treebuilder build --best-root` find the best, or see "
                "`treebuilder openers` for good ones."
            )
        return DEFAULT_ROOT
