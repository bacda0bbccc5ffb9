"""What a result makes a hall fetch again, and what it must never be left showing."""

import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.building import enter, finish_round, open_round, pair_round
from tests.tournaments.views.reading import at
from tests.tournaments.views.test_cached_views import holding
from tournaments.models import Tournament
from tournaments.models.tournament import next_revision
from tournaments.services.play import results, rounds, unpairing
from tournaments.services.sized_cache import SizedCache
from tournaments.services.state import board_outcomes, boards, tournament_cache
from tournaments.services.tournament import settings
from tournaments.views.public import cached_views, page_cache
from tournaments.views.public.page_versions import stamp_for_slug


def as_another_process():
    page_cache.PAGES.clear()
    tournament_cache.forget()


def gather_a_crowd(client, page):
    return [client.get(page) for _ in range(page_cache.CROWD)][-1]


@pytest.fixture
def event(make_event):
    return make_event(players=7, played=2)


def test_a_process_that_followed_the_round_shows_what_a_new_one_would(client, event, monkeypatch):
    round, chance = open_round(event), random.Random(3)
    top = boards.of_round(round)[0]
    pages = [at(route, event) for route in ("event", "standings", "crosstable", "hall", "pairings_json")]
    pages += [
        at("round", event, 2),
        at("round", event, 3),
        at("round_by_name", event, 3),
        at("why", event, 3, 1),
    ]
    pages += [
        at(route, event, seat.pk) for route in ("player", "my_place") for seat in (top.white, top.black)
    ]
    monkeypatch.setattr(page_cache, "SECONDS_BEHIND", 0)
    others = chance.sample([*board_outcomes.USUAL, *board_outcomes.FORFEITED], 2)
    steps = [(0, board_outcomes.UNRATED[0]), (0, board_outcomes.POSTPONED), (1, others[0]), (0, others[1])]
    for index, outcome in [
        *steps,
        (2, board_outcomes.DRAW),
        (0, board_outcomes.PLAYING),
    ]:  # these close and reopen it
        for page in pages:
            client.get(page)
        enter(event, boards.of_round(round)[index], outcome)
        followed = {page: client.get(page).text for page in pages}
        with monkeypatch.context() as apart:
            apart.setattr(tournament_cache, "_CACHES", SizedCache(10**7))
            apart.setattr(cached_views, "PAGES", page_cache.PageCache(10**6))
            assert followed == {page: client.get(page).text for page in pages}


def test_a_process_that_saw_the_draft_shows_what_a_new_one_would(client, event):
    entry = event.entries.first()
    pages = [at("standings", event), at("crosstable", event), at("player", event, entry.pk)]
    pages += [at(route, event, number) for number in (1, 2) for route in ("round", "round_by_name")]
    for page in pages:
        client.get(page)
    open_round(event)
    pages += [at("round", event, 3), at("my_place", event, entry.pk)]
    for page in pages[-2:]:
        client.get(page)
    assert "snapshots" not in tournament_cache.of(event)._values  # the new round did not wait for the others
    followed = {page: client.get(page).text for page in pages}
    as_another_process()
    assert followed == {page: client.get(page).text for page in pages}


@pytest.mark.parametrize("is_before_publishing", [True, False])
def test_a_tick_in_the_round_before_reaches_the_other_desks(event, is_before_publishing):
    second = event.rounds.get(number=2)

    def ticks():
        event.refresh_from_db()
        return sum(board.checked for board in tournament_cache.of(event).sheet(second).boards)

    assert ticks() == 0
    if not is_before_publishing:
        open_round(event)
        assert ticks() == 0
    board = boards.of_round(second)[0]
    results.check(event, board.id, board.outcome, by=None)
    if is_before_publishing:
        open_round(event)
    assert ticks() == 1


def test_a_result_is_news_only_to_the_pages_that_show_it(client, event):
    first, second, _ = boards.of_round(open_round(event))
    pages = {
        at("round", event, 3): 200,
        at("player", event, first.black.pk): 200,
        at("player", event, second.white.pk): 204,
        at("round", event, 2): 204,
        at("standings", event): 204,
        at("crosstable", event): 204,
    }
    shown = {page: holding(client.get(page)) for page in pages}

    def board_of(entry):
        page = at("standings", event)
        return client.get(page, headers=shown[page] | {"Burstein-Player": str(entry.pk)})[
            cached_views.BOARD_HEADER
        ]

    before = board_of(first.black), board_of(second.black)
    enter(event, first, board_outcomes.DRAW)
    assert board_of(first.black) != before[0] and board_of(second.black) == before[1]
    for _ in range(2):
        assert {page: client.get(page, headers=shown[page]).status_code for page in pages} == pages
        as_another_process()


