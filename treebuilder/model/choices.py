"""The names of the metrics and strategies."""

from typing import Literal, get_args

Metric = Literal[
    "entropy",
    "max-partition",
    "mean-partition",
    "expected-remaining",
    "letter-frequency",
    "positional",
    "initial-letter",
    "optimal",
]
Strategy = Literal[
    "optimal", "mean-partition", "entropy", "max-partition", "letter-frequency", "positional"
]

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
LETTER_METRICS = ("letter-frequency", "positional", "initial-letter")
HIGH_IS_GOOD = ("entropy", *LETTER_METRICS)
