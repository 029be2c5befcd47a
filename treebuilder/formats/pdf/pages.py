"""Paper, type and tiles. Distances are in points, and `y` runs down from the top edge.

A tree has thousands of rows, so their PDF operators are written here: ReportLab's drawing methods
spend most of their time on formatting numbers.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib import pagesizes
from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfgen.canvas import Canvas

from treebuilder.formats.pdf.fonts import MONO, font_name, is_right_to_left, runs
from treebuilder.formats.view import Row, View

LETTER_WIDTH = 0.602  # of the type size, in DejaVu Sans Mono
TILE_PITCH = 0.74
LEADING = 1.25
_SHARED_SIZE = (pagesizes.A4[0], pagesizes.LETTER[1])  # as narrow as A4, and as short as Letter
_PAPERS = {  # the size and the margin of one side
    "a4": (pagesizes.A4, 22),
    "letter": (pagesizes.LETTER, 22),
    "both": (_SHARED_SIZE, 22),
    "a6": (pagesizes.A6, 14),
    "fold": ((_SHARED_SIZE[0] / 2, _SHARED_SIZE[1] / 2), 17),  # printers leave 6 mm blank
}
_FOLDING = "Fold this half back along the line. Then fold again between the two sides."
_SQUARE = ".06 w .04 .07 .58 .58 re"
_CIRCLE = (
    ".1 w .62 .36 m .62 .52 .49 .65 .33 .65 c .17 .65 .04 .52 .04 .36 c "
    ".04 .2 .17 .07 .33 .07 c .49 .07 .62 .2 .62 .36 c h"
)
# An empty square, a circle and a solid square stay apart without colour.
_TILES = {"B": f"1 g {_SQUARE}", "Y": f"1 .87 .3 rg {_CIRCLE}", "G": f".03 .33 .1 rg {_SQUARE}"}


class Tiles(NamedTuple):
    feedback: str


class Bold(NamedTuple):
    text: str


Piece = str | Tiles | Bold


class Pages:
    def __init__(self, view: View) -> None:
        self.view, (page, self.margin) = view, _PAPERS[view.paper]
        self.width = page[0] - 2 * self.margin
        self.bottom = page[1] - self.margin
        self._side, self._is_second_side = page, False
        page = _SHARED_SIZE if view.paper == "fold" else page
        self._height = page[1]
        self.canvas = Canvas("", pagesize=page, invariant=True, initialFontName=font_name(MONO))
        self.canvas.setDateFormatter(lambda *_: "")
        self.canvas.setTitle(view.title)
        self.canvas.setCreator("treebuilder")
        self.canvas.setAuthor("")
        self.canvas.setSubject(" ".join(view.description()))
        self._drawn_tiles: set[str] = set()
        if view.font:
            font_name(view.font)

    def end_side(self) -> None:
        """Go on to the next page or, on a sheet to fold, from the card's front to its back."""
        if self.view.paper == "fold" and not self._is_second_side:
            self._draw_folds()
            self.canvas.translate(self._side[0], 0)
            self._is_second_side = True
        else:
            self.canvas.showPage()
            self._is_second_side = False

    def _draw_folds(self) -> None:
        width, height = self._side
        self.canvas.saveState()
        self.canvas.setDash(2, 3)
        self.rule(0, height, 2 * width, 0)
        self.rule(width, 0, 0, height)
        self.canvas.restoreState()
        self.text(self.margin, height + 2 * self.margin, _FOLDING, 9, grey=0.3, prose=True)

    def finish(self) -> bytes:
        usual, rl_config.useA85 = rl_config.useA85, False  # binary streams are smaller and quicker
        try:
            return bytes(self.canvas.getpdfdata())
        finally:
            rl_config.useA85 = usual

    def word(self, row: Row) -> str:
        """Return a row's word, marked if it cannot be the answer or has rows left out."""
        goes_on = row.hidden > 0 and not self.view.tree.sheet
        return self.view.show(row.node.guess) + (
            "†" if row.node.cover else ("*" if row.node.probe else "") + ("+" if goes_on else "")
        )

    def measure(self, text: str, bold: bool = False, prose: bool = False) -> float:
        """Return a text's width, in type sizes."""
        return sum(run.width for run in runs(text, bold, prose, self.view.font))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        bold: bool = False,
        grey: float = 0,
        prose: bool = False,
    ) -> float:
        """Write on the baseline `y`, and return where the text ends."""
        for part, font, width, accent in runs(_in_print_order(text), bold, prose, self.view.font):
            self._show(x, y, part, font, size, grey)
            if accent:
                left, baseline = x + accent.right * size, y - accent.up * size
                self._show(left, baseline, accent.mark, font, size, grey)
            x += width * size
        return x

    def _show(self, x: float, y: float, text: str, name: str, size: float, grey: float) -> None:
        font, document = getFont(name), self.canvas._doc  # it collects the glyphs to embed
        shown = " ".join(
            f"{font.getSubsetInternalName(subset, document)} {size:.3f} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(text, document)
        )
        self.canvas.addLiteral(f"{grey:.2f} g BT {x:.2f} {self._height - y:.2f} Td {shown} ET")

    def paragraph(self, y: float, pieces: Iterable[Piece], size: float) -> float:
        """Write below `y`, wrapped to the page, and return the last baseline."""
        x, y = float(self.margin), y + LEADING * size
        for piece in pieces:
            text, bold = (piece if isinstance(piece, str) else piece[0]), isinstance(piece, Bold)
            for word in text.split():
                is_tiles = isinstance(piece, Tiles)
                width = size * (
                    len(word) * TILE_PITCH if is_tiles else self.measure(word, bold, True)
                )
                if x + width > self.margin + self.width:
                    x, y = self.margin, y + LEADING * size
                if is_tiles:
                    self.tiles(x, y, word, size)
                else:
                    self.text(x, y, f"{word} ", size, bold, prose=True)
                x += width + 0.32 * size
        return y

    def shade(self, x: float, y: float, width: float, height: float, grey: float) -> None:
        box = f"{x:.2f} {self._height - y - height:.2f} {width:.2f} {height:.2f}"
        self.canvas.addLiteral(f"{grey:.2f} g {box} re f")

    def rule(self, x: float, y: float, width: float, height: float, weight: float = 0.4) -> None:
        y = self._height - y
        line = f"{x:.2f} {y:.2f} m {x + width:.2f} {y - height:.2f} l"
        self.canvas.addLiteral(f"{weight:.2f} w {line} S")

    def tiles(self, x: float, y: float, feedback: str, size: float) -> float:
        """Draw feedback to match type of this size, and return where it ends."""
        feedback = feedback[::-1] if is_right_to_left(self.view.top.guess) else feedback
        if feedback not in self._drawn_tiles:
            self._define_tiles(feedback)
        self.canvas.addLiteral(f"q {size:.3f} 0 0 {size:.3f} {x:.2f} {self._height - y:.2f} cm")
        self.canvas.doForm(f"tiles{feedback}")
        self.canvas.addLiteral("Q")
        return x + len(feedback) * size * TILE_PITCH

    def _define_tiles(self, feedback: str) -> None:
        self._drawn_tiles.add(feedback)
        self.canvas.beginForm(f"tiles{feedback}", -1, -1, len(feedback) + 1, 2)
        for place, tile in enumerate(feedback):
            self.canvas.addLiteral(f"q 1 0 0 1 {place * TILE_PITCH:.2f} 0 cm {_TILES[tile]} B Q")
        self.canvas.endForm()

    def legend(self) -> list[Piece]:
        marks = "* cannot be the answer."
        if self.view.depth and not self.view.tree.sheet:
            marks += " + goes on, not printed."
        return [Tiles("B"), "grey,", Tiles("Y"), "yellow,", Tiles("G"), "green.", marks]


def _in_print_order(text: str) -> str:
    """A PDF runs left to right, so turn round the words of scripts that do not."""
    # Not python-bidi, which would also swap neighbouring words: ours must stay in their order.
    if text.isascii():
        return text
    return "".join(
        "".join(letters)[:: -1 if backwards else 1]
        for backwards, letters in groupby(text, is_right_to_left)
    )
