"""A round as it is posted: its boards, and who sits it out."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.services.outcomes import PLAYING, Outcome
from tournaments.services.refusals import Refused


@dataclass(frozen=True)
class Board:
    id: int  # White's record. A round that is paired again gets new ones, so an old page cannot write to it.
    round_number: int
    number: int
    white: Entry
    black: Entry
    outcome: Outcome
    entered_by: User | None
    entered_at: datetime | None
    white_score: Decimal  # before the round
    black_score: Decimal


@dataclass(frozen=True)
class SittingOut:
    entry: Entry
    result: Result
    label: str
    points: Decimal  # what the bye brings
    score: Decimal  # before the round


@dataclass(frozen=True)
class Sheet:
    round: Round
    boards: list[Board]
    sitting_out: list[SittingOut]  # the pairing-allocated bye first

    @property
    def playing(self) -> int:
        return sum(board.outcome == PLAYING for board in self.boards)


def sheet(round: Round) -> Sheet:
    tournament = round.tournament
    records = list(_in_seat_order(tournament.records.filter(round_number=round.number)))
    scores = _scores(tournament, tournament.records.all(), round.number)
    seated = [record for record in records if record.opponent_id]
    boards = [_board(white, black, scores) for white, black in zip(seated[::2], seated[1::2], strict=True)]
    worth = tournament.scoring.points
    byes = [
        SittingOut(
            r.entry, Result(r.result), r.get_result_display(), worth[Result(r.result)], scores[r.entry_id]
        )
        for r in records
        if not r.opponent_id
    ]
    byes.sort(key=lambda bye: (bye.result is not Result.ALLOCATED_BYE, bye.entry.tpn))
    return Sheet(round, boards, byes)


def board(tournament: Tournament, board_id: int) -> Board:
    white, black = seats(tournament, board_id)
    theirs = Record.objects.filter(entry__in=[white.entry_id, black.entry_id])
    return _board(white, black, _scores(tournament, theirs, white.round_number))


def seats(tournament: Tournament, board_id: int) -> tuple[Record, Record]:
    """White's record and Black's."""
    if one := tournament.records.filter(pk=board_id, opponent__isnull=False).first():
        both = Record.objects.filter(entry__in=[one.entry_id, one.opponent_id], round_number=one.round_number)
        found = list(_in_seat_order(both))
        if len(found) == 2:
            return found[0], found[1]
    raise Refused(_("This board no longer exists: the round was unpaired. Reload the page."))


def outcome_of(white: Record, black: Record) -> Outcome:
    return Outcome(Result(white.result), Result(black.result), white.rated)


def _in_seat_order(records: QuerySet[Record]) -> QuerySet[Record]:
    """By board, White first. A forfeit with no colours keeps the order in which it was stored."""
    return records.select_related("entry", "entered_by").order_by("board", "-colour", "pk")


def _board(white: Record, black: Record, scores: dict[int, Decimal]) -> Board:
    return Board(
        id=white.pk,
        round_number=white.round_number,
        number=white.board or 0,
        white=white.entry,
        black=black.entry,
        outcome=outcome_of(white, black),
        entered_by=white.entered_by,
        entered_at=white.entered_at,
        white_score=scores[white.entry_id],
        black_score=scores[black.entry_id],
    )


def _scores(tournament: Tournament, records: QuerySet[Record], before_round: int) -> dict[int, Decimal]:
    """Each entry's points, as pairing counted them. A round with no record is an absence."""
    worth = tournament.scoring.points
    absence = worth[Result.ZERO_BYE]
    scores: dict[int, Decimal] = defaultdict(lambda: absence * (before_round - 1))
    tallies = (
        records.filter(round_number__lt=before_round).values_list("entry", "result").annotate(Count("pk"))
    )
    for entry_id, result, times in tallies:
        scores[entry_id] += (worth[Result(result)] - absence) * times
    return scores
