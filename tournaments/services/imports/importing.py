"""Storing a whole event from a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from decimal import Decimal
from itertools import islice

from django.db import transaction
from django.utils import timezone

import pairing
from pairing import Colour, Event, Player, Result
from pairing._internal import ScheduledRound, bonus_after
from tournaments.formats import Feature, format_of, offers
from tournaments.messages import summaries
from tournaments.models import (
    MAX_ROUNDS,
    Club,
    Entry,
    ForbiddenGroup,
    ImportedEvent,
    Record,
    Round,
    Tournament,
    User,
)
from tournaments.models.import_check import ImportCheck
from tournaments.services.imports import schedule_completion, staging
from tournaments.services.imports.import_plan import ImportPlan
from tournaments.services.participants import baku_group
from tournaments.services.people import clubs
from tournaments.services.refusals import Refused
from tournaments.services.tournament import settings
from trf_io import Details, Header, Report, write_trf

_RECORDS_AT_ONCE = 2000


def create(
    club: Club, plan: ImportPlan, checks: Sequence[ImportCheck] = (), *, by: User | None
) -> Tournament:
    """Store all of the event or none of it, with what the check of its rounds found."""
    if plan.errors:
        raise Refused("\n".join(map(str, plan.errors)))
    event, tournament = plan.event, copy(plan.tournament)
    vars(tournament).update(settings.local_defaults(club))
    entries = {tpn: copy(entry) for tpn, entry in plan.entries.items()}
    # Dummy ranks, so that `write_trf` does not work out the standings.
    details = {player.tpn: Details(fide_rating=player.rating, rank=1) for player in event.players}
    as_imported = write_trf(Report(event, Header(name=tournament.name), details))
    staging.begin(tournament, club)
    try:
        for entry in entries.values():
            entry.tournament = tournament
        Entry.objects.bulk_create(entries.values())
        Round.objects.bulk_create(_rounds(tournament, plan))
        records = _records(tournament, event, entries)
        while batch := list(islice(records, _RECORDS_AT_ONCE)):
            Record.objects.bulk_create(batch)
        _store_groups(tournament, plan, entries)
        if offers(tournament, Feature.SCHEDULE):
            schedule_completion.complete(tournament, event, entries)
        ids = {str(tpn): entry.pk for tpn, entry in entries.items()}
        ImportedEvent.objects.create(
            tournament=tournament,
            trf=as_imported,
            entry_ids=ids,
            comments=plan.comments,
            checks=[check.to_json() for check in checks],
        )
        about = {"players": len(entries), "rounds": event.rounds_paired}
        summary = summaries.IMPORTED(**about)
        staging.reveal(tournament, by, "tournament.import", summary, **about)
    except BaseException:
        staging.abandon(tournament)
        raise
    return tournament


def create_for_command(
    club_slug: str | None, plan: ImportPlan, checks: Sequence[ImportCheck]
) -> tuple[Tournament, bool]:
    """Import for the command line. Returns the tournament, and whether its club had to be created.

    A new club and its tournament are stored in one transaction, since a club cannot be hidden.
    """
    with transaction.atomic():
        club, is_new = clubs.for_import(club_slug)
        if is_new:
            return create(club, plan, checks, by=None), True
    return create(club, plan, checks, by=None), False


def _rounds(tournament: Tournament, plan: ImportPlan) -> Iterator[Round]:
    event = plan.event
    for number in range(1, event.rounds_paired + 1):
        in_play = any((r := p.record(number)) and r.result is Result.PLAYING for p in event.players)
        yield Round(
            tournament=tournament,
            number=number,
            state=Round.State.PUBLISHED if in_play else Round.State.CLOSED,
            origin=Round.Origin.IMPORTED,
            system=plan.systems.get(number, ""),
            published_at=timezone.now(),
        )


def _records(tournament: Tournament, event: Event, entries: dict[int, Entry]) -> Iterator[Record]:
    scores: dict[int, Decimal] = defaultdict(Decimal)
    schedule = format_of(tournament).schedule(tournament, len(entries))
    has_byes = offers(tournament, Feature.BYES)
    for number in range(1, event.rounds + 1):
        records = {player.tpn: record for player in event.players if (record := player.record(number))}
        scheduled = schedule[number - 1] if number <= len(schedule) else None
        boards = _board_numbers(event.players, records, scores, number, scheduled)
        for tpn, (result, opponent, colour, rated) in records.items():
            scores[tpn] += event.scoring.points[result]
            # An absence needs no record, except in the latest round, where it must survive an unpairing.
            if has_byes and result is Result.ZERO_BYE and number < event.rounds_paired:
                continue
            yield Record(
                tournament_id=tournament.pk,
                entry_id=entries[tpn].pk,
                round_number=number,
                result=result.value,
                opponent_id=entries[opponent].pk if opponent else None,
                colour=(colour or _opposite(records[opponent].colour)) if opponent else "",
                board=boards.get(tpn),
                rated=rated,
            )


def _opposite(colour: Colour | None) -> str:
    return colour.opposite if colour else ""


def _board_numbers(
    players: tuple[Player, ...],
    records: dict[int, pairing.Record],
    scores: dict[int, Decimal],
    number: int,
    scheduled: ScheduledRound | None,
) -> dict[int, int]:
    """Each player's board by TPN. A TRF has no board numbers, so they follow the schedule, or else C.04.2 3.6."""
    standing = {
        p.tpn: (-scores[p.tpn] - p.virtual(number) - bonus_after(p, number - 1, for_pairing=True), p.tpn)
        for p in players
    }
    order = sorted(
        (standing[tpn][0], standing[tpn][0] + standing[record.opponent][0], tpn, record.opponent)
        for tpn, record in records.items()
        if record.opponent and standing[tpn] < standing[record.opponent]
    )
    if scheduled:
        tpns = sorted(player.tpn for player in players)
        places = {
            frozenset((tpns[a - 1], tpns[b - 1])): place for place, (a, b) in enumerate(scheduled.boards)
        }
        order.sort(key=lambda game: places.get(frozenset(game[-2:]), len(places)))
    return {tpn: board for board, (*_scores, first, second) in enumerate(order, 1) for tpn in (first, second)}


def _store_groups(tournament: Tournament, plan: ImportPlan, entries: dict[int, Entry]) -> None:
    """Store Baku's group A and the forbidden groups."""
    if tournament.baku and plan.event.rounds_paired:
        members = {entries[player.tpn].pk: any(player.virtual_points) for player in plan.event.players}
        baku_group.store(tournament, members, plan.event.rounds_paired)
    groups = [
        group
        for group in plan.event.forbidden
        if max(group.first_round, 1) <= min(group.last_round, MAX_ROUNDS)
    ]

    stored = ForbiddenGroup.objects.bulk_create(
        ForbiddenGroup(
            tournament=tournament, first_round=max(g.first_round, 1), last_round=min(g.last_round, MAX_ROUNDS)
        )
        for g in groups
    )
    ForbiddenGroup.entries.through.objects.bulk_create(
        ForbiddenGroup.entries.through(forbiddengroup_id=row.pk, entry_id=entries[tpn].pk)
        for row, group in zip(stored, groups, strict=True)
        for tpn in group.tpns
    )
