"""Several boards from SALET, beside Doddle. It needs NumPy 1, so it has its own interpreter."""

import time

from tests.benchmarks.processes import measure, print_heading, print_row
from treebuilder import compare

GAMES = 2000
DODDLE_GAMES = 10
# Its table is filled and its code compiled before the clock starts.
DODDLE = """
import random, sys, time
from doddle import Doddle

doddle = Doddle(solver_type="ENTROPY", lazy_eval=False)
answers, draws = [str(word) for word in doddle.dictionary.common_words], random.Random(0)
doddle(answers[:2], "salet")
games, *counts = map(int, sys.argv[1:])
for boards in counts:
    start = time.process_time()
    for _ in range(games):
        doddle(draws.sample(answers, boards), "salet")
    print((time.process_time() - start) / games)
"""


def boards_tier(doddle):
    counts, theirs = (2, 4, 8), [None] * 3
    if doddle:
        run = measure([doddle, "-c", DODDLE, DODDLE_GAMES, *counts], NUMBA_NUM_THREADS="1")
        theirs = map(float, run.output.splitlines()[-len(counts) :])
    print_heading("Boards", "Average", "Worst", "Lost", "A game", "Doddle")
    for boards, seconds in zip(counts, theirs, strict=True):
        start = time.process_time()
        (trial,) = compare("salet", boards=boards, games=GAMES, words="original", jobs=1)
        ours = (time.process_time() - start) / GAMES
        average = f"{trial.average:.3f} ± {trial.standard_error:.3f}"
        peer = f"{seconds:.1f} s ({seconds / ours:.0f}x)" if seconds else "-"
        print_row(boards, average, trial.worst, trial.over_limit, f"{1000 * ours:.0f} ms", peer)
