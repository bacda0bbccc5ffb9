"""Limits the CPU time that one visitor may use, so that nobody can occupy a whole web process.

It counts CPU time and not requests, since a search costs a hundred times more in one event than in another.
Each process counts its own time in its own memory, so a page view writes nothing to the database.
"""

import math
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.services.rate_limits import MemoryBuckets, TooFast
from tournaments.views.page_queues import PageQueue, turn_in
from tournaments.views.visitor_limits import address_of

# Players at a venue share one IP address, so the limits are generous: a burst of five CPU-minutes, and then half
# of one process.
BURST_SECONDS = 300
SHARE = 0.5
_MAX_VISITORS = 10_000  # bounds the memory


class Meter:
    """The CPU time that each visitor has used lately."""

    def __init__(self) -> None:
        self._buckets = MemoryBuckets(_MAX_VISITORS)

    def charge(self, visitor: str, seconds: float) -> None:
        self._buckets.take(visitor, seconds / SHARE)

    def wait(self, visitor: str) -> int:
        """The seconds until that visitor may have another throttled page."""
        return max(0, math.ceil(self._buckets.seconds_until_full(visitor) - BURST_SECONDS / SHARE))


METER = Meter()


def run(
    request: HttpRequest,
    make: Callable[[], HttpResponse],
    *,
    always: bool = False,
    queue: PageQueue | None = None,
) -> HttpResponse:
    """Build a response and charge its CPU time to the visitor, or answer 429 if they are over their share.

    `always` skips the check. It is for a cached page that everyone at a venue must get, even if someone with the
    same IP address has used up the share. With a `queue`, the response is built when its turn comes.
    """
    visitor = f"account {request.user.pk}" if request.user.is_authenticated else address_of(request)
    if not always and (seconds := METER.wait(visitor)):
        response = render(request, "429.html", {"refusal": TooFast(seconds)}, status=429)
        response["Retry-After"] = seconds
        return response
    start = time.thread_time()
    try:
        with turn_in(queue):
            return make()
    finally:
        METER.charge(visitor, time.thread_time() - start)


def cpu_throttled(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view so that it goes through `run`, in a queue of its own."""
    queue = PageQueue(view.__name__)

    @wraps(view)
    def metered(request: HttpRequest, *args: Any, **keys: Any) -> HttpResponse:
        return run(request, lambda: view(request, *args, **keys), queue=queue)

    return metered
