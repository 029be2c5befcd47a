"""Paper, type and tiles. Distances are in points, and `y` runs down from the top edge."""

import functools
import textwrap
import unicodedata

from reportlab.lib import pagesizes
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from treebuilder.formats.view import Row, View
from treebuilder.model.errors import InputError
from treebuilder.model.files import DATA

MARGIN = 22
LETTER_WIDTH = 0.602  # of the type size, in DejaVu Sans Mono
TILE_PITCH = 0.74
REGULAR, BOLD = "DejaVuSansMono", "DejaVuSansMono-Bold"
_TILE_FILLS = {"B": (1, 1, 1), "Y": (1, 0.87, 0.3), "G": (0.03, 0.33, 0.1)}


@functools.cache
def _printable() -> frozenset[str]:
    """Register the fonts, and return the letters that both of them have."""
    fonts = [TTFont(name, DATA / f"{name}.ttf") for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    regular, bold = ({chr(code) for code in font.face.charToGlyph} for font in fonts)
    return frozenset(regular & bold)


class Sheet:
    def __init__(self, view: View) -> None:
        self.view, self._printable = view, _printable()
        page = pagesizes.A4 if view.paper == "a4" else pagesizes.LETTER
        self.width, self.bottom, self._height = page[0] - 2 * MARGIN, page[1] - MARGIN, page[1]
        self.canvas = Canvas("", pagesize=page, invariant=True, initialFontName=REGULAR)
        self.canvas.setDateFormatter(lambda *_: "")
        self.canvas.setTitle(view.title)
        self.canvas.setCreator("treebuilder")
        self.canvas.setAuthor("")
        self.canvas.setSubject(" ".join(view.description()))
        self._drawn_tiles: set[str] = set()

    def finish(self) -> bytes:
        return bytes(self.canvas.getpdfdata())

    def word(self, row: Row) -> str:
        """Return a row's word, marked if it cannot be the answer or has rows left out."""
        return self.view.show(row.node.guess) + "*" * row.node.probe + "+" * (row.hidden > 0)

    def text(
        self, x: float, y: float, text: str, size: float, bold: bool = False, grey: float = 0
    ) -> float:
        """Write on the baseline `y`, and return where the text ends."""
        if not self._printable.issuperset(text):
            letter = next(letter for letter in text if letter not in self._printable)
            raise InputError(
                f"The PDF's font has no {letter!r} (U+{ord(letter):04X} "
                f"{unicodedata.name(letter, 'unnamed')}). Export to HTML or text instead."
            )
        self.canvas.setFillGray(grey)
        self.canvas.setFont(BOLD if bold else REGULAR, size)
        self.canvas.drawString(x, self._height - y, text)
        return x + len(text) * size * LETTER_WIDTH

    def paragraph(self, y: float, text: str, size: float, bold: bool = False) -> float:
        """Write below `y`, wrapped to the page, and return the last baseline."""
        for line in textwrap.wrap(text, int(self.width / size / LETTER_WIDTH)):
            y += 1.25 * size
            self.text(MARGIN, y, line, size, bold)
        return y

    def shade(self, x: float, y: float, width: float, height: float, grey: float) -> None:
        self.canvas.setFillGray(grey)
        self.canvas.rect(x, self._height - y - height, width, height, stroke=0, fill=1)

    def rule(self, x: float, y: float, width: float, height: float, weight: float = 0.4) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.line(x, self._height - y, x + width, self._height - y - height)

    def tiles(self, x: float, y: float, feedback: str, size: float) -> float:
        """Draw feedback to match type of this size, and return where it ends."""
        if feedback not in self._drawn_tiles:
            self._define_tiles(feedback)
        self.canvas.saveState()
        self.canvas.transform(size, 0, 0, size, x, self._height - y)
        self.canvas.doForm(f"tiles{feedback}")
        self.canvas.restoreState()
        return x + len(feedback) * size * TILE_PITCH

    def _define_tiles(self, feedback: str) -> None:
        # An empty square, a circle and a solid square stay apart without colour.
        self._drawn_tiles.add(feedback)
        self.canvas.beginForm(f"tiles{feedback}", -1, -1, len(feedback) + 1, 2)
        for place, tile in enumerate(feedback):
            self.canvas.setFillColorRGB(*_TILE_FILLS[tile])
            self.canvas.setLineWidth(0.1 if tile == "Y" else 0.06)
            if tile == "Y":
                self.canvas.circle(place * TILE_PITCH + 0.33, 0.36, 0.29, fill=1)
            else:
                self.canvas.rect(place * TILE_PITCH + 0.04, 0.07, 0.58, 0.58, fill=1)
        self.canvas.endForm()

    def legend(self, y: float, size: float, more: str = "") -> None:
        x: float = MARGIN
        for tile, name in zip("BYG", ("grey", "yellow", "green"), strict=True):
            x = self.text(self.tiles(x, y, tile, size), y, f" {name}  ", size)
        notes = "* cannot be the answer" + "  + goes on, not printed" * bool(self.view.depth)
        self.text(x, y, notes + more, size)
