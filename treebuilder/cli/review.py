from dataclasses import asdict, replace

from click import argument, command

from treebuilder.cli import terminal
from treebuilder.cli.options import game_options, jobs_option, json_option
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import score_words
from treebuilder.model.game import Game
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.spelling import display
from treebuilder.model.word_list import WordList
from treebuilder.words.games import GameOptions, load_game


@command
@argument(
    "played",
    nargs=-1,
    required=True,
    metavar="WORD...",
    help="The guesses, in order. The last is the answer.",
)
@jobs_option
@json_option
@game_options
def review(options: GameOptions, played: tuple[str, ...], jobs: int | None, as_json: bool) -> None:
    """Judge each turn of a finished game against the best play."""
    from treebuilder.jobs.review import review_game

    game = load_game(options)
    words = [game.guess(word) for word in played]
    _check_game(game, words)
    if words[-1] not in game.answers:
        terminal.notice(f"{display(words[-1])} is not in {game.answers.source} of answers; added.")
        game = replace(game, answers=game.answers.including(WordList.of(words[-1:], "this game")))
    with terminal.showing_progress() as progress:
        turns = review_game(game, words, jobs, progress)
    if as_json:
        terminal.print_json([asdict(turn) for turn in turns])
        return
    terminal.print_game(game)
    print()
    terminal.print_table(
        [">Turn", "Guess", "Feedback", ">Candidates", ">Left", "Best", ">Cost", ">Luck", ""],
        (
            [
                str(number),
                display(turn.guess),
                turn.feedback,
                f"{turn.candidates:,}",
                f"{turn.remaining:,}",
                "~" * (not turn.exact) + display(turn.best),
                "~" * (not turn.exact) + f"{turn.cost:.3f}",
                "~" * (not turn.luck_exact) + f"{round(turn.luck, 3) + 0:+.3f}",
                "!" * (not turn.safe),
            ]
            for number, turn in enumerate(turns, 1)
        ),
    )
    print("\nCost: expected guesses lost against the best guess.")
    print("Luck: expected guesses that the feedback saved, against the average one.")
    if not all(turn.exact for turn in turns):
        print("~ Not exact: the best that a search of a few seconds found.")
    if not all(turn.safe for turn in turns):
        limit = game.rules.max_guesses
        print(
            f"! No sure win within {limit} was found after this guess: the row ignores the limit."
        )


def _check_game(game: Game, words: list[str]) -> None:
    if len(words) > MAX_DEPTH:
        raise InputError(f"A game may have at most {MAX_DEPTH} guesses, not {len(words)}.")
    if words[-1] in words[:-1]:
        raise InputError(
            f"{display(words[-1])} is the answer, so the game ended when it was played."
        )
    history = tuple((word, score_words(word, words[-1])) for word in words)
    for number, word in enumerate(words):
        if not game.rules.allows(word, history[:number]):
            raise InputError(
                f"Guess {number + 1}, {display(word)}, is not legal in {game.rules.mode} mode."
            )
