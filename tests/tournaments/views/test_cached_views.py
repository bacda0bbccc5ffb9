import gzip
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.test import RequestFactory
from django.utils import timezone

from tests.site.programs import free_port
from tests.tournaments.building import enter, open_round
from tests.tournaments.registering import open_form
from tests.tournaments.views.reading import at, words
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.tournament_cache import SECONDS_KEPT
from tournaments.services.tournament import settings
from tournaments.views.public import cached_views, page_cache


def holding(response):
    return {cached_views.VERSION_HEADER: re.search(r'name="edition" content="(\w+)"', response.text)[1]}


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_poll_takes_one_query_until_there_is_news(desk, make_event, django_assert_num_queries, visibility):
    event = make_event(players=4, visibility=visibility)
    round = open_round(event)
    shown = holding(desk.get(at("round", event, 1)))
    with django_assert_num_queries(1):
        assert desk.get(at("round", event, 1), headers=shown).status_code == 204
    enter(event, boards.of_round(round)[0], board_outcomes.DRAW)
    assert "½-½" in desk.get(at("round", event, 1), headers=shown).text


def test_a_poll_is_refused_once_the_event_is_private(client, owner, make_event):
    event = make_event(players=2)
    shown = holding(client.get(at("event", event)))
    settings.update(event, {"visibility": "private"}, by=owner)
    assert client.get(at("event", event), headers=shown).status_code == 404


def test_a_page_is_kept_compressed_with_redis_down(client, make_event, settings, django_assert_num_queries):
    nowhere = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": nowhere}
    }
    page = at("event", make_event(players=2))
    plain = client.get(page)
    with django_assert_num_queries(1):
        packed = client.get(page, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content) == plain.content
    assert client.get(page, headers={"If-None-Match": plain["ETag"]}).status_code == 304


def test_each_language_has_its_own_copy(client, make_event):
    page = at("event", make_event(players=2))
    for language in ("en", "sv", "en", "sv"):
        assert f'<html lang="{language}"' in client.get(page, headers={"Accept-Language": language}).text


def test_a_clubs_new_name_shows_at_once(client, make_event):
    event = make_event(players=2)
    client.get(at("event", event))
    event.club.name = "Quayside Knights"
    event.club.save()
    assert "Quayside Knights" in words(client.get(at("event", event)))


def test_a_hall_that_asks_at_once_costs_one_rendering():
    made = []

    def make():
        made.append(1)
        time.sleep(0.05)
        return HttpResponse("Round 2")

    with ThreadPoolExecutor(8) as hall:
        pages = hall.map(
            lambda _: cached_views._from_page_cache(
                RequestFactory().get("/rush/"), "key", "version", "", make
            ),
            range(8),
        )
    assert ([page.text for page in pages], made) == (["Round 2"] * 8, [1])


def test_a_full_cache_drops_what_was_asked_for_longest_ago_and_old_copies_expire():
    small = page_cache.PageCache(capacity=30_000)
    for key in "ab":
        small.put(key, page_cache.CachedPage(bytes(10_000), {}, "e", ""))
    small.get("a", "e", "")
    small.put("c", page_cache.CachedPage(bytes(10_000), {}, "e", ""))
    small.put("d", page_cache.CachedPage(b"", {}, "e", "", made_at=time.monotonic() - SECONDS_KEPT))
    assert [key for key in "abcd" if small.get(key, "e", "")] == ["a", "c"]


def test_an_open_page_learns_that_registration_has_opened_and_closed(client, make_event, monkeypatch):
    start, second = timezone.now(), timedelta(seconds=1)
    event = make_event(players=2)
    open_form(event, registration_opens=start + second, registration_closes=start + 2 * second)
    shown, offered = {}, []
    for seconds in range(3):
        monkeypatch.setattr(timezone, "now", lambda seconds=seconds: start + seconds * second)
        page = client.get(at("event", event), headers=shown)
        assert page.status_code == 200
        shown = holding(page)
        offered.append("Registration is open" in page.text)
        assert client.get(at("event", event), headers=shown).status_code == 204
    assert offered == [False, True, False]


def test_another_sites_script_can_read_every_answer_of_the_json(client, make_event):
    page = at("standings_json", make_event(players=2))
    first = client.get(page)
    answers = (first, client.get(page, headers={"If-None-Match": first["ETag"]}), client.get(f"{page}?age=x"))
    allowed = [(answer.status_code, answer.get("Access-Control-Allow-Origin")) for answer in answers]
    assert allowed == [(200, "*"), (304, "*"), (400, "*")]
