"""The forfeits that a withdrawal makes of games that are already scheduled, and that a return takes back."""

from django.db.models import QuerySet

from pairing import Result
from tournaments.formats import format_of
from tournaments.models import Entry, Record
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
    return _settle(entry, format_of(entry.tournament).games_lost_by_withdrawing(entry), has_left=True)


def reopen_games(entry: Entry) -> int:
    """Take back the forfeits that a returning player got by withdrawing, and return how many."""
    return _settle(entry, entry.records.filter(by_withdrawal=True), has_left=False)


def _settle(entry: Entry, records: QuerySet[Record], *, has_left: bool) -> int:
    games = list(records.select_related("opponent"))
    for own in games:
        opponent_has_left = bool(own.opponent and own.opponent.is_withdrawn)
        seats = (entry.pk, has_left, opponent_has_left), (own.opponent_id, opponent_has_left, has_left)
        for entry_id, is_absent, is_alone in seats:
            result = Result.FORFEIT_LOSS if is_absent else Result.FORFEIT_WIN if is_alone else Result.PLAYING
            seat = entry.tournament.records.filter(entry=entry_id, round_number=own.round_number)
            seat.update(result=result, by_withdrawal=is_absent, **_NOT_ENTERED)
        close_or_reopen(entry.tournament, own.round_number)
    return len(games)
