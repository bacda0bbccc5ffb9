"""Storing a section's range of tables, and moving its coming games there. The caller holds the lock, and notes why."""

from collections import defaultdict

from django.db.models import F

from pairing import Result
from tournaments.models import Record, Tournament
from tournaments.services.participants.fixed_tables import movable_seats
from tournaments.services.sections import held_with
from tournaments.services.state.table_ranges import Hall

_PARKED = 16_000  # added to a board's number while it moves, since seats are unique


def settle_range(tournament: Tournament) -> None:
    """Give a section that is being paired its range, unless it has one."""
    if tournament.congress_id:
        store_range(tournament, Hall(held_with(tournament)).ranges[tournament.pk])


def store_range(section: Tournament, tables: range | None) -> bool:
    """Store the range, and say whether that changed it."""
    ends = (tables[0], tables[-1]) if tables else (None, None)
    if ends == (section.first_table, section.last_table):
        return False
    section.first_table, section.last_table = ends
    section.save(update_fields=["first_table", "last_table"])
    return True


def reseat(section: Tournament, hall: Hall) -> int:
    """Put the unplayed games of a draft or a schedule on the section's tables, in order. Returns how many moved."""
    games: dict[int, dict[int, list[Record]]] = defaultdict(lambda: defaultdict(list))
    seats = section.records.filter(round_number__in=movable_seats(section).values("round_number"))
    for seat in seats.exclude(opponent=None).select_related("entry").order_by("board", "-colour"):
        games[seat.round_number][seat.board or 0].append(seat)
    moved = []
    for boards in games.values():
        staying = {number for number, game in boards.items() if _stays(game)}
        free = (table for table in hall.tables_for(section) if table not in staying)
        for number, table in zip(sorted(boards.keys() - staying), free, strict=False):
            for seat in boards[number] if table != number else ():
                seat.board = table
                moved.append(seat)
    if moved:
        section.records.filter(pk__in=[seat.pk for seat in moved]).update(board=F("board") + _PARKED)
        Record.objects.bulk_update(moved, ["board"])
    return len(moved) // 2


def _stays(game: list[Record]) -> bool:
    """Whether a game is at a player's fixed table, or has been played or postponed. A withdrawal's forfeit has not."""
    is_coming = any(seat.result == Result.PLAYING or seat.by_withdrawal for seat in game)
    return not is_coming or any(seat.entry.fixed_table == seat.board for seat in game)
