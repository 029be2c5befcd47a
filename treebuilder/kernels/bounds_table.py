"""What the search has learnt about problems, in a table of fixed size.

An entry is three words: its data, and each half of a 128-bit key XOR the data. An
entry torn between two threads therefore matches no key, and no lock is needed.
"""

from treebuilder.kernels.arena import stopped
from treebuilder.kernels.layout import (
    BUCKET_LONGS,
    EXACT,
    INDEX_BITS,
    INDEX_MASK,
    Longs,
    Problem,
    Scratch,
    Shared,
)
from treebuilder.native.jit import inline, kernel
from treebuilder.native.simd import atomic_load, atomic_store, prefetch_longs

# Data, from the low bits up: bound, state, choice + 1, count.
STATE_SHIFT = 25
CHOICE_SHIFT = STATE_SHIFT + 2
COUNT_SHIFT = CHOICE_SHIFT + INDEX_BITS
SECOND = BUCKET_LONGS // 2


@inline
def bucket_of(shared: Shared, problem: Problem) -> Longs:
    return shared.buckets + (problem.key_low & (shared.bucket_count - 1)) * BUCKET_LONGS


@inline
def read_entry(entry: Longs, problem: Problem) -> int:
    """Return the entry's data if it is about this problem, else zero."""
    data = atomic_load(entry)
    low, high = atomic_load(entry + 1) ^ data, atomic_load(entry + 2) ^ data
    return data if low == problem.key_low and high == problem.key_high else 0


@kernel
def set_key(shared: Shared, problem: Problem) -> None:
    """Key a problem on all that its result depends on, and start fetching its bucket."""
    # The style is part of the key, so a narrowed result never passes for an exact one.
    style = shared.style_keys + 2 * (2 * problem.width + problem.hasty)
    left, mode = shared.left_keys + 2 * problem.left, shared.mode_keys + 2 * problem.mode
    low, high = style[0] ^ left[0] ^ mode[0], style[1] ^ left[1] ^ mode[1]
    keys, members = problem.pool.keys, problem.members
    for row in range(problem.count):
        low ^= keys[2 * members[row]]
        high ^= keys[2 * members[row] + 1]
    for index in range(problem.rule_count):
        low ^= shared.rule_keys[2 * problem.rules[index]]
        high ^= shared.rule_keys[2 * problem.rules[index] + 1]
    problem.key_low, problem.key_high = low, high
    prefetch_longs(bucket_of(shared, problem))


@kernel
def recall(shared: Shared, problem: Problem) -> None:
    """Add what the table knows to a keyed problem."""
    bucket = bucket_of(shared, problem)
    data = read_entry(bucket, problem) or read_entry(bucket + SECOND, problem)
    if data:
        problem.state = data >> STATE_SHIFT & 3
        problem.bound = max(problem.bound, data & ((1 << STATE_SHIFT) - 1))
        if problem.state == EXACT:
            problem.choice = (data >> CHOICE_SHIFT & INDEX_MASK) - 1


@kernel
def remember(scratch: Scratch, problem: Problem) -> None:
    if stopped(scratch):  # a search that was cut short has proved nothing
        return
    entry = bucket_of(scratch.shared, problem)
    # The first slot keeps the larger problem, which cost more; the second keeps the latest.
    if read_entry(entry + SECOND, problem) or atomic_load(entry) >> COUNT_SHIFT > problem.count:
        entry = entry + SECOND
    data = problem.bound | problem.state << STATE_SHIFT
    data |= (problem.choice + 1) << CHOICE_SHIFT | problem.count << COUNT_SHIFT
    atomic_store(entry, data)
    atomic_store(entry + 1, problem.key_low ^ data)
    atomic_store(entry + 2, problem.key_high ^ data)
