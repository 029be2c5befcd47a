"""A game: its word lists and its rules."""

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

    def guess(self, text: str) -> str:
        """Return the allowed guess that `text` spells."""
        word = normalise(text.strip())
        if word not in self.guesses:
            raise InputError(
                f"{quoted(word)} is not among the {len(self.guesses):,} guesses in "
                f"{self.guesses.source}. Choose another word, or pass --guesses with a list "
                "that has it."
            )
        return word

    def default_root(self) -> str:
        if DEFAULT_ROOT not in self.guesses:
            raise InputError(
                f"The default first word, {DEFAULT_ROOT!r}, is not in {self.guesses.source}. Name "
                "one, let `treebuilder build --best-root` find the best, or see "
                "`treebuilder openers` for good ones."
            )
        return DEFAULT_ROOT
