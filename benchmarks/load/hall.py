"""A full hall: one large event, which everybody watches."""

import asyncio
from typing import Any

from benchmarks.load.desk import Desk
from benchmarks.load.event import Event
from benchmarks.load.phone import Phone
from benchmarks.load.run import ARRIVAL, SECONDS_OF_THE_RUSH, SECONDS_TO_ARRIVE, Limits, Run
from benchmarks.load.sites import Site
from benchmarks.load.timings import until

SPECTATORS = {"production": 2000, "embedded": 300}
DESKS = 5
LIMITS = Limits(spectators=200, desks=200, arrival=200)


class Hall(Run):
    """The hall fills, a round's results go in, the next is paired and published, and its first results go in."""

    def __init__(
        self, site: Site, *, spectators: int, desks: int, players: int, played: int, hurry: float
    ) -> None:
        super().__init__(site, hurry)
        [event], arbiters = site.call("make_events", [(players, played, played + 2, 0)], desks)
        self.event = Event(**event)
        self.phones = [Phone(site.port, self.event, self.tally, self.chance) for _ in range(spectators)]
        self._add_desks(arbiters)

    def __str__(self) -> str:
        return f"{len(self.phones)} spectators, {len(self.desks)} desks, {len(self.event.entries)} players"

    async def _play(self) -> None:
        arbiter, event = self.desks[0], self.event
        await arbiter.publish(event, await arbiter.pair(event))
        self._begin(ARRIVAL)
        await asyncio.gather(
            *(each.arrive(self._within(SECONDS_TO_ARRIVE)) for each in self.phones),
            *(self._move(each, SECONDS_TO_ARRIVE) for each in self.desks),
        )
        self._begin("Results")
        await self._enter(arbiter.boards)
        seen = await arbiter.pair(event)
        self._begin("New round")
        await arbiter.publish(event, seen)
        await asyncio.gather(
            arbiter.open_round(event),
            *(each.open_round(self._within(SECONDS_OF_THE_RUSH)) for each in self.phones),
            *(self._move(each, SECONDS_OF_THE_RUSH) for each in self.desks[1:]),
        )
        self._begin("Results again")
        await self._enter(arbiter.boards[: len(arbiter.boards) // 2])

    async def _move(self, mover: Desk, seconds: float) -> None:
        await until(self._within(seconds))
        await mover.open_round(self.event)

    async def _enter(self, boards: list[dict[str, Any]]) -> None:
        await asyncio.gather(*(each.enter(boards[n :: len(self.desks)]) for n, each in enumerate(self.desks)))
