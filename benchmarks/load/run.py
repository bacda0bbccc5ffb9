"""What every scenario has: phones and desks, phases with their clocks, and limits."""

import asyncio
import gc
import random
import time
from abc import ABC, abstractmethod
from collections import Counter
from typing import NamedTuple

from benchmarks.load import sites
from benchmarks.load.desk import Desk, Stuck
from benchmarks.load.event import Account
from benchmarks.load.phone import Phone
from benchmarks.load.processes import Machine
from benchmarks.load.timings import Tally, now, until

LATENESS = "generator's lateness"
ARRIVAL = "Arrival"
SECONDS_TO_ARRIVE = 40
SECONDS_OF_THE_RUSH = 10  # in which everyone opens the new round
_SECONDS_BETWEEN_TICKS = 0.05
_TICKS_BETWEEN_PEAKS = 10


class Limits(NamedTuple):
    spectators: float  # ms at the 95th percentile: in the whole run and each phase, and for static files
    desks: float  # the same, over the whole run
    arrival: (
        float  # for spectators in the first phase alone, in which the site has just started with empty caches
    )
    megabytes: float | None = None  # for each process of the site


class Clocks(NamedTuple):
    """The time, and the seconds of CPU time so far."""

    time: float
    site: Counter[str]  # by kind of process
    generator: float
    machine: Machine


class Run(ABC):
    """A scenario on a site. Making one fills the site's database."""

    seconds_at_most: float = 300

    def __init__(self, site: sites.Site, hurry: float) -> None:
        self.site, self.hurry, self.tally = site, hurry, Tally()
        self.chance = random.Random(1)
        self.phones: list[Phone] = []
        self.desks: list[Desk] = []
        self.clocks: list[Clocks] = []  # as each phase began, and at the end

    def start(self) -> None:
        sites.allow_files(len(self.phones) + 4 * len(self.desks) + 200)
        gc.disable()  # a collection would hold up every phone, and look like a slow site
        try:
            asyncio.run(self._run())
        finally:
            gc.enable()

    def check(self) -> list[str]:
        """Print what the scenario checks besides the limits, and return what is missed."""
        saved = {str(board): result for each in self.desks for board, result in each.saved.items()}
        stored = self.site.call("stored_results")
        lost = [board for board, result in saved.items() if stored.get(board) != result]
        print(f"Results acknowledged: {len(saved)}. Lost: {len(lost)}.")
        return [f"The result of record {board} is lost" for board in lost]

    @abstractmethod
    async def _play(self) -> None: ...

    async def _run(self) -> None:
        watching = asyncio.create_task(self._watch())
        try:
            async with asyncio.timeout(self.seconds_at_most):
                await self._play()
        except* TimeoutError:
            self.tally.errors[f"Not done after {self.seconds_at_most:g} s"] += 1
        except* Stuck as stuck:
            self.tally.errors.update(map(str, stuck.exceptions))
        watching.cancel()
        await asyncio.gather(*(each.leave() for each in (*self.phones, *self.desks)))
        self._read_clocks()
        self.site.processes.read_peaks()

    async def _watch(self) -> None:
        """Record how late this loop runs, and the site's memory."""
        due = now()
        while True:
            for _ in range(_TICKS_BETWEEN_PEAKS):
                self.tally.record(LATENESS, "tick", due := await until(due + _SECONDS_BETWEEN_TICKS))
            self.site.processes.read_peaks()

    def _add_desks(self, accounts: list[Account]) -> None:
        self.desks = [
            Desk(self.site.port, Account(*account), self.tally, random.Random(n), self.hurry)
            for n, account in enumerate(accounts)
        ]

    def _begin(self, phase: str) -> None:
        self._read_clocks()
        self.tally.begin(phase)

    def _read_clocks(self) -> None:
        self.clocks.append(
            Clocks(now(), self.site.processes.cpu_seconds(), time.process_time(), Machine.now())
        )

    def _within(self, seconds: float) -> float:
        return now() + self.chance.uniform(0, seconds / self.hurry)
