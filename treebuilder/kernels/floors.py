"""Lower bounds that look one guess ahead.

If a guess scores s on n candidates, the total is at least 3n - s: all n pay for the
guess, and an unsolved group of m then pays at least 2m - 1, as the next guess can hit
only one of them. A mode or a limit only removes options, so this holds under both.
"""

from treebuilder.kernels.bounds_table import remember
from treebuilder.kernels.layout import CHECKED, EXACT, NO_TREE, SWEPT, Codes, Problem, Scratch
from treebuilder.kernels.sweep import sweep
from treebuilder.native.jit import kernel


@kernel
def check_candidates(scratch: Scratch, problem: Problem) -> None:
    """Settle a problem in which a candidate splits the rest perfectly, or but for a pair."""
    members, count, tally = problem.members, problem.count, scratch.tally
    table, stride = problem.pool.table, problem.pool.stride
    fewest = 2 if problem.left > 2 else 1  # a pair takes two more guesses
    hopeless = fewest
    for candidate in range(count):
        column = table + members[candidate]
        rows = repeats = 0
        while rows < count and repeats < fewest:
            code = column[members[rows] * stride]
            repeats += tally[code]
            tally[code] = 1
            rows += 1
        for row in range(rows):
            tally[column[members[row] * stride]] = 0
        fewest = min(fewest, repeats)
        if fewest == 0:
            break
    # Only a candidate that splits perfectly scores n + 1, so without one 2n is the least.
    problem.bound = max(problem.bound, 2 * count - 1 + min(fewest, 1))
    problem.state = EXACT if fewest < hopeless else CHECKED


@kernel
def check_all_guesses(scratch: Scratch, problem: Problem, cutoff: int) -> None:
    """Raise a checked problem's bound to 3n less the best score, or else to the cutoff."""
    count = problem.count
    # Lower scores need not be told apart: they all put the bound at the cutoff or above.
    need = count if problem.left == 2 else max(3 * count - cutoff + 1, 2)
    best = sweep(scratch, problem, need, 3 * count - problem.bound, Codes(0))
    problem.bound = max(problem.bound, 3 * count - best)
    if best == count:  # a perfect split: every candidate takes two guesses
        problem.state = EXACT
    elif problem.left == 2:  # and with two left, nothing less will do
        problem.bound, problem.state = NO_TREE, EXACT
    elif best >= need:
        problem.state = SWEPT
    remember(scratch, problem)
