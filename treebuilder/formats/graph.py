"""The tree as a networkx graph, and GraphML."""

from __future__ import annotations

import io
import re

import networkx

from treebuilder.formats.view import View


def to_graph(view: View) -> networkx.DiGraph[str]:
    """Return every node in view, with any cover."""
    graph: networkx.DiGraph[str] = networkx.DiGraph(
        name=view.title, description=" ".join(view.description()), mode=view.tree.rules.mode
    )
    for row in view.rows(cover=True, whole=True):
        name, node = row.name, row.node
        graph.add_node(name, guess=node.guess, probe=node.probe, cover=node.cover)
        graph.add_node(name, turn=len(row.turns) + 1, answers=row.answers)
        marks = {"weight": node.weight, "any": node.any}
        graph.add_node(name, **{key: value for key, value in marks.items() if value})
        if row.level:
            graph.add_edge(name.rpartition("/")[0], name, feedback=row.feedback)
    return graph


def write_graphml(view: View) -> bytes:
    file = io.BytesIO()
    networkx.write_graphml_xml(to_graph(view), file, named_key_ids=True)
    # networkx spells booleans as Python does, and GraphML as Java does.
    booleans = rb'(<data key="(?:probe|cover|any)">)(True|False)<'
    return re.sub(booleans, lambda found: found[1] + found[2].lower() + b"<", file.getvalue())
