"""The bundled word lists."""

import functools
from pathlib import Path
from typing import Literal

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.model.word_list import ListInfo, WordList

Role = Literal["answers", "guesses"]

BUNDLED = ("original", "nyt-2026-08")
ALIASES = {"nyt": "nyt-2026-08"}
DATA = Path(__file__).parents[1] / "data"


def info_of(words: WordList, role: Role) -> ListInfo:
    names = (name for name in BUNDLED if bundled(name, role).words == words.words)
    return ListInfo(next(names, None), len(words), words.sha256)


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
