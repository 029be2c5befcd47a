"""Other versions of a problem, which are quicker to solve and tell something about it."""

from treebuilder.kernels.arena import release, uses
from treebuilder.kernels.bounds.costs import (
    floor_with_late,
    highest_gain,
    known_late,
)
from treebuilder.kernels.bounds.families import copy_of, take_largest_family
from treebuilder.kernels.bounds.peeling import check_peeling
from treebuilder.kernels.bounds.switches import FAMILIES, NONE_LATE
from treebuilder.kernels.layout import EXACT, NO_TREE, Problem, Scratch
from treebuilder.kernels.search.problems import change_search, derive, weigh
from treebuilder.kernels.search.transpositions import recall, remember
from treebuilder.native.jit import declared, inline, kernel


@declared("solve")
def solve_group(scratch: Scratch, problem: Problem, cutoff: int) -> None: ...


@kernel
def least_cost(scratch: Scratch, problem: Problem) -> int:
    recall(scratch.shared, problem)
    solve_group(scratch, problem, NO_TREE)
    return problem.bound


@kernel
def within_limit(scratch: Scratch, problem: Problem) -> Problem:
    """Return the search for any tree in which no answer is late."""
    result = derive(scratch, problem, problem.members, problem.count)
    change_search(scratch, result, 0, problem.search.width, 1)
    weigh(result)
    return result


@kernel
def late_in_families(scratch: Scratch, problem: Problem, cutoff: int) -> int:
    """Return the cost of the late answers that a problem's families have, each by itself.

    A tree for the problem is one for each family, and no word is counted in two.
    """
    mark, cost, rest = scratch.top, 0, copy_of(scratch, problem)
    while cost < cutoff and rest.count > problem.guesses_left and uses(scratch, FAMILIES):
        family = take_largest_family(scratch, rest)
        # With a guess for each word a family fits, and the whole problem is no easier.
        if not problem.guesses_left < family.count < problem.count:
            break
        # Past the limit a full search is exponential, so a beam stays one.
        if not family.search.penalty:
            change_search(scratch, family, 0, 0, 1)
        least_cost(scratch, family)
        cost += known_late(family) * family.search.penalty if family.bound < NO_TREE else NO_TREE
    release(scratch, mark)
    return cost


@kernel
def check_easier(scratch: Scratch, problem: Problem) -> None:
    """Rule out a problem if its words are too alike, or one of its families has no tree."""
    check_peeling(scratch, problem)
    if problem.state == EXACT:
        return
    if late_in_families(scratch, problem, NO_TREE) >= NO_TREE:
        problem.bound, problem.state = NO_TREE, EXACT
        remember(scratch, problem)


@inline
def has_tree(scratch: Scratch, problem: Problem) -> bool:
    mark, strict = scratch.top, within_limit(scratch, problem)
    recall(scratch.shared, strict)
    check_easier(scratch, strict)
    cost = least_cost(scratch, strict)
    release(scratch, mark)
    return cost < NO_TREE


@inline
def hold_to_limit(scratch: Scratch, problem: Problem) -> None:
    change_search(scratch, problem, 0, problem.search.width, problem.search.hasty)
    recall(scratch.shared, problem)


@inline
def find_some_late(scratch: Scratch, problem: Problem, cutoff: int) -> None:
    """Charge the late answers of the families or else, if no tree keeps the limit, the lightest."""
    late = max(
        late_in_families(scratch, problem, cutoff) // problem.search.penalty, known_late(problem)
    )
    if not late and has_tree(scratch, problem):
        hold_to_limit(scratch, problem)
        return
    late = max(late, problem.pool.weights[problem.members[problem.count - 1]])
    problem.bound = floor_with_late(problem, late, highest_gain(problem.weight))
    remember(scratch, problem)


@kernel
def check_forgiveness(scratch: Scratch, problem: Problem, cutoff: int) -> None:
    """Hold a problem to the limit if no late answer is needed or affordable; else charge some."""
    is_known = problem.state == EXACT or known_late(problem) or problem.guesses_left < 2
    if is_known or not uses(scratch, NONE_LATE):
        return
    if cutoff <= problem.search.penalty or problem.count <= problem.guesses_left:
        hold_to_limit(scratch, problem)
    elif problem.guesses_left > 2:  # with two left, the sweep says what is late
        check_peeling(scratch, problem)
        if problem.bound < cutoff:
            find_some_late(scratch, problem, cutoff)
