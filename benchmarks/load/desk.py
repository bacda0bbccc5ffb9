"""A desk: what an arbiter's browser does with a round's page, results.js and next_step.js."""

import asyncio
import json
import math
import random
import re
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from benchmarks.load.connection import Answer, Connection
from benchmarks.load.event import Account, Event
from benchmarks.load.timings import Tally, now, until

WHO = "desks"
WAITS = "waits for a draft"  # from pressing Pair. They are not requests, and have no limit.
SECONDS_PER_RESULT = 1.5
SECONDS_BETWEEN_LOOKS = 2  # at the round's boards, as in results/polling.js
SECONDS_BETWEEN_LOOKS_AT_THE_BAR = 3  # as in next_step.js
SECONDS_BETWEEN_LOOKS_AT_A_JOB = 0.4  # as in job.html
MOST_LOOKS_AT_A_JOB = 150
SECONDS_AT_A_DRAFT = 3
PLAYING = "playing:playing"
RESULTS = ("win:loss", "draw:draw", "loss:win")
_FROM_SCRIPT = {"HX-Request": "true"}


class Stuck(Exception):
    """A desk cannot go on, and so neither can the run."""


class Desk:
    def __init__(
        self, port: int, account: Account, tally: Tally, chance: random.Random, hurry: float
    ) -> None:
        self._tally, self._chance, self._hurry = tally, chance, hurry
        headers = {"Cookie": account.cookie_header, "X-CSRFToken": account.cookies["csrftoken"]}
        self._main, self._watch, self._banner, self._bar = (Connection(port, headers) for _ in range(4))
        self._home = self._here = self._stamp = ""
        self._revision = 0
        self._next_look, self._look_planned, self._is_looking = 0.0, asyncio.Event(), False
        self._watching: list[asyncio.Task[None]] = []
        self._background: set[asyncio.Task[Any]] = set()
        self.boards: list[dict[str, Any]] = []  # those in play when the round's page was opened
        self.saved: dict[int, str] = {}  # what the site has acknowledged

    async def open_round(self, event: Event) -> None:
        page = await self._open("round's page", event, f"{event.home}desk/rounds/{event.round}/")
        start = json.loads(_found(r'id="round-at-start"[^>]*>(.*?)</script>', page))
        self._revision = start["revision"]
        self.boards = [board for board in start["boards"] if board["code"] == PLAYING]
        self._watching.append(asyncio.create_task(self._keep_looking()))

    async def enter(self, boards: list[dict[str, Any]], deadline: float = math.inf) -> bool:
        """Enter the results, and return whether all were due by the deadline.

        The keys are pressed on time, whether or not the last result has been answered.
        """
        due = now()
        for board in boards:
            if (due := due + SECONDS_PER_RESULT / self._hurry * self._chance.uniform(0.5, 1.5)) > deadline:
                return False
            await until(due)
            result = self._chance.choice(RESULTS)
            form = {"result": result, "shown": PLAYING, "shown_until": "", "until": "", "amended": 0}
            form |= {"players": board["players"], "token": secrets.token_hex(12)}
            asking = self._main.ask(f"{self._home}boards/{board['id']}/", _FROM_SCRIPT, urlencode(form))
            if answer := await self._tally.timed(WHO, "save", due, asking, 200):
                content = json.loads(answer.text())
                if refusal := content["refusal"]:
                    self._tally.errors[f"{WHO}, save: {refusal}"] += 1
                else:
                    self.saved[board["id"]] = result
                if self._advance(content):
                    continue
            self._plan_look(0)
        return True

    def _advance(self, saved: dict[str, Any]) -> bool:
        """Take a save's answer for a poll's, if the save is all that has happened. Returns whether so."""
        if self._is_looking or not saved["only_change"] or saved["only_change"]["since"] != self._revision:
            return False
        since, self._revision = self._revision, saved["revision"]
        self._plan_look(SECONDS_BETWEEN_LOOKS)
        if self._stamp.startswith(f"{since}-"):
            self._stamp = self._stamp.replace(str(since), str(self._revision), 1)
        else:
            self._in_background(self._fetch_the_bar("next step", self._banner, "", 200))
        return True

    def _plan_look(self, seconds: float) -> None:
        self._next_look = now() + seconds
        self._look_planned.set()

    async def pair(self, event: Event) -> str:
        """Pair the next round and look at its draft. Returns the draft's version."""
        await self._stop_watching()
        draft, pressed = f"{event.home}desk/rounds/{event.round + 1}/", now()
        job = (await self._must("pair", f"{draft}pair/", 302, form="")).headers["location"]
        if (await self._open("job's page", event, job, 302)).status == 200:
            await self._wait_for(job)
            await self._must("job's page", job, 302)
        page = await self._open("draft", event, draft)
        self._tally.record(WAITS, "draft", pressed)
        await asyncio.sleep(SECONDS_AT_A_DRAFT / self._hurry)
        return _found(r'form="publish" name="seen" value="(.*?)"', page)

    async def publish(self, event: Event, seen: str) -> None:
        await self._stop_watching()
        address = f"{event.home}desk/rounds/{event.round + 1}/publish/"
        await self._must("publish", address, 302, form=urlencode({"seen": seen}))
        event.round += 1

    async def leave(self) -> None:
        await self._stop_watching()
        await asyncio.gather(*self._background)
        for line in (self._main, self._watch, self._banner, self._bar):
            line.close()

    async def _open(self, what: str, event: Event, address: str, *also_expected: int) -> Answer:
        """Go to a page of the desk. Each has the bar with the next step."""
        await self._stop_watching()
        self._home, self._here = f"{event.home}desk/", address
        page = await self._must(what, address, 200, *also_expected)
        if page.status == 200:
            self._stamp = _found(r'data-stamp="(.*?)"', page)
            self._watching.append(asyncio.create_task(self._keep_polling_the_bar()))
        return page

    async def _wait_for(self, job: str) -> None:
        due = now()
        for _ in range(MOST_LOOKS_AT_A_JOB):
            due = await until(max(due + SECONDS_BETWEEN_LOOKS_AT_A_JOB, now()))
            answer = await self._tally.timed(WHO, "job's poll", due, self._main.ask(job, _FROM_SCRIPT), 200)
            if answer and "hx-refresh" in answer.headers:
                return
        raise Stuck(f"The search at {job} did not end.")

    async def _keep_looking(self) -> None:
        self._plan_look(SECONDS_BETWEEN_LOOKS)
        while True:
            while (seconds := self._next_look - now()) > 0:
                self._look_planned.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._look_planned.wait()
            self._next_look = math.inf  # unless a save asks for another meanwhile
            await asyncio.shield(self._in_background(self._look()))
            self._next_look = min(self._next_look, now() + SECONDS_BETWEEN_LOOKS)

    async def _look(self) -> None:
        asking = self._watch.ask(f"{self._here}changes/?revision={self._revision}", _FROM_SCRIPT)
        self._is_looking = True
        answer = await self._tally.timed(WHO, "poll", now(), asking, 200, 204)
        self._is_looking = False
        if answer and answer.status == 200:
            self._revision = json.loads(answer.text())["revision"]
            self._in_background(self._fetch_the_bar("next step", self._banner, "", 200))

    async def _keep_polling_the_bar(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS_AT_THE_BAR / self._hurry)
            polling = self._fetch_the_bar("next step's poll", self._bar, f"&shown={self._stamp}", 200, 204)
            await asyncio.shield(self._in_background(polling))

    async def _fetch_the_bar(self, what: str, line: Connection, query: str, *expected: int) -> None:
        shown = self._stamp
        asking = line.ask(f"{self._home}next/?here={self._here}{query}", _FROM_SCRIPT)
        answer = await self._tally.timed(WHO, what, now(), asking, *expected)
        if answer and answer.status == 200 and (not query or self._stamp == shown):
            self._stamp = answer.headers["burstein-stamp"]

    def _in_background(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)
        return task

    async def _stop_watching(self) -> None:
        for loop in self._watching:
            loop.cancel()
        self._watching.clear()
        await asyncio.gather(*self._background)

    async def _must(self, what: str, address: str, *expected: int, form: str | None = None) -> Answer:
        if answer := await self._tally.timed(WHO, what, now(), self._main.ask(address, {}, form), *expected):
            return answer
        raise Stuck(f"A desk cannot go on from {address}.")


def _found(pattern: str, page: Answer) -> str:
    if not (found := re.search(pattern, page.text(), re.DOTALL)):
        raise Stuck(f"A desk's page lacks {pattern}")
    return found[1]
