"""What `next`, `play` and `compare` print and ask when there are several boards."""

import itertools
from typing import Any

from treebuilder.cli import terminal
from treebuilder.coach.boards.advice import BoardsAdvice, advice_on, advise_boards, candidates_on
from treebuilder.coach.boards.game import Boards, new_boards, read_boards
from treebuilder.coach.boards.trials import play_trials
from treebuilder.formats.figures import odds_text
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import is_feedback, typed_feedback
from treebuilder.model.spelling import counted, display
from treebuilder.words.options import GameOptions

HELP = """\
Type the feedback of each unsolved board, on one line or several: B or . grey, Y yellow, G green.
  WORD FEEDBACK...   if you played another word
  undo, help, quit"""
BOARDS_ABREAST = 8
CANDIDATES_SHOWN = 4


def next_on_boards(
    options: GameOptions, rows: list[str], count: int | None, as_json: bool, **choices: Any
) -> None:
    boards = read_boards(options, rows, count)
    advice = advise_boards(boards, **choices)
    if as_json:
        terminal.print_record(advice)
        return
    terminal.print_game(boards.game)
    _print_advice(boards, advice)


def _print_advice(boards: Boards, advice: BoardsAdvice) -> None:
    _print_boards(boards, advice)
    verdict = "proven best" if advice.proven else "best found, not proven"
    terminal.print_field("Play", f"{display(advice.guess)} ({verdict})")
    if advice.expected:
        terminal.print_field("Expected", f"{advice.expected:.4f} guesses, this one included")
        words = "listed answers" if not advice.widened else "these candidates"
        outlook = f"With {words}, every board is solved by guess {advice.sure_by} at the latest"
        terminal.print_field("Sure", outlook)
    if advice.risk:
        limit = boards.game.rules.max_guesses
        terminal.print_field("Risk", f"{odds_text(advice.risk)} of passing the limit of {limit}")


def _print_boards(boards: Boards, advice: BoardsAdvice) -> None:
    columns = []
    for turns, words in zip(boards.turns, advice.words, strict=True):
        rows = [feedback for _, feedback in turns] + [""] * (boards.played - len(turns))
        shown = [*map(display, words[:CANDIDATES_SHOWN])] if turns else []
        columns.append([*rows, f"{len(words):,} left" if words else "solved", *shown])
    guesses = [display(word) for word, _ in max(boards.turns, key=len)]
    for first in range(0, len(columns), BOARDS_ABREAST):
        abreast = columns[first : first + BOARDS_ABREAST]
        print()
        terminal.print_columns(
            ["", *(f"Board {first + n + 1}" for n in range(len(abreast)))],
            itertools.zip_longest(guesses, *abreast, fillvalue=""),
        )
    print()
    for board in advice.widened:
        print(f"Board {board} is widened to all allowed guesses: too few listed answers fit.")


class BoardsDialogue:
    def __init__(self, options: GameOptions, count: int, opener: str | None) -> None:
        boards = new_boards(options, count)
        self.history = [(boards, advice_on(boards))]
        self.opener = None if opener is None else boards.game.guess(opener)
        self.word, self.feedbacks, self.won = "", list[str](), False  # of the row being typed

    def run(self) -> None:
        terminal.print_game(self.history[0][0].game)
        print(HELP)
        self._report()
        terminal.converse(self._obey, lambda: self.won)

    def _obey(self, line: str) -> None:
        match line.lower().replace(",", " ").split():
            case []:
                pass
            case ["help" | "?"]:
                print(HELP)
            case ["undo"]:
                if not self.feedbacks and len(self.history) == 1:
                    raise InputError("There is nothing to undo.")
                self.history = self.history if self.feedbacks else self.history[:-1]
                self._report()
            case tokens:
                self._enter(tokens)

    def _enter(self, tokens: list[str]) -> None:
        (boards, _), word, feedbacks = self.history[-1], self.word, self.feedbacks
        length, wanted = boards.game.rules.length, len(boards.unsolved)
        if not is_feedback(tokens[0], length, typed=True) and len(tokens[0]) == length:
            word, feedbacks, tokens = boards.game.guess(tokens[0]), [], tokens[1:]
        feedbacks = [*feedbacks, *(typed_feedback(each, length) for each in tokens)]
        if len(feedbacks) > wanted:
            raise InputError(
                f"That makes {len(feedbacks)} feedbacks for {counted(wanted, 'unsolved board')}."
            )
        if len(feedbacks) < wanted:
            self.word, self.feedbacks = word, feedbacks
            self._ask()
            return
        boards = boards.after(word, feedbacks)
        try:
            candidates_on(boards)
        except InputError as error:  # the whole row was read, so even a script can go on
            terminal.notice(f"{error} Type row {boards.played} again, or undo an earlier one.")
            self.word, self.feedbacks = word, []
            self._ask()
            return
        if boards.unsolved:
            self.history.append((boards, advice_on(boards)))
            self._report()
        else:
            self.won = True
            print(f"\nSolved in {boards.played}.")

    def _report(self) -> None:
        boards, advice = self.history[-1]
        if self.opener and not boards.played:
            advice = BoardsAdvice(self.opener, advice.candidates, (), advice.words)
            _print_boards(boards, advice)
        else:
            _print_advice(boards, advice)
        self.word, self.feedbacks = advice.guess, []
        self._ask()

    def _ask(self) -> None:
        boards = self.history[-1][0]
        waiting = [str(n + 1) for n in boards.unsolved[len(self.feedbacks) :]]
        named = f"board{'s' * (len(waiting) > 1)} {', '.join(waiting)}"
        print(f"Guess {boards.played + 1}: {display(self.word)}. Feedback for {named}?")


def compare_on_boards(
    options: GameOptions, roots: tuple[str, ...], count: int, as_json: bool, **choices: Any
) -> None:
    boards = new_boards(options, count)
    trials = play_trials(boards, roots, progress=terminal.shows_progress(), **choices)
    if as_json:
        terminal.print_record(trials)
        return
    terminal.print_game(game := boards.game)
    print()
    terminal.print_columns(
        ["Root", ">Games", ">Average", ">Error", ">Worst", f">Over {game.rules.max_guesses}"],
        (
            [
                display(each.root),
                f"{each.games:,}",
                f"{each.average:.4f}",
                f"{each.standard_error:.4f}",
                str(each.worst),
                f"{each.over_limit:,}",
            ]
            for each in trials
        ),
    )
