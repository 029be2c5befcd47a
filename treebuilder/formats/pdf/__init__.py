"""The cheat sheet: a card of second guesses, then the whole tree in columns."""

from treebuilder.formats.pdf.card import draw_card
from treebuilder.formats.pdf.columns import draw_columns, lay_out
from treebuilder.formats.pdf.sheet import Sheet
from treebuilder.formats.view import View


def write(view: View) -> bytes:
    rows = [row for row in view.rows() if row.level]
    sheet = Sheet(view)
    layout = lay_out(sheet, rows) if any(row.level > 1 for row in rows) else None
    column_of: dict[str, int] = {}
    for number, column in enumerate(layout.columns if layout else [], 1):
        for line in column:
            if line.row.level == 1 and line.has_children:
                column_of.setdefault(line.row.feedback, number)
    draw_card(sheet, [row for row in rows if row.level == 1], column_of)
    if layout:
        draw_columns(sheet, layout)
    return sheet.finish()
