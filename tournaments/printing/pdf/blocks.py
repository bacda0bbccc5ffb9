"""Short tables side by side, each whole on its page."""

from dataclasses import dataclass

from reportlab.lib.units import mm

from tournaments.printing import text_layout
from tournaments.printing.layouts import Block, Blocks
from tournaments.printing.pdf.listing import Grid, draw_column_titles, draw_row, fit_grid
from tournaments.printing.pdf.pages import LEADING, RIGHT, Pages, draw_heading

_GUTTER = 6 * mm
_SPACE_BETWEEN = 4 * mm
_HEAD = 2.7  # ems, for the title and the columns' titles


@dataclass(frozen=True)
class _Measured:
    block: Block
    rows: list[list[list[str]]]  # each cell's lines
    note: list[str]
    height: float


def draw_blocks(pages: Pages, sheet: Blocks) -> None:
    pages.start_page()
    top = pages.top - 15 * mm
    width = (pages.right - pages.left + _GUTTER) / sheet.across - _GUTTER
    grid, bands = _fit(sheet, width, top - pages.bottom)
    bands_by_page: list[list[tuple[float, list[_Measured]]]] = [[]]
    y = top
    for band in bands:
        height = max(each.height for each in band)
        if y - height < pages.bottom:
            bands_by_page.append([])
            y = top
        bands_by_page[-1].append((y, band))
        y -= height + _SPACE_BETWEEN
    for number, placed in enumerate(bands_by_page, 1):
        pages.start_page()
        draw_heading(pages, sheet)
        for y, band in placed:
            for place, measured in enumerate(band):
                _draw_block(pages, grid, pages.left + place * (width + _GUTTER), y, measured)
        pages.finish_page(number, len(bands_by_page))


def _fit(sheet: Blocks, width: float, height: float) -> tuple[Grid, list[list[_Measured]]]:
    """Lay out the blocks in the largest type in which the longest fits a page."""
    rows = [list(map(text_layout.printable, row)) for block in sheet.blocks for row in block.rows]
    largest = 10.0
    while True:
        grid = fit_grid(sheet.columns, rows, width, largest)
        bands = [[_measure(grid, block) for block in band] for band in sheet.bands]
        if all(each.height <= height for band in bands for each in band):
            return grid, bands
        largest = grid.size * 0.95


def _measure(grid: Grid, block: Block) -> _Measured:
    rows = [grid.lines(list(map(text_layout.printable, row))) for row in block.rows]
    note = text_layout.wrap(block.note, grid.size * 0.9, grid.width) if block.note else []
    return _Measured(
        block, rows, note, sum(map(grid.height, rows)) + grid.size * (_HEAD + LEADING * len(note))
    )


def _draw_block(pages: Pages, grid: Grid, left: float, top: float, measured: _Measured) -> None:
    block, size, right = measured.block, grid.size, left + grid.width
    room = grid.width - text_layout.width(block.aside, size) - size
    pages.write_in_box(left, top, room, 1.5 * size, block.title, 1.2 * size, bold=True)
    pages.write(right, top - 1.17 * size, block.aside, size, align=RIGHT)
    y = top - _HEAD * size
    draw_column_titles(pages, grid, left, y)
    for place, cells in enumerate(measured.rows):
        draw_row(pages, grid, left, y, cells, shaded=place % 2 == 1)
        y -= grid.height(cells)
    pages.rule(left, y, right)
    for place, line in enumerate(measured.note, 1):
        pages.write(left, y - LEADING * size * place, line, size * 0.9)
