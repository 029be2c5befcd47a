"""The hot loop: how many groups does each guess make?

A guess's score is its number of groups, plus one if it can win.
"""

from treebuilder.kernels.arena import blocks_for, new_codes, new_longs
from treebuilder.kernels.hints import legal_lanes
from treebuilder.kernels.layout import LANES, NORMAL, Codes, Longs, Problem, Scratch
from treebuilder.native.jit import inline, kernel
from treebuilder.native.memory import CODE_BITS
from treebuilder.native.simd import (
    Vector,
    add,
    at_least_mask,
    bit_counts,
    both,
    differ,
    either,
    equal,
    keep,
    largest,
    load,
    minimum,
    prefetch_codes,
    shift_left,
    splat,
    store,
)

# Comparing rows is quadratic. Above this many, a linear method is quicker.
MOST_COMPARED = 96 if CODE_BITS == 8 else 160


@inline
def count_by_comparing(
    scratch: Scratch, block: Codes, offsets: Longs, count: int, tile: Codes, need: int, legal: int
) -> Vector:
    """Count the rows that differ from all earlier ones; zero if no legal lane reaches `need`."""
    groups, one = splat(0), splat(1)
    for first in range(0, count, 4):
        a, b = load(block + offsets[first]), load(block + offsets[first + 1])
        c, d = load(block + offsets[first + 2]), load(block + offsets[first + 3])
        for row in range(first, first + 4):
            prefetch_codes(block + (offsets[row] + 2 * LANES))
        # Each lane stays one until its row meets an equal one.
        new_a, new_b = one, minimum(one, differ(a, b))
        new_c = minimum(one, minimum(differ(a, c), differ(b, c)))
        new_d = minimum(minimum(one, differ(a, d)), minimum(differ(b, d), differ(c, d)))
        for row in range(first):
            earlier = load(tile + row * LANES)
            new_a, new_b = minimum(new_a, differ(a, earlier)), minimum(new_b, differ(b, earlier))
            new_c, new_d = minimum(new_c, differ(c, earlier)), minimum(new_d, differ(d, earlier))
        groups = add(groups, add(add(new_a, new_b), add(new_c, new_d)))
        # Each row still to come adds at most one group.
        need_now = need - max(count - first - 4, 0)
        if need_now > 1 and at_least_mask(groups, splat(need_now)) & legal == 0:
            scratch.work += (first + 4) * (first + 4) >> 1
            return splat(0)
        store(tile + first * LANES, a)
        store(tile + (first + 1) * LANES, b)
        store(tile + (first + 2) * LANES, c)
        store(tile + (first + 3) * LANES, d)
    scratch.work += count * count >> 1
    return groups


@inline
def count_by_bit_sets(
    scratch: Scratch, block: Codes, offsets: Longs, count: int, tile: Codes
) -> Vector:
    """Count distinct one-byte codes: each lane sets a bit per code, eight codes to a plane."""
    for row in range(count):
        prefetch_codes(block + (offsets[row] + LANES))
        codes = load(block + offsets[row])
        store(tile + 2 * row * LANES, both(codes, splat(~7)))
        store(tile + (2 * row + 1) * LANES, shift_left(splat(1), both(codes, splat(7))))
    groups = splat(0)
    for base in range(0, scratch.shared.win + 1, 32):
        a = b = c = d = splat(0)
        for row in range(count):
            plane, bit = load(tile + 2 * row * LANES), load(tile + (2 * row + 1) * LANES)
            a = either(a, both(bit, equal(plane, splat(base))))
            b = either(b, both(bit, equal(plane, splat(base + 8))))
            c = either(c, both(bit, equal(plane, splat(base + 16))))
            d = either(d, both(bit, equal(plane, splat(base + 24))))
        groups = add(groups, add(bit_counts(a), bit_counts(b)))
        groups = add(groups, add(bit_counts(c), bit_counts(d)))
    scratch.work += 40 * count
    return groups


@inline
def count_by_tally(
    scratch: Scratch, block: Codes, offsets: Longs, count: int, tile: Codes
) -> Vector:
    """Count distinct two-byte codes, a lane at a time: they are too many for bit sets."""
    tally = scratch.tally
    for row in range(count):
        store(tile + (row + 1) * LANES, load(block + offsets[row]))
    for lane in range(LANES):
        codes, groups = tile + (LANES + lane), 0
        for row in range(count):
            groups += 1 - tally[codes[row * LANES]]
            tally[codes[row * LANES]] = 1
        for row in range(count):
            tally[codes[row * LANES]] = 0
        tile[lane] = groups
    scratch.work += 128 * count
    return load(tile)


count_linearly = count_by_bit_sets if CODE_BITS == 8 else count_by_tally


@kernel
def sweep(scratch: Scratch, problem: Problem, need: int, enough: int, scores: Codes) -> int:
    """Return the best score of a legal guess, or `need - 1` if none reaches `need`.

    With `enough` at zero, also store in `scores` each score that reaches `need`, and
    something lower for the other lanes. Otherwise stop at a score of `enough`.
    """
    pool, members, count = problem.pool, problem.members, problem.count
    mark = scratch.top
    tile = new_codes(scratch, (2 * count + 4) * LANES)
    offsets = new_longs(scratch, count + 3)
    for row in range(count + 3):  # the padding repeats a row, which adds no group
        offsets[row] = members[min(row, count - 1)] * pool.stride
    # The sharp lanes hold the best score, and in normal mode the best guess, unless a new
    # rule has made some of them illegal.
    only_sharp = (enough or problem.mode == NORMAL) and problem.rule_count == pool.rule_count
    lanes = pool.sharp_lanes if only_sharp else pool.lanes
    # With two guesses left only a perfect split will do, so a win earns nothing.
    member = count if enough and problem.left == 2 else 0
    best = need - 1
    for block in range(blocks_for(lanes if enough else pool.lanes)):
        first = block * LANES
        winners = 0
        while member < count and members[member] < first + LANES:
            winners |= 1 << (members[member] - first)
            member += 1
        legal = legal_lanes(problem, first, scratch.shared.length) if first < lanes else 0
        score = splat(0)
        if legal and pool.ceilings[block] >= need:
            start = pool.table + first
            if count <= MOST_COMPARED:
                groups_needed = need - int(winners != 0)
                score = count_by_comparing(
                    scratch, start, offsets, count, tile, groups_needed, legal
                )
            else:
                score = count_linearly(scratch, start, offsets, count, tile)
            score = keep(legal, add(score, keep(winners, splat(1))))
            if at_least_mask(score, splat(best + 1)):
                best = largest(score)
        if not enough:
            store(scores + first, score)
        elif best >= enough:
            break
        else:
            need = best + 1
    scratch.top = mark
    return best
