"""A worker's stack of scratch memory, and its stop flag."""

from treebuilder.kernels.jit import inline
from treebuilder.kernels.layout import LANES, Codes, Ints, Longs, Position, Worker
from treebuilder.kernels.memory import CODE_BYTES, size_of
from treebuilder.kernels.simd import atomic_load

POSITION_BYTES = size_of(Position)


@inline
def reserve(worker: Worker, size: int) -> int:
    address = worker.top
    worker.top = address + ((size + 63) & -64)  # whole cache lines keep vectors aligned
    return address


@inline
def new_codes(worker: Worker, count: int) -> Codes:
    return Codes(reserve(worker, count * CODE_BYTES))


@inline
def new_ints(worker: Worker, count: int) -> Ints:
    return Ints(reserve(worker, count * 4))


@inline
def new_longs(worker: Worker, count: int) -> Longs:
    return Longs(reserve(worker, count * 8))


@inline
def new_positions(worker: Worker, count: int) -> Position:
    return Position(reserve(worker, count * POSITION_BYTES))


@inline
def blocks_for(lanes: int) -> int:
    return (lanes + LANES - 1) // LANES


@inline
def stopped(worker: Worker) -> bool:
    # Atomic, or LLVM would hoist the read out of the search's loops.
    return atomic_load(worker.stop) != 0
