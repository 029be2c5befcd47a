"""The feedback table.

A feedback code is a number in base 3, first tile highest: grey 0, yellow 1, green 2.
"""

from treebuilder.kernels.layout import Shared
from treebuilder.native.addresses import LANES, Codes
from treebuilder.native.jit import export, inline
from treebuilder.native.simd import Vector, above, add, both, equal, load, splat, store, subtract


@inline
def score_block(guesses: Codes, answer: Codes, stride: int, length: int) -> Vector:
    """Return the feedback that one answer gives to a block of guesses."""
    code = zero = splat(0)
    for place in range(length):
        played = load(guesses + place * stride)
        # Yellow, if the answer's unmatched copies outnumber the earlier claims to them.
        copies = claims = zero
        for other in range(length):
            rival, wanted = load(guesses + other * stride), splat(answer[other * stride])
            unmatched = equal(equal(rival, wanted), zero)
            copies = subtract(copies, both(unmatched, equal(played, wanted)))
            if other < place:
                claims = subtract(claims, both(unmatched, equal(played, rival)))
        green = equal(played, splat(answer[place * stride]))
        yellow = both(above(copies, claims), equal(green, zero))
        code = add(add(add(code, code), code), subtract(both(green, splat(2)), yellow))
    return code


@export
def fill_rows(shared: Shared, first: int, last: int) -> None:
    """Score every guess against the answers from `first` up to `last`."""
    pool, length = shared.pool, shared.length
    table, letters, stride, lanes = pool.table, pool.letters, pool.stride, pool.lanes
    for row in range(first, last):
        for block in range(0, lanes, LANES):
            if length == 5:  # a constant length lets LLVM unroll
                code = score_block(letters + block, letters + row, stride, 5)
            else:
                code = score_block(letters + block, letters + row, stride, length)
            store(table + (row * stride + block), code)
