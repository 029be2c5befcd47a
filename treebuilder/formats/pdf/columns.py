"""The whole tree in numbered columns, each of which starts by repeating its ancestors."""

from typing import NamedTuple

from treebuilder.formats.pdf.sheet import LETTER_WIDTH, MARGIN, TILE_PITCH, Sheet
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


class Layout(NamedTuple):
    size: float
    across: int
    columns: list[list[Line]]


def lay_out(sheet: Sheet, rows: list[Row]) -> Layout:
    levels_after = [*(row.level for row in rows[1:]), 0]
    lines = [Line(row, after > row.level) for row, after in zip(rows, levels_after, strict=True)]
    width = max(_line_width(sheet, line) for line in lines) + GAP
    layout = None
    for size in [sheet.view.font_size] if sheet.view.font_size else SIZES:
        across = int(sheet.width / size / width)
        down = int((sheet.bottom - MARGIN - HEADING) / size / LINE) - 1
        if across and down > 2 * max(row.level for row in rows):
            layout = Layout(size, across, _fill(lines, down))
            if len(layout.columns) <= PAGES * across:
                break
    if layout is None:
        raise InputError("The tree is too deep for a page. Pass a smaller --font-size or --depth.")
    return layout


def _indent(row: Row) -> int:
    return max(row.level - 2, 0)  # a bar sets the first level apart, so the second needs none


def _line_width(sheet: Sheet, line: Line) -> float:
    letters = len(sheet.word(line.row)) + line.has_children  # room for the mark of a repeat
    return _indent(line.row) * INDENT + len(line.row.feedback) * TILE_PITCH + letters * LETTER_WIDTH


def _fill(lines: list[Line], down: int) -> list[list[Line]]:
    columns: list[list[Line]] = [[]]
    ancestors: list[Line] = []
    for index, line in enumerate(lines):
        del ancestors[line.row.level - 1 :]
        needed = 1  # a parent never ends a column
        while lines[index + needed - 1].has_children:
            needed += 1
        if len(columns[-1]) + needed > down:
            columns.append([each._replace(repeated=True) for each in ancestors])
        columns[-1].append(line)
        ancestors.append(line)
    return columns


def draw_columns(sheet: Sheet, layout: Layout) -> None:
    size, across, columns = layout
    width = sheet.width / across
    for first in range(0, len(columns), across):
        on_page = columns[first : first + across]
        _draw_heading(sheet, f"columns {first + 1}-{first + len(on_page)} of {len(columns)}")
        for place, column in enumerate(on_page):
            x, top = MARGIN + place * width, MARGIN + HEADING
            sheet.text(x, top + 0.8 * size, str(first + place + 1), 1.1 * size, bold=True)
            for index, line in enumerate(column, 1):
                _draw_line(sheet, line, x, top + index * LINE * size, width - GAP * size, size)
        sheet.canvas.showPage()


def _draw_heading(sheet: Sheet, place: str) -> None:
    view, size = sheet.view, 7
    lists = f", {view.tree.lists.answers} answers" if view.tree.lists else ""
    text = f"{view.title}: {view.tree.rules.mode} mode{lists}"
    sheet.text(MARGIN, MARGIN + 7, text, min(9, 0.8 * sheet.width / len(text) / LETTER_WIDTH), True)
    sheet.text(MARGIN + sheet.width - len(place) * size * LETTER_WIDTH, MARGIN + 7, place, size)
    sheet.legend(MARGIN + 18, size, "  … continued from the column before")


def _draw_line(sheet: Sheet, line: Line, x: float, top: float, width: float, size: float) -> None:
    row, height, baseline = line.row, LINE * size, top + 0.93 * size
    for step in range(_indent(row)):
        sheet.rule(x + (step * INDENT + 0.25) * size, top, 0, height, 0.05 * size)
    end = sheet.tiles(x + _indent(row) * INDENT * size, baseline, row.feedback, size)
    is_bar = row.level == 1
    if is_bar:
        sheet.rule(x, top + 0.03 * size, width, 0, 0.06 * size)
        sheet.shade(end, top, x + width - end, height, 0)
    word = sheet.word(row) + "…" * line.repeated
    sheet.text(end + 0.15 * size, baseline, word, size, line.has_children or is_bar, is_bar)
