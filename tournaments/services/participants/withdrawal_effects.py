"""What withdrawing a player, or bringing one back, would do to games that are already scheduled (C.05 6.6)."""

from copy import copy
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db.models import QuerySet

from pairing._internal import PLAYED_GAMES, rules_of
from tournaments.formats import format_of
from tournaments.models import Entry, Record
from tournaments.services.state import display_names
from tournaments.services.state.snapshots import snapshot


@dataclass(frozen=True)
class Effect:
    """For the desk to confirm. It is about a return if the player is withdrawn."""

    games: list[Record]  # the player's own records that would become forfeits, or stop being forfeits
    played: int  # at the board
    scheduled: int
    leaves_standings: bool  # while withdrawn

    @property
    def has_played_half(self) -> bool:
        return 2 * self.played >= self.scheduled

    @property
    def digest(self) -> str:
        games = [(game.pk, game.result, game.opponent and game.opponent.is_withdrawn) for game in self.games]
        return sha256(repr((games, self.played, self.leaves_standings)).encode()).hexdigest()


def of(entry: Entry) -> Effect:
    tournament, format = entry.tournament, format_of(entry.tournament)
    games = list(games_at_stake(entry).select_related("opponent").order_by("round_number"))
    display_names.mark((game.opponent for game in games if game.opponent), display_names.marks_in(tournament))
    leaver = copy(entry)
    leaver.withdrawn_from = 1
    event = replace(snapshot(tournament).event, format=format.event_format(tournament, [leaver]))
    # A change by hand may leave a player more games or fewer, but the rule goes by those that the format gives.
    table = format.schedule(tournament, len(event.players))
    return Effect(
        games,
        played=entry.records.filter(result__in=PLAYED_GAMES).count(),
        scheduled=sum(entry.tpn in pair for round in table for pair in round.boards),
        leaves_standings=entry.tpn in rules_of(event.format).not_ranked(event),
    )


def games_at_stake(entry: Entry) -> QuerySet[Record]:
    """The player's records that a withdrawal would make forfeits, or for a withdrawn player those that it has."""
    if entry.is_withdrawn:
        return entry.records.filter(by_withdrawal=True)
    return format_of(entry.tournament).games_lost_by_withdrawing(entry)
