"""The types that kernels annotate with. These classes only declare memory.

In a kernel each is a bare address: `Ints(address, count)` or `SomeRecord(address)` is a cast.
In the checked build a pointer also carries its bounds, and so does a run of records.
"""

from typing import TYPE_CHECKING, Generic, Self, TypeVar

LANES = 64  # items in a vector


class Pointer:
    """The address of a run of integers, which all read as 64-bit ones."""

    if TYPE_CHECKING:

        def __init__(self, address: int, count: int) -> None: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...
        def __add__(self, count: int) -> Self: ...


class Codes(Pointer):
    """Unsigned integers of 8 bits or 16, as the build says."""


class Bytes(Pointer):
    """Unsigned integers of 8 bits."""


class Ints(Pointer):
    """Integers of 32 bits."""


class Longs(Pointer):
    """Integers of 64 bits."""


class Record:
    """The address of a record."""

    if TYPE_CHECKING:

        def __init__(self, address: int) -> None: ...


Item = TypeVar("Item", bound=Record)


class Records(Generic[Item]):
    """The address of a run of records. A subclass names their type."""

    if TYPE_CHECKING:

        def __init__(self, address: int, count: int) -> None: ...
        def __getitem__(self, index: int) -> Item: ...
        def __add__(self, count: int) -> Self: ...
