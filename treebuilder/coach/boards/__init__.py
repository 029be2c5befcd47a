"""Several boards at once, as in Dordle and Quordle: each guess is scored on all of them.

A guess that solves no board is *wasted*. N boards take N guesses and the wasted ones, so the aim is
to waste few. The *spare* guesses are those that may still be wasted within the limit.
"""
