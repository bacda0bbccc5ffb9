"""Find me. Only the phone remembers who its owner is, so every page stays the same for everyone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tournaments.models import Tournament
from tournaments.services.finding import Search, spellings_of
from tournaments.services.places import by_name, places
from tournaments.services.schedule import rounds_of
from tournaments.views.public.serving import event_page, public_view

MOST_FOUND = 20


@public_view
def find(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """By name alone: the desk's search also takes a national ID, which is not public."""
    typed = request.GET.get("q", "").strip()[:200]
    search = Search(typed)
    entries = tournament.entries.all() if search else []
    found = by_name(e for e in entries if search.finds_in(spellings_of(e.name, e.latin_name)))
    rounds = rounds_of(tournament)
    shown = places(rounds[-1] if rounds and found else None, found[:MOST_FOUND])
    return event_page(request, tournament, "find", typed=typed, places=shown, more=len(found) > MOST_FOUND)


@public_view
def my_place(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """The panel that a phone puts first on each page."""
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    rounds = rounds_of(tournament)
    [place] = places(rounds[-1] if rounds else None, [entry])
    return event_page(request, tournament, "place", place=place, is_mine=True)
