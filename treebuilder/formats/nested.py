"""Other programs' JSON: nested nodes, each with a guess and its children keyed by feedback.

The key names are found at the root, and the symbols are learnt from the words. Jonathan Olson's
`{"guess": "salet", "map": {"00000": ...}}` is one of this family.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treebuilder.formats.node_checks import NodeChecks, foreign_tree
from treebuilder.model.errors import InputError
from treebuilder.model.feedback import is_feedback, is_win, score_words
from treebuilder.model.spelling import quoted
from treebuilder.model.tree import Node, PlainTree
from treebuilder.reading.symbols import Reading, best_reading, is_code, is_spelling

GUESS_KEY = re.compile(r"(?:best|next|first)?[ _-]?(?:guess|word)|best|g|w", re.IGNORECASE)
_LEAF_KEY = re.compile("answer|solution", re.IGNORECASE)
_CHILDREN_KEYS = ("map", "next", "children", "branches")
_FIELDS = ("stats", "level", "tree")  # of three different letters, as feedback is
MOST_WRAPPERS = 3  # as in {"tree": {"root": ...}}
MOST_SAMPLES = 500


class _Layout(NamedTuple):
    """Where a node has its parts. Without a guess key, it is `[word, {...}]` or `{word: {...}}`."""

    guess_key: str | None
    children_key: str | None  # None if the children stand beside the guess
    length: int

    def parts(self, node: Any) -> tuple[Any, Any]:
        """Return a node's guess and its children. A leaf may be a bare word."""
        if isinstance(node, list) and len(node) in (1, 2):
            return node[0], node[1] if len(node) == 2 else None
        if not isinstance(node, dict):
            return node, None
        if self.guess_key is None:
            return next(iter(node.items())) if len(node) == 1 else (node, None)
        # The root and the leaves often have key names of their own.
        named = (key for name in (GUESS_KEY, _LEAF_KEY) for key in node if name.fullmatch(key))
        guess = node.get(self.guess_key) or node.get(next(named, None))
        if self.children_key is None:
            return guess, _beside_guess(node, self.length) or None
        keys = (key for key in (self.children_key, *_CHILDREN_KEYS) if key in node)
        return guess, node.get(next(keys, None))


