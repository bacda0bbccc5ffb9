"""The desk's list of a schedule's rounds, each with its date and the games that are left."""

from datetime import date
from typing import NamedTuple

from django.http import HttpResponse

from tournaments.models import Entry, Role, Round, Tournament
from tournaments.services.play import schedule_changes
from tournaments.services.state import boards, tournament_cache
from tournaments.services.state.boards import Board
from tournaments.services.state.schedule import starts_by_round
from tournaments.services.state.tournament_cache import TournamentCache
from tournaments.views.access_checks import MemberRequest
from tournaments.views.desk.page_frame import page


class RoundRow(NamedTuple):
    round: Round
    day: date | None
    boards: int
    open_boards: list[Board]  # postponed ones too
    resting: list[Entry]

    @property
    def decided(self) -> int:
        return self.boards - len(self.open_boards)


def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    cache = tournament_cache.of(tournament)
    days = starts_by_round(tournament)
    rows = [_row(cache, round, days.get(round.number)) for round in cache.rounds]
    breaches = schedule_changes.standing_breaches(cache) if request.role >= Role.ARBITER else []
    return page(
        request,
        tournament,
        "schedule",
        tab="rounds",
        rows=rows,
        has_rests=any(row.resting for row in rows),
        has_dates=any(row.day for row in rows),
        schedule_breaches=breaches,
    )


def _row(cache: TournamentCache, round: Round, day: date | None) -> RoundRow:
    records = cache.records(round).values()
    games = boards.boards_from_records(records)
    return RoundRow(
        round,
        day,
        len(games),
        [board for board in games if board.outcome.is_open],
        [record.entry for record in records if not record.opponent_id],
    )
