"""“Find me”: a player's search for their board. Only the phone remembers them, so pages are the same for all."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from pairing import Result
from tournaments.models import Entry, Tournament
from tournaments.services import alphabet
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.state import tournament_cache
from tournaments.services.state.player_cards import next_game
from tournaments.services.state.player_seats import Seat, seat_of
from tournaments.services.state.tournament_cache import TournamentCache
from tournaments.views.public.cached_views import cached_public_view, event_page, own_result, public_view

MOST_FOUND = 20


@public_view
def find(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "find", **search_context(request, [tournament]))


def search_context(request: HttpRequest, tournaments: list[Tournament]) -> dict[str, Any]:
    """Search the players by name alone. The desk's search also takes a national ID, which is not public."""
    typed = request.GET.get("q", "").strip()[:200]
    search = Search(typed)
    caches = {each.pk: tournament_cache.of(each) for each in tournaments if search}
    searchable = (pair for cache in caches.values() for pair in _with_spellings(cache))
    found = alphabet.by_name(entry for entry, spellings in searchable if search.finds_in(spellings))
    shown = [(caches[entry.tournament_id], entry) for entry in found[:MOST_FOUND]]
    seats = [(cache.tournament, cache.current_round, _current_seat(cache, entry)) for cache, entry in shown]
    return {"typed": typed, "seats": seats, "more": len(found) > MOST_FOUND}


@cached_public_view(own_result, is_quick=True)
def my_seat(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """The followed player's board and opponent: the panel that a phone puts first on each page.

    If they have nothing left to play in the current round, and later rounds are published, it adds their next game.
    """
    cache = tournament_cache.of(tournament)
    record = cache.records().get(entry_id)
    if (entry := record.entry if record else cache.entries.get(entry_id)) is None:
        raise Http404
    context = {
        "tournament": tournament,
        "has_standings": cache.has_standings,
        "current_round": cache.current_round,
        "is_mine": True,
    }
    if (
        cache.current_round
        and cache.current_round != cache.rounds[-1]
        and not (record and record.result == Result.PLAYING)
    ):
        context["next_game"] = next_game(cache.state, entry.tpn, cache.current_round.number)
    return HttpResponse(
        render_to_string("public/player_seat.html", context | {"seat": _current_seat(cache, entry)})
    )


def _with_spellings(cache: TournamentCache) -> list[tuple[Entry, str]]:
    return cache.get_or_set(
        "spellings",
        lambda: [(entry, spellings_of(entry.name, entry.latin_name)) for entry in cache.entries.values()],
    )


def _current_seat(cache: TournamentCache, entry: Entry) -> Seat:
    return seat_of(entry, cache.records()) if cache.current_round else Seat(entry)
