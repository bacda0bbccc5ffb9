"""A round's boards and its pairing sheet, built from its records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from pairing import Colour, Result
from tournaments.formats import format_of, result_name
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.services.compiled_queries import compiled
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.services.state.board_outcomes import PLAYING, Outcome
from tournaments.services.state.snapshots import Snapshot, snapshot

_MOST_COMPILED_IDS = 16  # each number of ids is a statement of its own
_SEAT_ORDER = ("round_number", "board", "-colour", "pk")


@dataclass(frozen=True)
class Board:
    id: int  # White's record. It changes with the players or their colours, so an old page cannot write here.
    round_number: int
    number: int
    white: Entry
    black: Entry
    outcome: Outcome
    entered_by: User | None
    entered_at: datetime | None
    postponed_until: date | None
    settled_in: int  # its own round, or the one during which a postponed game got its result
    checked: bool  # against the slip
    # What the rating report says instead (C.04.2 4.3). `for_rating` goes by the published colours.
    for_rating: Outcome
    swapped_for_rating: bool

    def is_settled(self, last_paired_on_results: int) -> bool:
        """Whether a published pairing rests on this result, so that only a correction can change it."""
        return not self.outcome.is_open and self.settled_in < last_paired_on_results

    @property
    def differs_for_rating(self) -> bool:
        return self.swapped_for_rating or self.for_rating != self.outcome


@dataclass(frozen=True)
class PostedBoard(Board):
    white_score: Decimal  # before the round, a postponed game counting as it does for pairing
    black_score: Decimal


BoardCache = dict[int, tuple[Record, PostedBoard]]  # by the id of White's record: that record, and its board


@dataclass(frozen=True)
class SittingOut:
    entry: Entry
    result: Result
    label: str
    points: Decimal  # what the bye brings
    score: Decimal  # before the round


@dataclass(frozen=True)
class RoundSheet:
    round: Round
    boards: list[PostedBoard]
    sitting_out: list[SittingOut]  # the pairing-allocated bye first

    @property
    def playing(self) -> int:
        return sum(board.outcome == PLAYING for board in self.boards)

    @property
    def shows_scores(self) -> bool:
        """Whether the points before the round are worth showing, which they are if it was paired from them."""
        number = self.round.number
        return format_of(self.round.tournament).last_paired_on_results(number) == number


def sheet(round: Round, state: Snapshot | None = None) -> RoundSheet:
    """A round's pairing sheet. `state`, if given, must have every result of the earlier rounds."""
    records, state = _records(round), state or snapshot(round.tournament)
    marks = {entry.pk: entry.namesake_mark for entry in state.entries.values()}
    display_names.mark((record.entry for record in records), marks)
    return build_sheet(round, records, scores_before(round, state))


def scores_before(round: Round, state: Snapshot) -> dict[int, Decimal]:
    return {
        entry.pk: state.event.running_points(tpn, round.number - 1, for_pairing=True)[-1]
        for tpn, entry in state.entries.items()
    }


def build_sheet(
    round: Round, records: list[Record], scores: dict[int, Decimal], board_cache: BoardCache | None = None
) -> RoundSheet:
    """Build a round's pairing sheet from its records, in seat order, and each entry's score before the round.

    `board_cache` keeps boards between calls. A board is reused while White's record is the same object, so the
    caller must replace a changed record, not modify it.
    """
    boards_by_id = {} if board_cache is None else board_cache

    def score(record: Record) -> Decimal:
        return scores.get(record.entry_id, Decimal(0))  # another desk may have just removed the entry

    def posted_board(white: Record, black: Record) -> PostedBoard:
        if (cached := boards_by_id.get(white.pk)) is None or cached[0] is not white:
            board = PostedBoard(**_fields(white, black), white_score=score(white), black_score=score(black))
            cached = boards_by_id[white.pk] = white, board
        return cached[1]

    boards = [posted_board(white, black) for white, black in _pairs(records)]
    points_by_result = round.tournament.scoring.points
    byes = [
        SittingOut(
            r.entry,
            Result(r.result),
            result_name(round.tournament, r.result),
            points_by_result[Result(r.result)],
            score(r),
        )
        for r in records
        if not r.opponent_id
    ]
    byes.sort(key=lambda bye: (bye.result is not Result.ALLOCATED_BYE, bye.entry.tpn))
    return RoundSheet(round, boards, byes)


def of_round(round: Round) -> list[Board]:
    """A round's boards without scores or byes, which is quicker than `sheet`."""
    return boards_from_records(_records(round))


def boards_from_records(records: Iterable[Record]) -> list[Board]:
    """Build boards from records that are in seat order: by board, White first."""
    return [board_of(white, black) for white, black in _pairs(records)]


