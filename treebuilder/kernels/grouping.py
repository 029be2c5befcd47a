"""The hot loops: for a block of guesses at once, which rows are the first of their group?

Each method returns the number of groups in each lane. With weights it also leaves the answer
for each row in `rows.firsts`. `weighted` is a constant wherever these are inlined.
"""

from treebuilder.kernels.layout import Rows, Scratch
from treebuilder.native.addresses import LANES, Codes
from treebuilder.native.jit import inline
from treebuilder.native.memory import CODE_BITS
from treebuilder.native.simd import (
    Vector,
    add,
    add_saturating,
    at_least_mask,
    bit_counts,
    both,
    differ,
    either,
    equal,
    load,
    minimum,
    prefetch_codes,
    shift_left,
    splat,
    store,
    subtract,
)

# Comparing rows is quadratic. Above this many, a linear method is quicker.
MOST_COMPARED = 96 if CODE_BITS == 8 else 160
ALL_SHARES = 250  # a lane that has lost this many shares cannot reach the gain that matters


@inline
def note_first(rows: Rows, row: int, is_first: Vector, lost: Vector) -> Vector:
    """Keep a row's flags, and return `lost` plus its share where it repeats a heavier row."""
    store(rows.firsts + row * LANES, is_first)
    return add_saturating(lost, both(subtract(is_first, splat(1)), splat(rows.shares[row])))


@inline
def group_by_comparing(
    scratch: Scratch, rows: Rows, block: Codes, need: int, legal: int, weighted: bool
) -> Vector:
    """Find the rows that differ from all earlier ones; zero if no legal lane reaches `need`."""
    offsets, tile, count = rows.offsets, rows.tile, rows.count
    groups, lost, one = splat(0), splat(0), splat(1)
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
        if weighted:
            lost = note_first(rows, first + 1, new_b, note_first(rows, first, new_a, lost))
            lost = note_first(rows, first + 3, new_d, note_first(rows, first + 2, new_c, lost))
            hopeless = ~at_least_mask(lost, splat(ALL_SHARES)) & legal == 0
        else:  # each row still to come adds at most one group
            need_now = need - max(count - first - 4, 0)
            hopeless = need_now > 1 and at_least_mask(groups, splat(need_now)) & legal == 0
        if hopeless:
            scratch.work += (first + 4) * (first + 4) >> 1
            return splat(0)
        store(tile + first * LANES, a)
        store(tile + (first + 1) * LANES, b)
        store(tile + (first + 2) * LANES, c)
        store(tile + (first + 3) * LANES, d)
    scratch.work += count * count >> 1
    return groups


@inline
def unseen(bit: Vector, seen: Vector) -> Vector:
    return differ(either(seen, bit), seen)


@inline
def group_by_bit_sets(scratch: Scratch, rows: Rows, block: Codes, weighted: bool) -> Vector:
    """Group one-byte codes: each lane sets a bit per code, eight codes to a plane."""
    offsets, tile, firsts, count = rows.offsets, rows.tile, rows.firsts, rows.count
    for row in range(count):
        prefetch_codes(block + (offsets[row] + LANES))
        codes = load(block + offsets[row])
        store(tile + 2 * row * LANES, both(codes, splat(~7)))
        store(tile + (2 * row + 1) * LANES, shift_left(splat(1), both(codes, splat(7))))
        if weighted:
            store(firsts + row * LANES, splat(0))
    groups = splat(0)
    for base in range(0, scratch.shared.win + 1, 32):
        a = b = c = d = splat(0)
        for row in range(count):
            plane, bit = load(tile + 2 * row * LANES), load(tile + (2 * row + 1) * LANES)
            in_a, in_b = (
                both(bit, equal(plane, splat(base))),
                both(bit, equal(plane, splat(base + 8))),
            )
            in_c = both(bit, equal(plane, splat(base + 16)))
            in_d = both(bit, equal(plane, splat(base + 24)))
            if weighted:
                new = either(unseen(in_a, a), unseen(in_b, b))
                new = either(new, either(unseen(in_c, c), unseen(in_d, d)))
                store(firsts + row * LANES, either(load(firsts + row * LANES), new))
            a, b, c, d = either(a, in_a), either(b, in_b), either(c, in_c), either(d, in_d)
        groups = add(groups, add(bit_counts(a), bit_counts(b)))
        groups = add(groups, add(bit_counts(c), bit_counts(d)))
    scratch.work += 40 * count
    return groups


@inline
def group_by_tally(scratch: Scratch, rows: Rows, block: Codes, weighted: bool) -> Vector:
    """Group two-byte codes, a lane at a time: they are too many for bit sets."""
    tile, count, tally = rows.tile, rows.count, scratch.tally
    for row in range(count):
        store(tile + (row + 1) * LANES, load(block + rows.offsets[row]))
    for lane in range(LANES):
        codes, groups = tile + (LANES + lane), 0
        for row in range(count):
            is_first = 1 - tally[codes[row * LANES]]
            groups += is_first
            tally[codes[row * LANES]] = 1
            if weighted:
                rows.firsts[row * LANES + lane] = is_first
        for row in range(count):
            tally[codes[row * LANES]] = 0
        tile[lane] = groups
    scratch.work += 128 * count
    return load(tile)


group_linearly = group_by_bit_sets if CODE_BITS == 8 else group_by_tally


@inline
def group_block(
    scratch: Scratch, rows: Rows, block: Codes, need: int, legal: int, weighted: bool
) -> Vector:
    if rows.count <= MOST_COMPARED:
        return group_by_comparing(scratch, rows, block, need, legal, weighted)
    return group_linearly(scratch, rows, block, weighted)
