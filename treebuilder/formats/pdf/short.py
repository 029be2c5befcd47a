"""A sheet to carry: one side of a page, or both sides of a card.

A player counts colours at a glance, so the rows stand under headings such as "1 green, 2 yellow".
"""

from itertools import chain, repeat
from typing import NamedTuple

from treebuilder.formats.pdf.columns import (
    GAP,
    LINE,
    Line,
    column_width,
    draw_line,
    fill,
    lines_of,
    too_deep,
)
from treebuilder.formats.pdf.instructions import instructions
from treebuilder.formats.pdf.pages import Bold, Pages, Piece
from treebuilder.formats.view import Row
from treebuilder.model.feedback import to_code

SIZES = (13, 12, 11, 10.5, 10, 9.5, 9)
CARD_SIZES = (*SIZES[2:], 8.5, 8, 7.5, 7)


class _Layout(NamedTuple):
    size: float
    across: int
    columns: list[list[Line]]
    pitch: float  # of the lines, in points


def draw_short(pages: Pages) -> None:
    view = pages.view
    lines, is_card = _lines(pages), view.is_card
    text = instructions(pages, [line.row for line in lines])
    top = _draw_heading(pages, text, 7 if is_card else 9)
    sizes = [view.font_size] if view.font_size else CARD_SIZES if is_card else SIZES
    layouts = (_lay_out(pages, lines, size, top, 1 + is_card) for size in sizes)
    layout = next(filter(None, layouts), None) or _lay_out(pages, lines, sizes[-1], top, None)
    if layout is None:
        raise too_deep()
    for first in range(0, len(layout.columns), layout.across):
        for place, column in enumerate(layout.columns[first : first + layout.across]):
            x = pages.margin + place * pages.width / layout.across
            _draw_column(pages, column, x, pages.margin if first else top, layout)
        pages.end_side()


def _counts(feedback: str) -> tuple[int, int]:
    return feedback.count("G"), feedback.count("Y")


def _lines(pages: Pages) -> list[Line]:
    view = pages.view

    def order(row: Row) -> list[tuple[int, ...]]:
        return [(*_counts(feedback), -to_code(feedback)) for _, feedback in row.turns]

    rows = sorted((row for row in view.rows() if row.level), key=order)
    opening = len(view.tree.search.opening)
    # A word of the opening needs no row of its own, but to lead to others.
    needed = {
        row.turns[:count] for row in rows if len(row.turns) >= opening for count in range(opening)
    }
    lines = lines_of([row for row in rows if len(row.turns) >= opening or row.turns in needed])
    previous = None
    for index, line in enumerate(lines):
        counts = _counts(line.row.feedback)
        if line.row.level == 1 and counts != previous:
            previous = counts
            colours = zip(counts, ("green", "yellow"), strict=True)
            names = [f"{count} {name}" for count, name in colours if count]
            lines[index] = line._replace(heading=", ".join(names) or "all grey")
    return lines


def _draw_heading(pages: Pages, text: list[list[Piece]], size: float) -> float:
    title = Bold(f"Wordle, {pages.view.tree.rules.mode} mode: {pages.view.title}")
    y = pages.paragraph(pages.margin - 0.6 * size, [title], 1.6 * size) + 0.3 * size
    for pieces in text:
        y = pages.paragraph(y + 0.2 * size, pieces, size)
    return y + 0.9 * size


def _lay_out(
    pages: Pages, lines: list[Line], size: float, top: float, sides: int | None
) -> _Layout | None:
    """Return the most widely spaced layout on so many sides, or any if there is no such limit."""
    headings = (pages.measure(line.heading, prose=True) + GAP for line in lines)
    across = int(pages.width / size / max(column_width(pages, lines, bars=False), *headings, 1))
    deepest = max((line.row.level for line in lines), default=0)
    for spacing in range(150 if sides else round(100 * LINE), 106, -1):
        pitch = size * spacing / 100
        first, later = (int((pages.bottom - y) / pitch) for y in (top, pages.margin))
        if across and first > 2 * deepest + 2:
            columns = fill(lines, chain(repeat(first, across), repeat(later)))
            if sides is None or len(columns) <= sides * across:
                return _Layout(size, across, columns, pitch)
    return None


def _draw_column(pages: Pages, column: list[Line], x: float, y: float, layout: _Layout) -> None:
    size, width = layout.size, pages.width / layout.across - GAP * layout.size / 2
    for line in column:
        if line.heading:
            pages.shade(x, y + 0.05 * size, width, 1.08 * size, 0)
            pages.text(x + 0.1 * size, y + 0.87 * size, line.heading, size, grey=1, prose=True)
            y += layout.pitch
        draw_line(pages, line, x, y, width, size, bars=False)
        y += layout.pitch
