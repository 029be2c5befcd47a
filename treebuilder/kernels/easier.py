"""Easier versions of a problem. If one of them has no tree, nor has the problem."""

from treebuilder.kernels.arena import new_ints, new_problems
from treebuilder.kernels.layout import NORMAL, Problem, Scratch
from treebuilder.kernels.problems import derive
from treebuilder.native.jit import kernel


@kernel
def largest_family(scratch: Scratch, problem: Problem) -> Problem:
    """Return the problem with only its largest family: words that differ in one place.

    A guess tells few of BILLS, FILLS and HILLS apart, so this is where a limit usually
    fails. A tree for all the candidates would also be one for the family, in any mode.
    """
    length, families, tally = scratch.shared.length, scratch.shared.families, scratch.family_tally
    members, words = problem.members, problem.pool.words
    largest = size = 0
    for row in range(problem.count):
        for place in range(length):
            family = families[words[members[row]] * length + place]
            tally[family] += 1
            if tally[family] > size:
                largest, size = family, tally[family]
    kin, size = new_ints(scratch, size), 0
    for row in range(problem.count):
        for place in range(length):
            family = families[words[members[row]] * length + place]
            tally[family] = 0
            if family == largest:
                kin[size] = members[row]
                size += 1
    result = new_problems(scratch, 1)
    derive(result, problem, kin, size, problem.left)
    result.width, result.hasty = 0, 1
    return result


@kernel
def without_new_rules(scratch: Scratch, problem: Problem) -> Problem:
    """Return the problem as if each guess that is legal now stayed legal.

    That only adds options, and it lets pools drop the guesses that others cover.
    """
    result = new_problems(scratch, 1)
    derive(result, problem, problem.members, problem.count, problem.left)
    result.mode = NORMAL
    return result
