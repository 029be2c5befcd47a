"""treebuilder's own JSON. `data/tree.schema.json` describes it."""

import re
from dataclasses import asdict
from typing import Any, TypeVar, get_args

import orjson

from treebuilder.formats.reading import NodeChecks, check_node_count
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError
from treebuilder.model.rules import Rules, check_choice
from treebuilder.model.spelling import quoted
from treebuilder.model.tree import Lists, Node, Objective, Provenance, Stats, Tree, count_over
from treebuilder.model.word_list import ListInfo

VERSION = 1
Value = TypeVar("Value")

_KINDS = {
    dict: "an object",
    list: "an array",
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}


def write(view: View) -> bytes:
    tree = view.whole_tree("json")
    assert tree.lists
    stats = stats_document(tree.stats)
    if tree.cover_stats:
        stats["cover"] = cover_document(tree.cover_stats, tree.rules.max_guesses)
    search = asdict(tree.search)
    for optional in ("lower_bound", "best_root"):
        if not search[optional]:
            del search[optional]
    document = {
        "format": "treebuilder",
        "version": VERSION,
        "rules": tree.rules,
        "lists": tree.lists,
        "search": search,
        "stats": stats,
        "root": _node_document(tree.root),
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def stats_document(stats: Stats) -> dict[str, Any]:
    histogram = {str(depth): count for depth, count in stats.histogram.items()}
    return {**vars(stats), "histogram": histogram}


def cover_document(stats: Stats, limit: int) -> dict[str, Any]:
    words = sum(stats.histogram.values())
    return {"words": words, **stats_document(stats), "over_limit": count_over(stats, limit)}


def _node_document(node: Node) -> dict[str, Any]:
    document: dict[str, Any] = {"guess": node.guess}
    if node.probe:
        document["probe"] = True
    if node.cover:
        document["cover"] = True
    if node.next:
        document["next"] = {key: _node_document(child) for key, child in node.next.items()}
    return document


def decode(text: str) -> Any:
    check_node_count(text.count('"guess":'))  # before the work of parsing
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: the JSON is damaged: {error.msg}.") from None


def read(document: Any) -> Tree:
    if not isinstance(document, dict) or document.get("format") != "treebuilder":
        raise InputError(
            'this JSON is not a tree: it has no "format": "treebuilder", nor a "guess".'
        )
    top = _Object(document, "")
    version = top.get("version", int)
    if version != VERSION:
        advice = " Upgrade treebuilder to read it." if version > VERSION else ""
        raise InputError(f"the tree has format version {version}, not {VERSION}.{advice}")
    given, lists, stats = top.child("rules"), top.child("lists"), top.child("stats")
    mode: Any = given.get("mode", str)
    rules = Rules(given.get("length", int), mode, given.get("max_guesses", int))
    checks = NodeChecks(rules.length)
    return Tree(
        _read_node(top.child("root"), 1, checks),
        rules,
        Lists(_read_list(lists.child("answers")), _read_list(lists.child("guesses"))),
        _read_search(top.child("search"), checks),
        _read_stats(stats),
        _read_stats(stats.child("cover")) if stats.optional("cover", dict) else None,
    )


class _Object:
    """A JSON object that knows its place in the document, for error messages."""

    def __init__(self, fields: dict[str, Any], place: str) -> None:
        self.fields, self.place = fields, place

    def get(self, key: str, kind: type[Value]) -> Value:
        if key not in self.fields:
            raise InputError(f"{self.place}{key} is missing.")
        value: Value = self.fields[key]
        if type(value) is not kind and (kind, type(value)) != (float, int):
            raise InputError(f"{self.place}{key} must be {_KINDS[kind]}, not {quoted(value)}.")
        return value

    def optional(self, key: str, kind: type[Value]) -> Value | None:
        return None if self.fields.get(key) is None else self.get(key, kind)

    def child(self, key: str) -> "_Object":
        return _Object(self.get(key, dict), f"{self.place}{key}.")

    def label(self, key: str) -> str:
        text = self.get(key, str)
        if not text.isprintable() or len(text) > 64:
            raise InputError(f"{self.place}{key} must be a short name, not {quoted(text)}.")
        return text


def _read_node(given: _Object, depth: int, checks: NodeChecks) -> Node:
    place = given.place.rstrip(".")
    checks.count_node(depth)
    guess = checks.word(given.get("guess", str), place)
    edges = _Object(given.optional("next", dict) or {}, f"{given.place}next.")
    children = {
        checks.edge(key, place): _read_node(edges.child(key), depth + 1, checks)
        for key in edges.fields
    }
    probe, cover = given.optional("probe", bool), given.optional("cover", bool)
    return Node(guess, children, bool(probe), bool(cover))


def _read_list(given: _Object) -> ListInfo:
    name = None if given.optional("name", str) is None else given.label("name")
    return ListInfo(name, given.get("count", int), given.label("sha256"))


def _read_search(given: _Object, checks: NodeChecks) -> Provenance:
    minimize: Any = given.get("minimize", str)
    check_choice("search.minimize", minimize, get_args(Objective))
    return Provenance(
        given.label("strategy"),
        tuple(checks.word(word, "search.opening") for word in given.get("opening", list)),
        minimize,
        given.get("proven", bool),
        given.optional("lower_bound", int),
        bool(given.optional("best_root", bool)),
    )


def _read_stats(given: _Object) -> Stats:
    counts = given.child("histogram")
    for key in counts.fields:
        if not re.fullmatch(r"[0-9]{1,3}", key):
            raise InputError(f"{counts.place[:-1]} has {quoted(key)}, not a number of guesses.")
    histogram = {int(key): counts.get(key, int) for key in counts.fields}
    average = given.get("average", float)
    return Stats(given.get("total", int), average, given.get("worst", int), histogram)
