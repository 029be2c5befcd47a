"""Graphviz diagrams. A whole tree is metres tall, so by default they show its largest branches."""

import heapq
import html
import subprocess
import sys
import textwrap
from collections.abc import Container

import graphviz

from treebuilder.formats.view import Row, View
from treebuilder.model.errors import InputError, NoRendererError
from treebuilder.model.spelling import counted

Children = dict[str, list[Row]]  # by their parent's name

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
    rows = {row.name: row for row in view.rows()}
    children: Children = {name: [] for name in rows}
    for name, row in rows.items():
        if row.level:
            children[name.rpartition("/")[0]].append(row)
    is_sheet = view.tree.sheet is not None
    shown = _choose(rows, children) if view.depth is None else rows
    dot = graphviz.Digraph(
        "tree",
        graph_attr={"rankdir": "LR", "nodesep": "0.07", "ranksep": "0.6", "pad": "0.2"},
        node_attr={"shape": "plain", "fontname": FONT, "fontsize": "12"},
        edge_attr={"arrowhead": "none", "color": "#777777", "tailport": "e", "headport": "w"},
    )
    dot.attr(label=_caption(view), labelloc="t", labeljust="l", fontname=FONT)
    dot.attr(ordering="out", splines="line")
    for name, row in rows.items():
        if name not in shown:
            continue
        drawn = [child for child in children[name] if child.name in shown]
        others = len(children[name]) - len(drawn)
        unseen = row.share - sum(child.share for child in drawn)
        unseen -= 0 if row.node.probe else row.node.weight or 1
        dot.node(name, _label(view, row, not drawn and unseen > 0 and (others > 0 or not is_sheet)))
        dot.edges((name, child.name) for child in drawn)
        if unseen and drawn:
            note = f" + {counted(others, 'more branch', 'es')}, {_share(view, unseen)}"
            if is_sheet and not others:
                note = f" otherwise any that fits: {_share(view, unseen)}"
            width = 29 * len(row.node.guess) + _share_width(view) + 20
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


def _choose(rows: dict[str, Row], children: Children) -> Container[str]:
    """Return the nodes with the largest shares that fit on a page."""
    if sum(not each for each in children.values()) <= ROWS_ON_A_PAGE:
        return rows
    chosen: set[str] = set()
    queue = [(0, next(iter(rows)))]
    # Each takes a row: its own or, once it has a child, the one that counts the other children.
    while queue and len(chosen) < ROWS_ON_A_PAGE:
        _, name = heapq.heappop(queue)
        chosen.add(name)
        for child in children[name]:
            # Groups shrink about fourfold a turn; without this, only one level would show.
            heapq.heappush(queue, (-child.share * 4 ** min(child.level, 2), child.name))
    return chosen


def _share(view: View, share: int) -> str:
    return f"{view.chance(share)} chance" if view.is_weighted else counted(share, "answer")


def _share_width(view: View) -> int:
    return 124 if view.is_weighted else 104


def _text(text: str) -> str:
    # Graphviz expands \N and its like even in HTML labels, and misreads a lone "]".
    return html.escape(text).replace("\\", "\\\\").replace("]", "&#93;")


def _label(view: View, row: Row, more: bool) -> str:
    node, cells = row.node, ""
    if row.level:
        for letter, tile in zip(view.show(row.turns[-1][0]), row.feedback, strict=True):
            fill, ink = _TILE_COLOURS[tile]
            style = ' style="rounded"' * (tile == "Y")
            cells += (
                f'<td bgcolor="{fill}" border="{int(tile != "B")}" width="19"{style}>'
                f'<font color="{ink}">{_text(letter)}</font></td>'
            )
    # Boxes of one width line up, so that no edge has to pass behind one.
    guess = f"<b>{_text(view.show(node.guess))}</b>{'*' * node.probe}"
    cells += f'<td align="left" width="{8 * len(node.guess) + 14}">{guess}</td>'
    answers = _share(view, row.share) + (" ..." if more else "")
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
