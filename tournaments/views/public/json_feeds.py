"""Standings and pairings as JSON. Other people's programs rely on every key: see docs/public.md."""

from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from tournaments.formats import uses
from tournaments.models import Entry, Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.boards import PostedBoard
from tournaments.services.state.schedule import day_of, in_utc, starts_by_round
from tournaments.views.chosen_standings import chosen_standings
from tournaments.views.public.cached_views import public_view
from tournaments.views.public.published_rounds import published_round, published_sheet


@public_view
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = chosen_standings(request, tournament)
    if errors := chosen["filters"].errors:
        return _json_response(tournament, {"errors": errors}, status=400)
    table = chosen["table"]
    rows = [
        {
            "rank": row.rank if row.is_ranked else None,
            "shared": row.shared,
            "player": _player(row.entry),
            "expelled": row.entry.is_expelled,
            "points": _number(row.points),
            "games": row.played,
            "tiebreaks": list(map(_number, row.tiebreaks)),
        }
        for row in (table.rows if table.after_round else ())
    ]
    return _feed(
        tournament,
        round=table.after_round,
        final=table.is_final,
        partial=table.is_partial,
        open_games=table.open_games,
        tiebreaks=table.tiebreaks,
        tiebreak_names=table.tiebreak_names,
        standings=rows,
    )


@public_view
def pairings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    asked = request.GET.get("round") or _current_number(tournament)
    if not asked:
        return _feed(
            tournament, round=0, date=None, starts_at=None, closed=False, origin=None, boards=[], byes=[]
        )
    sheet = published_sheet(tournament, published_round(tournament, asked))
    start = starts_by_round(tournament).get(sheet.round.number)
    moment = in_utc(tournament, start)
    return _feed(
        tournament,
        round=sheet.round.number,
        date=start and day_of(start),
        starts_at=moment and moment.astimezone(tournament.zone),
        closed=sheet.round.is_closed,
        origin=sheet.round.origin,
        boards=list(map(_board, sheet.boards)),
        byes=[
            {"player": _player(bye.entry), "kind": bye.result.value, "points": _number(bye.points)}
            for bye in sheet.sitting_out
        ],
    )


def _feed(tournament: Tournament, **content: Any) -> HttpResponse:
    current = _current_number(tournament)
    about = {
        "slug": tournament.slug,
        "name": tournament.name,
        "format": tournament.format,
        "rounds": tournament.last_round if current or uses(tournament, "planned_rounds") else 0,
        "current_round": current,
    }
    return _json_response(tournament, {"tournament": about, **content})


def _current_number(tournament: Tournament) -> int:
    round = tournament_cache.of(tournament).current_round
    return round.number if round else 0


def _json_response(tournament: Tournament, content: dict[str, Any], status: int = 200) -> HttpResponse:
    response = JsonResponse(content, status=status, json_dumps_params={"ensure_ascii": False})
    if tournament.visibility != Tournament.Visibility.PRIVATE:
        response["Access-Control-Allow-Origin"] = "*"
    return response


def _board(board: PostedBoard) -> dict[str, Any]:
    def side(entry: Entry, score: Decimal, result: str) -> dict[str, Any]:
        return {"player": _player(entry), "points_before": _number(score), "result": result}

    return {
        "board": board.number,
        "white": side(board.white, board.white_score, board.outcome.white.value),
        "black": side(board.black, board.black_score, board.outcome.black.value),
    }


def _player(entry: Entry) -> dict[str, Any]:
    """A player's public details. They are listed one by one, so that a new one is never public by accident."""
    return {
        "id": entry.pk,
        "tpn": entry.tpn,
        "name": entry.name,
        "title": entry.title or None,
        "rating": entry.rating,
        "federation": entry.federation or None,
        "club": entry.club_name or None,
        "fide_id": entry.fide_id,
    }


def _number(value: Decimal | None) -> float | int | None:
    if value is None:
        return None
    return int(value) if value == int(value) else float(value)
