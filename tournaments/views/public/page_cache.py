"""Finished pages, kept compressed in this process's memory.

A copy names its version, so nothing is ever invalidated, and processes need not agree. That is
why Redis has no part in it, and can be down without a page noticing.
"""

import gzip
import re
import time
from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from tournaments.services.request_slots import one_at_a_time
from tournaments.services.sized_cache import MEGABYTE, SizedCache
from tournaments.services.state.tournament_cache import random_lifetime

# While results pour in, a page that a crowd reads is made anew only so often. That is less than the pause
# between two polls, so no phone is shown an older copy by another process.
SECONDS_BEHIND = 3
CROWD = 5  # readers of one copy, from which it may be that late
_BYTES_OF_A_KEY = 2048  # a generous guess, with the copy's headers


@dataclass
class CachedPage:
    """A copy of one page. `base_version` is its version without the results that a crowd may be shown late."""

    gzipped: bytes
    headers: dict[str, str]
    version: str
    base_version: str
    made_at: float = field(default_factory=time.monotonic)
    readers: int = 1
    lifetime: float = field(default_factory=random_lifetime)

    @classmethod
    def of(cls, response: HttpResponse, version: str, base_version: str, made_at: float) -> "CachedPage":
        tag = f'W/"{sha256(response.content).hexdigest()[:20]}"'
        gzipped = gzip.compress(response.content, 6, mtime=0)
        return cls(gzipped, {**response.headers, "ETag": tag}, version, base_version, made_at)

    @property
    def age(self) -> float:
        return time.monotonic() - self.made_at

    def is_current_enough(self, version: str, base_version: str, is_busy: bool) -> bool:
        if self.version == version:
            return self.age < self.lifetime
        return (
            self.base_version == base_version
            and (is_busy or self.readers >= CROWD)
            and self.age < SECONDS_BEHIND
        )

    def answer(self, request: HttpRequest) -> HttpResponse:
        if re.search(r"\bgzip\b", request.META.get("HTTP_ACCEPT_ENCODING", "")):
            response = HttpResponse(self.gzipped, headers={**self.headers, "Content-Encoding": "gzip"})
        else:
            response = HttpResponse(gzip.decompress(self.gzipped), headers=self.headers)
        response = get_conditional_response(request, etag=self.headers["ETag"], response=response) or response
        if readers := self.headers.get("Access-Control-Allow-Origin"):
            response["Access-Control-Allow-Origin"] = readers  # Django leaves it out of a 304
        return response


class PageCache:
    """Copies of pages, up to `capacity` bytes. When it is full, the least recently used goes."""

    def __init__(self, capacity: int) -> None:
        self._copies: SizedCache[CachedPage] = SizedCache(capacity)

    def get(
        self, key: Hashable, version: str, base_version: str, *, is_busy: bool = False
    ) -> CachedPage | None:
        copy = self._copies.get(key)
        if copy is None or not copy.is_current_enough(version, base_version, is_busy):
            return None
        copy.readers += 1
        return copy

    def last_copy(self, key: Hashable, base_version: str) -> CachedPage | None:
        """A copy of any age that lacks nothing but results, for a visitor who cannot wait for a new one.

        An older one might show a round that has been unpaired, or a name that has been erased.
        """
        copy = self._copies.get(key)
        return copy if copy and copy.base_version == base_version else None

    def put(self, key: Hashable, copy: CachedPage) -> None:
        self._copies.put(key, copy, len(copy.gzipped) + _BYTES_OF_A_KEY)

    def making(self, key: Hashable) -> AbstractContextManager[None]:
        """The lock to hold while a page is made: a hall asks for a new round at once, and one rendering serves all."""
        return one_at_a_time("page", key)

    def clear(self) -> None:
        self._copies.clear()


# Room for the main pages of 200 events, and the cards and boards of some thousand players.
PAGES = PageCache(capacity=32 * MEGABYTE)
