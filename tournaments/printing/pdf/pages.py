"""A PDF's pages: margins, heading and footer, and the drawing of text and rules on them."""

from django.utils.translation import gettext as _
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from tournaments.printing import text_layout
from tournaments.printing.layouts import Cell, Printout, Sheet

MARGIN = 12 * mm
LEADING = 1.25
LEGEND_LINE = 10
_BOX_LEADING = 1.1
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
ALIGN = {Cell.NUMBER: RIGHT, Cell.MIDDLE: CENTRE, Cell.TICK: CENTRE, Cell.SIGNATURE: CENTRE}


class Pages:
    """The canvas, with the current page's margins and footer."""

    def __init__(self, canvas: Canvas, printout: Printout, paper: tuple[float, float]) -> None:
        self.canvas, self.printout, self.paper = canvas, printout, paper
        self.left = self.right = self.top = self.bottom = 0.0
        self._has_transliteration = False

    def start_page(self, landscape: bool = False) -> None:
        width, height = self.paper[::-1] if landscape else self.paper
        self.canvas.setPageSize((width, height))
        self.left, self.right = MARGIN, width - MARGIN
        self.top, self.bottom = height - MARGIN, MARGIN + 6 * mm

    def write(
        self, x: float, y: float, text: str, size: float, bold: bool = False, align: float = LEFT
    ) -> None:
        if text:
            self._has_transliteration |= text.endswith(text_layout.TRANSLITERATED_MARK)
            text_layout.draw(
                self.canvas, x - align * text_layout.width(text, size, bold), y, text, size, bold
            )

    def write_fitted(
        self,
        x: float,
        top: float,
        text: str,
        size: float,
        room: float,
        max_lines: int = 1,
        bold: bool = False,
        align: float = LEFT,
    ) -> float:
        """Draw text, shrunk if it would take more than `max_lines` lines. Returns the y at which it ended."""
        text = text_layout.printable(text)
        while len(lines := text_layout.wrap(text, size, room, bold)) > max_lines and size > 5:
            size *= 0.92
        for line in lines:
            self.write(x, top - size, line, size, bold, align)
            top -= size * LEADING
        return top

    def write_in_box(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        text: str,
        size: float,
        bold: bool = False,
        align: float = LEFT,
    ) -> None:
        """Draw text halfway down a box, wrapped and shrunk until all of it fits."""
        text = text_layout.printable(text)
        while len(lines := text_layout.wrap(text, size, width + 0.01, bold)) * size * _BOX_LEADING > height:
            size *= 0.95
        y = top - (height - (len(lines) - 1) * size * _BOX_LEADING) / 2 - 0.35 * size
        for place, line in enumerate(lines):
            self.write(left + align * width, y - place * size * _BOX_LEADING, line, size, bold, align)

    def rule(self, left: float, y: float, right: float, weight: float = 0.4) -> None:
        self.canvas.setLineWidth(weight)
        self.canvas.line(left, y, right, y)

    def shade(self, left: float, top: float, width: float, height: float, grey: float) -> None:
        self.canvas.setFillGray(grey)
        self.canvas.rect(left, top, width, -height, stroke=0, fill=1)
        self.canvas.setFillGray(0)

    def legend_lines(self, legend: str) -> list[str]:
        return text_layout.wrap(legend, 8, self.right - self.left) if legend else []

    def write_legend(self, top: float, lines: list[str]) -> None:
        for place, line in enumerate(lines, 1):
            self.write(self.left, top - 2 - LEGEND_LINE * place, line, 8)

    def finish_page(self, number: int, total: int) -> None:
        footer = self.printout.printed
        if self._has_transliteration:
            note = _("This name is in Latin letters, since the server has no font for its script.")
            footer = f"{footer} · {text_layout.TRANSLITERATED_MARK} {note}"
        page = _("Page %(number)d of %(pages)d") % {"number": number, "pages": total}
        room = self.right - self.left - text_layout.width(page, 7, False) - 3 * mm
        self.write_fitted(self.left, MARGIN + 7, footer, 7, room)
        self.write(self.right, MARGIN, page, 7, align=RIGHT)
        self._has_transliteration = False
        self.canvas.showPage()


def draw_heading(pages: Pages, sheet: Sheet) -> None:
    room, printout = pages.right - pages.left, pages.printout
    spare = room - text_layout.width(text_layout.printable(printout.event), 11, True) - 12
    facts_width = max(0.37 * room, spare) if printout.facts else 0
    pages.write_fitted(pages.left, pages.top, printout.event, 11, room - facts_width - 6, bold=True)
    pages.write_fitted(pages.right, pages.top - 2, printout.facts, 9, facts_width, align=RIGHT)
    pages.write_fitted(
        pages.left, pages.top - 6 * mm, sheet.title, 17, room * (0.6 if sheet.warning else 1), bold=True
    )
    if sheet.warning:
        pages.canvas.setLineWidth(1.2)
        pages.canvas.rect(pages.right - 0.38 * room, pages.top - 13.5 * mm, 0.38 * room, 7 * mm)
        middle = pages.right - 0.19 * room
        pages.write_fitted(middle, pages.top - 8 * mm, sheet.warning, 9, 0.36 * room, bold=True, align=CENTRE)
