"""Share contests out among the threads."""

import threading
from collections.abc import Callable

from treebuilder.solve.engine import Contest, Engine

SMALLEST_SHARED = 8  # idle threads help with positions of at least this many candidates


def hold_contests(engine: Engine, contests: list[Contest], conclude: Callable[[int], None]) -> None:
    """Run the contests in order. The last thread to leave one calls `conclude` with its index."""
    lock = threading.Lock()
    inside = dict.fromkeys(range(len(contests)), 0)  # the threads in each open contest

    def take_part(index: int) -> None:
        with lock:
            if index not in inside:
                return
            inside[index] += 1
        engine.join(contests[index])
        with lock:
            inside[index] -= 1
            if inside[index]:
                return
            del inside[index]
        conclude(index)

    # Contests are very uneven, so threads that run out of them join those still open.
    shared = [index for index in inside if len(contests[index].position) >= SMALLEST_SHARED]
    helpers = [index for index in shared for _ in range(engine.threads.count - 1)]
    engine.threads.map(take_part, [*inside, *helpers])
