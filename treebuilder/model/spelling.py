"""What a word is: lower case, with one code point to a tile."""

import re
import unicodedata
from collections.abc import Iterable

from treebuilder.model.errors import InputError

_TURKISH = "Write Turkish words in lower case, so that ı and i stay apart."
_NOT_JAMO = re.compile("[^\u1100-\u11ff]+")
FINAL_SIGMA = ("ς", "σ")  # one capital, and so one tile


def composed(text: str) -> str:
    """Join accents to their letters. Korean jamo are tiles of their own, and stay apart."""
    return _NOT_JAMO.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def quoted(value: object) -> str:
    """Return a value as an error message shows it: escaped, and cut if it is long."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:36]}..."


def normalise(text: object) -> str:
    """Return the word that `text` spells, or say which character cannot be a tile."""
    if not isinstance(text, str):
        raise InputError(f"{quoted(text)} is not a word.")
    if text.isascii() and text.isalnum():
        return text.lower()
    if "İ" in composed(text):
        raise InputError(f"{quoted(text)} has İ, which has no one-letter lower case. {_TURKISH}")
    word = composed(composed(text).lower())
    if not word:
        raise InputError("a word is empty.")
    for letter in word:
        # Marks, controls and spaces have no shape of their own.
        if unicodedata.category(letter)[0] in "MCZ" or letter == "\N{REPLACEMENT CHARACTER}":
            name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
            raise InputError(f"{quoted(text)} has {name}, which cannot be a tile.")
    return word


def check_dotless_i(texts: Iterable[str]) -> None:
    """Refuse a capital I among words that have ı, where it could stand for either letter."""
    letters = set().union(*texts)
    if {"I", "ı"} <= letters:
        raise InputError(f"both I and ı occur, so I could mean ı or i. {_TURKISH}")


def display(word: str) -> str:
    """Return the word in capitals, but for letters such as ß that would not come back."""
    if word.isascii() or (word.upper().lower() == word and "ı" not in word):
        return word.upper()
    capitals = "".join(each.upper() if each.upper().lower() == each else each for each in word)
    return capitals if "ı" not in word and capitals.lower() == word else word


def counted(number: int, noun: str, ending: str = "s") -> str:
    return f"{number:,} {noun}{ending * (number != 1)}"
