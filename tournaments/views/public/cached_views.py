"""The decorator of a tournament's or congress's public views: it checks access, answers polls and caches the page."""

import time
from collections.abc import Callable, Hashable
from copy import copy as shallow_copy
from functools import cached_property, wraps
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import ResolverMatch, reverse
from django.utils import timezone, translation
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from tournaments import languages
from tournaments.models import Tournament
from tournaments.services.people import access
from tournaments.services.request_slots import Busy
from tournaments.services.state import tournament_cache
from tournaments.views import cpu_throttle, page_queues, standings_filter
from tournaments.views.access_checks import View
from tournaments.views.public import polling
from tournaments.views.public.page_cache import PAGES, CachedPage
from tournaments.views.public.page_versions import (
    CongressHeading,
    CongressStamp,
    LastChanged,
    Stamp,
    StampKey,
    StampReader,
    TournamentStamp,
    heading_of,
    stamp_for_congress,
    stamp_for_slug,
)

# A poll names the version that its page shows. This header and <meta name="edition"> keep their old names, since
# a hall's screens stay open while the site is upgraded.
VERSION_HEADER = "Burstein-Edition"
# A phone names the player whom it follows, and is told the version of their board.
BOARD_HEADER = "Burstein-Board"
# All that any of these views reads from the query. The rest is dropped, so that it cannot get past the cache.
PARAMETERS = ("round", "q", "k", "show", "seconds", "top", "page", *standings_filter.PARAMETERS)
LONGEST_KEPT_ADDRESS = 500  # characters: no real link is longer, and the keys take memory too
# All that a view sees of a request, besides those parameters.
_ADDRESS_PARTS = (
    *("wsgi.url_scheme", "HTTP_X_FORWARDED_PROTO", "HTTP_HOST", "SERVER_NAME", "SERVER_PORT"),
    *("SCRIPT_NAME", "PATH_INFO"),
)


def no_result(stamp: TournamentStamp, _keys: dict[str, Any]) -> int:
    """When a page last changed that shows nothing of the round in play."""
    return stamp.revisions.base


def own_result(stamp: TournamentStamp, keys: dict[str, Any]) -> int:
    """When a page last changed that shows one player's result."""
    return stamp.entry_revision(keys["entry_id"])


def every_result(stamp: TournamentStamp, keys: dict[str, Any]) -> int:
    """When a page last changed that shows all results of the round in its address, or else of the current one."""
    return stamp.round_revision(keys.get("number"))


class _CachedView(NamedTuple):
    view: View
    read_stamp: StampReader
    last_changed: LastChanged
    is_quick: bool
    in_event_language: bool
    may_be_framed: bool


# By the function in the URL patterns, which must have no other decorator around it: the fast path would skip that.
VIEWS: dict[View, _CachedView] = {}


def cached_public_view(
    last_changed: LastChanged,
    *,
    is_quick: bool = False,
    in_event_language: bool = False,
    may_be_framed: bool = False,
    of_congress: bool = False,
) -> Callable[[View], View]:
    """Decorate a public view: answer with 204 or a cached page if possible, or else call it with its tournament.

    The view gets a request with nothing but the address, so its answer cannot depend on who asks.
    A quick view costs less than the middleware, so a busy process calls it from the fast path.
    A view `in_event_language` ignores the visitor's language, but for `?lang=` in its own address.
    A view `of_congress` is called with the sections, and its page changes when that of any of them would.
    """

    read_stamp: StampReader = stamp_for_congress if of_congress else stamp_for_slug

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def served(request: HttpRequest, slug: str, **_keys: Any) -> HttpResponse:
            assert request.resolver_match
            page = PageRequest(
                request,
                request.resolver_match,
                _stamp(request, read_stamp, slug),
                request.GET,
                translation.get_language(),
                is_language_named=bool(vars(request).get("language_in_address")),
            )
            translation.activate(page.language)  # for an error page too
            return page.add_headers(page.answer())

        VIEWS[served] = _CachedView(
            view, read_stamp, last_changed, is_quick, in_event_language, may_be_framed
        )
        return served

    return decorate


public_view = cached_public_view(every_result)


def event_page(request: HttpRequest, tournament: Tournament, name: str, /, **context: Any) -> HttpResponse:
    """Render `public/NAME.html` with what the frame of every tournament's page needs."""
    return render(request, f"public/{name}.html", frame_of(request, tournament) | {"tab": name} | context)


