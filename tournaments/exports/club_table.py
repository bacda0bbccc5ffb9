"""The table of clubs or federations, as rows for a spreadsheet."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports.spreadsheets import Rows
from tournaments.services.state.club_table import ClubTable


def rows(table: ClubTable) -> Rows:
    rank, most = (
        pgettext("in the standings", "Rank"),
        max((len(club.players) for club in table.rows), default=0),
    )
    players = [f"{title} {n}" for n in range(1, most + 1) for title in (_("Name"), _("Points"), rank)]
    yield [rank, table.heading, _("Points"), _("Sum of places"), *players]
    for club in table.rows:
        cells = (cell for row in club.players for cell in (row.entry.shown_name, row.points, row.rank))
        yield [club.rank, club.name, club.points, club.places, *cells]
