"""The standings that a visitor asked for, shown alike in public and at the desk."""

from typing import Any

from django.http import Http404, HttpRequest

from tournaments.models import Tournament
from tournaments.services.schedule import rounds_of
from tournaments.services.standings import standings


def chosen_standings(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """After the closed round in `?round=`, or else the latest."""
    closed = {str(round.number): round.number for round in rounds_of(tournament) if round.is_closed}
    asked = request.GET.get("round")
    if asked and asked not in closed:
        raise Http404
    return {"table": standings(tournament, closed[asked] if asked else None), "closed": list(closed.values())}
