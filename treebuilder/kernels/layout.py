"""The records of the search. Callers hold only their addresses.

A *guess* is an index in the whole word list, where the answers come first, heaviest first.
A *lane* is a column of one pool's table. A *row* is an answer in one pool.
"""

from __future__ import annotations

from treebuilder.native.addresses import Codes, Ints, Longs, Record

NO_TREE = 1 << 60  # above any real cost
NO_BUDGET = 1 << 62
NORMAL, HARD, STRICT = range(3)

# How much is known about a problem's bound.
FLOOR, CHECKED, SWEPT, EXACT = range(4)

INDEX_BITS = 18  # of a guess, or of a count of answers
INDEX_MASK = (1 << INDEX_BITS) - 1
BUCKET_LONGS = 8

# In the search for a short sheet.
ANY = -1  # in place of a guess: the sheet has no row
NARROWING = 3  # each level tries this many times fewer guesses than the one above
LEAST_WIDTH = 8


class Supersets(Record):
    """What each lane gains on large parts of a pool: the rows that share a pair of traits."""

    rows: int  # of the pool
    traits: Longs  # per row, a bit for each that it has
    sizes: Ints  # per trait: how many rows have it
    demand: Longs  # per pair: the work of the sweeps that it might have shortened
    slots: Longs  # per pair: 0 until its gains are known, then one more than their place
    gains: Codes  # per slot and lane, in units of the heaviest weight, rounded up
    taken: Longs  # how many slots
    room: int


class Pool(Record):
    """A feedback table: a row per answer, a lane per guess. Lane i is the word of row i."""

    table: Codes
    stride: int
    lanes: int
    sharp_lanes: int  # each later lane splits no finer than one of these
    letters: Codes  # a row per place in the word, then one of the places that repeat a letter
    guesses: Ints  # per lane
    weights: Longs  # per row, falling
    keys: Longs  # two per row
    ceilings: Longs  # per block: no lane gains more
    supersets: Supersets
    hint_count: int  # every lane obeys this many of a problem's hints
    only_opens: int  # some of its lanes may be played as the first word only
    later: Pool  # the pool for the next turn


class Shared(Record):
    """The game, as all threads share it."""

    pool: Pool  # for the first turn
    answers: int
    length: int
    alphabet: int  # how many letters there are
    win: int  # the all-green code
    mode: int
    weighted: int  # 0 if every weight is one
    penalty: int  # what a unit of weight beyond the limit costs, where that is forgiven
    families: Ints  # per answer and place: an id shared by words that differ only there
    family_count: int
    shunned: Ints  # per guess: not zero if a short sheet should have no row for it
    buckets: Longs  # the bounds table
    bucket_count: int  # a power of two


class Neighbours(Record):
    """The sets that one thread swept last, a lane for each."""

    lacks: Longs  # per answer and block: a bit for each set that lacks it
    gains: Codes  # one more than the best gain on each
    count: int  # of all that were ever added


class Scratch(Record):
    """One thread's memory. Its arena is a stack: save `top`, reserve, restore."""

    shared: Shared
    stop: Longs
    base: int
    top: int
    pool_limit: int  # pools end below this address; the rest is kept for the recursion
    depth_limit: int  # above this, one more level of the recursion might not fit
    end: int
    pool_patience: int  # the work a problem must have cost, in percent of a pool's, to get one
    tally: Longs  # per feedback code; all zero between uses
    family_tally: Ints  # per family; likewise
    marks: Codes  # per lane and one-byte code; likewise
    heads: Ints  # per one-byte code; likewise
    neighbours: Neighbours
    nodes: int  # guesses tried
    work: int  # vector operations, roughly
    budget: int  # the search stops once the work is above this


class Problem(Record):
    """Candidates, the guesses left for them, and what is known of their least cost."""

    pool: Pool
    members: Ints  # rows of the pool, ascending, so the heaviest is first
    count: int
    weight: int
    guesses_left: int
    penalty: int  # 0 if no answer may pass the limit
    mode: int
    hints: Ints  # what hard or strict mode demands of a guess here
    hint_count: int
    width: int  # guesses tried per problem; 0 for all
    hasty: int  # any tree will do
    key_low: int
    key_high: int
    bound: int
    state: int
    guess: int  # the one that reaches an exact bound, or -1


class Split(Record):
    """What a guess makes of a problem."""

    cost: int  # a lower bound
    groups: Problem  # largest first, without the smallest
    count: int
    oversized: int  # how many of them outweigh the gain of any guess


class Rows(Record):
    """A problem's rows, laid out for one sweep."""

    count: int
    sifted: int  # there are enough of them for the sieve
    offsets: Longs  # of each row in the table
    weights: Longs
    shares: Codes  # each weight in parts of what a guess can afford to lose
    tile: Codes  # one block's codes
    firsts: Codes  # in each lane, not zero if the row is the first of its group
    width: int  # the count, in whole blocks
    letters: Codes  # per place, a lane for each row
    terms: Codes  # per block of rows, place and letter: its part of the code
    codes: Codes  # of one guess
    outcomes: Codes  # the sieve's counts
    facts: Codes  # and those of one block
    pairs: Ints  # of traits that they all share
    pair_count: int
    ceilings: Longs  # where the gains of those supersets start, if they are known
    ceiling_count: int
    fewest_groups: int  # that could weigh enough


class Ranking(Record):
    """A problem's guesses by falling gain, then by lane. They are listed as they are needed."""

    problem: Problem
    least: int  # it may lack the guesses that gain less
    lanes: Ints
    gains: Longs
    count: int
    scores: Codes  # without weights: the gain of each lane
    level: int  # and the next gain to list
    heap: Longs  # with weights: the gain and lane of those not yet listed
    waiting: int
    swept: int  # and whether the guesses that cannot win are among them


class DeadEnds(Record):
    """Groups that have no tree."""

    sketches: Longs
    starts: Ints  # in `items`: of each group's members, then of its hints
    items: Ints
    count: int


class Contest(Record):
    """The search for one problem's best guesses. Several threads may share it."""

    cursor: Longs  # the next rank to claim
    bar: Longs  # the cost to beat
    lock: Longs
    places: int  # how many guesses it keeps
    filled: int
    costs: Longs  # of those kept, best first
    ranks: Longs
    guesses: Longs
