"""The whole tree in numbered columns, each of which starts by repeating its ancestors."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

from treebuilder.formats.pdf.pages import LETTER_WIDTH, TILE_PITCH, Pages
from treebuilder.formats.view import Row
from treebuilder.model.errors import InputError

SIZES = (10, 9, 8, 7.5, 7)  # by default, the largest that keeps to PAGES
PAGES = 4
HEADING = 26  # points; the rest are in type sizes
LINE = 1.14
INDENT = 0.62
GAP = 0.5


class Line(NamedTuple):
    row: Row
    has_children: bool
    repeated: bool = False
    heading: str = ""  # on a line of its own, above the row

    @property
    def height(self) -> int:
        return 1 + bool(self.heading)


class Layout(NamedTuple):
    size: float
    across: int
    columns: list[list[Line]]


def lines_of(rows: list[Row]) -> list[Line]:
    levels_after = [*(row.level for row in rows[1:]), 0]
    return [Line(row, after > row.level) for row, after in zip(rows, levels_after, strict=False)]


def column_width(pages: Pages, lines: list[Line], bars: bool = True) -> float:
    return max((_line_width(pages, line, bars) for line in lines), default=1) + GAP


def too_deep() -> InputError:
    return InputError("The tree is too deep for a page. Pass a smaller --font-size or --depth.")


def lay_out(pages: Pages, rows: list[Row]) -> Layout:
    lines = lines_of(rows)
    width, deepest, fitting = column_width(pages, lines), max(row.level for row in rows), []
    for size in [pages.view.font_size] if pages.view.font_size else SIZES:
        across = int(pages.width / size / width)
        down = int((pages.bottom - pages.margin - HEADING) / size / LINE) - 1
        if across and down > 2 * deepest:
            fitting.append((size, across, down))
    if not fitting:
        raise too_deep()
    for size, across, down in fitting[:-1]:
        if len(lines) <= PAGES * across * down:
            columns = fill(lines, repeat(down))
            if len(columns) <= PAGES * across:
                return Layout(size, across, columns)
    size, across, down = fitting[-1]
    return Layout(size, across, fill(lines, repeat(down)))


def _indent(row: Row, bars: bool) -> int:
    # A bar sets the first level apart, so the second needs none.
    return max(row.level - 1 - bars, 0)


def _line_width(pages: Pages, line: Line, bars: bool) -> float:
    repeat_mark = LETTER_WIDTH * line.has_children
    word = pages.measure(pages.word(line.row)) + repeat_mark
    return _indent(line.row, bars) * INDENT + len(line.row.feedback) * TILE_PITCH + word


def fill(lines: list[Line], heights: Iterator[int]) -> list[list[Line]]:
    """Break the lines into columns of these heights."""
    columns: list[list[Line]] = [[]]
    ancestors: list[Line] = []
    room, heading = next(heights), ""
    for index, line in enumerate(lines):
        del ancestors[line.row.level - 1 :]
        heading, needed = line.heading or heading, 1  # a parent never ends a column
        while lines[index + needed - 1].has_children:
            needed += 1
        if needed + bool(line.heading) > room:
            columns.append([each._replace(repeated=True, heading="") for each in ancestors])
            if ancestors:
                columns[-1][0] = columns[-1][0]._replace(heading=heading)
            else:
                line = line._replace(heading=heading)
            room = next(heights) - sum(each.height for each in columns[-1])
        columns[-1].append(line)
        ancestors.append(line)
        room -= line.height
    return columns


def draw_columns(pages: Pages, layout: Layout) -> None:
    size, across, columns = layout
    width = pages.width / across
    for first in range(0, len(columns), across):
        on_page = columns[first : first + across]
        _draw_heading(pages, f"columns {first + 1}-{first + len(on_page)} of {len(columns)}")
        for place, column in enumerate(on_page):
            x, top = pages.margin + place * width, pages.margin + HEADING
            pages.text(x, top + 0.8 * size, str(first + place + 1), 1.1 * size, bold=True)
            for index, line in enumerate(column, 1):
                draw_line(pages, line, x, top + index * LINE * size, width - GAP * size, size)
        pages.canvas.showPage()


def _draw_heading(pages: Pages, place: str) -> None:
    view, size, edge = pages.view, 7, pages.margin
    lists = f", {view.tree.lists.answers} answers" if view.tree.lists else ""
    text = f"{view.title}: {view.tree.rules.mode} mode{lists}"
    pages.text(edge, edge + 7, text, min(9, 0.8 * pages.width / pages.measure(text, True)), True)
    pages.text(edge + pages.width - pages.measure(place) * size, edge + 7, place, size)
    pages.paragraph(edge + 9, [*pages.legend(), "… continued from the column before."], size)


def draw_line(
    pages: Pages, line: Line, x: float, top: float, width: float, size: float, bars: bool = True
) -> None:
    row, height, baseline = line.row, LINE * size, top + 0.93 * size
    for step in range(_indent(row, bars)):
        pages.rule(x + (step * INDENT + 0.25) * size, top, 0, height, 0.05 * size)
    end = pages.tiles(x + _indent(row, bars) * INDENT * size, baseline, row.feedback, size)
    is_bar = bars and row.level == 1
    if is_bar:
        pages.rule(x, top + 0.03 * size, width, 0, 0.06 * size)
        pages.shade(end, top, x + width - end, height, 0)
    word = pages.word(row) + ("…" if line.repeated else "")
    is_bold = row.level == 1 or (bars and line.has_children)
    pages.text(end + 0.15 * size, baseline, word, size, is_bold, grey=is_bar)
