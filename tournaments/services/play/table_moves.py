"""Fixing a player's table from the desk, which can also move their game in the round in play."""

from pairing import Result
from tournaments.formats import format_of
from tournaments.models import Entry, Record, User
from tournaments.services.participants import fixed_tables
from tournaments.services.play import hand_pairing
from tournaments.services.state.schedule import rounds_of
from tournaments.services.storage.writer import changing


def fix(entry: Entry, table: int, *, by: User | None) -> None:
    """Fix a player's table. Fixing the same table again also moves their published game, as a change by hand."""
    with changing(entry.tournament, by) as change:
        is_again = change.reload(entry).fixed_table == table
        fixed_tables.fix(entry, table, by=by)
        if is_again and (seat := seat_elsewhere(entry)) and seat.board:
            hand_pairing.exchange_boards(change.tournament, seat.round_number, seat.board, table, by=by)


def seat_elsewhere(entry: Entry) -> Record | None:
    """The player's first game from the current round on that has no result and is not at their fixed table."""
    current = format_of(entry.tournament).current_round(rounds_of(entry.tournament, drafts=True))
    seats = entry.records.filter(round_number__gte=current.number if current else 1, result=Result.PLAYING)
    return seats.exclude(board=entry.fixed_table).order_by("round_number").first()
