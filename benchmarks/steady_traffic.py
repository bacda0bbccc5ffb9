"""The same traffic for each of any number of events, through the whole web application but the socket.

The clock is simulated, so that each event's requests are as far apart as in a hall, however fast they are answered.
"""

import gc
import gzip
import json
import re
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from wsgiref.util import setup_testing_defaults

from benchmarks.live_events import LiveEvent

PHONES = 20  # for each event
SECONDS_BETWEEN_POLLS = 4
SECONDS_BETWEEN_RESULTS = 12  # in each event
SECONDS_ON_A_PAGE = 80


class Figures(NamedTuple):
    requests: int
    cpu_ms: float  # for each request
    megabytes: float
    gc_ms: float  # the longest collection


class Site:
    def __init__(self, application: Callable[..., Any]) -> None:
        self._application, self.requests = application, 0

    def ask(self, address: str, headers: dict[str, str], body: bytes = b"") -> tuple[dict[str, str], bytes]:
        path, _, query = address.partition("?")
        request: dict[str, Any] = {f"HTTP_{name.upper().replace('-', '_')}": v for name, v in headers.items()}
        request |= {"PATH_INFO": path, "QUERY_STRING": query, "HTTP_ACCEPT_ENCODING": "gzip"}
        if body:
            request |= {"REQUEST_METHOD": "POST", "CONTENT_LENGTH": len(body), "wsgi.input": BytesIO(body)}
            request["CONTENT_TYPE"] = headers["Content-Type"]
        setup_testing_defaults(request)
        head: list[Any] = []
        content = b"".join(self._application(request, lambda *sent: head.extend(sent)))
        if not head[0].startswith(("200", "204")):
            raise RuntimeError(f"{address} answered {head[0]}.")
        self.requests += 1
        answered = dict(head[1])
        return answered, gzip.decompress(content) if "Content-Encoding" in answered else content


class Phone:
    """Follows one player, and polls a page as live_update.js does."""

    def __init__(self, site: Site, event: LiveEvent, chance: Random) -> None:
        self._site, self._event, self._chance = site, event, chance
        self._player, self._board = chance.choice(event.entries), None
        self._open()

    def act(self) -> None:
        if self._chance.random() < SECONDS_BETWEEN_POLLS / SECONDS_ON_A_PAGE:
            self._open()
        else:
            self._ask(f"{self._page}?lang=en", {"HX-Request": "true", "Burstein-Edition": self._version})

    def _open(self) -> None:
        pages = [*self._event.main_pages(), self._event.card(self._chance)]
        [self._page], self._board = self._chance.choices(pages, (35, 10, 25, 10, 5, 15)), None
        self._ask(self._page, {})

    def _ask(self, address: str, headers: dict[str, str]) -> None:
        answer, page = self._site.ask(address, headers | {"Burstein-Player": str(self._player)})
        if found := re.search(rb'name="edition" content="(\w+)"', page):
            self._version = found[1].decode()
        if answer["Burstein-Board"] != self._board:
            self._board = answer["Burstein-Board"]
            self._site.ask(f"{self._event.home}players/{self._player}/place/?lang=en", {"HX-Request": "true"})


def serve(events: list[LiveEvent], seconds: int) -> Figures:
    """Open every phone's page, then measure so many seconds. It replaces the clock, so needs its own process."""
    now = 0.0
    time.monotonic = lambda: now
    from burstein_site.web_server import load_application

    site, chance, pauses = Site(load_application()), Random(1), _collection_pauses()
    phones = [Phone(site, event, chance) for event in events for _ in range(PHONES)]
    due = [
        (chance.uniform(0, SECONDS_BETWEEN_POLLS), SECONDS_BETWEEN_POLLS, phone.act) for phone in phones
    ] + [
        (chance.uniform(0, SECONDS_BETWEEN_RESULTS), SECONDS_BETWEEN_RESULTS, _desk(site, event))
        for event in events
    ]
    timetable = [(first + step, act) for first, every, act in due for step in range(0, seconds, every)]
    timetable.sort(key=lambda each: each[0])
    site.requests, started = 0, time.process_time()
    for now, act in timetable:  # noqa: B007 (the clock reads it)
        act()
    cpu_ms = 1000 * (time.process_time() - started) / site.requests
    return Figures(site.requests, cpu_ms, peak_megabytes("self"), 1000 * max(pauses, default=0))


def peak_megabytes(process: int | str) -> float:
    """The most memory that a process has had resident. Zero where there is no /proc."""
    status = Path(f"/proc/{process}/status")
    return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) / 1024 if status.exists() else 0


def _desk(site: Site, event: LiveEvent) -> Callable[[], None]:
    boards = iter(event.boards[1:])

    def save() -> None:
        if board := next(boards, None):
            address, body, headers = event.save(board, "win:loss", "playing:playing")
            if refusal := json.loads(site.ask(address, headers, body)[1])["refusal"]:
                raise RuntimeError(refusal)

    return save


def _collection_pauses() -> list[float]:
    """A list that gains the CPU seconds of each garbage collection from now on."""
    pauses: list[float] = []

    def note(phase: str, _details: object) -> None:
        pauses.append(time.thread_time() - (pauses.pop() if phase == "stop" else 0))

    gc.callbacks.append(note)
    return pauses
