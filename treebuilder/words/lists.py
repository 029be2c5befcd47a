"""The bundled word lists."""

import functools
import os
from typing import Literal

from treebuilder.model.errors import InputError
from treebuilder.model.files import DATA
from treebuilder.model.spelling import quoted
from treebuilder.model.word_list import ListInfo, WordList
from treebuilder.reading.history import Day
from treebuilder.words.days import days_to_learn
from treebuilder.words.odds import Odds

Role = Literal["answers", "guesses"]

PLAIN = ("original", "nyt-2026-08")
DAILY = tuple(sorted(path.stem for path in DATA.glob("daily-*.json")))
BUNDLED = PLAIN + DAILY
ALIASES = {"nyt": PLAIN[-1], "daily": BUNDLED[-1]}
DAILY_GUESSES = "nyt-2026-08"


def info_of(words: WordList, role: Role) -> ListInfo:
    lists = ((name, bundled(name, role)) for name in (DAILY if words.weights else PLAIN))
    names = (
        name for name, each in lists if (each.words, each.weights) == (words.words, words.weights)
    )
    return ListInfo(next(names, None), len(words), words.sha256, words.weights_sha256, words.as_of)


def bundled_name(name: str) -> str:
    """Return the dated name of a bundled list."""
    if name not in (*BUNDLED, *ALIASES):
        raise InputError(
            f"No bundled list is named {quoted(name)}. Choose {', '.join([*BUNDLED, *ALIASES])}, "
            "or pass your own file with --answers."
        )
    return ALIASES.get(name, name)


def named_list(source: object, role: Role) -> WordList | None:
    """Return the bundled list that `--answers` or `--guesses` names, unless a file has the name."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    is_bundled = name in (*BUNDLED, *ALIASES) and not os.path.isfile(name)
    return bundled(bundled_name(name), role) if is_bundled else None


@functools.cache
def bundled(name: str, role: Role) -> WordList:
    if name in DAILY:
        return bundled(DAILY_GUESSES, role) if role == "guesses" else daily_answers(name, ())
    text = (DATA / f"{name}-{role}.txt").read_text(encoding="utf-8")
    return WordList(tuple(text.split()), f"the {name} list")


def daily_odds(name: str | None) -> Odds:
    """Return the odds of a dated list, or else those before the game's first day."""
    odds = Odds(bundled("original", "answers"), bundled(DAILY_GUESSES, "guesses"))
    return odds.restore((DATA / f"{name}.json").read_bytes()) if name else odds


@functools.lru_cache(maxsize=2)
def daily_answers(name: str, history: tuple[Day, ...]) -> WordList:
    odds = daily_odds(name)
    if history:
        odds.learn_all(days_to_learn(odds, list(history)))
    return odds.answers(f"the {name} list and your history" if history else f"the {name} list")


def bundled_like(info: ListInfo, banned: tuple[str, ...] = ()) -> WordList | None:
    """Return the bundled list that has this digest, in either role, less the banned words."""
    roles: tuple[Role, ...] = ("answers", "guesses")
    lists = (bundled(name, role).without(banned) for name in PLAIN for role in roles)
    return next((words for words in lists if words.sha256 == info.sha256), None)
