"""On a real server, visitors whose pages are held at a gate hold up neither a desk nor another event."""

import json
import re
import select
import sys
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import pytest

from benchmarks import cold_pages
from benchmarks.live_events import LiveEvent
from benchmarks.load.sites import allow_files
from burstein_site.web_server import THREADS_PER_PROCESS
from tests.site.programs import Server, burstein, eventually, migrated
from tournaments.services.request_slots import MAX_WAITING

PLACES_FOR_ONE_EVENT = MAX_WAITING * 4 // 5
BUILD = """
import json
from benchmarks.live_events import live_events
print(json.dumps([vars(event) for event in live_events([(40, 7), *[(10, 2)] * 4])]))
"""


class Site:
    def __init__(self, server, folder, events):
        self.server, self.folder, self._gates = server, folder, folder / "gates"
        self.large, self.small, self.other, *self.spare = events
        self._gates.mkdir()

    def send(self, address, body=None, headers=None):
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        line.request("POST" if body else "GET", address, body, headers or {})
        return line

    def ask(self, *request, **more):
        with closing(self.send(*request, **more)) as line:
            answer = line.getresponse()
            answer.text = answer.read().decode()
            return answer

    def save(self, event):
        answer = self.ask(*event.save(event.boards.pop(), "win:loss", "playing:playing"))
        assert json.loads(answer.text)["refusal"] == ""

    @contextmanager
    def holding(self, event, name, address):
        """Hold a visitor's request for that address at the gate. Afterwards it must be answered."""
        gate = self._gates / f"{event.home.split('/')[2]} {name}"
        gate.touch()
        held = self.server.output.count(gate.name)
        with closing(self.send(event.home + address)) as line:
            try:
                eventually(lambda: self.server.output.count(gate.name) > held)
                yield
            finally:
                gate.unlink()
            assert line.getresponse().status == 200

    def crowd(self, lines, address, count, refused):
        """Send so many requests, and wait until `refused` of them have been answered."""
        crowd, sockets = (
            [lines.enter_context(closing(self.send(address))) for _ in range(count)],
            select.poll(),
        )
        for line in crowd:
            sockets.register(line.sock, select.POLLIN)
        eventually(lambda: len(sockets.poll(0)) >= refused)
        return crowd


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = migrated(tmp_path_factory.mktemp("site"))
    built = burstein("manage", "shell", "-v0", "-c", BUILD, BURSTEIN_DATA=folder)
    assert built.returncode == 0, built.stderr
    allow_files(2000)
    with Server([sys.executable, "-m", "tests.site.gated_server"], BURSTEIN_DATA=folder) as server:
        yield Site(server, folder, [LiveEvent(**event) for event in json.loads(built.stdout)])
        assert "Traceback" not in server.output


def test_a_desk_does_not_wait_for_the_snapshot_that_a_visitor_is_reading(site):
    event = site.other
    with site.holding(event, "snapshot", "standings/"):
        site.save(event)
        desk = site.ask(f"{event.home}desk/rounds/2/", headers={"Cookie": f"sessionid={event.session}"})
        assert desk.status == 200


def test_a_rush_for_one_page_waits_for_it_and_nobody_is_refused(site):
    with ExitStack() as lines:
        with site.holding(site.small, "round", "rounds/2/"):
            rush = site.crowd(lines, f"{site.small.home}rounds/2/", PLACES_FOR_ONE_EVENT, refused=0)
            site.save(site.other)
        assert Counter(line.getresponse().status for line in rush) == {200: PLACES_FOR_ONE_EVENT}


def test_more_visitors_than_threads_leave_room_for_desks_and_other_events(site):
    large, small = site.large, site.small
    standings, earlier = f"{small.home}standings/", f"{large.home}rounds/7/?page=1"
    [version] = re.findall(r'name="edition" content="(\w+)"', site.ask(standings).text)
    last_copy = site.ask(earlier).text
    site.save(large)
    with ExitStack() as lines:
        card = f"players/{large.entries[0]}/"
        with site.holding(large, "player", card):
            count = THREADS_PER_PROCESS + 20
            crowd = site.crowd(lines, large.home + card, count, refused=count - PLACES_FOR_ONE_EVENT - 1)
            site.save(small)
            site.save(large)
            assert site.ask(standings).status == 200
            assert site.ask(standings, headers={"Burstein-Edition": version}).status == 204
            for cold in f"{small.home}players/{small.entries[0]}/", f"{small.home}find/?q=a", "/":
                assert site.ask(cold).status == 200

            poll = site.ask(
                f"{large.home}standings/", headers={"Burstein-Edition": "old", "Burstein-Put-Off": "1"}
            )
            assert (poll.status, poll.headers["Retry-After"]) == (204, "3")
            poll = site.ask(f"{large.home}standings/", headers={"Burstein-Edition": "old"})
            assert (poll.status, poll.headers["Retry-After"]) == (204, "1")
            assert site.ask(earlier).text == last_copy
            assert site.ask(earlier, headers={"Burstein-Edition": "newer"}).status == 204
            visit = site.ask(f"{large.home}standings/", headers={"Accept-Language": "sv"})
            assert (visit.status, visit.headers["Retry-After"]) == (503, "3")
            assert "Sidan försöker igen" in visit.text and 'http-equiv="refresh"' in visit.text
            assert "frame-ancestors *" in visit.headers["Content-Security-Policy"]
            assert "X-Frame-Options" not in visit.headers
        statuses = Counter(line.getresponse().status for line in crowd)
        assert statuses.keys() == {200, 503} and statuses[200] >= PLACES_FOR_ONE_EVENT


def test_both_parts_of_the_benchmark_run(site):
    small, paired = site.spare
    figures = cold_pages.run(site.server, [small], paired, saves=2)
    assert figures.made >= len(set(cold_pages.KINDS)) and len(figures.saves) >= 2 and not figures.refused
    script = f"from benchmarks.steady_traffic import *; print(serve([{paired!r}], 12).requests)"
    done = burstein("manage", "shell", "-v0", "-c", script, BURSTEIN_DATA=site.folder)
    assert done.returncode == 0 and int(done.stdout) > 60, done.stderr
