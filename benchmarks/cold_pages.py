"""A small event's desk and visitors on a real server, while others ask for every kind of page of a large event."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import count, cycle, pairwise
from random import Random
from threading import Event

from benchmarks.live_events import LiveEvent
from benchmarks.steady_traffic import peak_megabytes
from tests.site.process_tree import family
from tests.site.programs import Server

SECONDS_BETWEEN_SAVES = 0.1
# One visitor asks for each, over and over. `page`, which these views ignore, gets each request past the page cache.
KINDS = (
    "?",
    "rounds/{latest}/?",
    "rounds/{earlier}/?",
    "rounds/{latest}/names/?",
    "standings/?round={earlier}&",
    "crosstable/?",
    *["players/{entry}/?"] * 4,
    "players/{entry}/place/?",
    "rounds/{latest}/boards/1/?",
    "rounds/{latest}/bye/?",
    "rounds/{latest}/log/?",
    "rounds/{latest}/log.txt?",
    "rounds/{latest}/input.trf?",
    "find/?q=ka&",
    "standings.json?",
    "pairings.json?",
    "hall/?",
    "embed/?",
)


@dataclass
class Figures:
    """Times are in milliseconds."""

    idle_saves: list[float] = field(default_factory=list)
    saves: list[float] = field(default_factory=list)
    small_pages: list[float] = field(default_factory=list)
    made: int = 0
    refused: int = 0
    megabytes: float = 0


def run(server: Server, small: list[LiveEvent], large: LiveEvent, saves: int) -> Figures:
    """Save at least so many times, and until every kind of page has been made."""
    figures, chance, is_over, unmade = Figures(), Random(1), Event(), set(KINDS)
    desk, numbers = _saves(server, small[0]), count()
    for event in small:
        for page in (*event.main_pages(), event.card(chance)):
            _ask(server, page)

    def visit_large(kind: str) -> None:
        while not is_over.is_set():
            earlier, entry = chance.randrange(1, large.round), chance.choice(large.entries)
            page = kind.format(latest=large.round, earlier=earlier, entry=entry)
            if _ask(server, f"{large.home}{page}page={next(numbers)}", may_be_busy=True) is None:
                figures.refused += 1
            else:
                figures.made += 1
                unmade.discard(kind)
            is_over.wait(SECONDS_BETWEEN_SAVES)

    def visit_small() -> None:
        while not figures.small_pages or not is_over.wait(SECONDS_BETWEEN_SAVES):
            page, started = chance.choice(chance.choice(small).main_pages()), time.perf_counter()
            _ask(server, f"{page}?page={next(numbers)}")
            figures.small_pages.append(1000 * (time.perf_counter() - started))

    next(desk)  # loads the code
    figures.idle_saves = [next(desk) for _ in range(saves // 2 + 1)]
    with ThreadPoolExecutor(len(KINDS) + 1) as threads:
        visitors = [threads.submit(visit_small), *(threads.submit(visit_large, kind) for kind in KINDS)]
        try:
            while (unmade or len(figures.saves) < saves) and not any(each.done() for each in visitors):
                figures.saves.append(next(desk))
        finally:
            is_over.set()
        for visitor in visitors:
            visitor.result()
    figures.megabytes = max(map(peak_megabytes, family(server)))
    return figures


def _saves(server: Server, event: LiveEvent) -> Iterator[float]:
    """Enter and clear one board's result for ever, and yield the milliseconds that each save takes."""
    for shown, result in pairwise(cycle(("playing:playing", "draw:draw"))):
        time.sleep(SECONDS_BETWEEN_SAVES)
        started = time.perf_counter()
        answer = _ask(server, *event.save(event.boards[0], result, shown))
        took = 1000 * (time.perf_counter() - started)
        if refusal := json.loads(answer)["refusal"]:
            raise RuntimeError(refusal)
        yield took


def _ask(
    server: Server,
    address: str,
    body: bytes | None = None,
    headers: dict[str, str] | None = None,
    *,
    may_be_busy: bool = False,
) -> bytes | None:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as line:
        line.request("POST" if body else "GET", address, body, headers or {"Accept-Encoding": "gzip"})
        answer = line.getresponse()
        if answer.status == 503 and may_be_busy:
            return None
        if answer.status != 200:
            raise RuntimeError(f"{address} answered {answer.status}.")
        return answer.read()
