"""Jonathan Olson's JSON: a node is `{"guess", "map"}` or a bare word; keys are 0, 1 and 2."""

import re
from typing import Any

from treebuilder.formats.reading import NodeChecks, foreign_tree
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import TILES
from treebuilder.model.spelling import quoted
from treebuilder.model.tree import Node, Tree

MODULE_START = re.compile(r"(?:\s|//[^\n]*+|/\*(?s:.*?)\*/)*+export\s+default\b")
_TO_TILES = str.maketrans("012", TILES)


def without_module_syntax(text: str) -> str:
    start = MODULE_START.match(text)
    if start is None:
        return text
    return "\n" * start[0].count("\n") + text[start.end() :].rstrip().removesuffix(";")


def read(document: Any) -> Tree:
    return foreign_tree(_read_node(document, "root", 1, NodeChecks()))


def _read_node(given: Any, place: str, depth: int, checks: NodeChecks) -> Node:
    checks.count_node(depth)
    if not isinstance(given, dict):
        return Node(checks.word(given, place))
    guess, edges = checks.word(given.get("guess"), place), given.get("map", {})
    if not isinstance(edges, dict):
        raise InputError(f"{place}: its map must be an object, not {quoted(edges)}.")
    children, wins = {}, not edges
    for key, value in edges.items():
        if len(key) != len(guess) or key.strip("012"):
            raise InputError(f"{place}: the key {quoted(key)} is not {len(guess)} of 0, 1 and 2.")
        child = _read_node(value, f"{place}.{key}", depth + 1, checks)
        if key.strip("2"):
            children[key.translate(_TO_TILES)] = child
        elif child.guess == guess:
            wins = True
        else:
            raise InputError(
                f"{place}: {key} is a win, so it must repeat {guess}, not {child.guess}."
            )
    return Node(guess, children, probe=not wins)
