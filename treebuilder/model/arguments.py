"""Checks of what a caller passes, with messages that name the option."""

from collections.abc import Iterable
from numbers import Real

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted


def check_range(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(f"{name} must be from {low} to {high:,}, not {quoted(value)}.")


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
        raise InputError(f"--time-limit must be above 0 seconds, not {quoted(seconds)}.")


def as_strings(name: str, given: object) -> list[str]:
    """Return an option that takes one string or several."""
    if given is not None and not isinstance(given, Iterable):
        raise InputError(f"{name} takes a string or several, not {quoted(given)}.")
    return [given] if isinstance(given, str) else list(() if given is None else given)
