"""Whether a tournament has a table of clubs, and how many players count in it."""

from tournaments.messages import places
from tournaments.models import Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.storage.writer import changing

_COLUMN = "club_table_players"


def set_players(tournament: Tournament, typed: str | int | None, *, by: User | None) -> None:
    """With no number there is no table."""
    players = clean(Tournament, {_COLUMN: typed}, [_COLUMN])[_COLUMN]
    with changing(tournament, by) as change:
        if players != tournament.club_table_players:
            tournament.club_table_players = players
            tournament.save(update_fields=[_COLUMN])
            summary = places.CLUB_TABLE_SET(players=players) if players else places.CLUB_TABLE_REMOVED()
            change.note("club_table.set", summary)
