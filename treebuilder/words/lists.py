"""Word lists, their digests, and the bundled ones."""

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from treebuilder.errors import InputError
from treebuilder.words.spelling import quoted

Role = Literal["answers", "guesses"]

BUNDLED = ("original", "nyt-2026-08")
ALIASES = {"nyt": "nyt-2026-08"}
DATA = Path(__file__).parents[1] / "data"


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

    def info(self, role: Role) -> ListInfo:
        names = (name for name in BUNDLED if bundled(name, role).words == self.words)
        return ListInfo(next(names, None), len(self), self.sha256)


def bundled_name(name: str) -> str:
    """Return the dated name of a bundled list."""
    dated = ALIASES.get(name, name)
    if dated not in BUNDLED:
        raise InputError(
            f"No bundled list is named {quoted(name)}. Choose {', '.join([*BUNDLED, *ALIASES])}, "
            "or pass your own file with --answers."
        )
    return dated


@functools.cache
def bundled(name: str, role: Role) -> WordList:
    text = (DATA / f"{name}-{role}.txt").read_text(encoding="utf-8")
    return WordList(tuple(text.split()), f"the {name} list")


def bundled_like(info: ListInfo) -> WordList | None:
    """Return the bundled list that has this digest, in either role."""
    roles: tuple[Role, ...] = ("answers", "guesses")
    lists = (bundled(name, role) for name in BUNDLED for role in roles)
    return next((words for words in lists if words.sha256 == info.sha256), None)
