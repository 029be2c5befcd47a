"""Learn how a file spells feedback, from the words beside it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import permutations

from treebuilder.model.errors import InputError
from treebuilder.model.feedback import TILES, from_code, is_feedback, parse_feedback
from treebuilder.model.spelling import quoted

Reading = Mapping[str, str]  # the feedback that each spelling stands for
MARGIN = 2  # one word may fit a wrong reading by chance, or be a mistake in the file
_PADDING = re.compile(r"[\s,'()\[\]]")  # as in "(0, 1, 2, 0, 0)"
_SELECTORS = re.compile("[\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}]")


def is_spelling(text: str, length: int) -> bool:
    """Say whether a text could be feedback: three kinds of symbol, or a number such as 242."""
    symbols = _symbols(text, length)
    has_tiles = len(symbols) == length and len(set(symbols)) <= 3
    return has_tiles or _is_code(text, length) or is_feedback(text, length)


def _is_code(text: str, length: int) -> bool:
    return text.isdecimal() and len(text) <= len(str(3**length)) and int(text) < 3**length


def best_reading(
    spellings: Iterable[str], length: int, fits: Callable[[Reading], list[int]]
) -> tuple[Reading, bool]:
    """Return the reading that most of the file's words fit, and whether it is our usual one.

    `fits` gives each word 1 if it fits a reading, 0 if it does not, and -1 if no word could.
    """

    def evidence(reading: Reading) -> int:
        count = sum(marks := fits(reading))
        return count if 4 * count >= len(marks) else min(count, 0)  # a few fit by chance

    spellings = list(dict.fromkeys(spellings))
    is_usual = all(is_feedback(text, length) for text in spellings)
    usual = {text: parse_feedback(text, length) for text in spellings} if is_usual else None
    if usual is not None and not "".join(spellings).isdigit():  # letters and squares name colours
        return usual, True
    scored = [(evidence(reading), reading) for reading in _readings(spellings, length)]
    most, best = max(scored, key=lambda each: each[0])
    if usual is not None:
        return (usual, True) if most < evidence(usual) + MARGIN else (best, False)
    if most <= 0 or any(count == most and other != best for count, other in scored):
        raise InputError(
            f"its words do not show what feedback such as {quoted(spellings[0])} means. "
            "Write B for grey, Y for yellow and G for green."
        )
    return best, False


def _symbols(text: str, length: int) -> str:
    symbols = _SELECTORS.sub("", text)
    return symbols if len(symbols) == length else _PADDING.sub("", symbols)


def _readings(spellings: list[str], length: int) -> Iterator[Reading]:
    """Yield each way to give the colours to the symbols."""
    spelt = {text: _symbols(text, length) for text in spellings}
    orders = [spelt]
    if any(len(symbols) != length for symbols in spelt.values()) and all(
        _is_code(text, length) for text in spellings
    ):
        digits = {text: from_code(int(text), length) for text in spellings}
        orders = [digits, {text: symbols[::-1] for text, symbols in digits.items()}]
    alphabet: set[str] = set()
    for text, symbols in orders[0].items():
        alphabet |= set(symbols)
        if len(symbols) != length or len(alphabet) > 3:
            raise InputError(
                f"{quoted(text)} is not feedback: that has {length} tiles, and the whole file "
                "may use three symbols for them."
            )
    for order in orders:
        for colours in permutations(TILES, len(alphabet)):
            colour_of = str.maketrans(dict(zip(sorted(alphabet), colours, strict=True)))
            yield {text: symbols.translate(colour_of) for text, symbols in order.items()}
