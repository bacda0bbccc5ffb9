"""The decorator of every public view of a tournament: it checks access, answers polls and caches the page."""

import time
from collections.abc import Callable, Hashable
from copy import copy as shallow_copy
from functools import partial, wraps
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.http import urlencode
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments import languages
from tournaments.models import Tournament
from tournaments.services.people import access
from tournaments.services.state import tournament_cache
from tournaments.views import cpu_throttle, standings_filter
from tournaments.views.access_checks import View
from tournaments.views.public import fast_path, polling
from tournaments.views.public.page_cache import PAGES, CachedPage
from tournaments.views.public.page_versions import TournamentStamp

# A poll names the version that its page shows. This header and <meta name="edition"> keep their old names, since
# a hall's screens stay open while the site is upgraded.
VERSION_HEADER = "Burstein-Edition"
# A phone names the player whom it follows, and is told the version of their board.
BOARD_HEADER = "Burstein-Board"
# All that any of these views reads from the query. The rest is dropped, so that it cannot get past the cache.
PARAMETERS = ("round", "q", "k", "show", "seconds", "top", "page", *standings_filter.PARAMETERS)
LARGE_FIELD = 100  # players, from which phones poll less often
_LONGEST_KEPT_ADDRESS = 500  # characters: no real link is longer, and the keys take memory too

# The revision at which a page last changed, given the keys in its address.
LastChanged = Callable[[TournamentStamp, dict[str, Any]], int]


def no_result(stamp: TournamentStamp, _keys: dict[str, Any]) -> int:
    """When a page last changed that shows nothing of the round in play."""
    return stamp.revisions.base


def own_result(stamp: TournamentStamp, keys: dict[str, Any]) -> int:
    """When a page last changed that shows one player's result."""
    return stamp.entry_revision(keys["entry_id"])


def every_result(stamp: TournamentStamp, keys: dict[str, Any]) -> int:
    """When a page last changed that shows all results of the round in its address, or else of the latest."""
    return stamp.round_revision(keys.get("number"))


class _Page(NamedTuple):
    """A view with the arguments of one request: all that the fast path needs to answer it again."""

    view: View
    last_changed: LastChanged
    is_quick: bool
    keys: dict[str, Any]
    language: str
    cache_key: Hashable


def cached_public_view(
    last_changed: LastChanged, *, is_quick: bool = False, in_event_language: bool = False
) -> Callable[[View], View]:
    """Decorate a public view: answer with 204 or a cached page if possible, or else call it with its tournament.

    The view's answer may depend on the address, the language and the tournament, and on who is logged in.
    A quick view costs less than the middleware and needs nothing from it, so a busy process calls it directly.
    A view `in_event_language` ignores the visitor's language, but for `?lang=` in its own address.
    """

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def served(request: HttpRequest, slug: str, **keys: Any) -> HttpResponse:
            stamp = fast_path.stamp_for(request, slug)
            version = stamp.page_version(last_changed(stamp, keys))
            _drop_unknown_parameters(request)
            follows_event = in_event_language and not vars(request).get("language_in_address")
            if follows_event:
                translation.activate(languages.or_default(stamp.language))
            page = _Page(view, last_changed, is_quick, keys, get_language(), _key(request))

            def make(*, always: bool = False) -> HttpResponse:
                tournament = _tournament(stamp)
                if not access.may_view(request.user, tournament):
                    raise Http404
                timezone.activate(tournament.zone)
                vars(request)["page_version"] = version
                return cpu_throttle.run(request, lambda: view(request, tournament, **keys), always=always)

            if _polls_for_version(request, version):
                response = _nothing_new()
            elif stamp.visibility == Tournament.Visibility.PRIVATE or _is_personal(request):
                response = make()
                response["Cache-Control"] = "private, no-store"
            else:
                base_version = _base_version(last_changed, stamp, version)
                response = _from_page_cache(
                    request,
                    page.cache_key,
                    version,
                    base_version,
                    lambda: make(always=_is_main_page(request)),
                )
            _add_headers(request, response, stamp)
            if not follows_event:  # a shortcut would keep its language when the event's changes
                fast_path.offer(request, response, slug, partial(_repeat, page))
            return response

        return served

    return decorate


public_view = cached_public_view(every_result)


def event_page(request: HttpRequest, tournament: Tournament, name: str, /, **context: Any) -> HttpResponse:
    """Render `public/NAME.html` with what the frame of every tournament's page needs."""
    cache = tournament_cache.of(tournament)
    is_large = cache.get_or_set("players", tournament.entries.count) >= LARGE_FIELD
    frame = {
        "tournament": tournament,
        "page_version": vars(request).get("page_version"),
        "seconds_between_polls": polling.LONGEST_PAUSE if is_large else polling.SHORT_PAUSE,
        "seconds_to_first_poll": polling.PAUSE_WHEN_BEHIND,
        "tab": name,
        "rounds": cache.rounds,
        "latest": cache.latest,
        "has_desk": request.user.is_authenticated and access.role_of(request.user, tournament) is not None,
    }
    return render(request, f"public/{name}.html", frame | context)


