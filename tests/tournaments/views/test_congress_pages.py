"""What visitors see of a congress: its page, the way between sections, “Find me”, the hall display and the lists."""

import re

import pytest
from django.conf import settings as site_settings
from django.test import RequestFactory
from django.urls import reverse

from burstein_site.application import client_of
from tests.tournaments.building import enter, open_round, play_round, publish_schedule
from tests.tournaments.congresses import MINOR, OPEN, build_congress
from tests.tournaments.registering import open_form, register
from tests.tournaments.views.reading import at, words
from tests.tournaments.views.test_fast_path import Process, version_of
from tournaments.models import Congress, Tournament
from tournaments.services.state import board_outcomes, boards
from tournaments.services.tournament import deletion, settings

SCRIPT = {"HX-Request": "true"}
ROUTES = ("congress", "congress_find", "congress_hall")


@pytest.fixture
def held(club, owner):
    return build_congress(club, owner, players=(4, 4, 3))


def test_the_page_gives_each_sections_limits_format_places_and_stage(client, held):
    congress, (main, minor, _masters) = held
    open_form(minor, capacity=6)
    open_round(main)
    page = client.get(at("congress", congress))
    cards = [words(card) for card in page.text.split('<li class="card')[1:]]
    assert "For all players" in cards[0] and "Round 1 of 3 4 players Registration is closed." in cards[0]
    assert "Rated 1499 or less" in cards[1] and "Not started 4 players 2 places are left." in cards[1]
    assert "Rated 2200 or more Round robin" in cards[2]
    assert at("round", main, 1) in page.text and at("standings", main) in page.text


def test_a_place_that_is_held_shows_though_no_revision_rose(client, held):
    congress, (_main, minor, _masters) = held
    open_form(minor, "manual", capacity=5)
    shown = client.get(at("congress", congress))
    assert "1 place is left." in shown.text
    register(minor, "Ek, Eva")
    assert (
        "Full, with a waiting list." in client.get(at("congress", congress), headers=version_of(shown)).text
    )


def test_it_is_seen_by_whoever_may_see_a_section(client, desk, held):
    congress, (main, *_others) = held
    assert "X-Robots-Tag" not in client.get(at("congress", congress))
    settings.update(main, {"visibility": "unlisted"}, by=None)
    assert {client.get(at(route, congress))["X-Robots-Tag"] for route in ROUTES} == {"noindex"}
    assert "Easter" not in client.get("/").text
    settings.update(main, {"visibility": "private"}, by=None)
    assert {desk.get(at(route, congress))["Cache-Control"] for route in ROUTES} == {"private, no-store"}
    client.logout()
    assert {client.get(at(route, congress)).status_code for route in ROUTES} == {404}


def test_a_congress_whose_sections_are_all_deleted_has_no_page(client, held):
    congress, sections = held
    for section in sections:
        deletion.delete(section, by=None)
    assert client.get(at("congress", congress)).status_code == 404


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_sections_cached_page_follows_the_congress_and_its_siblings(settings, monkeypatch, held, is_busy):
    congress, (main, minor, masters) = held
    process = Process(settings, monkeypatch)

    def polled(shown):
        process.now += 2
        return (process.crowd if is_busy else process.get)(at("standings", main), **SCRIPT, **shown)

    page = polled({})
    assert at("congress", congress) in page.text and at("standings", masters) in page.text
    play_round(minor)
    assert polled(version_of(page)).status_code == 204
    Congress.objects.update(name="Spring Congress")
    assert "Spring Congress</a>, Open" in (page := polled(version_of(page))).text
    Tournament.objects.filter(pk=minor.pk).update(section_name="Minor")
    assert ">Minor</a>" in (page := polled(version_of(page))).text
    deletion.delete(masters, by=None)
    assert at("standings", masters) not in polled(version_of(page)).text


def test_a_poll_takes_one_query_and_a_crowd_none(settings, monkeypatch, held, django_assert_num_queries):
    congress, (_main, minor, _masters) = held
    board = boards.sheet(open_round(minor)).boards[0]
    process, hall, overview = (
        Process(settings, monkeypatch),
        at("congress_hall", congress),
        at("congress", congress),
    )
    shown, front = version_of(process.get(hall)), version_of(process.get(overview))
    with django_assert_num_queries(1):
        assert process.get(hall, **SCRIPT, **shown).status_code == 204
    process.crowd(hall, **shown)
    with django_assert_num_queries(0):
        assert process.get(hall, **SCRIPT, **shown).status_code == 204
        assert process.get(overview).status_code == 200
    enter(minor, board, board_outcomes.USUAL[0])
    process.now += 2
    assert "1-0" in process.get(hall, **shown).text
    assert process.get(overview, **front).status_code == 204


