"""Fixing a player's table from the desk, which can also move their game in the round in play."""

from django.db import transaction

from pairing import Result
from tournaments.formats import format_of
from tournaments.messages import tables as summaries
from tournaments.models import Entry, Record, Tournament, User
from tournaments.services.participants import fixed_tables, section_tables
from tournaments.services.play import hand_pairing
from tournaments.services.sections import held_with
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.table_ranges import Hall
from tournaments.services.storage.writer import changing


@transaction.atomic
def fix(entry: Entry, table: int, *, by: User | None) -> None:
    """Fix a player's table. Fixing the same table again also moves their published game, as a change by hand."""
    with changing(entry.tournament, by) as change:
        is_again = change.reload(entry).fixed_table == table
        fixed_tables.fix(entry, table, by=by)
        if is_again and (seat := seat_elsewhere(entry)) and seat.board:
            hand_pairing.exchange_boards(change.tournament, seat.round_number, seat.board, table, by=by)
    _make_way(entry.tournament, table, by)


def seat_elsewhere(entry: Entry) -> Record | None:
    """The player's first game from the current round on that has no result and is not at their fixed table."""
    current = format_of(entry.tournament).current_round(rounds_of(entry.tournament, drafts=True))
    seats = entry.records.filter(round_number__gte=current.number if current else 1, result=Result.PLAYING)
    return seats.exclude(board=entry.fixed_table).order_by("round_number").first()


def _make_way(tournament: Tournament, table: int, by: User | None) -> None:
    """Move the other sections' drafts and unplayed scheduled games off a table that has been fixed."""
    sections = held_with(tournament)
    for other in sections:
        if other.pk != tournament.pk and fixed_tables.movable_seats(other).filter(board=table).exists():
            with changing(other, by) as change:
                section_tables.settle_range(other)
                section_tables.reseat(other, Hall(sections))
                change.note(
                    "tables.make_way", summaries.MADE_WAY(table=table, section=tournament.section_name)
                )