def published_records(round: Round, entry_ids: Sequence[int] = ()) -> list[Record]:
    """A published round's records in seat order, without their entries and arbiters: all, or those of these entries.

    There are none if the round has been unpaired since it was read, even if it has a new draft.
    """
    if len(entry_ids) <= _MOST_COMPILED_IDS:
        return _compiled_published_records(round.tournament_id, round.pk, *entry_ids)
    return list(_published_records(round.tournament_id, round.pk).filter(entry__in=entry_ids))


def _published_records(tournament_id: int, round_id: int, *entry_ids: int) -> QuerySet[Record]:
    published = Round.objects.filter(pk=round_id).exclude(state=Round.State.DRAFT).values("number")
    chosen = Q(*(Q(entry=each) for each in entry_ids), _connector=Q.OR)
    return Record.objects.filter(chosen, tournament=tournament_id, round_number__in=published).order_by(
        *_SEAT_ORDER
    )


_compiled_published_records = compiled(_published_records)


def all_published_records(tournament: Tournament) -> list[Record]:
    """Like `published_records`, for every round."""
    published = tournament.rounds.exclude(state=Round.State.DRAFT).values("number")
    return list(tournament.records.filter(round_number__in=published).order_by(*_SEAT_ORDER))


def postponed(tournament: Tournament) -> list[Board]:
    if not _any_postponed(tournament.pk):
        return []
    return among(tournament.records.filter(result=Result.POSTPONED))


@compiled
def _any_postponed(tournament_id: int) -> QuerySet[Record, tuple[int]]:
    records = Record.objects.filter(tournament=tournament_id, result=Result.POSTPONED)
    return records.order_by().values_list("pk")[:1]


def numbers_in_play(tournament: Tournament, round_number: int) -> set[int | None]:
    """The numbers of the round's boards that have no result yet."""
    return set(_numbers_in_play(tournament.pk, round_number))


@compiled
def _numbers_in_play(tournament_id: int, round_number: int) -> QuerySet[Record, int | None]:
    records = Record.objects.filter(
        tournament=tournament_id, round_number=round_number, result=Result.PLAYING
    )
    return records.order_by().values_list("board", flat=True)


def board(tournament: Tournament, board_id: int) -> Board:
    return board_of(*seats(tournament, board_id))


def seats(tournament: Tournament, board_id: int) -> tuple[Record, Record]:
    """The board's two records, White's first. Refuses if the board no longer exists."""
    found = _seats(tournament.pk, board_id)
    if len(found) == 2 and found[0].pk == board_id:  # a bye, or another tournament's record, is found alone
        return found[0], found[1]
    raise Refused(_("This board no longer exists: its players or colours were changed, or it was unpaired."))


@compiled
def _seats(tournament_id: int, board_id: int) -> QuerySet[Record]:
    white = Record.objects.filter(tournament=tournament_id, pk=board_id)
    black = Q(opponent=Subquery(white.values("entry")), round_number=Subquery(white.values("round_number")))
    return _in_seat_order(Record.objects.filter(Q(pk=board_id) | black))


def among(records: QuerySet[Record]) -> list[Board]:
    """The boards of these records, in order. Both records of a game must be among them."""
    return boards_from_records(_in_seat_order(records))


def board_of(white: Record, black: Record) -> Board:
    return Board(**_fields(white, black))


def outcome_of(white: Record, black: Record) -> Outcome:
    return _outcome(white.result, black.result, white.rated)


@cache
def _outcome(white: str, black: str, rated: bool) -> Outcome:
    return Outcome(Result(white), Result(black), rated)


def _records(round: Round) -> list[Record]:
    return list(_in_seat_order(round.tournament.records.filter(round_number=round.number)))


def _in_seat_order(records: QuerySet[Record]) -> QuerySet[Record]:
    """Sort records by board, White first. A forfeit with no colours keeps the order in which it was stored."""
    return records.select_related("entry", "entered_by").order_by(*_SEAT_ORDER)


def _pairs(records: Iterable[Record]) -> list[tuple[Record, Record]]:
    playing = [record for record in records if record.opponent_id]
    return list(zip(playing[::2], playing[1::2], strict=True))


def _fields(white: Record, black: Record) -> dict[str, Any]:
    for_white, for_black = (seat.rating_result or seat.result for seat in (white, black))
    return {
        "id": white.pk,
        "round_number": white.round_number,
        "number": white.board or 0,
        "white": white.entry,
        "black": black.entry,
        "outcome": outcome_of(white, black),
        "entered_by": white.entered_by,
        "entered_at": white.entered_at,
        "postponed_until": white.postponed_until,
        "settled_in": white.settled_in or white.round_number,
        "checked": white.checked,
        "for_rating": _outcome(for_white, for_black, white.rated),
        "swapped_for_rating": white.rating_colour == Colour.BLACK,
    }