def test_a_congress_and_a_tournament_may_have_one_slug(settings, monkeypatch, held, make_event):
    congress, _sections = held
    Congress.objects.update(slug=(slug := make_event(2, name="Plain").slug))
    process = Process(settings, monkeypatch)
    assert congress.name in process.crowd(f"/c/{slug}/").text
    assert congress.name not in process.crowd(f"/t/{slug}/").text


def test_find_me_searches_every_section_and_follows_the_board(client, held):
    congress, (main, minor, masters) = held
    publish_schedule(masters)
    board = boards.sheet(open_round(minor)).boards[0]
    page = client.get(at("congress_find", congress), {"q": "01"})
    seats = [words(seat) for seat in re.findall(r"<article.*?</article>", page.text, re.S)]
    assert [seat.split()[3] for seat in seats] == ["Masters", "Open", "U1500"]
    assert "when round 1 is published" in seats[1]
    assert f"{board.number} Colour White Opponent{board.black.name}" in seats[2]
    assert f'data-event="{at("event", minor)}" data-then="{at("round", minor, 1)}"' in page.text
    assert f'data-event="{at("event", main)}" data-then="{at("event", main)}"' in page.text

    def versions(address):
        return client.get(address, headers={"Burstein-Player": str(board.white.pk)})["Burstein-Board"].split()

    [own] = versions(at("my_place", minor, board.white.pk))
    assert own in versions(at("congress", congress))
    enter(minor, board, board_outcomes.USUAL[0])
    assert own not in versions(at("congress", congress))


def test_the_hall_shows_each_kind_of_table_for_all_sections_in_turn(client, club, owner):
    congress, (main, minor) = build_congress(club, owner, (OPEN, MINOR), (4, 4))
    play_round(main)
    open_round(minor)

    def tables(**query):
        page = client.get(at("congress_hall", congress), query).text
        return re.findall(
            r'data-part="(\w+)".*?"section-name">(\w+)<.*?<th scope="row".*?>(Open|U1500) 0', page, re.S
        )

    kinds = [
        ("names", "Open"),
        ("names", "U1500"),
        ("pairings", "Open"),
        ("pairings", "U1500"),
        ("standings", "Open"),
    ]
    assert tables() == [(kind, section, section) for kind, section in kinds]
    assert [table[:2] for table in tables(show="standings")] == [("standings", "Open"), ("pairings", "U1500")]
    assert client.get(at("congress_hall", congress), {"show": "nothing"}).status_code == 404


def test_lists_show_a_congress_as_one_card_at_the_stage_of_the_whole(client, club, owner):
    short = [each | {"planned_rounds": 1} for each in (OPEN, MINOR)]
    congress, (main, minor) = build_congress(club, owner, short, (2, 2))

    def card(address="/", **query):
        page = client.get(address, query).text
        assert page.count('<li class="card') == 1 and f'href="{at("congress", congress)}"' in page
        return re.search(r'stage-group" id="(\w+)"', page)[1], words(page)

    assert card()[0] == "coming" and "OpenU1500 Not started 4 players" in card(at("club", club))[1]
    play_round(main)
    assert card()[0] == card(q="u1500")[0] == card(q="open")[0] == "current"
    play_round(minor)
    assert card()[0] == "finished" and "Finished 4 players" in card()[1]


def test_the_menu_leads_to_the_congress_desk(desk, held):
    congress, _sections = held
    menu = re.search(r'data-menu="(.*?)"', desk.get(at("congress", congress)).text)[1].replace("&amp;", "&")
    assert f'href="{at("congress_desk", congress)}"' in desk.get(menu).text
    assert "desk-link" not in desk.get(menu.replace("congress=", "congress=no+such+")).text


@pytest.mark.parametrize(("route", "is_desk"), [("congress_desk", True), ("congress", False)])
def test_a_congress_desk_counts_as_a_desk(route, is_desk):
    request = RequestFactory().get(reverse(route, args=["easter"]))
    request.COOKIES[site_settings.SESSION_COOKIE_NAME] = "key"
    assert client_of(request).is_desk == is_desk


def test_every_section_prints_the_one_poster_of_the_congress(desk, held, settings):
    settings.SITE_URL = "https://chess.example.org"
    congress, (main, _minor, masters) = held
    assert at("desk_pdf", main, "poster") in desk.get(at("congress_poster", congress)).text
    [poster] = {
        words(desk.get(at("desk_printout", each, "poster")).text.partition("<main")[2])
        for each in (main, masters)
    }
    assert "Easter Congress Scan" in poster and poster.endswith(
        f"https://chess.example.org/c/{congress.slug}/"
    )
