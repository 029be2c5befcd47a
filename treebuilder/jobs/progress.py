"""Show how far a job has come."""

import contextlib
import threading
from collections.abc import Iterator

from treebuilder.model.progress import COMPILING, Progress

QUIET_SECONDS = 0.7  # a call that ends sooner shows no bar
TICK_SECONDS = 0.1


@contextlib.contextmanager
def watched(is_shown: bool) -> Iterator[Progress]:
    """Show the progress for as long as the context lasts."""
    progress, finished = Progress(), threading.Event()
    if not is_shown:
        yield progress
        return
    thread = threading.Thread(target=_show_bar, args=(progress, finished), daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        finished.set()
        thread.join()


def _show_bar(progress: Progress, finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (*rich.Progress.get_default_columns(), rich.TextColumn("to go"))
    console = Console(stderr=True)
    with rich.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bars:
        task = bars.add_task("", total=None)
        while not finished.wait(TICK_SECONDS):
            step = COMPILING if COMPILING.total else progress
            if step.label != bars.tasks[0].description:
                bars.reset(task, description=step.label)
            bars.update(task, completed=step.done + step.native(), total=step.total or None)
