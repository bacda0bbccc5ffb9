"""One page of a square cross table."""

from reportlab.lib.units import mm

from tournaments.printing import text_layout
from tournaments.printing.layouts import Box, Cell, Column, Square
from tournaments.printing.pdf.listing import column_ems
from tournaments.printing.pdf.pages import ALIGN, CENTRE, LEFT, LEGEND_LINE, Pages, draw_heading

_LARGEST_TYPE = 12.0
_LARGEST_SLOT = 14 * mm
_SMALLEST_SLOT = 1.6  # ems
_ROOM_TO_WRITE = 2.4  # ems
_PADDING = 0.3  # ems, on each side of a cell's text
_FILLED, _NOT_COUNTED, _BETWEEN_SLOTS = 0.45, 0.85, 0.65  # greys


def draw_square(pages: Pages, sheet: Square) -> None:
    pages.start_page(sheet.landscape)
    draw_heading(pages, sheet)
    legend = pages.legend_lines(sheet.legend)
    top = pages.top - 20 * mm
    room = top - pages.bottom - LEGEND_LINE * len(legend)
    height = min(room / len(sheet.rows), _LARGEST_SLOT * sheet.slots_down)
    size, widths, box_width = _fit(sheet, pages.right - pages.left, height)
    columns, first_box = [*sheet.before, *sheet.after], len(sheet.before)
    boxes_left = pages.left + sum(widths[:first_box])
    box_lefts = [boxes_left + place * box_width for place in range(len(sheet.numbers) + 1)]
    lefts = [pages.left + sum(widths[:place]) for place in range(first_box)]
    lefts += [box_lefts[-1] + sum(widths[first_box:place]) for place in range(first_box, len(columns))]
    padding = _PADDING * size

    def write_cells(y: float, first: int, texts: list[str]) -> None:
        for place, text in enumerate(texts, first):
            column, left, width = columns[place], lefts[place] + padding, widths[place] - 2 * padding
            align = ALIGN.get(column.cell, LEFT)
            pages.write_in_box(left, y, width, height, text, size, column.strong, align)

    titles = [
        (left + padding + ALIGN.get(column.cell, LEFT) * (width - 2 * padding), column)
        for column, left, width in zip(columns, lefts, widths, strict=True)
    ]
    titles[first_box:first_box] = [
        (left + box_width / 2, Column(number, Cell.MIDDLE))
        for number, left in zip(sheet.numbers, box_lefts, strict=False)
    ]
    for x, column in titles:
        pages.write(x, top + 4, column.title, size * 0.8, True, ALIGN.get(column.cell, LEFT))
    for place, row in enumerate(sheet.rows):
        y = top - place * height
        write_cells(y, 0, row.before)
        for box, left in zip(row.boxes, box_lefts, strict=False):
            _draw_box(pages, box, left, y, box_width, height, size)
        write_cells(y, first_box, row.after)

    bottom = top - len(sheet.rows) * height
    for place in range(len(sheet.rows) + 1):
        pages.rule(pages.left, top - place * height, pages.right, 0.6)
    for x in (pages.left, *box_lefts, *lefts[first_box + 1 :], pages.right):
        pages.canvas.line(x, top, x, bottom)
    pages.write_legend(bottom, legend)
    pages.finish_page(*sheet.page)


def _fit(sheet: Square, room: float, row_height: float) -> tuple[float, list[float], float]:
    """The largest type that fits, the widths of the columns before and after the boxes, and a box's width."""
    columns = [*sheet.before, *sheet.after]
    rows = [list(map(text_layout.printable, [*row.before, *row.after])) for row in sheet.rows]
    ems = [
        max(em, _ROOM_TO_WRITE if column.cell is Cell.MIDDLE else 0) + 2 * _PADDING
        for em, column in zip(column_ems(columns, rows), columns, strict=True)
    ]
    slots = len(sheet.numbers) * sheet.slots_across
    size = min(
        _LARGEST_TYPE, 0.62 * row_height / sheet.slots_down, room / (sum(ems) + slots * _SMALLEST_SLOT)
    )
    slot = min(_LARGEST_SLOT, (room - sum(ems) * size) / slots)
    spare = room - sum(ems) * size - slots * slot
    widths = [
        em * size + spare * (column.cell is Cell.WORDS) for em, column in zip(ems, columns, strict=True)
    ]
    return size, widths, slot * sheet.slots_across


def _draw_box(
    pages: Pages, box: Box, left: float, top: float, width: float, height: float, size: float
) -> None:
    if not box.lines or not box.is_counted:
        pages.shade(left, top, width, height, _NOT_COUNTED if box.lines else _FILLED)
    pages.canvas.setStrokeGray(_BETWEEN_SLOTS)
    pages.canvas.setLineWidth(0.3)
    for down, signs in enumerate(box.lines):
        slot_width, slot_height = width / len(signs), height / len(box.lines)
        y = top - down * slot_height
        if down:
            pages.canvas.line(left, y, left + width, y)
        for across, sign in enumerate(signs):
            x = left + across * slot_width
            if across:
                pages.canvas.line(x, y, x, y - slot_height)
            pages.write_in_box(x, y, slot_width, slot_height, sign, size, align=CENTRE)
    pages.canvas.setStrokeGray(0)
