"""Read a word list from a file or a Python iterable."""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from treebuilder.model.errors import InputError, naming
from treebuilder.model.files import PathLike, read_text
from treebuilder.model.limits import MAX_LENGTH, MAX_LIST_ENTRIES, MAX_WORDS, MIN_LENGTH
from treebuilder.model.spelling import check_dotless_i, normalise, quoted
from treebuilder.model.word_list import WordList
from treebuilder.words.arrays import array_entries
from treebuilder.words.columns import Entry, text_entries

WordSource = PathLike | Iterable[str]

_TOO_MANY = f"it has more words than the limit of {MAX_WORDS:,}."
_COMMENT_LINE = re.compile(r'^[ \t]*"?#.*$', re.MULTILINE)


def read_words(source: WordSource, length: int | None = None) -> WordList:
    """Return the words of a file or an iterable. With `length`, skip those of other lengths."""
    notes: list[str] = []
    if isinstance(source, str | os.PathLike):
        name, text = os.fspath(source), read_text(source)
        with naming(name):
            _check_size(text, length)
            words = _checked(_file_entries(text, notes), "line", length, notes)
    else:
        name = "the given words"
        with naming(name):
            words = _checked(list(enumerate(map(str, source), 1)), "item", length, notes)
    for note in notes:
        logging.getLogger("treebuilder").warning("%s: %s", name, note)
    return WordList.of(words, name)


def _check_size(text: str, length: int | None) -> None:
    """Refuse at a glance what would take seconds to parse."""
    spaced = len(text.split(maxsplit=MAX_LIST_ENTRIES))
    if max(spaced, *map(text.count, "\n,;")) > MAX_LIST_ENTRIES:
        raise InputError(f"it has more entries than the limit of {MAX_LIST_ENTRIES:,}.")
    # Titles, brackets and comments get some room.
    if length is None and len(set(text.lower().split("\n"))) > MAX_WORDS + 1000:
        raise InputError(_TOO_MANY)


def _file_entries(text: str, notes: list[str]) -> list[Entry]:
    entries = array_entries(text, notes)
    if entries is None:
        uncommented = _COMMENT_LINE.sub("", text)
        entries = array_entries(uncommented, notes) if uncommented != text else None
        if entries is None:
            entries = text_entries(uncommented, notes)
        notes += _notes_on_comments(text, entries)
    return entries


def _notes_on_comments(text: str, entries: list[Entry]) -> list[str]:
    """Point out a comment that could as well be a word, in a list where # is a tile."""
    if not any("#" in word for _, word in entries) or not re.search(r"(?m)^#\S+$", text):
        return []
    return ["lines that start with # are comments. Use a JSON array for words that start so."]


def _checked(entries: list[Entry], unit: str, length: int | None, notes: list[str]) -> list[str]:
    if not entries:
        raise InputError("it holds no words.")
    check_dotless_i(text for _, text in entries)
    words = [_spelt(text.strip(), f"{unit} {number}", length) for number, text in entries]
    counts = Counter(map(len, words))
    usual = length or counts.most_common(1)[0][0]
    found = ", ".join(f"{count:,} of {size}" for size, count in sorted(counts.most_common(30)))
    if length is None and len(counts) > 1:
        number, text = next(e for e, word in zip(entries, words, strict=True) if len(word) != usual)
        raise InputError(
            f"{unit} {number}: {quoted(text)} is not {usual} letters long. The words differ in "
            f"length ({found} letters). Correct it, or pass --length to keep one length."
        )
    if not counts[usual]:
        raise InputError(f"it has no words of {usual} letters, only {found}.")
    if not MIN_LENGTH <= usual <= MAX_LENGTH:
        raise InputError(
            f"{unit} {entries[0][0]}: {quoted(entries[0][1])} has a length of {usual}, "
            f"but words may have {MIN_LENGTH} to {MAX_LENGTH} letters."
        )
    if skipped := len(words) - counts[usual]:
        notes.append(f"skipped {skipped:,} words that are not {usual} letters long.")
    kept = list(dict.fromkeys(word for word in words if len(word) == usual))
    if len(kept) > MAX_WORDS:
        raise InputError(_TOO_MANY)
    return kept


def _spelt(text: str, place: str, length: int | None) -> str:
    """Return the word. What is no word passes only if `length` is going to skip it."""
    try:
        return normalise(text)
    except InputError as error:
        composed = unicodedata.normalize("NFC", text)
        visible = sum(unicodedata.category(each)[0] not in "MC" for each in composed)
        if length in (None, visible, len(composed)):
            raise InputError(f"{place}: {error}") from None
        return composed
