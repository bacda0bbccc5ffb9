"""Queues the making of visitors' pages, so that it takes a bounded share of a process's slots and of the GIL.

Each kind of page of each event has a queue, from which one page is made at a time. The queues take turns, so a
thousand requests for cards do not hold up the pairings, nor a large event a small one.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpResponse

from tournaments.models import Tournament
from tournaments.services import request_slots
from tournaments.services.state import tournament_cache

# Fewer than the visitors' slots, so that polls and cached pages always find one.
PAGES_AT_ONCE = 2
LARGE_PAGES_AT_ONCE = 1  # each would add some 50 ms to a save
# Players times rounds, the start list counting as one. Below it, a table takes about a tenth of a second.
LARGE_EVENT = 15_000

_ALL_PAGES = threading.Semaphore(PAGES_AT_ONCE)
_LARGE_PAGES = threading.Semaphore(LARGE_PAGES_AT_ONCE)


class PageQueue(NamedTuple):
    kind: str
    tournament_id: int | None = None
    is_large: bool = False


def queue_for(tournaments: list[Tournament], kind: str) -> PageQueue:
    """The queue of a page that shows these tournaments: one, or the sections of a congress."""
    size = sum(
        cache.player_count * (len(cache.rounds) + 1) for cache in map(tournament_cache.of, tournaments)
    )
    return PageQueue(kind, tournaments[0].pk, size >= LARGE_EVENT)


@contextmanager
def turn_in(queue: PageQueue | None) -> Iterator[None]:
    """Wait for a turn to make a page, or raise `request_slots.Busy`. Desks and posted forms need no turn."""
    with ExitStack() as held:
        if queue and (client := request_slots.current_client()) and client.may_be_refused:
            held.enter_context(request_slots.one_at_a_time("queue", queue.kind, queue.tournament_id))
            if queue.is_large:
                held.enter_context(request_slots.holding(_LARGE_PAGES))
            held.enter_context(request_slots.holding(_ALL_PAGES))
        yield


def queued(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a costly view that is not `cpu_throttled`, so that it has a queue."""
    queue = PageQueue(view.__name__)

    @wraps(view)
    def in_turn(*args: Any, **keys: Any) -> HttpResponse:
        with turn_in(queue):
            return view(*args, **keys)

    return in_turn
