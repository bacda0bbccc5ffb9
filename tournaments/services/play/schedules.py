"""Publishing all of a schedule's rounds at once, and taking them back."""

from dataclasses import dataclass
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Colour, Result
from pairing._internal import OPEN_GAMES
from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.services.participants.fixed_tables import board_numbers
from tournaments.services.play import draws
from tournaments.services.refusals import Refused
from tournaments.services.registration import emails
from tournaments.services.storage.writer import changing


def publish(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Publish every round for the numbers that were drawn. `seen` is the `draws.digest` that the desk showed."""
    with changing(tournament, by) as change:
        draws.check_can_draw(tournament, seen)
        if not draws.is_drawn(tournament):
            raise Refused(_("Draw the numbers first."))
        rounds = store_rounds(tournament)
        emails.announce(rounds[0])
        change.note("schedule.publish", summaries.SCHEDULE_PUBLISHED(count=len(rounds)))


def store_rounds(tournament: Tournament, first: int = 1) -> list[Round]:
    """Store the schedule from that round on, as published. The caller holds the lock."""
    entries = list(tournament.entries.all())
    schedule = format_of(tournament).schedule(tournament, len(entries))
    tournament.planned_rounds = len(schedule)
    tournament.save(update_fields=["planned_rounds"])
    rounds, records, now = [], [], timezone.now()
    for number, (boards, resting) in enumerate(schedule[first - 1 :], first):
        state, origin = Round.State.PUBLISHED, Round.Origin.TABLE
        rounds.append(
            Round(tournament=tournament, number=number, state=state, origin=origin, published_at=now)
        )
        pairs = [(entries[white - 1], entries[black - 1]) for white, black in boards]
        for board, (white, black) in zip(board_numbers(pairs), pairs, strict=True):
            records += game_records(white, black, number, board)
        if resting:
            rest = Record(tournament=tournament, entry=entries[resting - 1], round_number=number)
            rest.result = Result.ZERO_BYE
            records.append(rest)
    Round.objects.bulk_create(rounds)
    Record.objects.bulk_create(records)
    return rounds


def game_records(white: Entry, black: Entry, round_number: int, board: int) -> list[Record]:
    """The two unsaved records of a game that is yet to be played."""
    shared = {"tournament": white.tournament, "round_number": round_number, "board": board}
    return [
        Record(entry=entry, opponent=opponent, colour=colour, result=Result.PLAYING, **shared)
        for entry, opponent, colour in ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
    ]


@dataclass(frozen=True)
class Loss:
    """What taking back the schedule would delete, for the desk to confirm."""

    results: int
    edited_rounds: list[int]
    digest: str


def loss(tournament: Tournament) -> Loss:
    decided = tournament.records.exclude(opponent=None).exclude(result__in=OPEN_GAMES)
    seats = list(decided.order_by("pk").values_list("pk", "result"))
    rounds = list(tournament.rounds.defer(*Round.LARGE_FIELDS))
    shown = seats, [round.boards_version for round in rounds]
    edited = [round.number for round in rounds if round.hand_edits]
    return Loss(len(seats) // 2, edited, sha256(repr(shown).encode()).hexdigest())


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
        tournament.start_list_digest = draws.digest(tournament)
        tournament.save(update_fields=["start_list_digest"])
        change.note("schedule.take_back", summaries.SCHEDULE_TAKEN_BACK())
