"""Printing: results to standard output; progress and notices to standard error."""

import contextlib
import logging
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from treebuilder.model.game import Game
from treebuilder.model.progress import Progress
from treebuilder.model.tree import Stats, count_over

QUIET_SECONDS = 0.7  # a search that ends sooner shows no progress
_EIGHTHS = " ▏▎▍▌▋▊▉"

notice = logging.getLogger("treebuilder").warning


def print_json(value: object) -> None:
    print(orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode())


def print_field(name: str, value: object) -> None:
    print(f"{name:<9}{value}")


def print_game(game: Game) -> None:
    print_field("Answers", f"{len(game.answers):,} from {game.answers.source}")
    if game.guesses.words == game.answers.words:
        print_field("Guesses", "the answers only")
    elif game.guesses_known:
        print_field("Guesses", f"{len(game.guesses):,} from {game.guesses.source}")
    print_field("Rules", game.rules)


def bar(value: float, most: float, width: int) -> str:
    eighths = max(round(8 * width * value / most), 1) if value else 0
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def print_figures(total: int, average: float, worst: int, histogram: Mapping[int, int]) -> None:
    print_field("Total", f"{total:,} guesses, average {average:.4f}, worst {worst}")
    for depth, count in histogram.items():
        print(f"{depth:>10} {count:>6,} {bar(count, max(histogram.values()), 40)}".rstrip())


def print_cover(cover: Stats, limit: int) -> None:
    words, late = sum(cover.histogram.values()), count_over(cover, limit)
    figures = f"average {cover.average:.4f}, worst {cover.worst}, {late:,} beyond {limit}"
    print_field("Cover", f"{words:,} other guesses: {figures} (not proven best)")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a table. A heading that starts with > has its column aligned right."""
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading.lstrip(">"), justify="right" if heading[:1] == ">" else "left")
    for row in rows:
        table.add_row(*row)
    # Words stay text, and are never cut to fit.
    Console(markup=False, emoji=False, highlight=False, width=1000).print(table)


@contextlib.contextmanager
def showing_progress() -> Iterator[Progress]:
    """Yield a progress record, and draw it on a terminal once the work proves slow."""
    progress, finished = Progress(), threading.Event()
    painter = threading.Thread(target=_paint, args=(progress, finished), daemon=True)
    painter.start()
    try:
        yield progress
    finally:
        finished.set()
        painter.join()


def _paint(progress: Progress, finished: threading.Event) -> None:
    if not sys.stderr.isatty() or finished.wait(QUIET_SECONDS):
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (*rich.Progress.get_default_columns(), rich.TextColumn("to go"))
    console = Console(stderr=True)
    with rich.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        label, task = progress.label, bars.add_task(progress.label, total=None)
        while not finished.wait(0.1):
            if label != progress.label:
                bars.remove_task(task)
                label, task = progress.label, bars.add_task(progress.label, total=None)
            bars.update(
                task, completed=progress.done + progress.native(), total=progress.total or None
            )
