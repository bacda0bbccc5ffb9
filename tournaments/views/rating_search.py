"""JSON for the search-as-you-type box. Each result has display text, and values for the form's fields."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.models import ClubPlayer, Tournament
from tournaments.services import rate_limits
from tournaments.services.club_list import club_players
from tournaments.services.rate_limits import Rate, TooFast
from tournaments.services.rating_lists.rating_choice import FIDE, NATIONAL, Listing, Preference, RatingLists
from tournaments.services.rating_lists.search import LONGEST
from tournaments.services.registration import terms
from tournaments.views import visitor_limits
from tournaments.views.access_checks import MemberRequest, club_for, desk_view, public_tournament
from tournaments.views.page_queues import queued
from trf_io._internal import ListedPlayer

MAX_HITS = 8
MAX_CLUB_HITS = 5
# Typing one name sends several searches, and players at a venue share one IP address.
PER_BROWSER = Rate("rating-search-browser", burst=120, seconds=1)
PER_ADDRESS = Rate("rating-search-address", burst=1200, seconds=1)

Hit = dict[str, Any]


@desk_view()
@require_safe
def desk_search(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Search the club's list and then the rating lists, for the desk's form that adds a player."""
    lists, typed = RatingLists(Preference.of(tournament)), _query(request)
    own = {
        player: lists.by_id(player) for player in club_players.search(tournament.club, typed, MAX_CLUB_HITS)
    }
    hits = [_club_hit(player, listing, tournament) for player, listing in own.items()]
    hits += [
        _hit(listing.details, _origin(listing), listing, player="")
        for listing in lists.find(typed, MAX_HITS)
        if listing not in own.values()
    ]
    entered = list(tournament.entries.values_list("player", "fide_id")) if hits else []
    for hit in hits:
        player, fide_id = hit["fill"]["player"], hit["fill"]["fide_id"]
        if any(player == other or fide_id == other_id for other, other_id in entered):
            hit["origin"] = _("already entered")
    return _json_response(hits)


@never_cache
@login_required
@require_safe
def club_search(request: MemberRequest, slug: str) -> HttpResponse:
    """Search the rating lists, for the form of a player on the club's list."""
    club_for(request.user, slug)
    hits = []
    for listing in RatingLists(Preference()).find(_query(request), MAX_HITS):
        fide, national = (listing.rows.get(source, ListedPlayer("")) for source in (FIDE, NATIONAL))
        ratings = {"rating": national.standard, "rapid_rating": fide.rapid, "blitz_rating": fide.blitz}
        hits.append(_hit(listing.details, _origin(listing), listing, **ratings))
    return _json_response(hits)


@never_cache
@require_safe
@queued
def public_search(request: HttpRequest, slug: str) -> HttpResponse:
    """Search the rating lists, for the registration form while registration is open."""
    tournament = public_tournament(request, slug)
    if terms.window(tournament) is not terms.Window.OPEN:
        raise Http404
    try:
        rate_limits.spend_in_memory(
            (PER_BROWSER, visitor_limits.browser_of(request)),
            (PER_ADDRESS, visitor_limits.address_of(request)),
        )
    except TooFast as refusal:
        return visitor_limits.with_retry_after(JsonResponse({"hits": [], "said": str(refusal)}), refusal)
    hits = []
    for listing in RatingLists(Preference.of(tournament)).find(_query(request), MAX_HITS):
        # Show only the birth year that FIDE publishes. A national list's birth date is not public.
        details = listing.details | {"birth_date": listing.rows.get(FIDE, ListedPlayer("")).birth_date}
        last, _comma, first = details["name"].partition(",")
        hits.append(_hit(details, _origin(listing), listing, last_name=last, first_name=first.strip()))
    return _json_response(hits)


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:LONGEST].replace("\0", "")


def _json_response(hits: list[Hit]) -> HttpResponse:
    status_text = (
        pgettext("search results", "Matches: %(count)d") % {"count": len(hits)}
        if hits
        else _("Nobody matches.")
    )
    return JsonResponse({"hits": hits, "said": status_text})


def _origin(listing: Listing) -> str:
    return listing.rating.origin if listing.rating else _("unrated")


def _club_hit(player: ClubPlayer, listing: Listing | None, tournament: Tournament) -> Hit:
    """A search result from the club's own details, with this month's ratings where a list has the player."""
    details, origin = club_players.details_for(player, tournament), _("club’s list")
    if listing and listing.rating:
        listed = listing.details
        details |= {name: listed[name] for name in ("rating", "fide_rating", "title") if listed[name]}
        details |= {name: value for name, value in listed.items() if not details[name]}
        origin = f"{origin}, {listing.rating.origin}"
    return _hit(details, origin, listing, player=player.pk)


def _hit(details: Mapping[str, Any], origin: str, listing: Listing | None, **more: Any) -> Hit:
    is_inactive = listing and any(row.inactive for row in listing.rows.values())
    about = (
        details["federation"],
        details["birth_date"][:4],
        details["club_name"],
        f"FIDE {details['fide_id']}" if details["fide_id"] else details["national_id"],
        _("inactive") if is_inactive else "",
    )
    return {
        "name": details["name"],
        "title": details["title"],
        "rating": details["rating"] or "–",
        "about": " · ".join(filter(None, about)),
        "origin": origin,
        "fill": {name: value or "" for name, value in {**details, **more}.items()},
    }
