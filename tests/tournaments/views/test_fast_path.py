import re

import pytest
from django.db import connection
from django.test import Client, RequestFactory, override_settings
from django.test.utils import CaptureQueriesContext

from tests.tournaments.building import enter, open_round
from tests.tournaments.views.reading import at
from tournaments.models import Club, Tournament
from tournaments.services.state import board_outcomes, boards
from tournaments.services.tournament import settings
from tournaments.views.public import fast_path, page_cache, recent_stamps
from tournaments.views.public.recent_stamps import SECONDS_TRUSTED

POLL = {"HX-Request": "true", "Accept-Encoding": "gzip"}
FAST_PATH = "tournaments.views.public.fast_path.FastPathMiddleware"
BUSY = 5


def count_long_ways(get_response):
    """Middleware that comes right after the fast path."""

    def count(request):
        process = request.META["process"]
        process.long_ways += 1
        if process.meanwhile:
            process.meanwhile.pop()()
        return get_response(request)

    return count


class Process:
    """The site with a clock that the test moves. It keeps no cookies between requests."""

    def __init__(self, site_settings, monkeypatch):
        self.now, self.long_ways, self.meanwhile = 0.0, 0, []
        site_settings.BUSY_FROM_REQUESTS_A_SECOND = BUSY
        middleware = list(site_settings.MIDDLEWARE)
        middleware.insert(middleware.index(FAST_PATH) + 1, f"{__name__}.count_long_ways")
        site_settings.MIDDLEWARE = middleware
        monkeypatch.setattr(recent_stamps, "monotonic", lambda: self.now)
        monkeypatch.setattr(fast_path, "STAMPS", recent_stamps.RecentStamps())
        self._client = Client(process=self)

    def get(self, address, **headers):
        self._client.cookies.clear()
        return self._client.get(address, headers=headers)

    def crowd(self, address, **headers):
        return [self.get(address, **headers) for _ in range(BUSY + 1)][-1]


@pytest.fixture
def process(settings, monkeypatch):
    return Process(settings, monkeypatch)


@pytest.fixture
def long_way(settings):
    """Asks a site that has no fast path."""

    def get(address, **headers):
        with override_settings(MIDDLEWARE=[name for name in settings.MIDDLEWARE if "fast_path" not in name]):
            return Client().get(address, headers=headers)

    return get


def version_of(page):
    return {"Burstein-Edition": re.search(r'name="edition" content="(\w+)"', page.text)[1]}


def whole(response):
    headers = {name: value for name, value in response.items() if name != "Content-Length"}
    return response.status_code, headers, response.content


@pytest.mark.parametrize("route", ["event", "embed", "hall", "standings_json"])
def test_the_fast_path_answers_as_the_ordinary_one_would(
    process, long_way, make_event, django_assert_num_queries, route
):
    event = make_event(players=4, played=1, visibility="unlisted", language="sv")
    page, player = at(route, event), str(event.entries.first().pk)
    shown = version_of(long_way(at("event", event)))
    askings = [
        (page, {}),
        (f"{page}?fbclid=1", {"Accept-Language": "sv-FI,sv;q=0.9", "Accept-Encoding": "gzip"}),
        (page, {"Cookie": "language=tr"}),
        (page, {"Cookie": "visitor=ru"}),
        (page, {"If-None-Match": long_way(page)["ETag"]}),
        (f"{page}?lang=ru", POLL),
        (f"{page}?lang=xx", POLL),
        (f"{page}?round=1&lang=ru", POLL | shown | {"Burstein-Player": player}),
    ]
    expected = [whole(long_way(address, **headers)) for address, headers in askings]
    process.crowd(page)
    with django_assert_num_queries(0):
        assert [whole(process.get(address, **headers)) for address, headers in askings] == expected
    assert process.long_ways == 0


def test_without_a_crowd_every_request_reads_the_stamp(process, make_event, django_assert_num_queries):
    page = at("event", make_event(players=2))
    process.get(page)
    with django_assert_num_queries(2 * BUSY):
        for _ in range(2 * BUSY):
            process.now += 1.01 / (BUSY - 1)
            process.get(page)


def test_one_query_confirms_every_event_and_only_a_changed_one_is_read_again(process, make_event):
    events = [make_event(players=2, name=f"Open {number}") for number in range(6)]
    shown = {at("event", event): version_of(process.crowd(at("event", event))) for event in events}

    def poll_all():
        process.now += SECONDS_TRUSTED
        with CaptureQueriesContext(connection) as queries:
            answers = [process.get(page, **version).status_code for page, version in shown.items()]
        return answers, len(queries)

    poll_all()
    assert poll_all() == ([204] * 6, 1)
    settings.update(events[1], {"chief_arbiter": "Ann"}, by=None)
    Tournament.objects.filter(pk=events[2].pk).update(slug="moved")
    assert poll_all()[0] == [204, 200, 404, 204, 204, 204]
    Club.objects.update(name="Quayside Knights")
    assert poll_all()[0] == [200, 200, 404, 200, 200, 200]


def test_a_stamp_that_nobody_asks_for_is_dropped(process, make_event):
    left, followed = (make_event(players=2, name=name) for name in ("Left", "Followed"))
    process.crowd(at("event", left))
    process.now += recent_stamps.SECONDS_UNUSED
    process.crowd(at("event", followed))
    process.now += SECONDS_TRUSTED
    with CaptureQueriesContext(connection) as queries:
        process.get(at("event", followed))
    [confirming] = queries
    assert followed.slug in confirming["sql"] and left.slug not in confirming["sql"]


