"""A tournament's main public pages: overview, schedule, pairings, standings and cross table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.formats import Feature, offers
from tournaments.models import Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.schedule import starts_by_round
from tournaments.services.state.square_table import square_table
from tournaments.views.access_checks import public_tournament
from tournaments.views.chosen_standings import after_chosen_round, chosen_standings
from tournaments.views.public.cached_views import cached_public_view, event_page, no_result, public_view
from tournaments.views.public.published_rounds import (
    published_round,
    published_sheet,
    seats_by_name,
)


@cached_public_view(no_result)
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    address = request.build_absolute_uri(tournament.get_absolute_url())
    entries = tournament_cache.of(tournament).entries.values()
    return event_page(request, tournament, "event", entries=entries, address=address)


@cached_public_view(no_result)
def schedule(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Every round on one page. In a format with a schedule, each result raises the base revision."""
    if not offers(tournament, Feature.SCHEDULE):
        raise Http404
    sheets = tournament_cache.of(tournament).every_sheet()
    return event_page(request, tournament, "schedule", sheets=sheets, days=starts_by_round(tournament))


@require_safe
@never_cache
def current_pairings(request: HttpRequest, slug: str) -> HttpResponse:
    """Redirect to the current round, so that a club's site can link to one address week after week."""
    round = tournament_cache.of(public_tournament(request, slug)).current_round
    return redirect("round", slug, round.number) if round else redirect("event", slug)


@public_view
def pairings(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = published_round(tournament, number)
    return event_page(
        request, tournament, "round", round=round, route="round", sheet=published_sheet(tournament, round)
    )


@public_view
def pairings_by_name(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = published_round(tournament, number)
    shown = seats_by_name(tournament, round)
    return event_page(request, tournament, "round", round=round, route="round_by_name", seats=shown)


@cached_public_view(no_result)
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "standings", **chosen_standings(request, tournament))


@cached_public_view(no_result)
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    cache = tournament_cache.of(tournament)
    chosen = after_chosen_round(request, cache)
    if offers(tournament, Feature.SQUARE_TABLE):
        square = square_table(cache.state, chosen["table"]) if cache.rounds else []
        return event_page(request, tournament, "square_table", tab="crosstable", square=square, **chosen)
    numbers = range(1, chosen["table"].after_round + 1)
    return event_page(request, tournament, "crosstable", state=cache.state, numbers=numbers, **chosen)
