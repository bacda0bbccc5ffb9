"""Answers a request for a tournament's or congress's public page from memory, ahead of sessions, users and forms.

Those are most of a poll's cost, and a page that is the same for everyone needs none of them. The middleware that
comes before this one in the settings still adds its headers.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.urls import ResolverMatch, URLPattern, URLResolver, get_resolver

from tournaments import languages
from tournaments.services.request_slots import Busy
from tournaments.views import language_cookies, visitor_cookie
from tournaments.views.public import cached_views, polling
from tournaments.views.public.cached_views import PageRequest
from tournaments.views.public.recent_stamps import STAMPS

OVERLOADED = 8  # public pages being made or waited for, from which a busy process puts off polls
_ROUTES_KEPT = 4096


def headers_if_nothing_new(environ: dict[str, Any]) -> list[tuple[str, str]] | None:
    """The headers of a 204 for this WSGI request, if it is a poll that a busy process can answer with no query."""
    if (shown := environ.get("HTTP_BURSTEIN_EDITION")) is None or environ["REQUEST_METHOD"] != "GET":
        return None
    if not (route := _route(environ["PATH_INFO"])) or not (
        stamp := STAMPS.without_query(cached_views.stamp_key(route))
    ):
        return None
    if shown != cached_views.current_version(route, stamp) or not STAMPS.count_request():
        return None
    headers = {"Cache-Control": "no-store", "Burstein-Answer": "1"} | cached_views.board_header(
        environ, stamp
    )
    return list(headers.items())


class FastPathMiddleware:
    """Answers with 204 or a cached page if it can. It keeps nothing about single visitors."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._under_way: set[HttpRequest] = set()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "GET" or not (route := _route(request.path_info)):
            return self._get_response(request)
        is_busy = STAMPS.count_request()
        response = self._from_memory(request, route, is_busy) or self._ordinary_answer(request)
        if not is_busy and "HTTP_BURSTEIN_EDITION" in request.META:
            response[polling.NEXT_HEADER] = polling.SHORT_PAUSE
        return response

    def _ordinary_answer(self, request: HttpRequest) -> HttpResponseBase:
        self._under_way.add(request)
        try:
            return self._get_response(request)
        finally:
            self._under_way.discard(request)

    def _from_memory(self, request: HttpRequest, route: ResolverMatch, is_busy: bool) -> HttpResponse | None:
        try:
            with suppress(Busy, Http404):  # the ordinary path has the pages for these
                if response := self._answer(request, route, is_busy):
                    response["Content-Length"] = len(response.content)
                    return response
        except Error as error:  # the ordinary path explains it, and need not wait for it a second time
            vars(request)["stamp"] = error
        return None

    def _answer(self, request: HttpRequest, route: ResolverMatch, is_busy: bool) -> HttpResponse | None:
        if len(typed := request.META.get("QUERY_STRING", "")) > cached_views.LONGEST_KEPT_ADDRESS:
            return None
        query = QueryDict(typed)
        is_visit = "HTTP_HX_REQUEST" not in request.META
        named = query.get("lang", "").lower()
        if is_visit and (named or visitor_cookie.is_missing(request)):
            return None  # it is about to get a cookie
        read, slug = key = cached_views.stamp_key(route)
        if (stamp := STAMPS.get(key) if is_busy else read(slug)) is None:
            return None
        if not (is_busy and is_visit):  # else its view reads anew, so that a round just published is found
            vars(request)["stamp"] = stamp
        is_named = languages.is_offered(named)
        language = named if is_named else language_cookies.language_without_user(request)
        page = PageRequest(request, route, stamp, query, language, is_language_named=is_named)
        response = page.from_memory(is_busy=is_busy)
        if response is None and is_busy and len(self._under_way) >= OVERLOADED and not page.is_private:
            response = _put_off(request)
        return response and page.add_headers(response)


def _put_off(request: HttpRequest) -> HttpResponse | None:
    """Nobody waits for a poll, so it gives way once to the desks and to those who are opening a page."""
    if cached_views.VERSION_HEADER not in request.headers or polling.PUT_OFF_HEADER in request.headers:
        return None
    response = cached_views.nothing_new()
    response["Retry-After"] = polling.SECONDS_PUT_OFF
    return response


def _route(path: str) -> ResolverMatch | None:
    """The cached view at this path, if there is one."""
    return _resolve(path) if len(path) <= cached_views.LONGEST_KEPT_ADDRESS else None


@lru_cache(maxsize=_ROUTES_KEPT)
def _resolve(path: str) -> ResolverMatch | None:
    return next(filter(None, (pattern.resolve(path[1:]) for pattern in _all_cached_patterns())), None)


@cache
def _all_cached_patterns() -> list[URLPattern]:
    return list(_cached_patterns(get_resolver()))


def _cached_patterns(resolver: URLResolver) -> Iterator[URLPattern]:
    """The addresses of the cached views. Trying these few takes a fraction of the time of trying all."""
    for each in resolver.url_patterns:
        if isinstance(each, URLPattern):
            if each.callback in cached_views.VIEWS:
                yield each
        elif not str(each.pattern):
            yield from _cached_patterns(each)
