"""A list of words, and what a tree records of one."""

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class ListInfo:
    """What a tree records of a word list."""

    name: str | None
    count: int
    sha256: str

    def __str__(self) -> str:
        return f"{self.count:,} ({self.name or 'own list'})"


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]  # sorted, each once
    source: str  # where they came from, for messages

    @classmethod
    def of(cls, words: Iterable[str], source: str) -> "WordList":
        return cls(tuple(sorted(dict.fromkeys(words))), source)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._set

    @functools.cached_property
    def _set(self) -> frozenset[str]:
        return frozenset(self.words)

    @functools.cached_property
    def sha256(self) -> str:
        return hashlib.sha256("\n".join([*self.words, ""]).encode()).hexdigest()

    def including(self, other: "WordList") -> "WordList":
        if self._set.issuperset(other.words):
            return self
        return WordList.of(self.words + other.words, f"{self.source} and {other.source}")
