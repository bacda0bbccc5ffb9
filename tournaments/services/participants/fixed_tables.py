"""Fixed tables, for players who cannot move from round to round."""

from collections.abc import Iterable, Sequence
from itertools import count, islice

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pairing import Colour, Result
from tournaments.formats import format_of
from tournaments.messages import summaries
from tournaments.models import Entry, Record, Tournament, User
from tournaments.services.refusals import Refused
from tournaments.services.sections import held_with
from tournaments.services.state.schedule import rounds_published
from tournaments.services.state.table_ranges import Hall, highest_table
from tournaments.services.storage.writer import changing


def board_numbers(pairs: Sequence[tuple[Entry, Entry]], tables: Iterable[int] | None = None) -> list[int]:
    """The board number of each pair. The pairs are given in board order (C.04.2 3.6).

    Fixed tables are given out first, and the other games take the free `tables` in order, which by default count
    from 1. When two players with fixed tables meet, White's is used.
    """
    fixed: dict[int, int] = {}
    for index, pair in enumerate(pairs):
        wanted = [entry.fixed_table for entry in pair if entry.fixed_table]
        if table := next((table for table in wanted if table not in fixed.values()), None):
            fixed[index] = table
    taken = set(fixed.values())
    free = (number for number in tables or count(1) if number not in taken)
    return [fixed.get(index) or next(free) for index in range(len(pairs))]


def fix(entry: Entry, table: int | None, *, by: User | None) -> None:
    """Seat the player at this table from now on: in a draft, a schedule and later rounds. None lets them move again.

    Fixing the same table again moves their games there even from the opponent's fixed table.
    """
    limit = highest_table(entry.tournament)
    if table is not None and not 1 <= table <= limit:
        raise Refused(_("A table is a number from 1 to %(limit)d.") % {"limit": limit}, "table")
    with changing(entry.tournament, by) as change:
        if change.reload(entry).fixed_table == table:
            if table and (moved := _move_games(entry, table, insist=True)):
                summary = summaries.GAME_MOVED(name=entry.name, table=table)
                if moved > 1:
                    summary = summaries.GAMES_MOVED(**summary.values, count=moved)
                change.note("entry.table", summary, entry=entry.pk)
            return
        in_the_hall = Entry.objects.filter(tournament__in=held_with(change.tournament))
        if table and (holder := in_the_hall.filter(fixed_table=table).first()):
            about = {"name": holder.name, "table": table}
            raise Refused(_("Table %(table)d is fixed for %(name)s.") % about, "table")
        entry.fixed_table = table
        entry.save(update_fields=["fixed_table"])
        if table:
            _move_games(entry, table)
            summary = summaries.TABLE_FIXED(name=entry.name, table=table)
        else:
            seat_all(change.tournament)
            summary = summaries.TABLE_FREED(name=entry.name)
        change.note("entry.table", summary, entry=entry.pk)


def free(entry: Entry, *, seen: int, by: User | None) -> None:
    """Let the player move again, unless their table is no longer the one `seen`. 0 stands for any table."""
    with changing(entry.tournament, by) as change:
        if seen and (table := change.reload(entry).fixed_table) not in (None, seen):
            message = _("%(name)s has been given table %(table)d meanwhile, so it was not freed.")
            raise Refused(message % {"name": entry.name, "table": table})
        fix(entry, None, by=by)


def seat_all(tournament: Tournament) -> None:
    """Move each movable game that is at neither player's fixed table. The caller holds the lock."""
    for entry in tournament.entries.exclude(fixed_table=None):
        for number in _rounds_to_play(entry):
            seat = _seat(entry, number)
            if entry.fixed_table and seat.opponent and seat.opponent.fixed_table != seat.board:
                _move(seat, entry.fixed_table)
    _leave_spare_tables(tournament)


def movable_seats(tournament: Tournament) -> QuerySet[Record]:
    """The seats of the games still to be played in a draft or a schedule. Other boards change only by hand."""
    paired = format_of(tournament).last_paired_on_results(rounds_published(tournament))
    return tournament.records.filter(round_number__gt=paired, result=Result.PLAYING)


def _rounds_to_play(entry: Entry) -> list[int]:
    return list(movable_seats(entry.tournament).filter(entry=entry).values_list("round_number", flat=True))


def _seat(entry: Entry, round_number: int) -> Record:
    return entry.records.select_related("opponent").get(round_number=round_number)


def _move_games(entry: Entry, table: int, *, insist: bool = False) -> int:
    """Move the player's movable games to that table, and return how many moved."""
    moved = sum(_move(_seat(entry, number), table, insist=insist) for number in _rounds_to_play(entry))
    _leave_spare_tables(entry.tournament)
    return moved


def _move(seat: Record, table: int, *, insist: bool = False) -> bool:
    """Move a game to that table, or else to White's, and say whether it moved. Two boards change places."""
    if seat.board != table and seat.colour == Colour.BLACK and seat.opponent and not insist:
        table = seat.opponent.fixed_table or table
    if seat.board == table:
        return False
    seats = Record.objects.filter(tournament=seat.tournament_id, round_number=seat.round_number)
    # Seats have a unique constraint, so one game is parked at board 0 during the swap.
    for old, new in ((seat.board, 0), (table, seat.board), (0, table)):
        seats.filter(board=old).update(board=new)
    return True


def _leave_spare_tables(tournament: Tournament) -> None:
    """Move games from a table that only a fixed one needed to the first free board.

    A draft is left alone, since pairing it again does that. A section's is not: the table may be another section's.
    """
    games, players = movable_seats(tournament).filter(colour=Colour.WHITE), tournament.entries.count()
    if tournament.congress_id:
        hall = Hall(held_with(tournament))
        if tournament.pk not in hall.settled:
            return
        own = hall.settled[tournament.pk]
        games = games.exclude(board__range=(own[0], own[-1]))
        tables = list(islice(hall.tables_for(tournament), players))
    else:
        games, tables = (
            games.filter(round_number__lte=rounds_published(tournament)),
            list(range(1, players + 1)),
        )
    spare = games.exclude(board__in=tables[: players // 2])
    for seat in spare.select_related("entry", "opponent"):
        if seat.opponent and seat.board not in (seat.entry.fixed_table, seat.opponent.fixed_table):
            boards = tournament.records.filter(round_number=seat.round_number).values_list("board", flat=True)
            _move(seat, next(board for board in tables if board not in boards), insist=True)
