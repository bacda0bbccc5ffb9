"""The page of a player's public events. It shows only what those events publish, and nothing from the club's list."""

from decimal import Decimal
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.models import Club, Entry, Round, Tournament
from tournaments.services.people import access
from tournaments.services.sized_cache import MEGABYTE, SizedCache
from tournaments.services.state.not_started import dates_if_unplayed, starts_later
from tournaments.services.state.standings import standings
from tournaments.services.storage.revisions import Revisions
from tournaments.views import cpu_throttle
from tournaments.views.access_checks import public_tournament
from tournaments.views.page_queues import queue_for, turn_in

PAGE_SIZE = 15
_BYTES_OF_A_PLACING = 300


class Placing(NamedTuple):
    rank: int | None  # None for a player whose results do not count
    is_shared: bool
    points: Decimal
    players: int
    is_final: bool


# By tournament: its base revision, and each entry's placing.
_PLACINGS: SizedCache[tuple[int, dict[int, Placing]]] = SizedCache(8 * MEGABYTE)


@require_safe
@never_cache
def player_page(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    """The page has no queue of its own, since each event that it must rank waits in one for that event's size."""
    return cpu_throttle.run(request, lambda: _player_page(request, slug, player_id))


def _player_page(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    entries = public_entries(club.pk, player_id)
    if (latest := entries.first()) is None:
        raise Http404
    page = Paginator(entries.annotate(unplayed=dates_if_unplayed("tournament__")), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    lines = [(entry, _placings(entry.tournament).get(entry.pk)) for entry in page]
    coming = {
        e.tournament_id
        for e in page
        if starts_later(e.unplayed, e.tournament.start_date, e.tournament.time_zone)
    }
    context = {"club": club, "entry": latest, "page": page, "lines": lines, "coming": coming}
    return render(request, "public/player_events.html", context)


@require_safe
@never_cache
def redirect_to_player(request: HttpRequest, slug: str, entry_id: int) -> HttpResponse:
    """Redirect from an entry to its player's page.

    The cached card links here and not to that page, since merging players raises no revision and would break the link.
    """
    tournament = public_tournament(request, slug)
    entry = get_object_or_404(tournament.entries.filter(_has_started()), pk=entry_id)
    if entry.player_id and public_entries(tournament.club_id, entry.player_id).exists():
        return redirect("player_page", tournament.club.slug, entry.player_id)
    response = render(request, "public/player_events.html", {"club": tournament.club, "entry": entry})
    response["X-Robots-Tag"] = "noindex"
    return response


def public_entries(club_id: int, player_id: int) -> QuerySet[Entry]:
    events = access.listed_tournaments().filter(club=club_id, is_sample=False)
    entries = Entry.objects.filter(_has_started(), player=player_id, tournament__in=events)
    newest_first = F("tournament__start_date").desc(nulls_last=True), "-tournament_id"
    return entries.select_related("tournament").order_by(*newest_first)


def _has_started() -> Exists:
    """A condition that the entry's event has a published round.

    Without it, someone could register with a guessed birth date and see whether it matches a player on the list.
    """
    return Exists(Round.objects.filter(tournament=OuterRef("tournament")).exclude(state=Round.State.DRAFT))


def _placings(tournament: Tournament) -> dict[int, Placing]:
    revision = Revisions.of(tournament).base
    if (kept := _PLACINGS.get(tournament.pk)) is None or kept[0] != revision:
        with turn_in(queue_for([tournament], "placings")):
            if (kept := _PLACINGS.get(tournament.pk)) is None or kept[0] != revision:
                kept = revision, _ranked(tournament)
                _PLACINGS.put(tournament.pk, kept, _BYTES_OF_A_PLACING * (len(kept[1]) + 1))
    return kept[1]


def _ranked(tournament: Tournament) -> dict[int, Placing]:
    table = standings(tournament)
    players = sum(row.is_ranked for row in table.rows)
    return {
        row.entry.pk: Placing(
            row.rank if row.is_ranked else None, row.shared, row.points, players, table.is_final
        )
        for row in (table.rows if table.after_round else ())
    }
