import contextlib
import sys
import textwrap
from pathlib import Path

from click import argument, command

from treebuilder.cli import terminal
from treebuilder.cli.options import game_options
from treebuilder.formats import load
from treebuilder.jobs.assistant import Assistant, Situation
from treebuilder.model.advice import Advice
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import Turns, parse_feedback
from treebuilder.model.game import Game
from treebuilder.model.spelling import display
from treebuilder.words.games import GameOptions, load_game

HELP = """\
Type the feedback: B grey, Y yellow, G green. 0, 1, 2 and pasted squares work too.
  WORD FEEDBACK            if you played another word
  fix ROW [WORD] FEEDBACK  to correct a row
  undo, list, help, quit"""


@command
@argument(
    "file",
    type=Path,
    required=False,
    metavar="[TREE]",
    help="The tree to follow. Default: the best one from SERAI.",
)
@game_options
def play(options: GameOptions, file: Path | None) -> None:
    """Be told what to guess in a live game.

    The lists and the rules are the tree's own, unless given.
    """
    tree = load(file) if file else None
    game = load_game(options, tree)
    first = Advice(tree.root.guess, tree.root) if tree else _solve(game, (), [*game.answers.words])
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its line editing)
    terminal.print_game(game)
    print(HELP)
    _Dialogue(Assistant(game, first, _solve)).run()


def _solve(game: Game, history: Turns, candidates: list[str]) -> Advice:
    from treebuilder.solve.live import advise  # a game that stays on its tree never loads this

    return advise(game, history, candidates)


class _Dialogue:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant, self.game = assistant, assistant.game
        self.word: str | None = None  # the one that bare feedback is for

    def run(self) -> None:
        self._report()
        while not self.assistant.won:
            try:
                sys.stdout.flush()
                line = input("> " if sys.stdin.isatty() else "").lstrip("\N{BOM}").strip()
            except EOFError:
                print(end="\n" if sys.stdin.isatty() else "")
                return
            if line.lower() in ("quit", "exit", "q"):
                return
            try:
                self._obey(line)
            except InputError as error:
                terminal.notice(str(error))

    def _obey(self, line: str) -> None:
        match line.lower().split():
            case []:
                return
            case ["help" | "?"]:
                print(HELP)
                return
            case ["list" | "left"]:
                words = map(display, self.assistant.situation().candidates)
                print(textwrap.fill(" ".join(words), 80, break_on_hyphens=False) or "Nothing fits.")
                return
            case ["undo"]:
                self.assistant.undo()
            case ["fix", row, first, *rest]:
                self._fix(row, [first, *rest])
            case [word] if not _is_feedback(word, self.game) and word in self.game.guesses:
                self.word = word
                print(f"Type the feedback for {display(word)}.")
                return
            case _ if not self.assistant.situation().candidates:
                raise InputError("Nothing fits the rows so far. Use fix ROW FEEDBACK, or undo.")
            case _:
                self.assistant.enter(*self._turn(line.split(), self.word or ""))
        self._report()

    def _fix(self, row: str, tokens: list[str]) -> None:
        turns = self.assistant.turns
        if row not in [str(number) for number in range(1, len(turns) + 1)]:
            raise InputError(f"There is no row {row}: you have entered {len(turns)}.")
        self.assistant.correct(int(row) - 1, *self._turn(tokens, turns[int(row) - 1][0]))

    def _turn(self, tokens: list[str], word: str) -> tuple[str, str]:
        """Return the guess and the feedback. `word` is the guess unless the tokens name one."""
        if len(tokens) > 1 and not _is_feedback("".join(tokens), self.game):
            word, tokens = self.game.guess(tokens[0]), tokens[1:]
        return word, parse_feedback("".join(tokens), self.game.rules.length)

    def _report(self) -> None:
        situation, turns = self.assistant.situation(), self.assistant.turns
        self.word = situation.advice.guess if situation.advice else None
        print()
        if self.assistant.won:
            print(f"Solved in {len(turns)}: {display(turns[-1][0])}.")
        elif self.word is None:
            print("No allowed word fits these rows. Often a repeated letter was entered wrongly:")
            print("its spare copies are grey.")
            for number, (word, feedback) in enumerate(turns, 1):
                print(f"  {number} {display(word)} {feedback}")
            print("Correct one with fix ROW FEEDBACK, or undo.")
        else:
            if situation.widened:
                print("No listed answer fits, so the search is widened to all allowed guesses.")
            print(f"{len(situation.candidates):,} left. {self._outlook(situation)}")
            print(f"Guess {len(turns) + 1}: {display(self.word)}")

    def _outlook(self, situation: Situation) -> str:
        limit, most = self.game.rules.max_guesses, situation.most_guesses
        place = "" if situation.on_tree or not self.assistant.turns else "Off the tree. "
        if most and most <= limit:
            return f"{place}The guarantee holds: solved by guess {most} at the latest."
        if most:
            return f"{place}No guarantee: this may take {most} guesses, and the limit is {limit}."
        if situation.advice and situation.advice.hopeless:
            return f"{place}No guarantee: no play is sure to win within {limit}."
        return f"{place}No guarantee has been found of a win within {limit}."


def _is_feedback(text: str, game: Game) -> bool:
    with contextlib.suppress(InputError):
        return bool(parse_feedback(text, game.rules.length))
    return False
