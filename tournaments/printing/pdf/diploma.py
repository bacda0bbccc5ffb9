"""A diploma: one framed page, with lines to sign."""

from reportlab.lib.units import mm

from tournaments.printing.layouts import Diploma
from tournaments.printing.pdf.pages import CENTRE, Pages


def draw_diploma(pages: Pages, sheet: Diploma) -> None:
    pages.start_page()
    canvas, edge = pages.canvas, pages.left
    width, height = pages.right - edge, pages.top - edge
    for inset, weight in ((0, 2.5), (2.2 * mm, 0.6)):
        canvas.setLineWidth(weight)
        canvas.rect(edge + inset, edge + inset, width - 2 * inset, height - 2 * inset)
    left, room = edge + 14 * mm, width - 28 * mm
    # Each text's distance from the top and its room, as parts of the page's height, and its type.
    for text, down, deep, size, bold in (
        (sheet.warning, 0.04, 0.03, 11, True),
        (sheet.title, 0.11, 0.09, 54, True),
        (sheet.event, 0.23, 0.09, 22, False),
        (sheet.name, 0.37, 0.12, 36, True),
        (sheet.prize, 0.53, 0.08, 22, True),
        (sheet.result, 0.61, 0.04, 15, False),
        (sheet.facts, 0.71, 0.05, 13, False),
    ):
        pages.write_in_box(left, pages.top - down * height, room, deep * height, text, size, bold, CENTRE)
    pages.rule(left + room / 4, pages.top - 0.51 * height, left + 3 * room / 4, 0.8)
    y, length = edge + 0.11 * height, 0.42 * room
    for x, label in zip((left, left + room - length), sheet.signatures, strict=True):
        pages.rule(x, y, x + length)
        pages.write_fitted(x + length / 2, y - 1.5 * mm, label, 10, length, align=CENTRE)
    canvas.showPage()
