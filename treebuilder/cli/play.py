import contextlib
import itertools
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path

from click import argument

from treebuilder.cli import terminal
from treebuilder.cli.options import command, game_options
from treebuilder.coach.advice import Advice
from treebuilder.coach.assistant import Assistant, Situation
from treebuilder.jobs.trees import load
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import is_feedback, parse_feedback, shared_lines
from treebuilder.model.game import Game
from treebuilder.model.spelling import display
from treebuilder.words.games import GameOptions

HELP = """\
Type the feedback: B grey, Y yellow, G green. 0, 1, 2 and pasted squares work too.
  WORD FEEDBACK            if you played another word
  fix ROW [WORD] FEEDBACK  to correct a row
  ban WORD                 if your game refuses a word
  undo, list, alternatives, help, quit
A * marks a guess that cannot be the answer."""
CANDIDATES_SHOWN = 6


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
    tree = load(file, options.get("same_tile")) if file else None
    assistant = Assistant(tree, **options)
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its line editing)
    terminal.print_game(assistant.game)
    if tree is None:
        terminal.print_daily_hint(options)
    print(HELP)
    _Dialogue(assistant).run()


class _Dialogue:
    def __init__(self, assistant: Assistant) -> None:
        self.assistant = assistant
        self.word: str | None = None  # the one that bare feedback is for

    @property
    def game(self) -> Game:
        return self.assistant.game

    def run(self) -> None:
        self._report()
        for number in itertools.count(1):
            if self.assistant.won:
                return
            try:
                sys.stdout.flush()
                line = input("> " if sys.stdin.isatty() else "").lstrip("\N{BOM}").strip()
            except EOFError:
                print(end="\n" if sys.stdin.isatty() else "")
                return
            if line.lower() in ("quit", "exit", "q"):
                return
            try:
                self._obey(" ".join(shared_lines(line)))
            except InputError as error:
                if not sys.stdin.isatty():  # the next line would be taken for this row
                    raise InputError(f"line {number}: {error}") from None
                terminal.notice(str(error))

    def _obey(self, line: str) -> None:
        match line.lower().split():
            case []:
                return
            case ["alternatives" | "alt"]:
                _print_alternatives(self.assistant.advise())
                return
            case ["ban", word]:
                self.assistant.ban(word)
            case ["help" | "?"]:
                print(HELP)
                return
            case ["list" | "left"]:
                listed = terminal.chances_text(self._chances())
                print(textwrap.fill(listed, 80, break_on_hyphens=False) or "Nothing fits.")
                return
            case ["undo"]:
                self.assistant.undo()
            case ["fix", number, first, *rest]:
                self._fix(number, [first, *rest])
            case [word] if (
                not is_feedback(word, self.game.rules.length) and word in self.game.guesses
            ):
                self.word = word
                print(f"Type the feedback for {display(word)}.")
                return
            case _ if not self.assistant.situation().candidates:
                raise InputError("Nothing fits the rows so far. Use fix ROW FEEDBACK, or undo.")
            case _:
                self.assistant.enter(*self._turn(line.split(), self.word or ""))
        self._report()

    def _fix(self, number: str, tokens: list[str]) -> None:
        turns = self.assistant.turns
        if number not in [str(each) for each in range(1, len(turns) + 1)]:
            raise InputError(f"There is no row {number}: you have entered {len(turns)}.")
        self.assistant.correct(int(number) - 1, *self._turn(tokens, turns[int(number) - 1][0]))

    def _turn(self, tokens: list[str], word: str) -> tuple[str, str]:
        """Return the guess and the feedback. `word` is the guess unless the tokens name one."""
        if len(tokens) > 1 and not is_feedback("".join(tokens), self.game.rules.length):
            word, tokens = self.game.guess(tokens[0]), tokens[1:]
        return word, parse_feedback("".join(tokens), self.game.rules.length)

    def _report(self) -> None:
        situation, turns = self.assistant.situation(), self.assistant.turns
        self.word = situation.guess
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
            if turns:
                print(f"Likeliest: {terminal.chances_text(self._chances(), CANDIDATES_SHOWN)}")
            if situation.advice:
                _print_alternatives(situation.advice)
            mark = "" if self.word in situation.candidates else " *"
            print(f"Guess {len(turns) + 1}: {display(self.word)}{mark}")

    def _chances(self) -> Mapping[str, float]:
        situation = self.assistant.situation()
        if situation.advice:
            return situation.advice.chances
        return self.game.answers.chances(
            word for word in situation.candidates if word in self.game.answers
        )

    def _outlook(self, situation: Situation) -> str:
        limit, most = self.game.rules.max_guesses, situation.most_guesses
        place = "" if situation.on_tree or not self.assistant.turns else "Off the tree. "
        if most and most <= limit:
            return f"{place}The guarantee holds: solved by guess {most} at the latest."
        if most:
            return f"{place}No guarantee: this may take {most} guesses, and the limit is {limit}."
        if situation.advice and situation.advice.proven and situation.advice.risk:
            return f"{place}No guarantee: no play is sure to win within {limit}."
        return f"{place}No guarantee has been found of a win within {limit}."


def _print_alternatives(advice: Advice) -> None:
    costs = [
        f"{display(each.word)}{'' if each.candidate else '*'} {each.expected:.3f}"
        for each in advice.alternatives
        if each.expected
    ]
    unproven = "" if advice.alternatives_proven else " (the best found in the time)"
    print(f"Alternatives, with the guesses to expect{unproven}: {', '.join(costs) or 'none'}")
