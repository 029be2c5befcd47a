"""Share contests out among the threads."""

import threading
from collections.abc import Callable, Iterable

from treebuilder.solve.engine import Engine, SharedContest

SMALLEST_SHARED = 8  # idle threads help with positions of at least this many candidates


def hold_contests(
    engine: Engine, contests: list[SharedContest], conclude: Callable[[int], None]
) -> None:
    """Run contests, listed smallest first. The last thread to leave one concludes its index."""
    lock = threading.Lock()
    inside = dict.fromkeys(range(len(contests)), 0)  # the threads in each open contest

    def take_part(index: int, most_inside: int) -> None:
        with lock:
            if index not in inside or inside[index] >= most_inside:
                return
            inside[index] += 1
        engine.join(contests[index])
        with lock:
            inside[index] -= 1
            if inside[index]:
                return
            del inside[index]
        conclude(index)

    def work(order: Iterable[int]) -> None:
        for index in order:
            take_part(index, most_inside=1)
        # Contests are very uneven, so a thread that runs out of them joins those still open.
        for index in reversed(range(len(contests))):
            if len(contests[index].position) >= SMALLEST_SHARED:
                take_part(index, most_inside=engine.threads.count)

    # Small contests are mostly Python. One thread takes them, while the others start on the
    # large ones and so do not compete with it for the GIL.
    rising = range(len(contests))
    engine.threads.map(work, [rising, *[rising[::-1]] * (engine.threads.count - 1)])