@dataclass
class _Draft:
    """A node whose feedback is still as the file spells it."""

    guess: str
    place: str
    children: dict[str, "_Draft"] = field(default_factory=dict)
    ends: dict[str, Any] = field(default_factory=dict)  # the keys that lead to no word

    def walk(self) -> Iterator["_Draft"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def read(document: Any) -> PlainTree:
    root, layout = _root_of(document)
    draft = _draft(root, layout, "root", 1, NodeChecks())
    nodes = list(draft.walk())
    # A leaf is an answer, so its key must be what it scores against the guess above it.
    samples = [
        (key, score_words(node.guess, child.guess))
        for node in nodes
        for key, child in node.children.items()
        if len(child.children) <= 1
    ][:MOST_SAMPLES]
    reading, _ = best_reading(
        (key for node in nodes for key in (*node.children, *node.ends)),
        layout.length,
        lambda reading: [reading[key] == feedback for key, feedback in samples],
    )
    return foreign_tree(_finished(draft, reading))


def is_keyed_by_feedback(document: Any, length: int) -> bool:
    """Spot the branches of a tree that does not name its first word."""
    return isinstance(document, dict) and 0 < len(_edges(document, length)) == len(document)


def _root_of(document: Any) -> tuple[Any, _Layout]:
    level = [document]
    for _ in range(MOST_WRAPPERS + 1):
        roots = [(node, layout) for node in level if (layout := _layout_of(node))]
        if roots and roots[0][0] is not document:
            _check_is_root(roots, document)
        if roots:
            return roots[0]
        level = [part for node in level if isinstance(node, dict) for part in node.values()]
        level = [part for part in level if isinstance(part, dict | list)]
    # A tree may be one word, but not beside something that could be its branches.
    if isinstance(document, dict) and not any(
        part and isinstance(part, dict | list) for part in document.values()
    ):
        for key, word in document.items():
            if GUESS_KEY.fullmatch(key) and isinstance(word, str):
                return document, _Layout(key, "next", len(word))
    raise InputError(
        "this JSON is not a tree. A tree's node has a guess, and children keyed by feedback, as in "
        '{"guess": "crane", "next": {"BBBBB": {"guess": "moist"}}}.'
    )


def _check_is_root(roots: list[tuple[Any, _Layout]], document: Any) -> None:
    if is_keyed_by_feedback(document, roots[0][1].length):
        raise InputError(
            'it names no first word. Put it inside {"guess": "salet", "next": ...}, with its own.'
        )
    if len(roots) > 1:
        raise InputError(f"it holds {len(roots):,} trees or branches, and no one first word.")


def _layout_of(node: Any) -> _Layout | None:
    if isinstance(node, dict) and (layout := _named_layout(node)):
        return layout
    word, children = _Layout(None, None, 0).parts(node)
    if isinstance(word, str) and isinstance(children, dict) and children:
        is_node = len(_edges(children, len(word))) == len(children)
        return _Layout(None, None, len(word)) if is_node else None
    return None


def _named_layout(node: dict[str, Any]) -> _Layout | None:
    """Find the field with the guess, and the one with most keys that could be feedback."""
    texts = [key for key, value in node.items() if isinstance(value, str)]
    for key in [key for key in texts if GUESS_KEY.fullmatch(key)] or texts:
        length = len(node[key])
        places = {None: node} | {name: part for name, part in node.items() if type(part) is dict}
        counts = {name: n for name, part in places.items() if (n := len(_edges(part, length)))}
        if counts:
            children = max(counts, key=lambda name: (name in _CHILDREN_KEYS, counts[name]))
            return _Layout(key, children, length)
    return None


def _edges(fields: dict[str, Any], length: int) -> list[str]:
    """Return the keys that could be feedback. Those of counts and costs are not."""
    return [
        key
        for key, value in fields.items()
        if type(value) not in (int, float)
        and key not in _FIELDS
        and (is_spelling(key, length) or is_code(key, length))
    ]


def _beside_guess(node: dict[str, Any], length: int) -> dict[str, Any]:
    """Return the fields that are children. One with too few or too many tiles is refused later."""
    edges = set(_edges(node, length))
    symbols = {*"".join(edges), *"BYG012 ,-/|"}
    return {
        key: value
        for key, value in node.items()
        if key in edges or (len(key) > 2 and set(key) <= symbols and isinstance(value, str | dict))
    }


def _draft(given: Any, layout: _Layout, place: str, depth: int, checks: NodeChecks) -> _Draft:
    checks.count_node(depth)
    guess, children = layout.parts(given)
    draft = _Draft(checks.word(guess, place), place)
    if children and not isinstance(children, dict):
        raise InputError(f"{place}: its children must be keyed by feedback: {quoted(children)}.")
    if children is None and isinstance(given, dict):
        _check_no_branches(given, layout, place)
    for key, child in (children or {}).items():
        word = layout.parts(child)[0]
        if word and (word is not child or len(str(word)) == layout.length):
            draft.children[key] = _draft(child, layout, f"{place}.{key}", depth + 1, checks)
        else:
            draft.ends[key] = child
    return draft


def _check_no_branches(leaf: dict[str, Any], layout: _Layout, place: str) -> None:
    """Refuse to drop nodes that are laid out in some other way."""
    for key, value in leaf.items():
        items = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list) and (
            any(isinstance(item, dict) and layout.guess_key in item for item in items)
            or any(is_feedback(name, layout.length) for name in value if isinstance(name, str))
        ):
            raise InputError(
                f"{place}: {quoted(key)} holds more guesses, but they are not keyed by feedback "
                "in the way that the root's are."
            )


def _finished(draft: _Draft, reading: Reading) -> Node:
    children, wins = {}, False
    for key, value in draft.ends.items():
        if is_win(reading[key]):
            wins = True
        elif value:
            raise InputError(f"{draft.place}.{key}: {quoted(value)} is not a word of this game.")
    for key, child in draft.children.items():
        if reading[key] in children:
            raise InputError(f"{draft.place}: two of its keys mean {reading[key]}.")
        if not is_win(reading[key]):
            children[reading[key]] = _finished(child, reading)
        elif child.guess == draft.guess:
            wins = True
        else:
            raise InputError(
                f"{draft.place}: {key} is a win, so it must repeat {draft.guess}, "
                f"not {child.guess}."
            )
    return Node(draft.guess, children, probe=bool(children) and not wins)
