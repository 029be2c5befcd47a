"""Alex Selby's text tree: `salet BBBBB1 courd BBBBB2 ... GGGGG4`, a line per answer."""

import re

from treebuilder.formats.node_checks import GameMerger, content_lines
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.spelling import quoted
from treebuilder.model.tree import PlainTree

SIGNATURE = re.compile(r"^[ \t]*+\S{2,30}+[ \t]++[BYG]{2,10}1(?!\S)", re.MULTILINE | re.IGNORECASE)
_FEEDBACK = re.compile(r"([BYG]+)([0-9]{1,3})", re.IGNORECASE)


def write(view: View) -> str:
    tree = view.whole_tree("selby")
    lines, previous = [], [""]
    win = "G" * tree.rules.length
    games = [(*turns, (node.guess, win)) for turns, node in tree.root.walk() if not node.probe]
    for game in sorted(games):  # his order: feedback by the alphabet, the win among it
        tokens = [
            token
            for turn, (guess, tiles) in enumerate(game, 1)
            for token in (guess, f"{tiles}{turn}")
        ]
        shared = next(i for i, token in enumerate(tokens) if [token] != previous[i : i + 1])
        lines.append(" ".join([*(" " * len(token) for token in tokens[:shared]), *tokens[shared:]]))
        previous = tokens
    return "".join(f"{line}\n" for line in lines)


def read(text: str) -> PlainTree:
    merger = GameMerger()
    previous: list[str] = []
    for number, line in content_lines(text):
        place, tokens = f"line {number}", line.split(maxsplit=2 * MAX_DEPTH)
        if len(tokens) > 2 * MAX_DEPTH:
            merger.checks.count_node(MAX_DEPTH + 1)
        # A line with a blanked prefix starts at a feedback, whose turn says how much is blank.
        start = _FEEDBACK.fullmatch(tokens[0])
        if start and len(start[1]) == merger.checks.length:
            tokens = previous[: 2 * int(start[2]) - 1] + tokens
        if len(tokens) % 2:
            raise InputError(f"{place}: its words and feedbacks do not pair up.")
        feedback = []
        for turn, token in enumerate(tokens[1::2], 1):
            if not (found := _FEEDBACK.fullmatch(token)) or int(found[2]) != turn:
                raise InputError(f"{place}: {quoted(token)} is not the feedback of turn {turn}.")
            feedback.append(found[1].upper())
        merger.add(number, [merger.checks.word(word, place) for word in tokens[::2]], feedback)
        previous = tokens
    return merger.tree()
