"""The load test itself, with crowds so small that only errors, lost results and stale pages can fail it."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from benchmarks.load import desk, phone, sites
from benchmarks.load.connection import Answer, parse
from benchmarks.load.hall import Hall
from benchmarks.load.report import report
from benchmarks.load.run import Limits
from benchmarks.load.saturday import Saturday
from benchmarks.load.timings import Tally, now


@pytest.fixture(scope="module")
def site():
    with sites.embedded() as site:
        yield site


def test_a_hall_follows_a_round_and_a_lost_result_or_a_slow_answer_would_fail_it(site):
    run = Hall(site, spectators=6, desks=2, players=8, played=1, hurry=100)
    run.start()
    board = min(run.desks[0].saved)
    run.desks[0].saved[board] = "never:entered"
    *slow, lost = report(run, Limits(spectators=0, desks=0, arrival=0), by_kind=True)
    assert sum(len(each.saved) for each in run.desks) == 6
    assert run.tally.milliseconds(list(run.tally.phases), desk.WHO)["next step's poll"]
    assert lost == f"The result of record {board} is lost"
    assert all("95th percentile" in miss for miss in slow)
    assert {"spectators", "static files", "desks"} == {miss.partition(":")[0] for miss in slow}


class ShortSaturday(Saturday):
    """Each desk publishes one round, however slow the machine, and the phones poll at once in place of the pause."""

    async def _work(self, desk, waiting, end):
        await self._finish_round(desk, waiting.popleft(), now() + 60)

    async def _keep_quiet(self):
        await asyncio.gather(*(each.open_round(now()) for each in self.phones))
        await self.desks[0].open_round(self.events[0])
        self.before_the_result = dict(self.phones[0].shown)
        await self.desks[0].enter(self.desks[0].boards[:1])
        next_polls = await asyncio.gather(*(each.poll(now() - 20) for each in self.phones))
        assert min(next_polls) > self.tally.phases["Quiet"]  # a late phone does not make up for missed polls


def test_a_saturday_would_fail_by_memory_by_too_few_rounds_or_by_a_stale_page(site, capsys):
    run = ShortSaturday(site, spectators=4, desks=2, events=2, seconds=0.5, hurry=100, fields=(10, 12))
    run.start()
    run.phones[0].shown = run.before_the_result
    *large, rounds, stale = report(
        run, Limits(spectators=60_000, desks=60_000, arrival=60_000, megabytes=1), by_kind=False
    )
    assert {"server", "web process"} <= {miss.partition(":")[0] for miss in large}
    assert all(miss.endswith("MB is not under 1 MB") for miss in large)
    assert rounds == "Too few rounds were published: 2 of 5"
    assert stale.startswith(
        f"Phones not up to date: 1, with {run.events[0].home}rounds/{run.events[0].round}/"
    )
    menus = run.tally.milliseconds(list(run.tally.phases), phone.WHO)["account menu"]
    assert len(menus) == 2  # one for each phone that is logged in, which then keeps it
    assert "Lost: 0." in capsys.readouterr().out


def test_a_poll_that_is_put_off_is_timed_once_from_when_it_was_first_due():
    async def answered(headers):
        return Answer(204, headers, b"")

    tally, due = Tally(), now() - 1
    for headers in ({"retry-after": "1"}, {}):
        asyncio.run(tally.timed(phone.WHO, "poll", due, answered(headers), 204))
    [milliseconds] = tally.milliseconds([""], phone.WHO)["poll"]
    assert milliseconds >= 1000


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 5\r\n\r\nab\r\nc",
        b"Transfer-Encoding: chunked\r\n\r\n4\r\nab\r\n\r\n1\r\nc\r\n0\r\n\r\n",
    ],
)
def test_an_answer_counts_only_with_its_last_byte(rest):
    whole = b"HTTP/1.1 200 OK\r\n" + rest
    assert not any(parse(whole[:length]) for length in range(len(whole)))
    assert parse(whole).body == b"ab\r\nc"


def test_open_connections_do_not_keep_the_next_phone_out(site):
    sites.allow_files(1400)
    with ExitStack() as hall:
        for _ in range(1100):
            phone = hall.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=20))
        phone.sendall(b"GET /about/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert phone.recv(12) == b"HTTP/1.1 200"