def frame_of(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """The context that all of a tournament's pages have, and its part of a congress's page."""
    cache = tournament_cache.of(tournament)
    version, route, club = vars(request).get("page_version"), request.resolver_match, tournament.club
    congress: CongressHeading | None = (
        vars(request)["congress"] if version else heading_of(tournament.congress_id)
    )
    # For `kept_html`: only on a shared page, and only if the cache was not replaced while the view ran.
    frame_key = ranking_key = None
    if version and route and cache.revisions.base <= tournament.revision:
        frame_key = (
            cache.identity,
            club.name,
            club.slug,
            congress,
            route.view_name,
            translation.get_language(),
        )
        ranking_key = cache.ranking_identity, route.view_name, request.META["QUERY_STRING"]
    return {
        "tournament": tournament,
        "congress": congress,
        "page_version": version,
        "frame_key": frame_key,
        "ranking_key": ranking_key,
        "seconds_between_polls": polling.LONGEST_PAUSE,
        "seconds_to_first_poll": polling.SHORT_PAUSE,
        "rounds": cache.rounds,
        "current_round": cache.current_round,
    }


class PageRequest:
    """One request for a cached view's page. Only making the page touches the tournament's cache."""

    def __init__(
        self,
        request: HttpRequest,
        route: ResolverMatch,
        stamp: Stamp,
        query: QueryDict,
        language: str,
        *,
        is_language_named: bool,
    ) -> None:
        self._request, self._route, self._stamp, self._query = request, route, stamp, query
        self._cached = VIEWS[route.func]
        follows_event = self._cached.in_event_language and not is_language_named
        self.language = languages.or_default(stamp.language) if follows_event else language
        self.is_private = stamp.visibility == Tournament.Visibility.PRIVATE
        self._version = current_version(route, stamp)

    def from_memory(self, *, is_busy: bool) -> HttpResponse | None:
        """The answer if it needs no user and no more than a quick view, or else None."""
        if _polls_for_version(self._request, self._version):
            return nothing_new()
        if self.is_private or self._key is None:
            return None
        if copy := PAGES.get(self._key, self._version, self._base_version, is_busy=is_busy):
            return _from_copy(self._request, copy, self._version)
        return (
            self._kept(lambda: self._render(_tournaments(self._stamp)))
            if is_busy and self._cached.is_quick
            else None
        )

    def answer(self) -> HttpResponse:
        """The answer, for a request that has been through all the middleware."""
        if _polls_for_version(self._request, self._version):
            return nothing_new()
        if not self.is_private:
            return self._kept(self._make)
        response = self._make()
        response["Cache-Control"] = "private, no-store"
        return response

    def add_headers(self, response: HttpResponse) -> HttpResponse:
        response.headers.setdefault("Cache-Control", "private, no-cache")
        response["Content-Language"] = self.language
        response["Vary"] = "Accept-Encoding, Accept-Language, Cookie"
        for name, value in board_header(self._request.META, self._stamp).items():
            response[name] = value
        if self._stamp.visibility != Tournament.Visibility.PUBLIC:
            response["X-Robots-Tag"] = "noindex"
        vars(response)["xframe_options_exempt"] = self._cached.may_be_framed
        return response

    @cached_property
    def _known_query(self) -> str:
        return urlencode({name: str(self._query[name]) for name in PARAMETERS if name in self._query})

    @cached_property
    def _key(self) -> Hashable:
        """The page's key in the cache, or None for an address that is too long to keep."""
        request = self._request
        address = f"{request.scheme}://{request.get_host()}{request.path}?{self._known_query}"
        return (self.language, address) if len(address) <= LONGEST_KEPT_ADDRESS else None

    @cached_property
    def _base_version(self) -> str:
        """The version apart from results that may be shown late. A player's own page is never shown late."""
        if self._cached.last_changed is every_result:
            return self._stamp.version(no_result, {})
        return self._version

    def _kept(self, make: Callable[[], HttpResponse]) -> HttpResponse:
        return _from_page_cache(self._request, self._key, self._version, self._base_version, make)

    def _make(self) -> HttpResponse:
        """Check access, and render the page in its turn, at the cost of the visitor's share of the CPU."""
        request, tournaments = self._request, _tournaments(self._stamp)
        if not access.may_view(request.user, tournaments[0]):
            raise Http404
        if "HTTP_HX_REQUEST" in request.META and not self.is_private:
            request = shallow_copy(request)
            request.user = AnonymousUser()  # a poll is charged to its address, which takes no query
        always = not self.is_private and self._is_main_page()
        queue = None if self._cached.is_quick else page_queues.queue_for(tournaments, self._route.view_name)
        return cpu_throttle.run(request, lambda: self._render(tournaments), always=always, queue=queue)

    def _render(self, tournaments: list[Tournament]) -> HttpResponse:
        """Call the view with a request that has no user, session, cookie or message, so that none can be cached."""
        meta = self._request.META
        address = {name: meta[name] for name in _ADDRESS_PARTS if name in meta}
        bare = WSGIRequest(
            address | {"REQUEST_METHOD": "GET", "QUERY_STRING": self._known_query, "wsgi.input": BytesIO()}
        )
        vars(bare).update(
            resolver_match=self._route, page_version=self._version, congress=self._stamp.congress
        )
        keys = {name: value for name, value in self._route.kwargs.items() if name != "slug"}
        subject = tournaments if isinstance(self._stamp, CongressStamp) else tournaments[0]
        with translation.override(self.language), timezone.override(tournaments[0].zone):
            response = self._cached.view(bare, subject, **keys)
        if "CSRF_COOKIE" in bare.META:
            raise ImproperlyConfigured("A page that is the same for everyone cannot have a form token.")
        return response

    def _is_main_page(self) -> bool:
        """Whether this is a main page in its usual spelling. Others, such as `/rounds/01/`, get past the cache."""
        request, route = self._request, self._route
        if self._known_query or route.kwargs.keys() - {"slug", "number"}:
            return False
        site = urlsplit(settings.SITE_URL)
        is_usual_host = not site.netloc or request.get_host() in (site.netloc, site.hostname)
        return is_usual_host and request.path == reverse(route.view_name, kwargs=route.kwargs)


def stamp_key(route: ResolverMatch) -> StampKey:
    return VIEWS[route.func].read_stamp, route.kwargs["slug"]


def current_version(route: ResolverMatch, stamp: Stamp) -> str:
    return stamp.version(VIEWS[route.func].last_changed, route.kwargs)


def board_header(meta: dict[str, Any], stamp: Stamp) -> dict[str, str]:
    """The version of the board of the player whom the phone follows, if it names one. A congress has one a section."""
    if (player := meta.get("HTTP_BURSTEIN_PLAYER", "")[:20]).isdecimal() and int(player):
        versions = [each.page_version(each.entry_revision(int(player))) for each in stamp.tournaments]
        return {BOARD_HEADER: " ".join(versions)}
    return {}


def _stamp(request: HttpRequest, read: StampReader, slug: str) -> Stamp:
    """The page's stamp. The fast path leaves the one that it read, or the error that it met."""
    stamp: Stamp | Error | None = vars(request).get("stamp") or read(slug)
    if isinstance(stamp, Error):
        raise stamp
    if stamp is None:
        raise Http404
    return stamp


def _polls_for_version(request: HttpRequest, version: str) -> bool:
    """Whether the poll names this version. Only someone who was shown it can, so their access need not be checked."""
    return request.META.get("HTTP_BURSTEIN_EDITION") == version


def nothing_new() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def _tournaments(stamp: Stamp) -> list[Tournament]:
    return [_tournament(each) for each in stamp.tournaments]


def _tournament(stamp: TournamentStamp) -> Tournament:
    """A copy of the cached row, with the current revision and club name. Only making a page may call this."""
    cache = tournament_cache.at(stamp.pk, stamp.revisions.latest)
    if cache.tournament.club.name != stamp.club_name:
        cache.tournament.club.refresh_from_db()
    tournament = shallow_copy(cache.tournament)
    tournament.revision = cache.revisions.latest
    return tournament


def _from_page_cache(
    request: HttpRequest, key: Hashable, version: str, base_version: str, make: Callable[[], HttpResponse]
) -> HttpResponse:
    """Answer from the page cache, making the page first if it is not there."""
    if key is None:
        return make()
    begun_at = time.monotonic()  # a result that comes in while the page is made may be missing from it
    if (copy := PAGES.get(key, version, base_version)) is None:
        try:
            with PAGES.making(key):
                if (copy := PAGES.get(key, version, base_version)) is None:
                    response = make()
                    if response.status_code != 200 or response.streaming or response.cookies:
                        return response
                    PAGES.put(key, copy := CachedPage.of(response, version, base_version, begun_at))
        except Busy:
            # A poll gets no such copy: its page may be newer, from another process.
            if VERSION_HEADER in request.headers or (copy := PAGES.last_copy(key, base_version)) is None:
                raise
    return _from_copy(request, copy, version)


def _from_copy(request: HttpRequest, copy: CachedPage, version: str) -> HttpResponse:
    response = nothing_new() if _polls_for_version(request, copy.version) else copy.answer(request)
    if copy.version != version:
        response[polling.NEXT_HEADER] = polling.PAUSE_WHEN_BEHIND
    return response
