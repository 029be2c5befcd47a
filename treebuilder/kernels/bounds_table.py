"""What the search has learnt about positions, in a table of fixed size.

An entry is three words: its data, and each half of a 128-bit key XOR the data. An
entry torn between two threads therefore matches no key, and no lock is needed.
"""

from treebuilder.kernels.arena import stopped
from treebuilder.kernels.jit import inline, kernel
from treebuilder.kernels.layout import (
    BUCKET_LONGS,
    EXACT,
    INDEX_BITS,
    INDEX_MASK,
    Game,
    Longs,
    Position,
    Worker,
)
from treebuilder.kernels.simd import atomic_load, atomic_store, prefetch_longs

# Data, from the low bits up: bound, state, choice + 1, count.
STATE_SHIFT = 25
CHOICE_SHIFT = STATE_SHIFT + 2
COUNT_SHIFT = CHOICE_SHIFT + INDEX_BITS
SECOND = BUCKET_LONGS // 2


@inline
def bucket_of(game: Game, position: Position) -> Longs:
    return game.buckets + (position.key_low & (game.bucket_count - 1)) * BUCKET_LONGS


@inline
def read_entry(entry: Longs, position: Position) -> int:
    """Return the entry's data if it is about this position, else zero."""
    data = atomic_load(entry)
    low, high = atomic_load(entry + 1) ^ data, atomic_load(entry + 2) ^ data
    return data if low == position.key_low and high == position.key_high else 0


@kernel
def set_key(game: Game, position: Position) -> None:
    """Key a position on all that its result depends on, and start fetching its bucket."""
    # The style is part of the key, so a narrowed result never passes for an exact one.
    style = game.style_keys + 2 * (2 * position.width + position.hasty)
    left, mode = game.left_keys + 2 * position.left, game.mode_keys + 2 * position.mode
    low, high = style[0] ^ left[0] ^ mode[0], style[1] ^ left[1] ^ mode[1]
    keys, members = position.pool.keys, position.members
    for row in range(position.count):
        low ^= keys[2 * members[row]]
        high ^= keys[2 * members[row] + 1]
    for index in range(position.rule_count):
        low ^= game.rule_keys[2 * position.rules[index]]
        high ^= game.rule_keys[2 * position.rules[index] + 1]
    position.key_low, position.key_high = low, high
    prefetch_longs(bucket_of(game, position))


@kernel
def recall(game: Game, position: Position) -> None:
    """Add what the table knows to a keyed position."""
    bucket = bucket_of(game, position)
    data = read_entry(bucket, position) or read_entry(bucket + SECOND, position)
    if data:
        position.state = data >> STATE_SHIFT & 3
        position.bound = max(position.bound, data & ((1 << STATE_SHIFT) - 1))
        if position.state == EXACT:
            position.choice = (data >> CHOICE_SHIFT & INDEX_MASK) - 1


@kernel
def remember(worker: Worker, position: Position) -> None:
    if stopped(worker):  # a search that was cut short has proved nothing
        return
    entry = bucket_of(worker.game, position)
    # The first slot keeps the larger position, which cost more; the second keeps the latest.
    if read_entry(entry + SECOND, position) or atomic_load(entry) >> COUNT_SHIFT > position.count:
        entry = entry + SECOND
    data = position.bound | position.state << STATE_SHIFT
    data |= (position.choice + 1) << CHOICE_SHIFT | position.count << COUNT_SHIFT
    atomic_store(entry, data)
    atomic_store(entry + 1, position.key_low ^ data)
    atomic_store(entry + 2, position.key_high ^ data)
