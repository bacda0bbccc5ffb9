"""Result slips."""

from django.utils.translation import gettext as _
from reportlab.lib.units import mm

from tournaments.printing.layouts import Slip, Slips
from tournaments.printing.pdf.pages import CENTRE, RIGHT, Pages

SLIPS_PER_PAGE = 5


def draw_slips(pages: Pages, sheet: Slips) -> None:
    """Draw result slips in cut-and-stack order: cut the pile, stack the parts, and the boards are in order."""
    count = -(-len(sheet.slips) // SLIPS_PER_PAGE)
    for number in range(count):
        pages.start_page()
        height = (pages.top - pages.bottom) / SLIPS_PER_PAGE
        for place, slip in enumerate(sheet.slips[number::count]):
            _slip(pages, sheet, slip, pages.top - place * height, height)
        pages.finish_page(number + 1, count)


def _slip(pages: Pages, sheet: Slips, slip: Slip, top: float, height: float) -> None:
    canvas, left, right = pages.canvas, pages.left, pages.right
    room, middle = right - left, (left + right) / 2
    pages.write_fitted(left, top - 4 * mm, slip.place, 13, 0.42 * room, bold=True)
    pages.write_fitted(right, top - 5 * mm, pages.printout.event, 9, 0.56 * room, align=RIGHT)
    side, signature_y = 0.35 * room, top - height + 9 * mm
    for seat, x in zip(slip.seats, (left, right - side), strict=True):
        pages.write_fitted(x, top - 13 * mm, f"{seat.colour} · {seat.details}", 8, side)
        pages.write_fitted(x, top - 17 * mm, seat.name, 12, side, max_lines=2, bold=True)
        pages.rule(x, signature_y, x + side)
        pages.write(x, signature_y - 9, _("Signature"), 7)
    for place, result in enumerate(sheet.results, -1):
        x = middle + place * 16 * mm
        canvas.setLineWidth(0.8)
        canvas.rect(x - 4 * mm, top - 28 * mm, 8 * mm, 8 * mm)
        pages.write(x, top - 18 * mm, result, 11, True, CENTRE)
    pages.write_fitted(
        middle, top - 29.5 * mm, sheet.warning, 8, 0.22 * room, max_lines=2, bold=True, align=CENTRE
    )
    pages.rule(middle - 20 * mm, signature_y, middle + 20 * mm)
    pages.write(middle - 20 * mm, signature_y - 9, _("Arbiter"), 7)
    canvas.setDash(3, 3)
    pages.rule(left, top - height, right)
    canvas.setDash()
