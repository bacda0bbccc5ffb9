"""A federation's Saturday: many events at once, each at its own stage, and half of the phones logged in."""

import asyncio
import math
from collections import deque
from statistics import mean

from benchmarks.load import pages
from benchmarks.load.connection import LOOPBACK
from benchmarks.load.desk import SECONDS_AT_A_DRAFT, SECONDS_PER_RESULT, Desk
from benchmarks.load.event import Account, Event
from benchmarks.load.phone import LANGUAGES, Phone, draw
from benchmarks.load.run import ARRIVAL, SECONDS_OF_THE_RUSH, SECONDS_TO_ARRIVE, Limits, Run
from benchmarks.load.sites import Site
from benchmarks.load.timings import now, until

SPECTATORS = {"production": 3000, "embedded": 1200}
DESKS = 20
LIMITS = Limits(spectators=50, desks=150, arrival=200, megabytes=300)
FIELDS = (40, 150)  # the fewest and the most players
LATEST_ROUND_AT_START = 7
SHARE_WITH_A_LANGUAGE = 0.3  # of the accounts
SHARE_WITH_A_ROLE = 0.05
SECONDS_ON_A_PAGE = 60  # on average, before a phone moves to another
SECONDS_FOR_DESKS_TO_START = 10
SECONDS_OF_A_PHASE = 40  # so that a long run's good minutes cannot hide a bad one
SECONDS_OF_QUIET = 10  # within which the site promises to show a result


class Saturday(Run):
    """Phones arrive, and desks work through the events for `seconds`. After a pause, every phone must be up to date."""

    def __init__(
        self,
        site: Site,
        *,
        spectators: int,
        desks: int,
        events: int,
        seconds: float,
        hurry: float,
        fields: tuple[int, int] = FIELDS,
    ) -> None:
        super().__init__(site, hurry)
        self.seconds, self.seconds_at_most = seconds, seconds + 120
        self.published = 0
        made, arbiters = site.call("make_events", self._plan_events(events, *fields), desks)
        self.events = [Event(**each) for each in made]
        self._add_desks(arbiters)
        self._phones_of: dict[str, list[Phone]] = {event.home: [] for event in self.events}
        self._add_phones(spectators)

    def __str__(self) -> str:
        return (
            f"{len(self.events)} events, {len(self.phones)} spectators of whom {len(self.phones) // 2} are "
            f"logged in, {len(self.desks)} desks"
        )

    @property
    def fewest_rounds(self) -> int:
        """Half of what the desks would publish if each round took them from its first result."""
        boards = mean(len(event.entries) / 2 for event in self.events)
        seconds_a_round = (boards * SECONDS_PER_RESULT + SECONDS_AT_A_DRAFT) / self.hurry
        return math.ceil(min(len(self.desks), len(self.events)) * self.seconds / seconds_a_round / 2)

    def check(self) -> list[str]:
        missed = super().check()
        print(f"Rounds published: {self.published}, of at least {self.fewest_rounds}.")
        if self.published < self.fewest_rounds:
            missed.append(f"Too few rounds were published: {self.published} of {self.fewest_rounds}")
        addresses = sorted({address for each in self.phones for address in each.shown})
        digests = self.site.call("current_digests", f"{LOOPBACK}:{self.site.port}", addresses)
        current = dict(zip(addresses, digests, strict=True))
        stale = [page for each in self.phones if (page := _stale_page(each, current))]
        print(f"Phones up to date at the end: {len(self.phones) - len(stale)} of {len(self.phones)}.")
        if stale:
            missed.append(f"Phones not up to date: {len(stale)}, with {', '.join(sorted(set(stale))[:3])}")
        return missed

    def _plan_events(self, count: int, fewest: int, most: int) -> list[tuple[int, int, int, int]]:
        """Fields of every size, each in any round and with any number of games in play. None ends during the run."""
        plans = []
        for n in range(count):
            boards = round((fewest + (most - fewest) * n / max(count - 1, 1)) / 2)
            published = self.chance.randint(1, min(LATEST_ROUND_AT_START, boards // 2))
            to_come = 1 + math.ceil(self.seconds * self.hurry / (boards * SECONDS_PER_RESULT))
            rounds = min(max(9, published + to_come), boards)  # with more, there may be no legal pairing
            plans.append((2 * boards, published, rounds, self.chance.randint(1, boards)))
        self.chance.shuffle(plans)
        return plans

    def _add_phones(self, count: int) -> None:
        """Share the phones among the events by their sizes. Every other one is logged in."""
        seats = [event for event in self.events for _ in event.entries]
        watched = [seats[n * len(seats) // count] for n in range(count)]
        plans = [
            (
                draw(LANGUAGES, self.chance) if self.chance.random() < SHARE_WITH_A_LANGUAGE else "",
                event.home if self.chance.random() < SHARE_WITH_A_ROLE else "",
            )
            for event in watched[1::2]
        ]
        accounts = self.site.call("make_accounts", plans)
        for n, event in enumerate(watched):
            account = Account(*accounts[n // 2]) if n % 2 else None
            self.phones.append(phone := Phone(self.site.port, event, self.tally, self.chance, account))
            self._phones_of[event.home].append(phone)

    async def _play(self) -> None:
        self._begin(ARRIVAL)
        start, waiting = now(), deque(self.events)
        end = start + self.seconds
        async with asyncio.TaskGroup() as self._tasks:
            for phone in self.phones:
                self._tasks.create_task(self._browse(phone, self._within(SECONDS_TO_ARRIVE), end))
            working = [self._tasks.create_task(self._work(desk, waiting, end)) for desk in self.desks]
            second = SECONDS_TO_ARRIVE / self.hurry
            while second < self.seconds:
                await until(start + second)
                self._begin(f"Play from {second:g} s")
                second += SECONDS_OF_A_PHASE
            await asyncio.wait(working)
            self._begin("Quiet")
            await self._keep_quiet()

    async def _keep_quiet(self) -> None:
        await asyncio.sleep(SECONDS_OF_QUIET)

    async def _browse(self, phone: Phone, due: float, end: float) -> None:
        await phone.arrive(due)
        while (due := now() + self.chance.expovariate(self.hurry / SECONDS_ON_A_PAGE)) < end:
            await phone.move(due)

    async def _work(self, desk: Desk, waiting: deque[Event], end: float) -> None:
        """Take the event that has waited longest, finish its round, and so on."""
        await until(self._within(SECONDS_FOR_DESKS_TO_START))
        while waiting and now() < end:
            if not await self._finish_round(desk, event := waiting.popleft(), end):
                break
            if desk.boards:  # or else the event is over
                waiting.append(event)

    async def _finish_round(self, desk: Desk, event: Event, end: float) -> bool:
        """Enter the results and publish the next round, if there is one. False if the time ran out."""
        await desk.open_round(event)
        if not await desk.enter(desk.boards, end):
            return False
        if event.round < event.last_round:
            await desk.publish(event, await desk.pair(event))
            self.published += 1
            for phone in self._phones_of[event.home]:
                self._tasks.create_task(phone.open_round(self._within(SECONDS_OF_THE_RUSH)))
        await desk.open_round(event)  # publishing leads there
        return True


def _stale_page(phone: Phone, current: dict[str, str]) -> str | None:
    """The address of something that the phone shows in an old state. `current` has each address's digest."""
    if not phone.shown:
        return "no page"
    return next(
        (address for address, body in phone.shown.items() if pages.digest(body) != current[address]), None
    )
