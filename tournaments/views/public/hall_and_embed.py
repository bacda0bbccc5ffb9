"""Tables without the site's layout: for a screen in the playing hall, and for an iframe on a club's own site."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from pairing._internal import PLAYED_GAMES
from tournaments.formats import Feature, offers
from tournaments.models import Round, Tournament
from tournaments.services.state import tournament_cache
from tournaments.views.chosen_standings import chosen_standings
from tournaments.views.public.cached_views import cached_public_view, event_page, every_result
from tournaments.views.public.published_rounds import published_sheet, seats_by_name

PARTS = ("pairings", "names", "standings", "players")


@cached_public_view(every_result, in_event_language=True)
def hall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "hall", **hall_context(request, tournament, "pairings,standings"))


def hall_context(request: HttpRequest, tournament: Tournament, default: str) -> dict[str, Any]:
    context = _parts(request, tournament, default)
    if "sheet" in context and (ended := _round_just_ended(tournament)):
        context["ended"] = published_sheet(tournament, ended)
    return context | {"seconds": min(_number(request, "seconds") or 12, 600)}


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


def _round_just_ended(tournament: Tournament) -> Round | None:
    """The round before a schedule's current one, until a game of the current one is played after it.

    A schedule moves on with a round's last result, which the hall would otherwise never show.
    """
    cache = tournament_cache.of(tournament)
    current = cache.current_round
    if not offers(tournament, Feature.SCHEDULE) or not current or current.is_closed or current.number == 1:
        return None
    before = cache.rounds[current.number - 2]
    ended = [record.entered_at for record in cache.records(before).values() if record.entered_at]
    played = [r.entered_at for r in cache.records().values() if r.entered_at and r.result in PLAYED_GAMES]
    return before if ended and all(time < max(ended) for time in played) else None


def _number(request: HttpRequest, name: str) -> int:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isdecimal() and len(typed) < 6 else 0
