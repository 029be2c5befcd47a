from pathlib import Path
from typing import get_args

from click import Choice, IntRange, argument, command, option

from treebuilder.cli import terminal
from treebuilder.cli.options import game_options, jobs_option, json_option
from treebuilder.jobs.openers import Ranked, in_order, one_step_scores, optimal_scores
from treebuilder.model.choices import HIGH_IS_GOOD, Metric
from treebuilder.model.errors import InputError
from treebuilder.model.game import Game
from treebuilder.model.spelling import display
from treebuilder.words.games import GameOptions, load_game
from treebuilder.words.letters import covering_sequences, filter_words

SHOWN_BY_DEFAULT = 20


@command
@argument("named", nargs=-1, metavar="[WORD]...", help="The words to show. Default: all.")
@option(
    "--by",
    type=Choice(get_args(Metric)),
    metavar="METRIC",
    help="entropy (the default), max-partition, mean-partition, expected-remaining, "
    "letter-frequency, positional, initial-letter, or optimal: the best tree's total.",
)
@option(
    "--top",
    type=IntRange(1),
    metavar="N",
    help="Show N words. Default: 20; all with --json or optimal.",
)
@option("--worst", is_flag=True, help="Show the worst first.")
@option("--distinct", is_flag=True, help="No repeated letters.")
@option("--min-vowels", type=IntRange(0), default=0, metavar="N", help="At least N vowels.")
@option("--min-consonants", type=IntRange(0), default=0, metavar="N", help="At least N consonants.")
@option("--y-vowel", is_flag=True, help="Count Y as a vowel.")
@option(
    "--sequence",
    type=IntRange(1),
    metavar="N",
    help="Find runs of N words that cover the common letters.",
)
@option(
    "--results",
    type=Path,
    metavar="FILE",
    help="With optimal: record each word here, and resume from it.",
)
@option("--scheduler", metavar="ADDRESS", help="With optimal: run on this Dask cluster.")
@jobs_option
@json_option
@game_options
def openers(
    options: GameOptions,
    named: tuple[str, ...],
    by: Metric | None,
    top: int | None,
    worst: bool,
    distinct: bool,
    min_vowels: int,
    min_consonants: int,
    y_vowel: bool,
    sequence: int | None,
    results: Path | None,
    scheduler: str | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Rank first guesses."""
    if by != "optimal" and (results or scheduler is not None):
        raise InputError("--results and --scheduler are for the long job: add --by optimal.")
    if sequence and by not in (None, "letter-frequency"):
        raise InputError(f"--sequence goes by letter-frequency, so it cannot take --by {by}.")
    game, metric = load_game(options), by or "entropy"
    field = filter_words(game.guesses.words, distinct, min_vowels, min_consonants, y_vowel)
    wanted = _wanted(game, named, field)
    if sequence:
        _show_sequences(
            covering_sequences(wanted, game.answers.words, sequence), top, worst, as_json
        )
        return
    if metric == "optimal":
        with terminal.showing_progress() as progress:
            cut = None if worst else top
            scores = optimal_scores(game, wanted, cut, jobs, results, scheduler, progress)
        field = wanted
    else:
        scores = one_step_scores(game, field, metric, jobs)
    chosen = set(wanted)
    ranked = [each for each in in_order(scores, metric, worst) if each.word in chosen]
    if as_json:
        terminal.print_json([each._asdict() for each in ranked[:top]])
    else:
        shown = top or (None if named or metric == "optimal" else SHOWN_BY_DEFAULT)
        _print_ranking(game, ranked[:shown], metric, len(field))


def _wanted(game: Game, named: tuple[str, ...], field: list[str]) -> list[str]:
    filters = "--distinct, --min-vowels and --min-consonants"
    if not field:
        raise InputError(
            f"None of the {len(game.guesses):,} guesses passes the filters ({filters})."
        )
    words = list(dict.fromkeys(map(game.guess, named)))
    if refused := sorted(set(words) - set(field)):
        raise InputError(f"{', '.join(refused)}: ruled out by the filters ({filters}).")
    return words or field


def _print_ranking(game: Game, ranked: list[Ranked], metric: Metric, field_size: int) -> None:
    def cells(score: float | None) -> list[str]:
        if score is None:
            return [f"no tree within {game.rules.max_guesses}"]
        if metric == "optimal":
            return [f"{score:,}", f"{score / len(game.answers):.4f}"]
        return [f"{score:,}" if isinstance(score, int) else f"{score:,.3f}"]

    terminal.print_game(game)
    good = "high" if metric in HIGH_IS_GOOD else "low"
    terminal.print_field("Ranked", f"{field_size:,} words by {metric}; {good} is good\n")
    terminal.print_table(
        [">Rank", "Word", *([">Total", ">Average"] if metric == "optimal" else [">Score"])],
        ([f"{each.rank:,}", display(each.word), *cells(each.score)] for each in ranked),
    )


def _show_sequences(
    scores: dict[tuple[str, ...], int], top: int | None, worst: bool, as_json: bool
) -> None:
    order = sorted(scores, key=lambda words: (scores[words] if worst else -scores[words], words))
    if as_json:
        terminal.print_json([{"words": words, "score": scores[words]} for words in order[:top]])
        return
    print(f"{len(order):,} sequences, scored by their distinct (position, letter) pairs\n")
    rows = ([" ".join(map(display, words)), str(scores[words])] for words in order[:top])
    terminal.print_table(["Words", ">Score"], rows)
