"""The poster with the event's QR code."""

from reportlab.lib.units import mm

from tournaments.printing.layouts import Poster
from tournaments.printing.pdf.pages import CENTRE, Pages


def draw_poster(pages: Pages, sheet: Poster) -> None:
    pages.start_page()
    room, middle = pages.right - pages.left, (pages.left + pages.right) / 2
    y = pages.write_fitted(middle, pages.top - 10 * mm, pages.printout.event, 36, room, 3, True, CENTRE)
    y = pages.write_fitted(middle, y - 2 * mm, pages.printout.facts, 16, room, 2, align=CENTRE)
    side = 120 * mm
    top = (y + pages.bottom + side + 25 * mm) / 2
    matrix = sheet.code.matrix
    module = side / len(matrix)
    path = pages.canvas.beginPath()  # one path, so that no seams show between the squares
    for row_number, row in enumerate(matrix, 1):
        for column_number, is_dark in enumerate(row):
            if is_dark:
                path.rect(
                    middle - side / 2 + column_number * module, top - row_number * module, module, module
                )
    pages.canvas.drawPath(path, stroke=0, fill=1)
    y = pages.write_fitted(
        middle, top - side - 4 * module, sheet.invitation, 22, room, bold=True, align=CENTRE
    )
    pages.write_fitted(middle, y - 3 * mm, sheet.address, 15, room, align=CENTRE)
    pages.canvas.showPage()
