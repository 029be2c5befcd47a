"""The rules of a game."""

from dataclasses import dataclass
from typing import Literal, get_args

from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns, score_words
from treebuilder.model.limits import MAX_DEPTH, MAX_LENGTH, MIN_LENGTH
from treebuilder.model.spelling import quoted

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)


def check_range(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(f"{name} must be from {low} to {high:,}, not {quoted(value)}.")


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")


@dataclass(frozen=True)
class Rules:
    length: int
    mode: Mode = "normal"
    max_guesses: int = 6

    def __post_init__(self) -> None:
        check_range("The word length", self.length, MIN_LENGTH, MAX_LENGTH)
        check_choice("The mode", self.mode, MODES)
        check_range("The guess limit", self.max_guesses, 1, MAX_DEPTH)

    def __str__(self) -> str:
        guesses = "guess" if self.max_guesses == 1 else "guesses"
        return f"{self.mode} mode, at most {self.max_guesses} {guesses}"

    def allows(self, guess: str, history: Turns) -> bool:
        """Say whether the mode lets `guess` be played after these turns."""
        if self.mode == "strict":
            return all(score_words(played, guess) == feedback for played, feedback in history)
        return self.mode == "normal" or all(_uses_hints(guess, *turn) for turn in history)


def _uses_hints(guess: str, played: str, feedback: str) -> bool:
    tiles = list(zip(played, feedback, guess, strict=True))
    hinted = [letter for letter, tile, _ in tiles if tile != "B"]
    keeps_greens = all(letter == now for letter, tile, now in tiles if tile == "G")
    return keeps_greens and all(guess.count(letter) >= hinted.count(letter) for letter in hinted)
