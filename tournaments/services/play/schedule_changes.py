"""What a change by hand means in a schedule: who rests, who forfeits, and what the rounds then break together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from pairing import Colour, Event, Record, Result
from pairing._internal import ABSENT, Message
from tournaments.formats import Feature, format_of, offers
from tournaments.messages import hand_edits
from tournaments.models import Round
from tournaments.services.participants import withdrawal_forfeits
from tournaments.services.play.round_position import Position
from tournaments.services.play.seating import Pair, Seating
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.tournament_cache import TournamentCache


class Breaches(NamedTuple):
    """How a change alters what a schedule breaks. None is stored, since a change in another round may put it right."""

    added: list[Message]
    put_right: list[Message]
    remaining: list[Message]


def breaches(old: Position, seating: Seating) -> Breaches:
    if not old.is_scheduled:
        return Breaches([], [], [])
    format, event = format_of(old.tournament), old.snapshot.event
    pairs = [(old.entries[white].tpn, old.entries[black].tpn) for white, black in seating.boards.values()]
    before = Counter(format.schedule_breaches(event))
    after = Counter(format.schedule_breaches(_with_rounds(event, {old.number: pairs})))
    remaining = (before & after) - _own_breaches(old.snapshot)
    return Breaches(*(list(each.elements()) for each in (after - before, before - after, remaining)))


def standing_breaches(cache: TournamentCache) -> list[Message]:
    """What the schedule breaks as it stands, by changes by hand or as it was imported."""
    is_untouched = all(round.origin == Round.Origin.TABLE for round in cache.rounds)
    if is_untouched or not offers(cache.tournament, Feature.SCHEDULE):
        return []
    found = Counter(format_of(cache.tournament).schedule_breaches(cache.state.event))
    return list((found - _own_breaches(cache.state)).elements())


def with_rests(old: Position, seating: Seating) -> Seating:
    """The seating with a rest for each player who is left without a board, unless they have withdrawn by then."""
    due = {pk: Result.ZERO_BYE for pk in old.seating.seated if old.entries[pk].is_entered_for(old.number)}
    seated = set(seating.seated)
    rests = {pk: kind for pk, kind in {**old.seating.byes, **due}.items() if pk not in seated}
    return replace(seating, byes=rests)


def rests_and_forfeits(old: Position, seating: Seating) -> Iterator[Message]:
    for pk in seating.byes:
        if pk not in old.seating.byes:
            yield hand_edits.RESTS(name=old.entries[pk].name)
    for board, pk in _newly_paired(old, seating):
        if old.entries[pk].is_withdrawn:
            yield hand_edits.FORFEITS(name=old.entries[pk].name, board=board)


def apply_withdrawals(old: Position, seating: Seating) -> None:
    """Forfeit the new games of withdrawn players, and note the rests that a return would give them."""
    new_games = Q(round_number=old.number, entry__in=[pk for _board, pk in _newly_paired(old, seating)])
    withdrawal_forfeits.follow_withdrawals(old.tournament, new_games)
    for pk in set(old.seating.seated) ^ set(seating.seated):
        if not (entry := old.entries[pk]).is_entered_for(old.number):
            if pk in seating.seated:
                entry.lapsed_byes.pop(str(old.number), None)
            else:
                entry.lapsed_byes[str(old.number)] = Result.ZERO_BYE.value
            entry.save(update_fields=["lapsed_byes"])


def _newly_paired(old: Position, seating: Seating) -> list[tuple[int, int]]:
    """The board and the entry id of each player who gets another opponent."""
    known = set(map(frozenset, old.seating.boards.values()))
    return [(n, pk) for n, pair in seating.boards.items() if frozenset(pair) not in known for pk in pair]


def _own_breaches(state: Snapshot) -> Counter[Message]:
    """What the format's own schedule breaks, such as a colour's run where two cycles join. It needs no fixing."""
    format = format_of(state.tournament)
    rounds = format.schedule(state.tournament, len(state.entries))[: len(state.rounds)]
    table = _with_rounds(state.event, {number: each.boards for number, each in enumerate(rounds, 1)})
    return Counter(format.schedule_breaches(table))


def _with_rounds(event: Event, rounds: Mapping[int, Iterable[Pair]]) -> Event:
    """The event with other games in these rounds, each given as White's TPN and Black's."""
    seats = {
        (tpn, number): Record(Result.PLAYING, opponent, colour)
        for number, pairs in rounds.items()
        for white, black in pairs
        for tpn, opponent, colour in ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
    }
    players = (
        replace(
            player,
            records=tuple(
                seats.get((player.tpn, number), ABSENT) if number in rounds else record
                for number, record in enumerate(player.records, 1)
            ),
        )
        for player in event.players
    )
    return replace(event, players=tuple(players))
