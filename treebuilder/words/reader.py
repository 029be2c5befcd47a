"""Read a word list from a file or a Python iterable."""

import logging
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from treebuilder.errors import InputError
from treebuilder.files import PathLike, read_text
from treebuilder.limits import MAX_LENGTH, MAX_LIST_ENTRIES, MAX_WORDS, MIN_LENGTH
from treebuilder.words.arrays import array_entries
from treebuilder.words.columns import Entry, text_entries
from treebuilder.words.lists import WordList
from treebuilder.words.spelling import check_dotless_i, normalise, quoted

WordSource = PathLike | Iterable[str]

_log = logging.getLogger("treebuilder")
_COMMENT_LINE = re.compile(r'^[ \t]*"?#.*$', re.MULTILINE)


def read_words(source: WordSource, length: int | None = None) -> WordList:
    """Return the words of a file or an iterable. With `length`, skip those of other lengths."""
    is_file = isinstance(source, str | os.PathLike)
    name = str(source) if is_file else "the given words"
    text = read_text(source) if isinstance(source, str | os.PathLike) else None
    try:
        if text is None:
            entries = list(enumerate(map(str, source), 1))  # type: ignore[arg-type]
        else:
            entries = _file_entries(text, name)
        words = _checked(entries, "line" if is_file else "item", name, length)
    except InputError as error:
        raise error.in_file(name) from None
    return WordList.of(words, name)


def _file_entries(text: str, name: str) -> list[Entry]:
    if (
        max(map(text.count, "\n,; \t")) > 8 * MAX_LIST_ENTRIES
        or text.count("\n") > MAX_LIST_ENTRIES
    ):
        raise InputError(f"it has more entries than the limit of {MAX_LIST_ENTRIES:,}.")
    notes: list[str] = []
    entries = array_entries(text, notes)
    if entries is None:
        uncommented = _COMMENT_LINE.sub("", text)
        entries = array_entries(uncommented, notes) if uncommented != text else None
        if entries is None:
            entries = text_entries(uncommented, notes)
        notes += _notes_on_comments(text, entries)
    for note in notes:
        _log.warning("%s: %s", name, note)
    return entries


def _notes_on_comments(text: str, entries: list[Entry]) -> list[str]:
    """Point out a comment that could as well be a word, in a list where # is a tile."""
    if not any("#" in word for _, word in entries) or not re.search(r"(?m)^#\S+$", text):
        return []
    return ["lines that start with # are comments. Use a JSON array for words that start so."]


def _checked(entries: list[Entry], unit: str, name: str, length: int | None) -> list[str]:
    if not entries:
        raise InputError("it holds no words.")
    if len(entries) > (MAX_LIST_ENTRIES if length else MAX_WORDS):
        _check_count(len({text for _, text in entries}), MAX_LIST_ENTRIES if length else MAX_WORDS)
    check_dotless_i(text for _, text in entries)
    words = []
    for number, text in entries:
        try:
            words.append(normalise(text.strip()))
        except InputError as error:
            words.append(unicodedata.normalize("NFC", text.strip()))
            visible = sum(unicodedata.category(each)[0] not in "MC" for each in words[-1])
            if length in (None, visible, len(words[-1])):  # else it is skipped for its length
                raise InputError(f"{unit} {number}: {error}") from None
    counts = Counter(map(len, words))
    usual = length or counts.most_common(1)[0][0]
    found = ", ".join(f"{count:,} of {size}" for size, count in sorted(counts.most_common(8)))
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
        _log.warning(
            "%s: skipped %s words that are not %d letters long.", name, f"{skipped:,}", usual
        )
    kept = list(dict.fromkeys(word for word in words if len(word) == usual))
    _check_count(len(kept), MAX_WORDS)
    return kept


def _check_count(count: int, limit: int) -> None:
    if count > limit:
        raise InputError(f"it has {count:,} words, more than the limit of {limit:,}.")
