"""The forfeits that a withdrawal makes of games that are already scheduled, and that a return takes back."""

from collections.abc import Collection

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from pairing import Result
from pairing._internal import OPEN_GAMES, PLAYED_GAMES
from tournaments.formats import format_of
from tournaments.models import Entry, Record, Tournament
from tournaments.services.state.schedule import rounds_of
from tournaments.services.storage.round_states import close_or_reopen

_NOT_ENTERED = {
    "postponed_until": None,
    "checked": False,
    "rated": True,
    "entered_by": None,
    "entered_at": None,
}


def forfeit_remaining_games(entry: Entry) -> int:
    """Give a player who is withdrawing their forfeits, and return how many. The caller holds the lock."""
    return _settle(entry, format_of(entry.tournament).games_lost_by_withdrawing(entry))


def reopen_games(entry: Entry) -> int:
    """Take back the forfeits that a returning player got by withdrawing, and return how many."""
    return _settle(entry, entry.records.filter(by_withdrawal=True))


def follow_withdrawals(tournament: Tournament, among: Q | None = None) -> None:
    """Make the forfeits agree with who is withdrawn, once games have been added or written back.

    Only a leaver's records that are `among` these become forfeits, so that one that the arbiter has cleared elsewhere
    stays cleared. The caller holds the lock.
    """
    entries = tournament.entries.all()
    for entry in entries.exclude(withdrawn_from=None):
        lost = format_of(tournament).games_lost_by_withdrawing(entry)
        _settle(entry, lost.filter(among or Q(), result__in=OPEN_GAMES))
    for entry in entries.filter(withdrawn_from=None, records__by_withdrawal=True).distinct():
        reopen_games(entry)


def settle_double_wins(tournament: Tournament, record_ids: Collection[int]) -> None:
    """Settle each game that both players have won, among the records that undoing a withdrawal wrote back.

    Of two leavers' game, one's return writes one seat and that undo the other. Any other game that both have won
    came so from a file, and stays.
    """
    wins = tournament.records.filter(result=Result.FORFEIT_WIN)
    other_seat = wins.filter(opponent=OuterRef("entry"), round_number=OuterRef("round_number"))
    for seat in wins.filter(Exists(other_seat)).select_related("entry"):
        if seat.pk in record_ids:
            _settle(seat.entry, wins.filter(pk=seat.pk))


def round_reached(tournament: Tournament) -> int:
    """The last round, up to the current one, in which a game has been played at the board. 0 if there is none.

    A game that opens in an earlier round is postponed, so that the event does not go back to that round.
    """
    current = format_of(tournament).current_round(rounds_of(tournament))
    played = tournament.records.filter(
        result__in=PLAYED_GAMES, round_number__lte=current.number if current else 0
    )
    return int(played.aggregate(last=Max("round_number"))["last"] or 0)


def _settle(entry: Entry, records: QuerySet[Record]) -> int:
    """Give each of these games the result that follows from which of its players are withdrawn."""
    games = list(records.select_related("opponent"))
    reached = round_reached(entry.tournament) if games else 0
    for own in games:
        has_left, opponent_has_left = entry.is_withdrawn, bool(own.opponent and own.opponent.is_withdrawn)
        unplayed = Result.POSTPONED if own.round_number < reached else Result.PLAYING
        seats = (entry.pk, has_left, opponent_has_left), (own.opponent_id, opponent_has_left, has_left)
        for entry_id, is_absent, is_alone in seats:
            result = Result.FORFEIT_LOSS if is_absent else Result.FORFEIT_WIN if is_alone else unplayed
            seat = entry.tournament.records.filter(entry=entry_id, round_number=own.round_number)
            seat.update(result=result, by_withdrawal=is_absent, **_NOT_ENTERED)
        close_or_reopen(entry.tournament, own.round_number)
    return len(games)
