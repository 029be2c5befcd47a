"""The memory that Python and the kernels share.

These classes only declare it. In a kernel each is a bare address, and
`Ints(address)` or `Pool(address)` is a cast. Every field takes eight bytes.
"""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Self

LANES = 64  # guesses in a vector block
NO_TREE = 1 << 24  # above any real total
MAX_WIDTH = 1024
MAX_POOL_ROWS = 1024

NORMAL, HARD, STRICT = range(3)

# How much is known about a problem's bound.
FLOOR, CHECKED, SWEPT, EXACT = range(4)

# A contest's best result is one integer, so that an atomic minimum can keep it.
INDEX_BITS = 18
INDEX_MASK = (1 << INDEX_BITS) - 1
TOTAL_SHIFT = 2 * INDEX_BITS

RULES_PER_LETTER = 64
BUCKET_LONGS = 8


class Pointer:
    """The address of a run of integers, which all read as 64-bit ones."""

    if TYPE_CHECKING:

        def __init__(self, address: int) -> None: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...
        def __add__(self, count: int) -> Self: ...


class Codes(Pointer):
    """Feedback codes, letters or scores: unsigned, of 8 bits or 16."""


class Ints(Pointer):
    """Integers of 32 bits."""


class Longs(Pointer):
    """Integers of 64 bits."""


class Record:
    """The address of a record. Indexing reaches the ones that follow it."""

    if TYPE_CHECKING:

        def __init__(self, address: int) -> None: ...
        def __getitem__(self, index: int) -> Self: ...


class Pool(Record):
    """A feedback table: a row per answer, a lane per guess. Lane i is the word of row i."""

    table: Codes
    stride: int
    lanes: int
    sharp_lanes: int  # each later lane splits no finer than one of these
    letters: Codes  # a row per place in the word
    words: Ints  # lane -> index in the whole guess list
    keys: Longs  # two per row
    ceilings: Ints  # per block: no lane scores more
    rule_count: int  # every lane obeys this many of a problem's rules


class Shared(Record):
    """What all threads share."""

    pool: Pool
    length: int
    win: int  # the all-green code
    families: Ints  # per answer and place: an id shared by words that differ only there
    rule_keys: Longs
    left_keys: Longs
    mode_keys: Longs
    style_keys: Longs
    buckets: Longs  # the bounds table
    bucket_count: int  # a power of two


class Scratch(Record):
    """One thread's scratch memory."""

    shared: Shared
    stop: Longs
    top: int  # the arena is a stack: save `top`, reserve, restore
    pool_limit: int  # pools end below this address; the rest is kept for the recursion
    pool_patience: int  # the work a node must have cost, in percent of a pool's, to get one
    tally: Ints  # per feedback code; all zero between uses
    family_tally: Ints  # per family; all zero between uses
    nodes: int  # guesses tried
    work: int  # vector operations, roughly


class Problem(Record):
    """Candidates, the guesses left for them, and what is known of their least total."""

    pool: Pool
    members: Ints  # rows of the pool, ascending
    count: int
    left: int
    mode: int
    rules: Ints  # what hard or strict mode demands of a guess here
    rule_count: int
    width: int  # guesses tried per problem; 0 for all
    hasty: int  # any tree will do
    key_low: int
    key_high: int
    bound: int
    state: int
    choice: int  # the guess that reaches an exact bound, or -1


class Split(Record):
    """What a guess makes of a problem."""

    total: int  # a lower bound
    groups: Problem  # those of three or more, largest first
    count: int
    oversized: int  # how many of them have more candidates than any guess has groups


class Ranking(Record):
    """A problem's guesses by falling score, listed a score at a time."""

    scores: Codes
    blocks: int
    need: int  # lower scores are not listed
    top: int
    level: int  # the next score to list
    lanes: Ints
    count: int


class DeadEnds(Record):
    """Groups that have no tree."""

    sketches: Longs
    starts: Ints  # in `items`: of each group's members, then of its rules
    items: Ints
    count: int


class Contest(Record):
    """The search for one problem's best guess. Several threads may share it."""

    cursor: Longs  # the next rank to claim
    best: Longs  # total, rank and word, packed; starts at the cutoff


@functools.cache
def fields(record: type) -> dict[str, int]:
    """Return the index of each field of a record."""
    return {name: index for index, name in enumerate(record.__annotations__)}
