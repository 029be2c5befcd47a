"""A results file, in JSON Lines: a header that names the game, then a line per finished word."""

import contextlib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import orjson

from treebuilder.model.errors import InputError, naming
from treebuilder.model.files import read_bytes, write_atomically
from treebuilder.model.game import Game
from treebuilder.model.outcome import Outcome
from treebuilder.words.lists import info_of

FORMAT = "treebuilder-results"
VERSION = 1


class Results:
    """The outcomes so far. With a path, each is on disk by the time `record` returns."""

    def __init__(self, game: Game, path: Path | None) -> None:
        self.known: dict[str, Outcome] = {}
        self._game, self._path, self._untidy = game, path, False
        self._header = {
            "format": FORMAT,
            "version": VERSION,
            "rules": asdict(game.rules),
            "lists": {
                "answers": asdict(info_of(game.answers, "answers")),
                "guesses": asdict(info_of(game.guesses, "guesses")),
            },
        }
        if path and path.exists():
            data = read_bytes(path)
            with naming(path):
                self._read(data)
        self._rewrite()  # without a torn last line, which the next one would run into

    def record(self, outcome: Outcome) -> None:
        superseded = outcome.word in self.known
        self.known[outcome.word] = outcome
        if self._path is None:
            return
        self._untidy |= superseded
        try:
            with self._path.open("ab") as file:
                file.write(_line(outcome))
        except OSError as error:
            raise InputError(f"Cannot write {self._path}: {error.strerror}.") from error

    def close(self) -> None:
        """Leave one line per word: a later run may have replaced a bound."""
        if self._untidy:
            self._rewrite()

    def _rewrite(self) -> None:
        self._untidy = False
        if self._path:
            header = orjson.dumps(self._header, option=orjson.OPT_APPEND_NEWLINE)
            write_atomically({self._path: header + b"".join(map(_line, self.known.values()))})

    def _read(self, data: bytes) -> None:
        if orjson.dumps(self._header).startswith(data):  # empty, or torn within the header
            return
        documents = _documents(data)
        self._check_header(next(documents, (1, None))[1])
        for number, document in documents:
            outcome = self._outcome(document)
            if outcome is None:
                raise InputError(f"line {number}: this is no result. Delete the line to go on.")
            earlier = self.known.get(outcome.word)
            if earlier is None or earlier.at_least is not None:  # only a bound gets replaced
                self.known[outcome.word] = outcome

    def _check_header(self, header: Any) -> None:
        advice = "It is untouched. Pass --results another file"
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise InputError(f"this is not a results file. {advice}.")
        if header.get("version") != VERSION:
            raise InputError(f"its format version is not {VERSION}. {advice}, or upgrade.")
        try:
            digests = [header["lists"][role]["sha256"] for role in ("answers", "guesses")]
            rules = {name: header["rules"][name] for name in asdict(self._game.rules)}
        except (KeyError, TypeError):
            raise InputError(f"line 1: the header is damaged. {advice}.") from None
        if digests != [self._game.answers.sha256, self._game.guesses.sha256]:
            raise InputError(f"its results are for other word lists. {advice}, or give its lists.")
        if rules != asdict(self._game.rules):
            theirs = ", ".join(f"{name} {value}" for name, value in rules.items())
            raise InputError(f"its results are for other rules ({theirs}). {advice}.")

    def _outcome(self, document: Any) -> Outcome | None:
        if not isinstance(document, dict) or not {"total", "at_least"} & document.keys():
            return None
        word, figures = document.get("word"), [document.get("total"), document.get("at_least")]
        given = [figure for figure in figures if figure is not None]
        is_sound = len(given) < 2 and all(type(each) is int and each > 0 for each in given)
        if isinstance(word, str) and word in self._game.guesses and is_sound:
            return Outcome(word, *figures)
        return None


def _documents(data: bytes) -> Iterator[tuple[int, Any]]:
    """Yield each line's value, None for a damaged one, and nothing for a torn last one."""
    lines = data.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        document = None
        with contextlib.suppress(orjson.JSONDecodeError):
            document = orjson.loads(line)
        if line.strip() and (document is not None or number < len(lines)):
            yield number, document


def _line(outcome: Outcome) -> bytes:
    figure = {"at_least": outcome.at_least} if outcome.at_least else {"total": outcome.total}
    return orjson.dumps({"word": outcome.word, **figure}, option=orjson.OPT_APPEND_NEWLINE)
