"""The turns so far, as people type them."""

from collections.abc import Iterable, Iterator, Sequence

from treebuilder.model.arguments import as_strings
from treebuilder.model.errors import InputError, naming
from treebuilder.model.feedback import Turns, is_win, typed_feedback
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.spelling import display, quoted

GivenTurns = Iterable[tuple[str, str | Sequence[str | None]] | str]


def read_turns(game: Game, given: GivenTurns) -> Turns:
    turns: Turns = ()
    for number, turn in enumerate(paired(as_strings("The rows", given), game.rules.length), 1):
        with naming(f"Row {number}"):
            if not isinstance(turn, tuple | list) or len(turn) != 2:
                raise InputError(
                    f"{quoted(turn)} is not a word and its feedback, as in crane=BBYBB."
                )
            word, feedback = game.guess(turn[0]), typed_feedback(turn[1], game.rules.length)
            if is_win(feedback):
                raise InputError(f"{display(word)} is all green, so the game is over.")
            if number >= MAX_DEPTH:
                raise InputError(f"a game may have at most {MAX_DEPTH} guesses.")
            game.rules.check_legal(word, turns)
        turns = (*turns, (word, feedback))
    return turns


def paired(rows: list[str], length: int) -> Iterator[object]:
    """Yield each word with its feedback, from `crane=BBYBB`, `crane BBYBB`, or the two in turn."""
    rows = rows[::-1]
    while rows:
        row = rows.pop()
        if not isinstance(row, str):
            yield row
        elif len(row) == length and rows and isinstance(rows[-1], str) and ("=" not in rows[-1]):
            yield row, rows.pop()
        else:
            parts = row.rsplit("=", 1) if "=" in row else row.split(maxsplit=1)
            yield parts if len(parts) == 2 else row


def has_boards(rows: Iterable[object], boards: int | None) -> bool:
    return boards is not None or any(places_in(row) > 1 for row in rows)


def places_in(row: object) -> int:
    """Count the boards that a row has a place for: two in `salet=BBYBB,GBBBY`."""
    given = row[-1] if row and isinstance(row, tuple | list) else row
    if isinstance(given, str):
        return given.rpartition("=")[2].count(",") + 1
    return len(given) if isinstance(given, tuple | list) else 1
