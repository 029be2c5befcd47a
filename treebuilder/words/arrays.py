"""Find the words in JSON, or in an array pasted from a script."""

import re
from typing import Any

import orjson

from treebuilder.model.errors import InputError
from treebuilder.model.spelling import quoted
from treebuilder.words.columns import Entry, column_entries
from treebuilder.words.rows import Row

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\\\n]*+`"""
_COMMENT = r"//[^\n]*+|(?<!\S)#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s|{_COMMENT})*+"
_ITEM = re.compile(rf"{_GAP}(?:({_STRING}|\d++){_GAP}(?:,|(?=\]))|\])")
_TOKEN = re.compile(rf"{_COMMENT}|{_STRING}|(?P<array>\[)")
_OPENING = re.compile(rf"(?:^|[=:(]|default|return)[ \t]*+\[{_GAP}(?:{_STRING}|\d+,)", re.MULTILINE)
_NAME = re.compile(r"""([\w$]+)["']?\s*(?::\s*[\w<>\[\] ]+)?[=:][\s\w.(]*$""")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")


def array_entries(text: str, notes: list[str]) -> list[Entry] | None:
    """Return the words of a JSON value or a script's array; None if the text is neither."""
    is_json_like = re.match(r"""\s*(?:\[\s*(?:["'{\[\]]|\d+\s*[,\]]|$)|\{\s*["}])""", text)
    if is_json_like:
        try:
            return _with_lines(_json_words(orjson.loads(text), notes), text)
        except orjson.JSONDecodeError as error:
            if not _OPENING.search(text):
                raise InputError(
                    f"line {error.lineno}: the JSON is damaged: {error.msg}."
                ) from None
    if "[" in text and _OPENING.search(text):
        return _script_entries(text) or None
    return None


def _json_words(value: Any, notes: list[str]) -> list[str]:
    while isinstance(value, dict):
        parts = {key: part for key, part in value.items() if isinstance(part, list | dict)}
        if len(parts) == 1:
            [value] = parts.values()
        elif parts and all(len(key) == 1 and isinstance(part, list) for key, part in parts.items()):
            value = [word for part in parts.values() for word in part]
        elif parts:
            raise _several([f"{quoted(key)} ({len(part):,} items)" for key, part in parts.items()])
        else:
            raise InputError("the JSON holds no array of words.")
    if value and all(isinstance(item, dict) for item in value):
        keys = list(value[0])
        rows = [
            Row(0, keys),
            *(Row(0, [str(item.get(key) or "") for key in keys]) for item in value),
        ]
        return [word for _, word in column_entries(rows[0], rows[1:], notes)]
    for number, item in enumerate(value, 1):
        if type(item) not in (str, int):
            raise InputError(f"item {number}: {quoted(item)} is not a word.")
    return [str(item) for item in value]


def _with_lines(words: list[str], text: str) -> list[Entry]:
    """Give each word its line, which the JSON parser does not report."""
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for literal in re.findall(r'"(?:[^"\\]|\\.)*+"|\d+', line):
            lines.setdefault(_unquoted(literal), number)
    return [(lines.get(word, 1), word) for word in words]


def _script_entries(text: str) -> list[Entry]:
    arrays: list[tuple[str, list[Entry]]] = []
    offset, line, counted = 0, 1, 0
    while token := _TOKEN.search(text, offset):
        offset = token.end()
        if not token["array"]:
            continue
        entries: list[Entry] = []
        while (item := _ITEM.match(text, offset)) and item[1]:
            line, counted = line + text.count("\n", counted, item.start(1)), item.start(1)
            entries.append((line, _unquoted(item[1])))
            offset = item.end()
        if entries and not item:
            raise InputError(
                f"line {line}: the array breaks off after {quoted(entries[-1][1])}. "
                "Look there for a missing comma, quote or closing bracket."
            )
        is_subscript = re.match(r"[\w\])]", text[token.start() - 1 : token.start()])
        if len(entries) > bool(is_subscript):
            name = _NAME.search(text[max(token.start() - 80, 0) : token.start()])
            label = quoted(name[1]) if name else f"array {len(arrays) + 1}"
            arrays.append((f"{label} (line {entries[0][0]}, {len(entries):,} items)", entries))
    if len(arrays) > 1:
        raise _several([label for label, _ in sorted(arrays, key=lambda array: -len(array[1]))])
    return arrays[0][1] if arrays else []


def _unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return escape[3] or chr(int(escape[1] or escape[2], 16))

    return literal if literal.isdigit() else _ESCAPE.sub(character, literal[1:-1])


def _several(names: list[str]) -> InputError:
    shown = ", ".join(names[:6]) + (", ..." if len(names) > 6 else "")
    return InputError(
        f"it holds {len(names)} arrays: {shown}. Save each list in a file of its own, "
        "for --answers and --guesses."
    )
