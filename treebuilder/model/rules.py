"""The rules of a game."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from treebuilder.model.arguments import check_choice, check_range
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns, score_words
from treebuilder.model.limits import MAX_DEPTH, MAX_LENGTH, MIN_LENGTH
from treebuilder.model.spelling import counted, display

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)


def in_guesses(count: int) -> str:
    return counted(count, "guess", "es")


@dataclass(frozen=True)
class Rules:
    length: int
    mode: Mode = "normal"
    max_guesses: int = 6
    same_tile: tuple[tuple[str, str], ...] = ()  # a letter, and the one whose tile it shares

    def __post_init__(self) -> None:
        check_range("The word length", self.length, MIN_LENGTH, MAX_LENGTH)
        check_choice("The mode", self.mode, MODES)
        check_range("The guess limit", self.max_guesses, 1, MAX_DEPTH)

    def __str__(self) -> str:
        tiles = "".join(f", {letter}={tile}" for letter, tile in self.same_tile)
        return f"{self.mode} mode, at most {in_guesses(self.max_guesses)}{tiles}"

    @functools.cached_property
    def _to_tiles(self) -> dict[int, str]:
        return {ord(letter): tile for letter, tile in self.same_tile}

    def tiles(self, word: str) -> str:
        """Return the word with one letter for all those that share a tile."""
        return word.translate(self._to_tiles) if self.same_tile else word

    def score(self, guess: str, answer: str) -> str:
        return score_words(self.tiles(guess), self.tiles(answer))

    def fitting(self, words: Iterable[str], turns: Turns) -> list[str]:
        fitting = list(words)
        for guess, feedback in turns:
            fitting = [word for word in fitting if self.score(guess, word) == feedback]
        return fitting

    def split(self, guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
        """Return the answers that give each feedback, the winning one included."""
        groups: dict[str, list[str]] = {}
        for answer in answers:
            groups.setdefault(self.score(guess, answer), []).append(answer)
        return groups

    def largest_groups(self, guess: str, answers: Iterable[str]) -> list[tuple[str, list[str]]]:
        """Return each feedback with its answers, most first."""
        return sorted(self.split(guess, answers).items(), key=lambda each: (-len(each[1]), each))

    def check_legal(self, guess: str, turns: Turns) -> None:
        """Refuse a guess that the mode forbids, and name the turn that rules it out."""
        for played, feedback in turns:
            if not self.allows(guess, ((played, feedback),)):
                turn = f"{display(played)}={feedback}"
                raise InputError(f"{display(guess)} is not legal in {self.mode} mode after {turn}.")

    def allows(self, guess: str, turns: Turns) -> bool:
        """Say whether the mode lets `guess` be played after these turns."""
        if self.mode == "strict":
            return bool(self.fitting([guess], turns))
        return self.mode == "normal" or all(
            _uses_hints(self.tiles(guess), self.tiles(played), feedback)
            for played, feedback in turns
        )


def _uses_hints(guess: str, played: str, feedback: str) -> bool:
    tiles = list(zip(played, feedback, guess, strict=True))
    hinted = [letter for letter, tile, _ in tiles if tile != "B"]
    keeps_greens = all(letter == now for letter, tile, now in tiles if tile == "G")
    return keeps_greens and all(guess.count(letter) >= hinted.count(letter) for letter in hinted)
