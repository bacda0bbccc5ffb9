"""Lets a busy process answer a repeated public request from memory, skipping the middleware and the database.

Those are most of a poll's cost. A request skips them only if an identical one has been through them, and it gets
the headers that they added to that one.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from tournaments.views.public.page_versions import TournamentStamp, stamp_for_slug

BUSY = 50  # repeated requests within a second, from which the fast path is used
SECONDS_TRUSTED = 0.25  # how long a tournament's stamp is reused without a query
OVERLOADED = 2  # requests at once on the ordinary path, from which polls are put off
_MAX_SHORTCUTS = 10_000
_LONGEST_KEY = 1000
# With the language's cookie, all that the middleware's answer to an anonymous GET depends on.
_KEY_PARTS = (
    "wsgi.url_scheme",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_HX_REQUEST",
    "HTTP_ACCEPT_LANGUAGE",
)


# Answers a repeated request, or returns None if its page must be rendered. The flag says if polls may be put off.
Repeat = Callable[[HttpRequest, TournamentStamp, bool], HttpResponse | None]


class _Shortcut(NamedTuple):
    slug: str
    repeat: Repeat
    headers: dict[str, str]  # the view's own when it is offered, and the middleware's when it is kept


def offer(request: HttpRequest, response: HttpResponse, slug: str, repeat: Repeat) -> None:
    """Let a view register `repeat` as the way to answer later requests that are identical to this one."""
    vars(request)["shortcut"] = _Shortcut(slug, repeat, dict(response.headers))


def stamp_for(request: HttpRequest, slug: str) -> TournamentStamp:
    return vars(request).get("lookup") or _look_up(slug)


def may_be_personal(request: HttpRequest) -> bool:
    return settings.SESSION_COOKIE_NAME in request.COOKIES or CookieStorage.cookie_name in request.COOKIES


class FastPathMiddleware:
    """Wraps all other middleware. Threads share it, and a race only sends a request down the ordinary path."""

    def __init__(
        self,
        get_response: Callable[[HttpRequest], HttpResponseBase],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._get_response, self._clock = get_response, clock
        self._shortcuts: dict[Hashable, _Shortcut] = {}
        self._lookups: dict[str, tuple[float, TournamentStamp]] = {}
        self._repeated_at = deque([-math.inf] * BUSY, maxlen=BUSY)
        self._under_way: set[HttpRequest] = set()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        key = _key(request)
        if shortcut := self._shortcuts.get(key):
            self._repeated_at.append(now := self._clock())
            if now - self._repeated_at[0] < 1 and (again := self._repeat(request, shortcut, now)):
                return again
        self._under_way.add(request)
        try:
            response = self._get_response(request)
        finally:
            self._under_way.discard(request)
        if key and not shortcut and not response.cookies and response.status_code in (200, 204, 304):
            self._keep(key, request, response)
        return response

    def _repeat(self, request: HttpRequest, shortcut: _Shortcut, now: float) -> HttpResponse | None:
        with suppress(Error, Http404):  # the ordinary path explains these
            lookup = vars(request)["lookup"] = self._lookup(shortcut.slug, now)
            if response := shortcut.repeat(request, lookup, len(self._under_way) >= OVERLOADED):
                for name, value in shortcut.headers.items():
                    response[name] = value
                response["Content-Length"] = len(response.content)
                return response
        return None

    def _lookup(self, slug: str, now: float) -> TournamentStamp:
        at, lookup = self._lookups.get(slug, (-math.inf, None))
        if lookup is None or now - at >= SECONDS_TRUSTED:
            lookup = _look_up(slug)
            others = {name: seen for name, seen in self._lookups.items() if now - seen[0] < SECONDS_TRUSTED}
            self._lookups = others | {slug: (now, lookup)}
        return lookup

    def _keep(self, key: Hashable, request: HttpRequest, response: HttpResponseBase) -> None:
        if offered := vars(request).get("shortcut"):
            added = {name: value for name, value in response.items() if offered.headers.get(name) != value}
            if len(self._shortcuts) >= _MAX_SHORTCUTS:
                self._shortcuts.clear()
            self._shortcuts[key] = offered._replace(headers=added)


def _look_up(slug: str) -> TournamentStamp:
    if (stamp := stamp_for_slug(slug)) is None:
        raise Http404
    return stamp


def _key(request: HttpRequest) -> Hashable:
    """What identifies a repeated request, or () if it must take the ordinary path, as a visit with `?lang=` must."""
    meta = request.META
    is_visit_with_query = meta.get("QUERY_STRING") and "HTTP_HX_REQUEST" not in meta
    if request.method != "GET" or is_visit_with_query or may_be_personal(request):
        return ()
    key = (*map(meta.get, _KEY_PARTS), request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
    return key if sum(len(part or "") for part in key) <= _LONGEST_KEY else ()
