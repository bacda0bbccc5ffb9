"""A spectator: what a browser does with a public page, live_update.js, find_me.js and account_menu.js."""

import asyncio
import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.load import pages
from benchmarks.load.connection import Answer, Connection
from benchmarks.load.event import Account, Event
from benchmarks.load.timings import Tally, now, until

WHO = "spectators"
FILES = "static files"  # counted apart, since so many quick answers would hide the pages' slow ones
PAGES = {"round": 40, "names": 10, "standings": 25, "player": 15, "crosstable": 10}
LANGUAGES = {"en": 55, "sv": 25, "tr": 10, "ru": 10}
SHARE_WITH_A_PLAYER = 0.6  # who have pressed "This is me"
LEAST_PAUSE = 0.5  # as in live_update.js
_FROM_SCRIPT = {"HX-Request": "true", "Sec-Fetch-Dest": "empty"}


def draw(shares: dict[str, int], chance: random.Random) -> str:
    return chance.choices(list(shares), list(shares.values()))[0]


class Cached(NamedTuple):
    tag: str
    fresh_until: float
    body: bytes


class Phone:
    def __init__(
        self, port: int, event: Event, tally: Tally, chance: random.Random, account: Account | None = None
    ) -> None:
        self._event, self._tally, self._chance = event, tally, chance
        self._language, self._favourite = draw(LANGUAGES, chance), draw(PAGES, chance)
        self._entry = chance.choice(event.entries)
        self._has_player = chance.random() < SHARE_WITH_A_PLAYER
        self._from_script = _FROM_SCRIPT | {"Burstein-Player": str(self._entry if self._has_player else 0)}
        headers = {"Accept-Language": f"{self._language},en;q=0.5"}
        if account:
            headers["Cookie"] = account.cookie_header
            self._language = account.language or self._language
        self._line, self._is_logged_in = Connection(port, headers), account is not None
        self._cache: dict[str, Cached] = {}
        self._address = self._board_version = ""
        self._page: pages.Page | None = None
        self._polling: asyncio.Task[None] | None = None
        self._busy = asyncio.Lock()
        self.shown: dict[str, bytes] = {}  # the page and the own board, by the addresses that renew them

    async def arrive(self, due: float) -> None:
        await self._open(self._favourite, self._entry, await until(due))

    async def open_round(self, due: float) -> None:
        """Open the latest round, unless the phone has yet to arrive."""
        await until(due)
        if self._address:
            await self._open("names" if self._favourite == "names" else "round", self._entry, due)

    async def move(self, due: float) -> None:
        """Open any page of the event. A player's page may be anybody's."""
        kind, entry = draw(PAGES, self._chance), self._chance.choice(self._event.entries)
        await self._open(kind, entry, await until(due))

    async def leave(self) -> None:
        async with self._busy:
            self._stop_polling()
            self._line.close()

    async def poll(self, due: float) -> float:
        """Ask for news, and again for as long as that is put off. Returns when the next poll is due.

        As in live_update.js, a pause counts from when the request was sent, and polls that a slow answer
        displaced are not made up for. Every try is timed from `due`.
        """
        sent, kind, headers = due, "poll", self._from_script
        while True:
            answer = await self._ask_for_news(kind, due, headers)
            told = answer.headers if answer else {}
            longest = self._page.seconds_between_polls
            pause = min(float(told.get("retry-after") or told.get("burstein-next", longest)), longest)
            following = max(sent + pause, now() + LEAST_PAUSE)
            if "retry-after" not in told:
                return following
            kind, headers = "poll, put off", self._from_script | {"Burstein-Put-Off": "1"}
            try:
                sent = await until(following)
            except asyncio.CancelledError:  # the page was left, but its wait counts
                self._tally.record(WHO, kind, due)
                raise

    async def _open(self, kind: str, entry: int, due: float) -> None:
        round = f"rounds/{self._event.round}/"
        special = {"round": round, "names": f"{round}names/", "player": f"players/{entry}/"}
        async with self._busy:
            self._stop_polling()
            address = self._event.home + special.get(kind, f"{kind}/")
            self._address, self.shown = f"{address}?lang={self._language}", {}
            page = await self._get(WHO, f"open {kind}", address, {"Sec-Fetch-Dest": "document"}, due)
            if page and self._show(page.body):
                await self._load(self._page.files)
                self._polling = asyncio.create_task(
                    self._keep_polling(due + self._page.seconds_to_first_poll)
                )
                await self._show_mine()
                if self._is_logged_in:
                    await self._show_menu()

    async def _show_menu(self) -> None:
        if self._is_fresh(self._page.menu):  # it varies with the cookies, but a phone's never change
            return
        if menu := await self._get(WHO, "account menu", self._page.menu, _FROM_SCRIPT, now()):
            if 'id="account-menu"' not in (markup := menu.text()):
                self._tally.errors[f"{WHO}: not logged in"] += 1
            await self._load(pages.files_named(markup))

    async def _load(self, files: Sequence[str]) -> None:
        for file in files:
            if not self._is_fresh(file) and (answer := await self._get(FILES, "file", file, {}, now())):
                await self._load(pages.imports(file, answer.body, self._is_logged_in))

    def _is_fresh(self, address: str) -> bool:
        return address in self._cache and now() < self._cache[address].fresh_until

    async def _keep_polling(self, due: float) -> None:
        while True:
            due = await self.poll(await until(due))

    async def _ask_for_news(self, kind: str, due: float, headers: dict[str, str]) -> Answer | None:
        async with self._busy:
            asking = self._line.ask(self._address, headers | {"Burstein-Edition": self._page.version})
            if answer := await self._tally.timed(WHO, kind, due, asking, 200, 204):
                if answer.status == 200:
                    self._show(answer.body)
                if answer.headers.get("burstein-board") != self._board_version:
                    await self._show_mine()
        return answer

    def _show(self, body: bytes) -> bool:
        if not (page := pages.read(body)) or page.language != self._language:
            self._tally.errors[f"{WHO}: not the page that was asked for"] += 1
            return False
        self._page, self.shown[self._address] = page, body
        return True

    async def _show_mine(self) -> None:
        if self._has_player:
            address = f"{self._event.home}players/{self._entry}/place/?lang={self._language}"
            if answer := await self._get(WHO, "own board", address, self._from_script, now()):
                self._board_version, self.shown[address] = answer.headers["burstein-board"], answer.body

    async def _get(
        self, who: str, what: str, address: str, headers: dict[str, str], due: float
    ) -> Answer | None:
        """Ask through the browser's cache, which supplies the body after a 304."""
        if (cached := self._cache.get(address)) and cached.tag:
            headers = headers | {"If-None-Match": cached.tag}
        if not (
            answer := await self._tally.timed(who, what, due, self._line.ask(address, headers), 200, 304)
        ):
            return None
        if answer.status == 304:
            answer = answer._replace(body=cached.body)
        rules = answer.headers.get("cache-control", "")
        if "no-store" not in rules:
            age = re.search(r"max-age=(\d+)", rules)
            body = b"" if who == FILES else answer.body  # nothing reads a file twice
            self._cache[address] = Cached(
                answer.headers.get("etag", ""), now() + (int(age[1]) if age else 0), body
            )
        return answer

    def _stop_polling(self) -> None:
        if self._polling:
            self._polling.cancel()
