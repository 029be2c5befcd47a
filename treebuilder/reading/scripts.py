"""Find the data in a script: one literal that is the whole file, or arrays of words among code."""

import re

import orjson

from treebuilder.model.errors import InputError
from treebuilder.model.limits import MAX_LIST_ENTRIES
from treebuilder.model.spelling import quoted
from treebuilder.reading.lines import Line

STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\\\n]*+`"""
_COMMENT = r"//[^\n]*+|(?<!\S)#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s|{_COMMENT})*+"
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")

_LITERAL_START = re.compile(
    rf"{_GAP}(?:export\s+default\s*|(?:[\w$.]++[ \t]++){{0,3}}(?P<name>[\w$.]++)"
    r"\s*+(?::[^=\n]{1,80})?=\s*|)(?=[\[{])"
)
_LITERAL_END = re.compile(r"[\]}](?:[\w\s;.=$]|//[^\n]*+)*+\Z")
_NOT_JSON = re.compile(
    rf"(?P<string>{STRING})|{_COMMENT}|,(?={_GAP}[\]}}])|(?P<key>(?<![\w$])[\w$]++(?=\s*+:))"
)

_ITEM = re.compile(rf"{_GAP}(?:({STRING}|\d++|\.\.\.[\w$]++){_GAP}(?:,|(?=\]))|\])")
_HOLDS_STRING = re.compile(rf"(?:[^\[\]'\"`]*+,|{_GAP}(?:{STRING})){_GAP}(?:{STRING})")
_TOKEN = re.compile(rf"{_COMMENT}|(?P<string>{STRING})|(?P<array>\[)")
_NAME = re.compile(r"""([\w$]+)["']?\s*(?::\s*[\w<>\[\] ]+)?[=:][\s\w.(]*$""")
ARRAY_START = re.compile(
    rf"(?:^|[=:(]|default|return)[ \t]*+\[{_GAP}(?:{STRING}|\d+,|\.\.\.)", re.MULTILINE
)


def as_json(text: str) -> tuple[str, str | None] | None:
    """Respell a file such as `const days = [{word: 'cigar'},];` as JSON, line for line.

    Return that and the variable's name, or None if the file does not start like that.
    """
    start = _LITERAL_START.match(text)
    if start is None:
        return None
    body = _NOT_JSON.sub(_respelt, text[start.end() :])
    last = max(body.rfind("]"), body.rfind("}"))
    if last >= 0 and _LITERAL_END.match(body, last):
        body = body[: last + 1]
    return "\n" * start[0].count("\n") + body, start["name"]


def _respelt(token: re.Match[str]) -> str:
    if token["key"]:
        return f'"{token["key"]}"'
    if not token["string"]:
        return "\n" * token[0].count("\n")
    if token[0].startswith('"'):
        return token[0]
    return orjson.dumps(unquoted(token[0]).encode(errors="replace").decode()).decode()


def arrays_in(text: str) -> tuple[dict[str, list[Line]], list[str]]:
    """Return the arrays of words by name, and the strings that are in none of them."""
    arrays: dict[str, list[Line]] = {}
    strays = []
    offset, number, counted = 0, 1, 0
    while token := _TOKEN.search(text, offset):
        offset = token.end()
        if token["string"]:
            strays.append(unquoted(token["string"]))
        if not token["array"]:
            continue
        lines: list[Line] = []
        while (item := _ITEM.match(text, offset)) and item[1]:
            number, counted = number + text.count("\n", counted, item.start(1)), item.start(1)
            if not item[1].startswith("..."):
                lines.append(Line(number, [unquoted(item[1])]))
            elif item[1][3:] in arrays:
                lines += arrays[item[1][3:]]
            else:
                raise InputError(
                    f"line {number}: the array takes in {item[1]}, which is not above it."
                )
            if len(lines) > MAX_LIST_ENTRIES:
                raise InputError(f"it has more entries than the limit of {MAX_LIST_ENTRIES:,}.")
            offset = item.end()
        if not item and (lines or _HOLDS_STRING.match(text, offset)):
            number += 0 if lines else text.count("\n", counted, offset)
            raise InputError(
                f"line {number}: the array breaks off after "
                f"{quoted(lines[-1].cells[0] if lines else '[')}. "
                "Look there for a missing comma, quote or bracket, or an item that is no word."
            )
        is_subscript = re.match(r"[\w\])]", text[token.start() - 1 : token.start()])
        if len(lines) > bool(is_subscript):
            name = _NAME.search(text[max(token.start() - 80, 0) : token.start()])
            arrays[name[1] if name and name[1] not in arrays else str(len(arrays) + 1)] = lines
    return arrays, strays


def unquoted(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return escape[3] or chr(int(escape[1] or escape[2], 16))

    return literal if literal.isdigit() else _ESCAPE.sub(character, literal[1:-1])
