"""Tables without the site's layout: for a screen in the playing hall, and for an iframe on a club's own site."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from tournaments.models import Tournament
from tournaments.services.state import tournament_cache
from tournaments.views.chosen_standings import chosen_standings
from tournaments.views.public.cached_views import cached_public_view, event_page, every_result
from tournaments.views.public.published_rounds import published_sheet, seats_by_name

PARTS = ("pairings", "names", "standings", "players")


@cached_public_view(every_result, in_event_language=True)
def hall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    seconds = min(_number(request, "seconds") or 12, 600)
    context = _parts(request, tournament, default="pairings,standings")
    return event_page(request, tournament, "hall", seconds=seconds, **context)


@cached_public_view(every_result, may_be_framed=True)
def embed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Tables for an iframe. Other sites may frame only this page. It has no form, so clickjacking is harmless."""
    return event_page(request, tournament, "embed", **_parts(request, tournament, default="standings"))


def _parts(request: HttpRequest, tournament: Tournament, default: str) -> dict[str, Any]:
    """The context for those tables in `?show=` that exist yet. If none does, the pairings or else the players."""
    asked = list(dict.fromkeys((request.GET.get("show") or default).split(",")))
    if not set(asked) <= set(PARTS):
        raise Http404
    cache = tournament_cache.of(tournament)
    round = cache.current_round
    ready = {"players": True, "standings": cache.has_standings}
    parts = [part for part in asked if ready.get(part, bool(round))] or ["pairings" if round else "players"]
    context: dict[str, Any] = {"parts": parts}
    if round and "pairings" in parts:
        context["sheet"] = published_sheet(tournament, round)
    if round and "names" in parts:
        context["seats"] = seats_by_name(tournament, round)
    if "standings" in parts:
        context |= chosen_standings(request, tournament)
        table = context["table"]
        context["table"] = replace(table, rows=table.rows[: _number(request, "top") or None])
    if "players" in parts:
        context["entries"] = list(cache.entries.values())
    return context


def _number(request: HttpRequest, name: str) -> int:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 6 else 0
