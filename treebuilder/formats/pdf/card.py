"""Page one: the word to play after each first feedback, and the column where it goes on."""

from treebuilder.formats.pdf.sheet import LETTER_WIDTH, MARGIN, TILE_PITCH, Sheet
from treebuilder.formats.view import Row
from treebuilder.model.feedback import from_code

LONGEST_IN_GRID = 5  # longer words have too many feedbacks for a grid, and get a list
GRID_SIZE = 11.0
LIST_SIZE = 9.0
NUMBER_SCALE = 0.72


def draw_card(sheet: Sheet, rows: list[Row], column_of: dict[str, int]) -> None:
    view = sheet.view
    in_grid = view.tree.rules.length <= LONGEST_IN_GRID and (view.font_size or 0) <= GRID_SIZE
    top = _draw_heading(sheet, in_grid, bool(column_of))
    if rows:
        (_draw_grid if in_grid else _draw_list)(sheet, rows, column_of, top)
    sheet.canvas.showPage()


def _draw_heading(sheet: Sheet, in_grid: bool, has_columns: bool) -> float:
    view = sheet.view
    size = min(max(view.font_size or 0, 8), 12)
    steps = "Find your feedback below"
    if in_grid:
        steps += ", its first tiles on the left and the rest on top,"
    steps += " and play that word."
    if has_columns:
        steps += (
            " Its number is the column where the tree goes on. There, find its tiles and bar, "
            "then your new feedback among the rows under it, and go one step in with each turn."
        )
    missing = (
        "No entry for your feedback? Check the tiles, above all for a repeated letter. If they are "
        "right, the answer is not on this list: play any word that fits, or run treebuilder play."
    )
    y = sheet.paragraph(MARGIN - 6, view.title, 20 if len(view.title) < 44 else 12, bold=True) + 3
    for line in view.description():
        y = sheet.paragraph(y, line, size)
    for text in (steps, missing):
        y = sheet.paragraph(y + 3, text, size)
    sheet.legend(y + 1.8 * size, size)
    return y + 2.8 * size


def _draw_entry(
    sheet: Sheet, x: float, y: float, row: Row, column: int | None, size: float
) -> None:
    word = sheet.word(row)
    x = sheet.text(x, y, word, size, bold=row.answers > 1)
    if column:
        sheet.text(x + 0.1 * size * (not row.node.probe), y, str(column), NUMBER_SCALE * size)


def _entry_width(sheet: Sheet, rows: list[Row], column_of: dict[str, int]) -> float:
    """Return the width of the widest entry, in type sizes."""
    return 0.3 + LETTER_WIDTH * max(
        len(sheet.word(row)) + NUMBER_SCALE * len(str(column_of.get(row.feedback, "")))
        for row in rows
    )


def _draw_grid(sheet: Sheet, rows: list[Row], column_of: dict[str, int], top: float) -> None:
    across = len(rows[0].feedback) // 2
    entries = {row.feedback: row for row in rows}
    heads = list(dict.fromkeys(feedback[:-across] for feedback in entries))
    tails = [from_code(code, across) for code in range(3**across)]
    side = len(heads[0]) * GRID_SIZE * TILE_PITCH + 8
    cell = (sheet.width - side) / len(tails)
    size = min(GRID_SIZE, (cell - 3) / _entry_width(sheet, rows, column_of))
    height = min(28, (sheet.bottom - top) / (len(heads) + 1))
    baseline = height / 2 + 0.36 * size
    for index, head in enumerate(heads):
        y = top + (index + 1) * height
        if index % 2:
            sheet.shade(MARGIN, y, sheet.width, height, 0.94)
        sheet.tiles(MARGIN + 3, y + baseline, head, GRID_SIZE)
        for place, tail in enumerate(tails):
            if row := entries.get(head + tail):
                x = MARGIN + side + place * cell + 3
                _draw_entry(sheet, x, y + baseline, row, column_of.get(row.feedback), size)
        if index == 0 or heads[index - 1][:-1] != head[:-1]:
            is_major = index == 0 or heads[index - 1][0] != head[0]
            sheet.rule(MARGIN, y, sheet.width, 0, 1.2 if is_major else 0.4)
    for place, tail in enumerate(tails):
        x = MARGIN + side + place * cell
        sheet.tiles(x + 3, top + baseline, tail, GRID_SIZE)
        if place % 3 == 0:
            sheet.rule(x, top, 0, (len(heads) + 1) * height)


def _draw_list(sheet: Sheet, rows: list[Row], column_of: dict[str, int], top: float) -> None:
    size = max(sheet.view.font_size or 0, LIST_SIZE)
    width = size * (len(rows[0].feedback) * TILE_PITCH + _entry_width(sheet, rows, column_of) + 0.8)
    across, height = max(int(sheet.width / width), 1), 1.4 * size
    while True:
        down = min(int((sheet.bottom - top) / height), -(-len(rows) // across))
        for index, row in enumerate(rows[: across * down]):
            x = MARGIN + index // down * sheet.width / across
            y = top + (index % down + 0.8) * height
            x = sheet.tiles(x, y, row.feedback, size) + 0.3 * size
            _draw_entry(sheet, x, y, row, column_of.get(row.feedback), size)
        rows, top = rows[across * down :], MARGIN
        if not rows:
            return
        sheet.canvas.showPage()
