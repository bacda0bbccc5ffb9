"""The square cross table on paper: by number as a wall chart, and by rank with the tie-breaks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import ceil
from statistics import mode

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.printing import ranked_sheets
from tournaments.printing.layouts import Box, Cell, Column, Sheet, Square, SquareLine
from tournaments.printing.player_cells import player_cells, player_columns
from tournaments.services.state import square_table
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.square_table import SquareRow
from tournaments.services.state.standings import Table

# The most slots, of one game each, that leave a page legible.
MAX_SLOTS_ACROSS = 40
MAX_SLOTS_DOWN = 30
MAX_PORTRAIT_SLOTS = 6
MAX_TIEBREAKS = 5


def wall_chart(state: Snapshot, table: Table) -> list[Sheet]:
    """The results so far. Points and ranks are left to be written in, until they are final."""
    rows = square_table.square_table(state, table, by_number=True)
    totals = [
        [*ranked_sheets.score_cells(row.standing, 0), ranked_sheets.rank_cell(row.standing)]
        if table.is_final or not row.standing.is_ranked
        else ["", ""]
        for row in rows
    ]
    columns = [Column(_("Pts"), Cell.MIDDLE, strong=True), _rank_column()]
    return _pages(_("Wall chart"), "", rows, columns, totals, [])


def by_rank(state: Snapshot, table: Table) -> list[Sheet]:
    rows = square_table.square_table(state, table)
    codes, legend = table.tiebreaks[:MAX_TIEBREAKS], ranked_sheets.tiebreak_legend(table)[:MAX_TIEBREAKS]
    if codes != table.tiebreaks:
        legend.append(_("The standings have the other tie-breaks."))
    totals = [
        [*ranked_sheets.score_cells(row.standing, len(codes)), ranked_sheets.rank_cell(row.standing)]
        for row in rows
    ]
    columns = [ranked_sheets.points_column(), *map(Column, codes), _rank_column()]
    title = _("Cross table after round %(number)s") % {"number": table.after_round}
    if table.is_partial:
        title = _("Cross table so far")
    return _pages(title, ranked_sheets.provisional_warning(table), rows, columns, totals, legend)


def _pages(
    title: str,
    warning: str,
    rows: list[SquareRow],
    after: list[Column],
    totals: list[list[str]],
    legend: list[str],
) -> list[Sheet]:
    """The table on one page if that is legible. If not, each page has its players' names and totals."""
    games = mode([len(cell.games) for row in rows for cell in row.cells if cell and cell.games] or [1])
    across = _slots_across(len(rows), games)
    lines = [
        SquareLine(
            [str(number), *player_cells(row.standing.entry)], [_box(c, across) for c in row.cells], own
        )
        for number, (row, own) in enumerate(zip(rows, totals, strict=True), 1)
    ]
    whole = Square(
        title=title,
        warning=warning,
        before=[Column(_("No."), strong=True), *player_columns()],
        numbers=[line.before[0] for line in lines],
        after=after,
        rows=lines,
        slots_across=across,
        slots_down=games // across,
        legend=" ".join([*_legend(rows, games), *legend]),
        landscape=len(rows) * across > MAX_PORTRAIT_SLOTS,
    )
    parts = list(
        product(
            _even_slices(len(rows), MAX_SLOTS_DOWN // whole.slots_down),
            _even_slices(len(rows), MAX_SLOTS_ACROSS // across),
        )
    )
    return [
        replace(
            whole,
            numbers=whole.numbers[opponents],
            rows=[replace(line, boxes=line.boxes[opponents]) for line in lines[players]],
            page=(number, len(parts)),
        )
        for number, (players, opponents) in enumerate(parts, 1)
    ]


def _slots_across(players: int, games: int) -> int:
    """How many of a box's games stand side by side: as many as leave room to write, on as few pages as can be."""

    def cost(across: int) -> tuple[int, int, int]:
        wide, high = players * across, players * games // across
        return ceil(wide / MAX_SLOTS_ACROSS), ceil(high / MAX_SLOTS_DOWN), max(wide, high + 1)

    return min((across for across in range(1, games + 1) if games % across == 0), key=cost)


def _even_slices(length: int, most: int) -> list[slice]:
    size = ceil(length / ceil(length / max(most, 1)))
    return [slice(start, start + size) for start in range(0, length, size)]


def _box(cell: square_table.Cell | None, across: int) -> Box:
    if cell is None:
        return Box([])
    signs = [game.sign for game in cell.games]
    return Box([signs[start : start + across] for start in range(0, len(signs), across)], cell.is_counted)


def _legend(rows: Sequence[SquareRow], games: int) -> list[str]:
    legend = [_("A row has that player’s points against the opponent whose number heads the column.")]
    if games > 1:
        legend.append(_("The games in a box are in the order of the rounds."))
    legend.append(_("+ and − are forfeits, and … is a postponed game."))
    legend += ranked_sheets.not_ranked_legend([row.standing for row in rows])
    if not all(row.standing.is_counted for row in rows):
        legend.append(_("Results that do not count are on grey."))
    return legend


def _rank_column() -> Column:
    return Column(pgettext("in the standings", "Rank"), Cell.MIDDLE, strong=True)
