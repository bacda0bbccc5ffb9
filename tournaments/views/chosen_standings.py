"""The standings for the round and filters in the query string, for both the public pages and the desk."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest

from tournaments.models import Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.tournament_cache import TournamentCache
from tournaments.views.standings_filter import StandingsFilter


def chosen_standings(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """The context for a table of standings, after the round and with the filters that the query names."""
    chosen = after_chosen_round(request, tournament_cache.of(tournament))
    table = chosen["table"]
    filters = StandingsFilter(request.GET.dict(), tournament, [row.entry for row in table.rows])
    if filters.asked:
        table = replace(table, rows=[row for row in table.rows if filters.matches(row.entry)])
    return chosen | {"table": table, "filters": filters}


def after_chosen_round(request: HttpRequest, cache: TournamentCache) -> dict[str, Any]:
    """The context for the table after the closed round in `?round=`, or else as it stands, and for its pager."""
    table, latest = cache.standings(chosen_round(request, cache)), cache.ranking().round
    closed = [round.number for round in cache.rounds if round.is_closed]
    as_of = None if table.after_round == latest else table.after_round
    return {
        "table": table,
        "as_of": as_of,  # the table's round, unless it is the table as it stands
        "is_so_far": table.is_partial and not as_of,
        "closed": [number for number in closed if number != latest] if cache.is_ranking_partial else closed,
        "offers_so_far": cache.is_ranking_partial,
    }


def chosen_round(request: HttpRequest, cache: TournamentCache) -> int | None:
    """The closed round in `?round=`, if one is asked for."""
    asked = request.GET.get("round")
    if asked and asked not in (str(round.number) for round in cache.rounds if round.is_closed):
        raise Http404
    return int(asked) if asked else None