def test_a_busy_process_finds_a_round_that_was_published_a_moment_ago(process, make_event):
    event = make_event(players=4)
    process.crowd(at("event", event))
    open_round(event)
    assert process.get(at("round", event, 1)).status_code == 200


def test_a_crowd_is_shut_out_a_moment_after_the_event_turns_private(process, owner, make_event):
    event = make_event(players=2)
    shown = version_of(process.crowd(at("event", event)))
    settings.update(event, {"visibility": "private"}, by=owner)
    process.now += SECONDS_TRUSTED
    assert [process.get(at("event", event), **sent).status_code for sent in ({}, shown)] == [404, 404]


def test_a_logged_in_crowd_costs_no_query(process, desk, make_event, django_assert_num_queries):
    page = at("event", make_event(players=2))
    session = f"sessionid={desk.session.session_key}"
    shown = process.crowd(page)
    assert process.get(page, Cookie=session).cookies["visitor"].value == "1"
    before = process.long_ways
    with django_assert_num_queries(0):
        assert whole(process.get(page, Cookie=f"{session}; visitor=1")) == whole(shown)
        assert process.get(f"{page}?lang=en", Cookie=session, **POLL | version_of(shown)).status_code == 204
    assert process.long_ways == before


def test_a_crowd_leaves_a_choice_of_language_alone(process, make_event):
    assert process.crowd(f"{at('event', make_event(players=2))}?lang=sv").cookies["language"].value == "sv"


def test_an_overloaded_process_puts_off_a_poll_but_not_a_visit(process, make_event, monkeypatch):
    monkeypatch.setattr(fast_path, "OVERLOADED", 2)
    event = make_event(players=4)
    board = boards.of_round(open_round(event))[0]
    card, mine = at("player", event, board.white.pk), {"Burstein-Player": str(board.white.pk)}
    first = process.crowd(card, **mine)
    enter(event, board, board_outcomes.DRAW)
    process.now += SECONDS_TRUSTED
    answers = []
    process.meanwhile = [
        lambda: answers.extend([process.get(card, **mine | version_of(first)), process.get(card)]),
        lambda: process.get(at("standings", event)),
    ]
    process.get(at("crosstable", event))
    poll, visit = answers
    assert (poll.status_code, poll["Retry-After"]) == (204, "1")
    assert poll["Burstein-Board"] != first["Burstein-Board"]
    assert version_of(visit) != version_of(first)
    assert process.get(card, **version_of(first)).content == visit.content


def test_a_crowd_gets_its_own_boards_without_the_middleware(process, long_way, make_event):
    event = make_event(players=4, played=1)
    entry = event.entries.first()
    page, asking = f"{at('my_place', event, entry.pk)}?lang=sv", POLL | {"Burstein-Player": str(entry.pk)}
    old = process.crowd(page, **asking)
    open_round(event)
    process.now += SECONDS_TRUSTED
    before = process.long_ways
    new = process.get(page, **asking)
    assert process.long_ways == before
    page_cache.PAGES.clear()
    assert whole(old) != whole(new) == whole(long_way(page, **asking))


def test_even_an_overloaded_process_tells_a_poll_that_its_event_has_become_private(
    process, make_event, monkeypatch
):
    page = at("event", event := make_event(players=2))
    poll = POLL | version_of(process.get(page))
    assert process.crowd(page, **poll).status_code == 204
    monkeypatch.setattr(fast_path, "OVERLOADED", 0)
    settings.update(event, {"visibility": "private"}, by=None)
    process.now += SECONDS_TRUSTED
    assert process.crowd(page, **poll).status_code == 404


def ahead_of_django(address, **headers):
    return fast_path.headers_if_nothing_new(RequestFactory().get(address, headers=headers).environ)


def test_a_busy_process_answers_an_empty_poll_ahead_of_django_as_django_would(process, long_way, make_event):
    event = make_event(players=4)
    board = boards.of_round(open_round(event))[0]
    page = at("round", event, 1)
    poll = POLL | version_of(process.get(page)) | {"Burstein-Player": str(board.white.pk)}
    assert ahead_of_django(page, **poll) is None  # it is not busy yet
    process.crowd(page)
    headers, usual = dict(ahead_of_django(page, **poll)), long_way(page, **poll)
    assert usual.status_code == 204
    assert headers == {name: usual[name] for name in ("Cache-Control", "Burstein-Answer", "Burstein-Board")}
    assert ahead_of_django(page, **poll | {"Burstein-Edition": "another"}) is None
    assert ahead_of_django("/about/", **poll) is None

    enter(event, board, board_outcomes.DRAW)
    process.now += SECONDS_TRUSTED
    assert ahead_of_django(page, **poll) is None  # the stamp is too old
    process.crowd(at("event", event))
    assert ahead_of_django(page, **poll) is None  # there is news


def test_only_a_process_that_is_not_busy_asks_phones_to_poll_often(process, make_event):
    page = at("event", make_event(players=2))
    poll = POLL | version_of(process.get(page))
    assert process.get(page, **poll)["Burstein-Next"] == "4"
    assert "Burstein-Next" not in process.crowd(page, **poll)
