"""The search itself: integers and memory, no I/O. Start with `search`.

`layout` is all that a running program imports. The other modules import Numba, and only the
compiler imports them, through `entry`, in a process of its own.
"""
