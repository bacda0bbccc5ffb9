"""Adds what a file leaves out of a format with a schedule: the draw, the rounds to come and the withdrawals."""

from django.db import transaction

from pairing import Event, Player, Result
from pairing._internal import PLAYED_GAMES, rules_of
from tournaments.models import Entry, Tournament
from tournaments.services.participants import start_list, withdrawal_forfeits
from tournaments.services.play import schedules


@transaction.atomic
def complete(tournament: Tournament, event: Event, entries: dict[int, Entry]) -> None:
    """Call it when the file's own rounds are stored. The tournament is still hidden, so it needs no lock."""
    start_list.mark_confirmed(tournament)
    if 0 < event.rounds_paired < event.rounds:
        schedules.store_rounds(tournament, event.rounds_paired + 1)
    expelled = {tpn for tpn, entry in entries.items() if entry.is_expelled}
    for tpn in sorted(rules_of(event.format).withdrawn(event.format) | expelled):
        _withdraw(entries[tpn], _first_round_missed(event.by_tpn[tpn]))
    withdrawal_forfeits.follow_withdrawals(tournament)


def _first_round_missed(player: Player) -> int:
    """A file does not say when a player withdrew, so it is taken to be after their last game at the board."""
    games = {n: r.result for n, r in enumerate(player.records, 1) if r and r.opponent}
    last = max((n for n, result in games.items() if result in PLAYED_GAMES), default=0)
    return min((n for n in games if n > last), default=last + 1)


def _withdraw(entry: Entry, first_round: int) -> None:
    missed = entry.records.filter(round_number__gte=first_round)
    rests = missed.filter(opponent=None)
    entry.withdrawn_from = first_round
    entry.lapsed_byes = {str(number): kind for number, kind in rests.values_list("round_number", "result")}
    entry.save(update_fields=["withdrawn_from", "lapsed_byes"])
    rests.delete()
    missed.filter(result=Result.FORFEIT_LOSS).exclude(colour="").update(by_withdrawal=True)