def test_a_result_costs_the_hall_one_board_and_a_draft_nothing(client, event):
    page = at("standings", event)
    shown = holding(client.get(page))
    draft = pair_round(event)
    assert client.get(page, headers=shown).status_code == 204
    rounds.publish(draft, by=None)
    first = boards.of_round(draft)[0]
    client.get(at("player", event, first.white.pk))
    enter(event, first, board_outcomes.DRAW)
    with CaptureQueriesContext(connection) as queries:
        for each in (at("round", event, 3), at("player", event, first.black.pk), page):
            assert client.get(each).status_code == 200
    assert len(queries) == 3 + 2  # one for each page, then the revisions and the board


def test_a_crowd_sees_a_result_at_most_three_seconds_late(client, event, monkeypatch):
    first = boards.of_round(open_round(event))[0]
    page, own = at("round", event, 3), at("my_place", event, first.white.pk)
    assert page_cache.SECONDS_BEHIND == 3
    monkeypatch.setattr(page_cache, "SECONDS_BEHIND", 1000)
    shown = holding(gather_a_crowd(client, page))
    gather_a_crowd(client, own)
    enter(event, first, board_outcomes.DRAW)
    assert "½-½" not in client.get(page).text
    assert client.get(page, headers=shown).status_code == 204
    assert "Draw" in client.get(own).text
    monkeypatch.setattr(page_cache, "SECONDS_BEHIND", 0)
    assert "½-½" in client.get(page, headers=shown).text


def test_a_crowd_sees_any_other_change_at_once(client, event, owner, monkeypatch):
    monkeypatch.setattr(page_cache, "SECONDS_BEHIND", 1000)
    page = at("hall", event)
    gather_a_crowd(client, page)
    third = open_round(event)
    assert "Round 3" in gather_a_crowd(client, page).text
    unpairing.unpair(third, by=None)
    assert "Round 3" not in gather_a_crowd(client, page).text
    third = open_round(event)
    gather_a_crowd(client, page)
    finish_round(third)
    assert "after round 3" in gather_a_crowd(client, page).text
    settings.update(event, {"visibility": "private"}, by=owner)
    assert client.get(page).status_code == 404


def test_a_result_that_a_restored_backup_lacks_is_not_shown(client, event):
    round = open_round(event)
    first, second, _ = boards.of_round(round)
    enter(event, first, board_outcomes.DRAW)
    assert "½-½" in client.get(at("round", event, 3)).text
    event.history.first().delete()
    event.records.filter(round_number=3, board=1).update(result="playing")
    Tournament.objects.filter(pk=event.pk).update(revision=next_revision())
    enter(event, second, board_outcomes.WHITE_WINS)
    assert "½-½" not in client.get(at("round", event, 3)).text


def test_the_places_by_round_follow_a_correction(event):
    def places():
        event.refresh_from_db()
        return [tournament_cache.of(event).places_by_round(tpn) for tpn in range(1, 8)]

    before, top = places(), boards.of_round(event.rounds.get(number=2))[0]
    enter(
        event,
        top,
        board_outcomes.WHITE_WINS if top.outcome != board_outcomes.WHITE_WINS else board_outcomes.BLACK_WINS,
    )
    followed = places()
    as_another_process()
    assert before != followed == places()


def test_unknown_parameters_share_the_kept_copy(client, event, monkeypatch):
    page = at("standings", event)
    first = client.get(page, {"fbclid": "one", "round": 1})
    assert "fbclid" not in first.text
    monkeypatch.setattr(cached_views, "render", None)
    assert client.get(page, {"round": 1, "utm_source": "two"}).content == first.content


@pytest.mark.parametrize("route", ["standings", "hall", "round", "player"])
def test_a_poll_without_news_and_a_kept_page_build_nothing(client, event, django_assert_num_queries, route):
    board = boards.of_round(open_round(event))[0]
    enter(event, board, board_outcomes.DRAW)
    page = at(route, event, *{"round": [3], "player": [board.white.pk]}.get(route, []))
    following = {"Burstein-Player": str(board.white.pk)}
    first = client.get(page, headers=following)
    tournament_cache.forget()
    with django_assert_num_queries(2):  # a build would read the tournament and its rounds
        poll, visit = (client.get(page, headers=following | sent) for sent in (holding(first), {}))
    assert (poll.status_code, visit.content) == (204, first.content)
    assert poll[cached_views.BOARD_HEADER] == first[cached_views.BOARD_HEADER]


def test_the_latest_round_is_the_last_published_one(make_event):
    event = make_event(players=4)
    assert stamp_for_slug(event.slug).latest_round == 0
    finish_round(open_round(event))
    draft = pair_round(event)
    assert stamp_for_slug(event.slug).latest_round == 1
    rounds.publish(draft, by=None)
    assert stamp_for_slug(event.slug).latest_round == 2
    unpairing.unpair(draft, by=None)
    assert stamp_for_slug(event.slug).latest_round == 1
