"""The parts of a problem whose words are most alike, which is where a limit usually fails.

A *family* differs in one place: a guess tells few of BILLS, FILLS and HILLS apart. A *core* differs
in two.
"""

from treebuilder.kernels.arena import new_ints
from treebuilder.kernels.layout import Problem, Scratch
from treebuilder.kernels.search.problems import derive
from treebuilder.native.addresses import Codes
from treebuilder.native.jit import inline, kernel


@inline
def copy_of(scratch: Scratch, problem: Problem) -> Problem:
    """Return the problem with a list of members of its own."""
    members = new_ints(scratch, problem.count)
    for member in range(problem.count):
        members[member] = problem.members[member]
    return derive(scratch, problem, members, problem.count)


@kernel
def take_largest_family(scratch: Scratch, rest: Problem) -> Problem:
    """Take the largest family out of a problem's members, and return it as a problem."""
    length, families, sizes = scratch.shared.length, scratch.shared.families, scratch.family_sizes
    members, guesses = rest.members, rest.pool.guesses
    kin, largest, size = new_ints(scratch, rest.count), 0, 0
    for member in range(rest.count):
        for place in range(length):
            family = families[guesses[members[member]] * length + place]
            sizes[family] += 1
            if sizes[family] > size:
                largest, size = family, sizes[family]
    taken = 0
    for member in range(rest.count):
        answer, is_kin = members[member], 0
        for place in range(length):
            family = families[guesses[answer] * length + place]
            sizes[family], is_kin = 0, is_kin | int(family == largest)
        kin[taken] = members[member - taken] = answer
        taken += is_kin
    rest.count -= taken
    return derive(scratch, rest, kin, taken)


@inline
def majority_letter(problem: Problem, letters: Codes) -> int:
    """Return the letter that over half of the members have here, if any does (Boyer and Moore)."""
    leader = lead = 0
    for member in range(problem.count):
        letter = letters[problem.members[member]]
        leader = leader if lead else letter
        lead += 1 if letter == leader else -1
    return leader


@kernel
def most_alike(scratch: Scratch, problem: Problem) -> Problem:
    """Return the words that follow the majority wherever there is one, such as ?A?ER."""
    alike = copy_of(scratch, problem)
    for place in range(scratch.shared.length):
        letters, members, sharing = alike.pool.letters + place * alike.pool.stride, alike.members, 0
        letter = majority_letter(alike, letters)
        for member in range(alike.count):
            sharing += int(letters[members[member]] == letter)
        if 2 * sharing > alike.count:
            kept = 0
            for member in range(alike.count):
                members[kept] = members[member]
                kept += int(letters[members[member]] == letter)
            alike.count = kept
    return derive(scratch, problem, alike.members, alike.count)


@kernel
def core_of(scratch: Scratch, problem: Problem) -> Problem:
    """Return words that differ in only two places, such as ?A?ER, by the commonest letters."""
    core, pool, tally = copy_of(scratch, problem), problem.pool, scratch.letter_counts
    members, count, fixed = core.members, core.count, 0
    for _ in range(scratch.shared.length - 2):
        best, best_place, best_letter = 0, 0, 0
        for place in range(scratch.shared.length):
            if not fixed >> place & 1:
                letters = pool.letters + place * pool.stride
                for member in range(count):
                    tally[letters[members[member]]] = 0
                for member in range(count):
                    letter = letters[members[member]]
                    tally[letter] += 1
                    if tally[letter] > best:
                        best, best_place, best_letter = tally[letter], place, letter
        letters, kept = pool.letters + best_place * pool.stride, 0
        for member in range(count):
            members[kept] = members[member]
            kept += int(letters[members[member]] == best_letter)
        count, fixed = kept, fixed | 1 << best_place
    return derive(scratch, problem, members, count)
