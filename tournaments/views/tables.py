"""The standings that a visitor asked for, shown alike in public and at the desk."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest

from tournaments.models import Tournament
from tournaments.services.state import bulletins
from tournaments.views.standings_filter import StandingsFilter


def chosen_standings(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """After the closed round in `?round=`, or else the latest, and of the players whom the query admits."""
    bulletin = bulletins.of(tournament)
    closed = {str(round.number): round.number for round in bulletin.rounds if round.is_closed}
    asked = request.GET.get("round")
    if asked and asked not in closed:
        raise Http404
    table = bulletin.standings(closed[asked] if asked else None)
    filters = StandingsFilter(request.GET.dict(), tournament, [row.entry for row in table.rows])
    if filters.asked:
        table = replace(table, rows=[row for row in table.rows if filters.admits(row.entry)])
    return {"table": table, "closed": list(closed.values()), "filters": filters}
