"""The table of clubs or federations on paper."""

from django.utils.translation import gettext as _

from pairing._internal import format_points
from tournaments.printing.layouts import Cell, Column, Listing, Sheet
from tournaments.printing.player_cells import name_of
from tournaments.printing.ranked_sheets import points_column
from tournaments.services.state.club_table import ClubTable


def sheets(table: ClubTable) -> list[Sheet]:
    """Each player who counts has a line, so that a large team can run over a page."""
    columns = [
        Column("#", strong=True),
        Column(table.heading, Cell.WORDS, strong=True),
        points_column(),
        Column(_("Sum of places")),
        Column(_("Name"), Cell.WORDS),
        Column(_("Pts")),
        Column("#"),
    ]
    rows = []
    for club in table.rows:
        totals = [f"{'=' * club.shared}{club.rank}", club.name, format_points(club.points), str(club.places)]
        for row in club.players:
            rows.append([*totals, name_of(row.entry), format_points(row.points), str(row.rank)])
            totals = [""] * len(totals)
    warning = "" if table.is_final else _("Not final: games remain to be played.")
    return [Listing(title=table.title, warning=warning, columns=columns, rows=rows, legend=table.legend)]
