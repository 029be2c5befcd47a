"""Count the answers' letters."""

from dataclasses import dataclass

from treebuilder.model.game import Game
from treebuilder.words.games import PLAY_OPTIONS, load_game, warn_of_idle
from treebuilder.words.letters import answer_tiles, counts_by_position, letter_counts
from treebuilder.words.options import GameOptions


@dataclass(frozen=True)
class Letters:
    """Each mapping has every letter, commonest first. An answer counts by its weight."""

    answers: int
    overall: dict[str, int]
    positions: list[dict[str, int]]


def _idle(options: GameOptions) -> tuple[str, ...]:
    if options.get("all_answers"):
        return PLAY_OPTIONS
    has_own_answers = options.get("answers") is not None
    return ("words", "guesses", *PLAY_OPTIONS) if has_own_answers else ("guesses", *PLAY_OPTIONS)


def letters(options: GameOptions) -> tuple[Game, Letters]:
    game = load_game(options)
    warn_of_idle(options, _idle(options), "the answers' letters")
    weights = answer_tiles(game)
    counts = letter_counts(weights)
    order = sorted(counts, key=lambda letter: (-counts[letter], letter))
    return game, Letters(
        answers=len(game.answers),
        overall={letter: counts[letter] for letter in order},
        positions=[{each: place[each] for each in order} for place in counts_by_position(weights)],
    )
