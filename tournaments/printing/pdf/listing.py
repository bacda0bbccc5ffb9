"""A table that runs on over as many pages as it needs."""

from dataclasses import dataclass

from reportlab.lib.units import mm

from tournaments.printing import text_layout
from tournaments.printing.layouts import Cell, Column, Listing
from tournaments.printing.pdf.pages import ALIGN, LEADING, LEFT, LEGEND_LINE, Pages, draw_heading

_LONG_NAME = 14  # ems
_SIGNATURE = 14  # ems
_GAP = 0.8  # ems


@dataclass(frozen=True)
class Grid:
    columns: list[Column]
    size: float
    widths: list[float]  # of the text, without the gaps

    @property
    def gap(self) -> float:
        return self.size * _GAP

    @property
    def width(self) -> float:
        return sum(self.widths) + self.gap * len(self.widths)

    def lines(self, row: list[str]) -> list[list[str]]:
        return [
            text_layout.wrap(text, self.size, room + 0.01, column.strong)
            for text, room, column in zip(row, self.widths, self.columns, strict=True)
        ]

    def height(self, cells: list[list[str]]) -> float:
        least = 2 if any(column.cell is Cell.SIGNATURE for column in self.columns) else 0
        return self.size * (LEADING * max(least, *map(len, cells)) + 0.45)


def column_ems(columns: list[Column], rows: list[list[str]]) -> list[float]:
    """The width that each column needs for its title, and for all its cells but very long names."""
    ems = []
    for place, column in enumerate(columns):
        widest = max((text_layout.width(row[place], 1, column.strong) for row in rows), default=0)
        if column.cell is Cell.SIGNATURE:
            widest = _SIGNATURE
        needed = min(widest, _LONG_NAME) if column.cell is Cell.WORDS else widest
        ems.append(max(needed, text_layout.width(column.title, 0.8, True)))
    return ems


def fit_grid(columns: list[Column], rows: list[list[str]], room: float, largest: float = 10) -> Grid:
    """Lay out a table in the largest type that keeps all but very long names on one line."""
    ems = column_ems(columns, rows)
    text_columns = [column.cell is Cell.WORDS for column in columns]
    fixed = sum(em for em, is_text in zip(ems, text_columns, strict=True) if not is_text) + _GAP * len(
        columns
    )
    longest = max(em for em, is_text in zip(ems, text_columns, strict=True) if is_text)
    size = min(
        largest, max(8, room / (fixed + longest * sum(text_columns))), room / (fixed + 9 * sum(text_columns))
    )
    share = (room - fixed * size) / sum(text_columns)
    widths = [share if is_text else em * size for em, is_text in zip(ems, text_columns, strict=True)]
    return Grid(columns, size, widths)


def draw_listing(pages: Pages, sheet: Listing) -> None:
    pages.start_page(sheet.landscape)
    room = pages.right - pages.left
    rows = [[text_layout.printable(text) for text in row] for row in sheet.rows]
    grid = fit_grid(sheet.columns, rows, room)
    legend = pages.legend_lines(sheet.legend)
    top = pages.top - 22 * mm
    rows_by_page: list[list[list[list[str]]]] = [[]]
    y = top
    for cells in map(grid.lines, rows):
        if y - grid.height(cells) < pages.bottom + LEGEND_LINE * len(legend):
            rows_by_page.append([])
            y = top
        rows_by_page[-1].append(cells)
        y -= grid.height(cells)
    for number, page_rows in enumerate(rows_by_page, 1):
        pages.start_page(sheet.landscape)
        draw_heading(pages, sheet)
        draw_column_titles(pages, grid, pages.left, top)
        y = top
        for place, cells in enumerate(page_rows):
            draw_row(pages, grid, pages.left, y, cells, shaded=place % 2 == 1)
            y -= grid.height(cells)
        pages.rule(pages.left, y, pages.right)
        pages.write_legend(y, legend)
        pages.finish_page(number, len(rows_by_page))


def draw_column_titles(pages: Pages, grid: Grid, left: float, y: float) -> None:
    x = left + grid.gap / 2
    for column, room in zip(grid.columns, grid.widths, strict=True):
        align = ALIGN.get(column.cell, LEFT)
        pages.write(x + align * room, y + 4, column.title, grid.size * 0.8, True, align)
        x += room + grid.gap
    pages.rule(left, y, left + grid.width, 0.9)


def draw_row(pages: Pages, grid: Grid, left: float, top: float, cells: list[list[str]], shaded: bool) -> None:
    canvas, size = pages.canvas, grid.size
    if shaded:
        pages.shade(left, top, grid.width, grid.height(cells), 0.93)
    x = left + grid.gap / 2
    for column, room, lines in zip(grid.columns, grid.widths, cells, strict=True):
        align = ALIGN.get(column.cell, LEFT)
        if column.cell is Cell.TICK:
            canvas.setLineWidth(0.6)
            canvas.rect(x + (room - size) / 2, top - 1.38 * size, size, size)
        elif column.cell is Cell.SIGNATURE:
            pages.rule(x + size, top - grid.height(cells) + 0.5 * size, x + room)
        for place, line in enumerate(lines):
            pages.write(
                x + align * room, top - size * (1.22 + LEADING * place), line, size, column.strong, align
            )
        x += room + grid.gap
