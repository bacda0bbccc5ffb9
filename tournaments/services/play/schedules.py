"""Publishing all of a schedule's rounds at once, and taking them back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.services.participants import section_tables, start_list
from tournaments.services.participants.fixed_tables import board_numbers
from tournaments.services.play import draws
from tournaments.services.play.rounds import game_records
from tournaments.services.refusals import Refused
from tournaments.services.registration import emails
from tournaments.services.state import boards
from tournaments.services.state.schedule import starts_by_round
from tournaments.services.state.table_ranges import tables_for
from tournaments.services.storage.writer import changing


class PlannedRound(NamedTuple):
    number: int
    day: date | None
    games: list[tuple[int, Entry, Entry]]  # the board, White and Black
    resting: Entry | None


def planned(tournament: Tournament, field: Sequence[Entry]) -> list[PlannedRound]:
    """The rounds that the format gives this field, which is in order of number."""
    rounds, days = [], starts_by_round(tournament)
    schedule = format_of(tournament).schedule(tournament, len(field))
    tables = list(islice(tables_for(tournament), len(field)))
    for number, (seats, resting) in enumerate(schedule, 1):
        pairs = [(field[white - 1], field[black - 1]) for white, black in seats]
        games = [(board, *pair) for board, pair in zip(board_numbers(pairs, tables), pairs, strict=True)]
        rounds.append(PlannedRound(number, days.get(number), games, field[resting - 1] if resting else None))
    return rounds


def digest(tournament: Tournament) -> str:
    """A digest of what decides who meets whom and when: the numbers, and the format's settings."""
    shown = start_list.digest(tournament), format_of(tournament).event_format(tournament)
    return sha256(repr(shown).encode()).hexdigest()


def publish(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Publish every round for the numbers that were drawn. `seen` is the `digest` that the desk showed."""
    with changing(tournament, by) as change:
        draws.check_can_draw(tournament, None)
        if seen not in (None, digest(tournament)):
            raise Refused(_("The schedule has just changed. Nothing was published: look at it first."))
        if not start_list.is_confirmed(tournament):
            raise Refused(_("Draw the numbers first."))
        rounds = store_rounds(tournament)
        emails.announce(rounds[0])
        change.note("schedule.publish", summaries.SCHEDULE_PUBLISHED(count=len(rounds)))


def store_rounds(tournament: Tournament, first: int = 1) -> list[Round]:
    """Store the schedule from that round on, as published. The caller holds the lock."""
    section_tables.settle_range(tournament)
    schedule = planned(tournament, list(tournament.entries.all()))
    tournament.planned_rounds = len(schedule)
    tournament.save(update_fields=["planned_rounds"])
    rounds, records, now = [], [], timezone.now()
    for number, _day, games, resting in schedule[first - 1 :]:
        state, origin = Round.State.PUBLISHED, Round.Origin.TABLE
        rounds.append(
            Round(tournament=tournament, number=number, state=state, origin=origin, published_at=now)
        )
        for board, white, black in games:
            records += game_records(white, black, number, board)
        if resting:
            rest = Record(tournament=tournament, entry=resting, round_number=number)
            rest.result = Result.ZERO_BYE
            records.append(rest)
    Round.objects.bulk_create(rounds)
    Record.objects.bulk_create(records)
    return rounds


@dataclass(frozen=True)
class Loss:
    """What taking back the schedule would delete, for the desk to confirm."""

    results: list[boards.Board]
    postponed: int
    edited_rounds: list[int]
    digest: str


def loss(tournament: Tournament) -> Loss:
    entered = boards.among(tournament.records.exclude(opponent=None).exclude(result=Result.PLAYING))
    rounds = list(tournament.rounds.defer(*Round.LARGE_FIELDS))
    shown = [(board.id, board.outcome) for board in entered], [round.boards_version for round in rounds]
    edited = [round.number for round in rounds if round.hand_edits]
    results = [board for board in entered if not board.outcome.is_open]
    return Loss(results, len(entered) - len(results), edited, sha256(repr(shown).encode()).hexdigest())


def take_back(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Delete every round, so that the field or the draw can be changed. `seen` is the digest of the loss shown."""
    with changing(tournament, by) as change:
        require(tournament, Feature.SCHEDULE)
        if not tournament.rounds.exists():
            return
        if seen not in (None, loss(tournament).digest):
            raise Refused(
                _("A result or a round has changed since you looked. Nothing was done: look again.")
            )
        tournament.records.all().delete()
        tournament.rounds.all().delete()
        tournament.entries.exclude(withdrawn_from=None).update(withdrawn_from=1, lapsed_byes={})
        start_list.mark_confirmed(tournament)
        field = list(tournament.entries.values_list("pk", flat=True))
        change.note("schedule.take_back", summaries.SCHEDULE_TAKEN_BACK(), entries=field)
