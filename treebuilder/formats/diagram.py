"""Graphviz diagrams. A whole tree is metres tall, so by default they show its largest branches."""

from __future__ import annotations

import heapq
import html
import subprocess
import sys
import textwrap
from typing import TYPE_CHECKING

import graphviz

from treebuilder.formats.graph import node_name, printed_graph
from treebuilder.formats.view import View
from treebuilder.model.errors import InputError, NoRendererError
from treebuilder.model.spelling import counted

if TYPE_CHECKING:
    import networkx

ROWS_ON_A_PAGE = 30
MOST_PNG_NODES = 400  # Graphviz shrinks any bitmap to 32,767 pixels
FONT = "DejaVu Sans Mono,Menlo,Consolas,monospace"
_SMALL = 'point-size="10" color="#444444"'
_TILE_COLOURS = {"B": ("#e4e4e4", "black"), "Y": ("#f7d23e", "black"), "G": ("#1b6b2f", "white")}
_DRAWING_SCRIPT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""


def write_dot(view: View) -> str:
    graph, top = printed_graph(view), node_name(view.turns)
    is_sheet = view.tree.sheet is not None
    shown = graph.subgraph(_choose(graph, top) if view.depth is None else graph)
    dot = graphviz.Digraph(
        "tree",
        graph_attr={"rankdir": "LR", "nodesep": "0.07", "ranksep": "0.6", "pad": "0.2"},
        node_attr={"shape": "plain", "fontname": FONT, "fontsize": "12"},
        edge_attr={"arrowhead": "none", "color": "#777777", "tailport": "e", "headport": "w"},
    )
    dot.attr(label=_caption(view), labelloc="t", labeljust="l", fontname=FONT)
    dot.attr(ordering="out", splines="line")
    for name in filter(shown.has_node, graph):  # a sub-graph's own order may vary between runs
        is_leaf = not shown.out_degree(name)
        facts = graph.nodes[name]
        unseen = facts["share"] - facts["own_share"]
        unseen -= sum(graph.nodes[child]["share"] for child in shown[name])
        dot.node(
            name,
            _label(
                view,
                graph,
                name,
                more=is_leaf and unseen > 0 and (not is_sheet or graph.out_degree(name) > 0),
            ),
        )
        dot.edges((name, child) for child in graph[name] if child in shown)
        if unseen and not is_leaf:
            branches = counted(graph.out_degree(name) - shown.out_degree(name), "more branch", "es")
            note = f" + {branches}, {_share(view, unseen)}"
            if is_sheet and graph.out_degree(name) == shown.out_degree(name):
                note = f" otherwise any that fits: {_share(view, unseen)}"
            width = 29 * len(facts["guess"]) + _share_width(view) + 20
            cell = f'<td align="left" width="{width}">{note}</td>'
            dot.node(f"{name}/more", f'<<table border="0"><tr>{cell}</tr></table>>', fontsize="10")
            dot.edge(name, f"{name}/more", style="dashed")
    return str(dot.source)


def write_svg(view: View) -> bytes:
    return _draw(write_dot(view), "svg")


def write_png(view: View) -> bytes:
    if view.depth and (nodes := sum(1 for _ in view.rows())) > MOST_PNG_NODES:
        raise InputError(
            f"{nodes:,} nodes are too many to read in a PNG; the limit is {MOST_PNG_NODES}. "
            "Choose a --branch, a smaller --depth, or SVG."
        )
    return _draw(write_dot(view), "png")


def _choose(graph: networkx.DiGraph[str], top: str) -> set[str]:
    """Return the nodes with the largest shares that fit on a page."""
    if sum(not graph.out_degree(name) for name in graph) <= ROWS_ON_A_PAGE:
        return set(graph)
    chosen: set[str] = set()
    queue, rows = [(0, top)], 0
    while queue and rows < ROWS_ON_A_PAGE:
        _, name = heapq.heappop(queue)
        chosen.add(name)
        rows += 1  # its own row or, once it has a child, the row that counts the other children
        for child in graph[name]:
            # Groups shrink about fourfold a turn; without this, only one level would show.
            weight = graph.nodes[child]["share"] * 4 ** min(child.count("/") - top.count("/"), 2)
            heapq.heappush(queue, (-weight, child))
    return chosen


def _share(view: View, share: int) -> str:
    return f"{view.chance(share)} chance" if view.is_weighted else counted(share, "answer")


def _share_width(view: View) -> int:
    return 124 if view.is_weighted else 104


def _text(text: str) -> str:
    # Graphviz expands \N and its like even in HTML labels, and misreads a lone "]".
    return html.escape(text).replace("\\", "\\\\").replace("]", "&#93;")


def _label(view: View, graph: networkx.DiGraph[str], name: str, more: bool) -> str:
    facts, cells = graph.nodes[name], ""
    for parent, _, feedback in graph.in_edges(name, data="feedback"):
        for letter, tile in zip(view.show(graph.nodes[parent]["guess"]), feedback, strict=True):
            fill, ink = _TILE_COLOURS[tile]
            style = ' style="rounded"' * (tile == "Y")
            cells += (
                f'<td bgcolor="{fill}" border="{int(tile != "B")}" width="19"{style}>'
                f'<font color="{ink}">{_text(letter)}</font></td>'
            )
    # Boxes of one width line up, so that no edge has to pass behind one.
    guess = f"<b>{_text(view.show(facts['guess']))}</b>{'*' * facts['probe']}"
    cells += f'<td align="left" width="{8 * len(facts["guess"]) + 14}">{guess}</td>'
    answers = _share(view, facts["share"]) + (" ..." if more else "")
    cells += f'<td align="left" width="{_share_width(view)}"><font {_SMALL}>{answers}</font></td>'
    frame = 'border="1" color="#777777" cellborder="0" cellspacing="2" cellpadding="2"'
    return f"<<table {frame}><tr>{cells}</tr></table>>"


def _caption(view: View) -> str:
    share = "its chance from the first box" if view.is_weighted else "the answers left"
    notes = [
        *view.description(),
        *view.sheet_notes(),
        f"Each box: the feedback, the word to play next, and {share}.",
        "A * marks a word that cannot be the answer, and ... a branch that is not drawn.",
        *(["Where there is no box, play any answer that fits."] if view.tree.sheet else []),
    ]
    lines = "".join(
        f'{_text(line)}<br align="left"/>' for note in notes for line in textwrap.wrap(note, 100)
    )
    cells = (
        f'<font point-size="18"><b>{_text(view.title)}</b></font>',
        f"<font {_SMALL}>{lines}</font>",
    )
    stacked = "".join(f'<tr><td align="left">{cell}</td></tr>' for cell in cells)
    return f'<<table border="0">{stacked}</table>>'


def _draw(source: str, format: str) -> bytes:
    # A process of its own can be interrupted, and keeps fontconfig's harmless complaints to itself.
    command = [sys.executable, "-P", "-c", _DRAWING_SCRIPT, format]
    drawn = subprocess.run(command, input=source.encode(), capture_output=True, check=False)
    if not drawn.returncode:
        return drawn.stdout
    try:  # pygraphviz has no wheel for some machines, and its wheel for Linux needs X11 and glib
        return bytes(graphviz.Source(source).pipe(format=format))
    except (graphviz.ExecutableNotFound, graphviz.CalledProcessError) as error:
        raise NoRendererError(
            "Cannot draw the picture: pygraphviz does not load and no `dot` works. Install "
            "Graphviz (`apt install graphviz`, `brew install graphviz` or `winget install "
            "graphviz`), and run this again."
        ) from error
