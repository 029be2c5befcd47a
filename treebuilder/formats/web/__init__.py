"""One self-contained HTML page that plays the tree."""

import html
from pathlib import Path
from string import Template
from typing import Any

import orjson

from treebuilder.formats.view import View
from treebuilder.model.tree import Node

_FOLDER = Path(__file__).parent


def write_page(view: View) -> str:
    tree = view.whole_tree("html")

    def document(node: Node) -> dict[str, Any]:
        marks = {name: True for name in ("probe", "cover") if getattr(node, name)}
        edges = {feedback: document(child) for feedback, child in node.next.items()}
        return {"guess": view.show(node.guess), **marks, **({"next": edges} if edges else {})}

    data = orjson.dumps({"limit": tree.rules.max_guesses, "root": document(tree.root)}).decode()
    page, style, script = (
        (_FOLDER / f"player.{suffix}").read_text(encoding="utf-8")
        for suffix in ("html", "css", "js")
    )
    return Template(page).substitute(
        title=html.escape(view.title),
        description=html.escape(" ".join(view.description())),
        style=style,
        script=script,
        data=data.replace("<", "\\u003c"),  # so that no word can close the script element
    )
