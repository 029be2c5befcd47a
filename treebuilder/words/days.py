"""Put a history's words on the calendar, and check them against the days that are known."""

import logging
from datetime import date, timedelta
from itertools import pairwise

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import display
from treebuilder.reading.dates import FIRST_ANSWER, FIRST_DAY, last_known_day, today
from treebuilder.reading.grid import some_of
from treebuilder.reading.history import Day
from treebuilder.words.odds import Odds

LONG_GAP = 14  # days
_log = logging.getLogger("treebuilder")


def days_to_learn(odds: Odds, history: list[Day]) -> list[tuple[date, str]]:
    """Return the history's days, oldest first.

    Undated words are a set. Those that have been used are known already, and each of the others is
    a new day. Their order hardly changes the odds, so it is not guessed.
    """
    used, days = odds.used(), [(day, word) for day, word in history if day]
    _warn_of_contradictions([each for each in days if each[0] <= odds.last_day], used)
    later = [odds.last_day, *(day for day, _ in days if day > odds.last_day)]
    _warn_of_gaps(later)
    fresh = sorted({word for _, word in history} - used - {word for _, word in days})
    if len(fresh) > (last_known_day() - later[-1]).days:
        raise InputError(
            f"--history has {len(fresh):,} undated words that were never an answer, but far fewer "
            f"days have passed since {later[-1]}. Give past answers only."
        )
    latest = max(today(), later[-1])
    return days + [(min(later[-1] + timedelta(n), latest), word) for n, word in enumerate(fresh, 1)]


def days_to_replay(history: list[Day]) -> list[tuple[date, str]]:
    """Return the days for a backtest, which needs their order. Bare words start at the first."""
    days = [(day, word) for day, word in history if day]
    words = [word for day, word in history if not day]
    if not words:
        return days
    if days or (len(words) > 6 and words == sorted(words)):
        raise InputError(
            f"--history gives no day for {display(words[0])}, and its order does not show one. "
            "A backtest needs dates or puzzle numbers."
        )
    if words[-1] == FIRST_ANSWER != words[0]:
        words.reverse()
    _log.warning(f"--history has no dates, so {display(words[0])} is taken for {FIRST_DAY}.")
    return [(FIRST_DAY + timedelta(n), word) for n, word in enumerate(words)]


def _warn_of_contradictions(known_days: list[tuple[date, str]], used: frozenset[str]) -> None:
    explained = {day for day, word in known_days if word in used}  # a few days had two answers
    if odd := [f"{display(word)} on {day}" for day, word in known_days if day not in explained]:
        _log.warning(
            f"--history has {some_of(odd, 3)}, but the bundled days do not. "
            "Such words count as used."
        )


def _warn_of_gaps(days: list[date]) -> None:
    gaps = [f"{day} and {later}" for day, later in pairwise(days) if (later - day).days > LONG_GAP]
    if gaps:
        _log.warning(
            f"--history has no days between {some_of(gaps, 3)}. Their answers count as unused."
        )
