"""The best first words of the bundled games: the longest proof of all, and always the same.

Only the words are bundled. Their figures are computed when they are used.
`python -m treebuilder.coach.first_words` proves the rankings that the file lacks.
"""

from collections.abc import Iterator

from treebuilder.model.files import DATA, write_atomically
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.rules import Mode
from treebuilder.solve.contests import SharedContest
from treebuilder.solve.engine import Engine, tuning_for
from treebuilder.solve.live import Placing, Standings
from treebuilder.words.games import load_game
from treebuilder.words.lists import BUNDLED, info_of

FILE = DATA / "first-words.csv"
# A mode, a guess limit, and how many words to rank. `next` lists five. In hard mode many openers
# can lose, and a review sets those beside the best word of a game without a limit.
QUESTIONS: tuple[tuple[Mode, int, int], ...] = (
    ("normal", 6, 5),
    ("hard", 6, 5),
    ("hard", MAX_DEPTH, 1),
)


def proven_first_words(game: Game, limit: int) -> list[str]:
    """Return the best of those that are sure to win within the limit, if they are bundled."""
    name, mode = info_of(game.answers, "answers").name, game.rules.mode
    words = _rankings().get(f"{name},{mode},{limit}")
    return words.split() if words and game == load_game({"words": name, "mode": mode}) else []


def bundled_standings(engine: Engine, places: int) -> Standings | None:
    """Rank all the bundled words, even for fewer places: an everyday one may be among them."""
    start = engine.start()
    guesses = [engine.index[word] for word in proven_first_words(engine.game, start.guesses_left)]
    if len(guesses) < places:
        return None
    placings = engine.threads.map(
        lambda guess: Placing(guess, 0, engine.cost_with(start, guess)), guesses
    )
    return Standings(placings, proven=True, complete=True)


def prove(name: str, mode: Mode, limit: int, places: int) -> list[str]:
    game = load_game({"words": name, "mode": mode})
    with Engine(game, None, tuning_for(game, long_job=True)) as engine:
        contest = SharedContest(engine, engine.start(limit), places=places)
        contest.hold()
        return [engine.words[guess] for guess, _ in contest.placed()]


def unproven() -> Iterator[tuple[str, Mode, int, int]]:
    for name in reversed(BUNDLED):
        for mode, limit, places in QUESTIONS:
            if f"{name},{mode},{limit}" not in _rankings():
                yield name, mode, limit, places


def _rankings() -> dict[str, str]:
    lines = FILE.read_text(encoding="utf-8").splitlines()[1:]
    return {key: words for key, _, words in (line.rpartition(",") for line in lines)}


if __name__ == "__main__":
    for name, mode, limit, places in unproven():
        line = f"{name},{mode},{limit},{' '.join(prove(name, mode, limit, places))}\n"
        write_atomically({FILE: FILE.read_bytes() + line.encode()})
        print(line, end="", flush=True)
