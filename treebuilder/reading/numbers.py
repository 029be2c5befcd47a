"""Numbers as people and spreadsheets write them."""

import math
import re

from treebuilder.model.spelling import quoted
from treebuilder.reading.grid import Grid

_THOUSANDS = {sign: re.compile(rf"[1-9]\d{{0,2}}(?:\{sign}\d{{3}})+") for sign in ",."}


def decimal_sign(grid: Grid, column: int) -> str:
    """Return what the column puts before a fraction: 0,5 and 1,234 mean different things."""
    cells = [line.cell(column) for line in grid.lines]
    marked = {sign: [line for line in grid.lines if sign in line.cell(column)] for sign in ",."}
    for sign, other in (",.", ".,"):
        if not all(_THOUSANDS[sign].fullmatch(line.cells[column]) for line in marked[sign]):
            is_last = all(cell.rfind(sign) > cell.rfind(other) for cell in cells if sign in cell)
            return sign if is_last and all(cell.count(sign) < 2 for cell in cells) else other
    # Each sign has three digits after it. Beside a bare 900, a comma is taken for thousands.
    sign, other = ",." if marked[","] else ".,"
    if any(cell.count(sign) > 1 or (sign == "," and len(cell) == 3) for cell in cells):
        return other
    if 0 < len(marked[sign]) < len(cells) and not (line := marked[sign][0]).is_item:
        raise line.error(
            f"{quoted(line.cells[column])} could be a fraction or thousands. "
            "Save the numbers without separators, or all with a decimal point."
        )
    return "."


def parse_number(text: str, decimal: str) -> float:
    """Return the value of `1,234.5`, `12%`, `1e-05` or `1/200`. Anything else is not a number."""
    thousands = "," if decimal == "." else "."
    plain = re.sub(rf"(?<=\d)[{thousands}'’\s](?=\d{{3}}(?!\d))", "", text)
    if thousands in plain:
        return math.nan
    plain = plain.replace(decimal, ".").replace("\N{MINUS SIGN}", "-")
    above, slash, below = re.sub(r"%$", "/100", plain).partition("/")
    try:
        return float(above) / float(below) if slash else float(above)
    except (ValueError, ZeroDivisionError):
        return math.nan
