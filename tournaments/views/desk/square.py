"""The square cross table at the desk, on which a result is entered by choosing its cell.

Results are posted to `results.record_result`, by the same script and queue as on a round's page.
"""

from collections import defaultdict
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from pairing import Result
from pairing._internal import format_points
from tournaments.formats import Feature, format_of
from tournaments.models import Role, Tournament
from tournaments.services.state import boards, tournament_cache
from tournaments.services.state.boards import Board
from tournaments.services.state.player_cards import sign_of
from tournaments.services.state.schedule import starts_by_round
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk import result_table
from tournaments.views.desk.page_frame import page


class _Square:
    """All the games, and the players in the order of their numbers, which no result changes."""

    def __init__(self, tournament: Tournament) -> None:
        cache = tournament_cache.of(tournament)
        self.boards = [
            board
            for round in cache.rounds
            for board in boards.boards_from_records(cache.records(round).values())
        ]
        self.rows = sorted(cache.standings().rows, key=lambda row: row.entry.tpn)
        self.paired = format_of(tournament).last_paired_on_results(len(cache.rounds))
        self.players = [(row.entry.pk, row.entry.is_withdrawn, row.is_counted) for row in self.rows]
        self.points = {
            row.entry.pk: format_points(row.points) if row.is_counted else "–" for row in self.rows
        }

    def games(self) -> dict[tuple[int, int], list[Board]]:
        """The games of each cell in the order of the rounds, by the entry ids of its row and its column."""
        found = defaultdict(list)
        for board in self.boards:
            found[board.white.pk, board.black.pk].append(board)
            found[board.black.pk, board.white.pk].append(board)
        return found


@desk_view(Role.RESULTS, feature=Feature.SQUARE_TABLE)
@require_safe
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    square = _Square(tournament)
    if not square.boards:
        return redirect("desk_rounds", tournament.slug)
    signs = {
        result.value: "" if result is Result.PLAYING else sign_of(result, points)
        for result, points in tournament.scoring.points.items()
    }
    context: dict[str, Any] = {
        "entering": result_table.table_context(tournament, square.boards, square.paired, square.players),
        "rows": square.rows,
        "games": square.games(),
        "points": square.points,
        "signs": signs,
        "days": starts_by_round(tournament),
        "has_unranked": not all(row.is_counted for row in square.rows),
    }
    return page(request, tournament, "square", tab="square", **context)


@desk_view(Role.RESULTS, feature=Feature.SQUARE_TABLE)
@require_safe
def changes(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Return every board and everyone's points to a polling desk, or 204."""
    if request.GET.get("revision") == str(tournament.revision):
        return HttpResponse(status=204)
    square = _Square(tournament)
    if not square.boards:
        return result_table.json_answer(tournament, gone=True)
    return result_table.json_answer(
        tournament,
        layout=result_table.layout_digest(square.boards, square.paired, square.players),
        boards=[result_table.board_state(board) for board in square.boards],
        points=square.points,
    )
