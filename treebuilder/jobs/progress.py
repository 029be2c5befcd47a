"""Show how far a job has come."""

import contextlib
import threading
from collections.abc import Callable, Iterator

from treebuilder.model.progress import COMPILING, Progress

QUIET_SECONDS = 0.7  # a call that ends sooner shows no bar
TICK_SECONDS = 0.1

Display = bool | Callable[[str, int, int], object]  # a bar, or a function of step, done and total


@contextlib.contextmanager
def watched(display: Display) -> Iterator[Progress]:
    """Show the progress for as long as the context lasts."""
    progress, finished = Progress(), threading.Event()
    if not display:
        yield progress
        return

    def watch() -> None:
        if not callable(display) and finished.wait(QUIET_SECONDS):
            return
        with contextlib.nullcontext(display) if callable(display) else _bar() as show:
            is_last = False
            while not is_last:
                is_last = finished.wait(TICK_SECONDS)
                step = COMPILING if COMPILING.total else progress
                show(step.label, step.done + (0 if is_last else step.native()), step.total)

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        finished.set()
        thread.join()


@contextlib.contextmanager
def _bar() -> Iterator[Callable[[str, int, int], None]]:
    from rich import progress as rich
    from rich.console import Console

    columns = (*rich.Progress.get_default_columns(), rich.TextColumn("to go"))
    console = Console(stderr=True)
    with rich.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        task = bars.add_task("", total=None)

        def show(label: str, done: int, total: int) -> None:
            if label != bars.tasks[0].description:
                bars.reset(task, description=label)
            bars.update(task, completed=done, total=total or None)

        yield show
