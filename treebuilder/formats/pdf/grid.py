"""Page one: the word to play after each first feedback, and the column where it goes on."""

from treebuilder.formats.pdf.fonts import is_right_to_left
from treebuilder.formats.pdf.pages import LETTER_WIDTH, TILE_PITCH, Bold, Pages
from treebuilder.formats.view import Row
from treebuilder.model.feedback import from_code

LONGEST_IN_GRID = 5  # longer words have too many feedbacks for a grid, and get a list
GRID_SIZE = 11.0
LIST_SIZE = 9.0
NUMBER_SCALE = 0.72


def draw_grid(pages: Pages, rows: list[Row], column_of: dict[str, int]) -> None:
    view = pages.view
    in_grid = view.tree.rules.length <= LONGEST_IN_GRID and (view.font_size or 0) <= GRID_SIZE
    in_grid = in_grid and not is_right_to_left(view.top.guess)
    top = _draw_heading(pages, in_grid, bool(column_of))
    if rows:
        (_draw_cells if in_grid else _draw_list)(pages, rows, column_of, top)
    pages.canvas.showPage()


def _draw_heading(pages: Pages, in_grid: bool, has_columns: bool) -> float:
    view = pages.view
    size = min(max(view.font_size or 0, 8), 12)
    steps = "Find your colours below"
    if in_grid:
        steps += ", the first tiles on the left and the rest on top,"
    steps += " and play that word."
    if has_columns:
        steps += (
            " Its number is the column where the tree goes on. There, find its tiles and bar, "
            "then your new colours among the rows under it, and go one step in with each turn."
        )
    covers = ""
    if view.tree.cover_stats:
        covers = " Such answers carry no promise. A † marks the word to play when only they fit."
    title = f"Wordle: {view.title}"
    y = pages.paragraph(pages.margin - 6, [Bold(title)], 20 if len(title) < 40 else 12) + 3
    for line in view.description():
        y = pages.paragraph(y, [line], size)
    y = pages.paragraph(y + 3, [steps], size)
    y = pages.paragraph(y + 3, [Bold("No entry?"), view.off_list_advice + covers], size)
    return pages.paragraph(y + 3, pages.legend(), size) + size


def _draw_entry(
    pages: Pages, x: float, y: float, row: Row, column: int | None, size: float
) -> None:
    word = pages.word(row)
    x = pages.text(x, y, word, size, bold=row.answers > 1)
    if column:
        pages.text(x + 0.1 * size * (not row.node.probe), y, str(column), NUMBER_SCALE * size)


def _entry_width(pages: Pages, rows: list[Row], column_of: dict[str, int]) -> float:
    """Return the width of the widest entry, in type sizes."""
    return 0.3 + max(
        pages.measure(pages.word(row))
        + LETTER_WIDTH * NUMBER_SCALE * len(str(column_of.get(row.feedback, "")))
        for row in rows
    )


def _draw_cells(pages: Pages, rows: list[Row], column_of: dict[str, int], top: float) -> None:
    across = len(rows[0].feedback) // 2
    entries = {row.feedback: row for row in rows}
    heads = list(dict.fromkeys(feedback[:-across] for feedback in entries))
    tails = [from_code(code, across) for code in range(3**across)]
    side = len(heads[0]) * GRID_SIZE * TILE_PITCH + 8
    cell = (pages.width - side) / len(tails)
    size = min(GRID_SIZE, (cell - 3) / _entry_width(pages, rows, column_of))
    height = min(28, (pages.bottom - top) / (len(heads) + 1))
    baseline = height / 2 + 0.36 * size
    for index, head in enumerate(heads):
        y = top + (index + 1) * height
        if index % 2:
            pages.shade(pages.margin, y, pages.width, height, 0.94)
        pages.tiles(pages.margin + 3, y + baseline, head, GRID_SIZE)
        for place, tail in enumerate(tails):
            if row := entries.get(head + tail):
                x = pages.margin + side + place * cell + 3
                _draw_entry(pages, x, y + baseline, row, column_of.get(row.feedback), size)
        if index == 0 or heads[index - 1][:-1] != head[:-1]:
            is_major = index == 0 or heads[index - 1][0] != head[0]
            pages.rule(pages.margin, y, pages.width, 0, 1.2 if is_major else 0.4)
    for place, tail in enumerate(tails):
        x = pages.margin + side + place * cell
        pages.tiles(x + 3, top + baseline, tail, GRID_SIZE)
        if place % 3 == 0:
            pages.rule(x, top, 0, (len(heads) + 1) * height)


def _draw_list(pages: Pages, rows: list[Row], column_of: dict[str, int], top: float) -> None:
    size = max(pages.view.font_size or 0, LIST_SIZE)
    width = size * (len(rows[0].feedback) * TILE_PITCH + _entry_width(pages, rows, column_of) + 0.8)
    across, height = max(int(pages.width / width), 1), 1.4 * size
    while True:
        down = min(int((pages.bottom - top) / height), -(-len(rows) // across))
        for index, row in enumerate(rows[: across * down]):
            x = pages.margin + index // down * pages.width / across
            y = top + (index % down + 0.8) * height
            x = pages.tiles(x, y, row.feedback, size) + 0.3 * size
            _draw_entry(pages, x, y, row, column_of.get(row.feedback), size)
        rows, top = rows[across * down :], pages.margin
        if not rows:
            return
        pages.canvas.showPage()