def _repeat(
    page: _Page, request: HttpRequest, stamp: TournamentStamp, is_overloaded: bool
) -> HttpResponse | None:
    """The fast path's answer to an anonymous visitor, or None if the request must go through the middleware."""
    if stamp.visibility == Tournament.Visibility.PRIVATE:
        return None
    version = stamp.page_version(page.last_changed(stamp, page.keys))
    base_version = _base_version(page.last_changed, stamp, version)
    if _polls_for_version(request, version):
        response = _nothing_new()
    elif copy := PAGES.get(page.cache_key, version, base_version, is_busy=True):
        response = _from_copy(request, copy, version)
    elif page.is_quick:
        tournament = _tournament(stamp)
        with translation.override(page.language), timezone.override(tournament.zone):
            make = partial(page.view, request, tournament, **page.keys)
            response = _from_page_cache(request, page.cache_key, version, base_version, make)
    elif (
        is_overloaded and VERSION_HEADER in request.headers and polling.PUT_OFF_HEADER not in request.headers
    ):
        # Nobody waits for a poll, so it gives way once to the desks and to those who are opening a page.
        response = _nothing_new()
        response["Retry-After"] = polling.SECONDS_PUT_OFF
    else:
        return None
    return _add_headers(request, response, stamp)


def _polls_for_version(request: HttpRequest, version: str) -> bool:
    """Whether the poll names this version. Only someone who was shown it can, so their access need not be checked."""
    return request.META.get("HTTP_BURSTEIN_EDITION") == version


def _nothing_new() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def _base_version(last_changed: LastChanged, stamp: TournamentStamp, version: str) -> str:
    """The page's version apart from results that may be shown late. A player's own page is never shown late."""
    return stamp.page_version(stamp.revisions.base) if last_changed is every_result else version


def _add_headers(request: HttpRequest, response: HttpResponse, stamp: TournamentStamp) -> HttpResponse:
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if (player := request.META.get("HTTP_BURSTEIN_PLAYER", "")[:20]).isdecimal() and int(player):
        response[BOARD_HEADER] = stamp.page_version(stamp.entry_revision(int(player)))
    if stamp.visibility != Tournament.Visibility.PUBLIC:
        response["X-Robots-Tag"] = "noindex"
    patch_vary_headers(response, ("Accept-Encoding", "Cookie"))
    return response


def _tournament(stamp: TournamentStamp) -> Tournament:
    """A copy of the cached row, with the current revision and club name. Only making a page may call this."""
    cache = tournament_cache.at(stamp.pk, stamp.revisions.latest)
    if cache.tournament.club.name != stamp.club_name:
        cache.tournament.club.refresh_from_db()
    tournament = shallow_copy(cache.tournament)
    tournament.revision = cache.revisions.latest
    return tournament


def _drop_unknown_parameters(request: HttpRequest) -> None:
    if request.GET:
        known = urlencode({name: request.GET[name] for name in PARAMETERS if name in request.GET})
        request.META["QUERY_STRING"], request.GET = known, QueryDict(known)


def _is_main_page(request: HttpRequest) -> bool:
    """Whether this is a main page in its usual spelling. Others, such as `/rounds/01/`, would get past the cache."""
    route = request.resolver_match
    if request.GET or route is None or route.kwargs.keys() - {"slug", "number"}:
        return False
    site = urlsplit(settings.SITE_URL)
    is_usual_host = not site.netloc or request.get_host() in (site.netloc, site.hostname)
    return is_usual_host and request.path == reverse(route.view_name, kwargs=route.kwargs)


def _is_personal(request: HttpRequest) -> bool:
    return fast_path.may_be_personal(request) and (
        request.user.is_authenticated or bool(get_messages(request))
    )


def _key(request: HttpRequest) -> Hashable:
    """The page's key in the cache, or None for an address that is too long to keep."""
    query = request.META.get("QUERY_STRING", "")
    address = f"{request.scheme}://{request.get_host()}{request.path}?{query}"
    return (get_language(), address) if len(address) <= _LONGEST_KEPT_ADDRESS else None


def _from_page_cache(
    request: HttpRequest, key: Hashable, version: str, base_version: str, make: Callable[[], HttpResponse]
) -> HttpResponse:
    """Answer from the page cache, making the page first if it is not there."""
    if key is None:
        return make()
    begun_at = time.monotonic()  # a result that comes in while the page is made may be missing from it
    if (copy := PAGES.get(key, version, base_version)) is None:
        with PAGES.making(key):
            if (copy := PAGES.get(key, version, base_version)) is None:
                response = make()
                has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
                if response.status_code != 200 or response.streaming or response.cookies or has_token:
                    return response
                PAGES.put(key, copy := CachedPage.of(response, version, base_version, begun_at))
    return _from_copy(request, copy, version)


def _from_copy(request: HttpRequest, copy: CachedPage, version: str) -> HttpResponse:
    response = _nothing_new() if _polls_for_version(request, copy.version) else copy.answer(request)
    if copy.version != version:
        response[polling.NEXT_HEADER] = polling.PAUSE_WHEN_BEHIND
    return response
