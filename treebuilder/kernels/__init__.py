"""The native search: arrays and integers, no I/O.

`layout` and `loader` are all that a running program imports. The other modules
import Numba, and only `compiler` imports them, in a process of its own.
"""
