"""The one place where a tournament's rows become the frozen `pairing.Event`."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cache, cached_property
from hashlib import sha256
from typing import Any

from django.db.models import Q, QuerySet

from pairing import Colour, Event, ForbiddenGroup, Player, Record, Result, System
from pairing._internal import ABSENT
from tournaments import models
from tournaments.formats import format_of
from tournaments.models import Entry, Round, Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.compiled_queries import compiled
from tournaments.services.request_slots import give_way_to_saves
from tournaments.services.state import acceleration, display_names
from tournaments.services.state.finished import is_finished
from tournaments.services.state.round_plans import Plan, plan_for
from tournaments.services.state.schedule import rounds_of
from tournaments.services.storage.consistent_read import at_one_moment
from tournaments.services.storage.revisions import Revisions

_RESULTS = {result.value: result for result in Result}
_COLOURS = {"": None} | {colour.value: colour for colour in Colour}
_PLAIN_READS = 3  # tries outside a transaction, before falling back on `at_one_moment`


class SnapshotKind(Enum):
    PAIRING = auto()  # postponed games are draws (C.04.2 3.1), and byes after the coming round are left out
    STANDINGS = auto()  # postponed games are open
    RATING = auto()  # corrections that came too late for the others are applied (C.04.2 4.3)


@dataclass(frozen=True)
class Snapshot:
    """A tournament at one revision. A draft is never part of it, so nothing made from it can leak one."""

    tournament: Tournament
    event: Event
    entries: dict[int, Entry]  # by TPN, in order
    rounds: list[Round]
    is_finished: bool

    @cached_property
    def digest(self) -> str:
        """A digest of all that can change a pairing. Names and ratings cannot, except through TPNs."""
        event = self.event
        players = [
            (
                self.entries[player.tpn].pk,
                player.tpn,
                [record and "{} {} {}".format(*record) for record in player.records],
                [f"{points:.2f}" for points in player.virtual_points],
                *player.bonus_points,
            )
            for player in event.players
        ]
        points = [f"{value:.2f}" for value in event.scoring.points.values()]
        groups = [(sorted(group.tpns), group.first_round, group.last_round) for group in event.forbidden]
        rules = f"{len(self.rounds)}/{event.rounds} {event.system} {event.initial_colour}"
        return sha256(repr((rules, points, groups, players)).encode()).hexdigest()


def snapshot(tournament: Tournament, view: SnapshotKind = SnapshotKind.STANDINGS) -> Snapshot:
    return _read(tournament).freeze(view)


def snapshots(tournament: Tournament, *views: SnapshotKind) -> list[Snapshot]:
    """Several views of one revision."""
    return list(map(_read(tournament).freeze, views))


def for_standings_and_rating(
    tournament: Tournament, rounds: list[Round], entries: list[Entry]
) -> list[Snapshot]:
    """Both views, or one if no late correction makes them differ, from rows that have mostly been read already.

    If more than single boards has changed since the tournament's row was read, all is read again.
    """
    rows = _Rows(tournament, rounds, entries)
    if Revisions.read(tournament.pk).base != Revisions.of(tournament).base:
        rows = _read(tournament)
    is_corrected = any(record[-2] or record[-1] for record in rows.records)
    return list(map(rows.freeze, (SnapshotKind.STANDINGS, SnapshotKind.RATING)[: 1 + is_corrected]))


def _read(tournament: Tournament) -> "_Rows":
    """Read the rows of one revision, retrying if a write came in between. It takes no lock, so it blocks no desk."""
    stored = Tournament.with_deleted.filter(Q(deleted_at=None) | Q(is_loading=True), pk=tournament.pk)
    for _ in range(_PLAIN_READS):
        rows = _Rows.of(stored.get())
        if stored.filter(revision=rows.tournament.revision).exists():
            return rows
    with at_one_moment():
        return _Rows.of(stored.get())


@compiled
def _records(tournament_id: int) -> QuerySet[models.Record, tuple[Any, ...]]:
    columns = ("entry", "round_number", "result", "opponent", "colour", "rated")
    records = models.Record.objects.filter(tournament=tournament_id)
    return records.values_list(*columns, "rating_result", "rating_colour")


@compiled
def _group_members(tournament_id: int) -> QuerySet[models.ForbiddenGroup, tuple[Any, ...]]:
    groups = models.ForbiddenGroup.objects.filter(tournament=tournament_id, entries__isnull=False)
    return groups.values_list("pk", "first_round", "last_round", "entries")


class _Rows:
    def __init__(self, tournament: Tournament, rounds: list[Round], entries: list[Entry]) -> None:
        self.tournament, self.rounds, self.entries = tournament, rounds, entries
        # Until the last round is published the answer is no, without a query.
        self.is_finished = len(self.rounds) >= tournament.last_round and is_finished(tournament)
        self.records, self.members = _records(tournament.pk), _group_members(tournament.pk)

    @classmethod
    def of(cls, tournament: Tournament) -> "_Rows":
        return cls(tournament, rounds_of(tournament), display_names.mark_all(tournament.entries.all()))

    def freeze(self, view: SnapshotKind) -> Snapshot:
        tournament = self.tournament
        tpns = {entry.pk: entry.tpn for entry in self.entries}
        give_way_to_saves()
        cards = self._cards(view, tpns)
        give_way_to_saves()
        virtual_points = acceleration.virtual_points(tournament, self.entries, self._group_a())
        players = tuple(
            Player(
                entry.tpn,
                entry.name,
                entry.rating,
                self._in_order(entry, cards[entry.pk], view),
                virtual_points=virtual_points[entry.pk],
                bonus_points=tuple((number, Decimal(points)) for number, points in entry.bonus_points),
            )
            for entry in self.entries
        )
        event = Event(
            players,
            rounds=tournament.planned_rounds,
            system=System(tournament.system),
            initial_colour=Colour(tournament.initial_colour or Colour.WHITE),
            scoring=tournament.scoring,
            forbidden=self._forbidden(tpns),
            format=format_of(tournament).event_format(tournament, self.entries),
        )
        return Snapshot(
            tournament, event, {entry.tpn: entry for entry in self.entries}, self.rounds, self.is_finished
        )

    def _cards(self, view: SnapshotKind, tpns: dict[int, int]) -> dict[int, dict[int, Record]]:
        published, scoring = len(self.rounds), self.tournament.scoring
        horizon = published + 1 if view is SnapshotKind.PAIRING else self.tournament.last_round
        results = _RESULTS
        if view is SnapshotKind.PAIRING and scoring.postponed == scoring.draw:
            results = _RESULTS | {Result.POSTPONED.value: Result.DRAW}
        cards: dict[int, dict[int, Record]] = {entry_id: {} for entry_id in tpns}
        record_of = cache(Record)  # a long event repeats each opponent, colour and result many times
        for entry_id, number, result, opponent, colour, rated, late_result, late_colour in self.records:
            if number > published and (number > horizon or result not in BOOKABLE_BYES):
                continue
            if view is SnapshotKind.RATING:
                result, colour = late_result or result, late_colour or colour
            cards[entry_id][number] = record_of(results[result], tpns.get(opponent), _COLOURS[colour], rated)
        return cards

    def _in_order(
        self, entry: Entry, card: dict[int, Record], view: SnapshotKind
    ) -> tuple[Record | None, ...]:
        coming = len(self.rounds) + 1
        if coming <= self.tournament.last_round:
            plan = plan_for(self.tournament, entry, coming, has_bye=coming in card)
            if plan is Plan.WITHDRAWN or (plan is Plan.NOT_CHECKED_IN and view is SnapshotKind.PAIRING):
                card[coming] = ABSENT
        past = [card.get(number, ABSENT) for number in range(1, coming)]
        return (*past, *map(card.get, range(coming, max(card, default=0) + 1)))

    def _group_a(self) -> set[int]:
        if not self.tournament.baku:
            return set()
        if self.rounds:
            return acceleration.stored_group(self.tournament.baku_last_entry_id, self.entries)
        on_a_bye = {
            entry_id for entry_id, number, kind, *_ in self.records if number == 1 and kind in BOOKABLE_BYES
        }
        return acceleration.counted_group(self.tournament, self.entries, on_a_bye)

    def _forbidden(self, tpns: dict[int, int]) -> tuple[ForbiddenGroup, ...]:
        groups: dict[tuple[int, int, int], set[int]] = {}
        for group_id, first, last, entry_id in self.members:
            last = min(last, self.tournament.planned_rounds)
            groups.setdefault((group_id, first, last), set()).add(tpns[entry_id])
        return tuple(
            ForbiddenGroup(frozenset(members), first, last)
            for (_, first, last), members in groups.items()
            if len(members) > 1 and first <= last
        )
