"""A list of words, perhaps with weights, and what a tree records of one."""

import functools
import hashlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from itertools import filterfalse


@dataclass(frozen=True)
class ListInfo:
    """What a tree records of a word list."""

    name: str | None
    count: int
    sha256: str
    weights_sha256: str | None = None
    as_of: str | None = None  # the last day that its odds know of

    def __str__(self) -> str:
        odds = f", odds as of {self.as_of}" if self.as_of else ""
        return f"{self.count:,} ({self.name or 'own list'}{odds})"


@dataclass(frozen=True)
class WordList:
    words: tuple[str, ...]  # sorted, each once
    source: str  # where they came from, for messages
    weights: tuple[int, ...] | None = None  # of each word, in proportion to its chance
    as_of: str | None = None

    @classmethod
    def of(cls, words: Iterable[str], source: str) -> "WordList":
        return cls(tuple(sorted(dict.fromkeys(words))), source)

    @classmethod
    def weighted(
        cls, weights: Mapping[str, int], source: str, as_of: str | None = None
    ) -> "WordList":
        words = tuple(sorted(weights))
        return cls(words, source, tuple(weights[word] for word in words), as_of)

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.weight_of

    @functools.cached_property
    def weight_of(self) -> Mapping[str, int]:
        """Each word's weight, which is one in a list that has none."""
        if self.weights is None:
            return dict.fromkeys(self.words, 1)
        return dict(zip(self.words, self.weights, strict=True))

    @functools.cached_property
    def total_weight(self) -> int:
        return sum(self.weights) if self.weights else len(self.words)

    @functools.cached_property
    def sha256(self) -> str:
        return _digest(self.words)

    @functools.cached_property
    def weights_sha256(self) -> str | None:
        if self.weights is None:
            return None
        return _digest(f"{word} {weight}" for word, weight in self.weight_of.items())

    def likeliest_first(self, words: Iterable[str] | None = None) -> list[str]:
        chosen = self.words if words is None else sorted(words)
        return sorted(chosen, key=lambda word: -self.weight_of[word]) if self.weights else [*chosen]

    def chances(self, words: Iterable[str]) -> dict[str, float]:
        """Return each word's chance if the answer is one of them, likeliest first."""
        ordered = self.likeliest_first(words)
        total = sum(self.weight_of[word] for word in ordered)
        return {word: self.weight_of[word] / total for word in ordered}

    def including(self, other: "WordList") -> "WordList":
        """Return the list with the other's words too. They get its smallest weight."""
        if self.weight_of.keys() >= other.weight_of.keys():
            return self
        source = f"{self.source} and {other.source}"
        if self.weights is None:
            return WordList.of(self.words + other.words, source)
        added = dict.fromkeys(other.words, min(self.weights))
        return self.weighted({**added, **self.weight_of}, source, self.as_of)

    def only(self, words: Iterable[str]) -> "WordList":
        if self.weights is None:
            return WordList.of(words, self.source)
        kept = {word: self.weight_of[word] for word in words}
        return self.weighted(kept, self.source, self.as_of)

    def words_not_in(self, other: "WordList") -> list[str]:
        return [*filterfalse(other.weight_of.__contains__, self.words)]

    def without(self, words: Container[str]) -> "WordList":
        return self.only(word for word in self.words if word not in words) if words else self


def scaled(weights: Mapping[str, float], total: int) -> dict[str, int]:
    """Return whole numbers in proportion, none of them zero, whose sum is at most `total`."""
    largest = max(weights.values())  # dividing first keeps huge and tiny ones in range
    shares = {word: weight / largest for word, weight in weights.items()}
    scale = (total - 2 * len(weights)) / sum(shares.values())
    return {word: max(round(share * scale), 1) for word, share in shares.items()}


def _digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join([*lines, ""]).encode()).hexdigest()
