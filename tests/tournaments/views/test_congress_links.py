"""At each stage, a congress's pages lead to what is needed next."""

import re
from decimal import Decimal

import pytest

from tests.tournaments.building import build_event, play_round
from tests.tournaments.congresses import MINOR, OPEN, build_congress
from tests.tournaments.registering import open_form
from tournaments.models.fee_class import FeeClass
from tournaments.services.registration import fee_classes
from tournaments.services.tournament import settings


@pytest.fixture
def desk(client, owner):
    client.force_login(owner)
    return client


def links(page):
    return re.findall(r'href="([^"]+)"', page.text)


def add_prizes(desk, tournament, prizes):
    desk.post(f"/t/{tournament.slug}/desk/standings/prizes/fund/", {"prizes": prizes})


def test_an_empty_congress_leads_to_its_invitation_and_its_list(desk, club, owner):
    congress, (first, *_) = build_congress(club, owner, players=())
    url = f"/c/{congress.slug}/desk/"
    invitation = f"/t/{first.slug}/desk/settings/invitation/"
    for page in (desk.get(url), desk.get(f"{url}changes/")):
        assert {invitation, f"{url}players/paste/"} <= set(links(page))
        assert not re.search(r"Tables? \d", page.text)
    times = f"/t/{first.slug}/desk/settings/#round-dates"
    assert {invitation, times} <= set(links(desk.get(f"{url}settings/")))


def test_the_shared_description_is_listed_as_text_without_its_markdown(desk, club, owner):
    congress, (first, *_) = build_congress(club, owner, players=())
    settings.update(first, {"description": "# Welcome\n\n- **Tea** & <b>cake"}, by=owner)
    page = desk.get(f"/c/{congress.slug}/desk/settings/").text
    assert re.findall("<dd>(Welcome.*?)</dd>", page) == ["Welcome Tea &amp; &lt;b&gt;cake"]


def test_a_sections_desk_gives_the_address_of_the_form_for_all_sections(desk, club, owner):
    congress, (first, *_) = build_congress(club, owner, players=())
    open_form(first)
    assert f"/c/{congress.slug}/register/</a>" in desk.get(f"/t/{first.slug}/desk/registration/").text


def test_a_finished_congress_leads_to_its_prizes(desk, club, owner):
    short = [section | {"planned_rounds": 1} for section in (OPEN, MINOR)]
    congress, sections = build_congress(club, owner, short, players=(2, 2))
    add_prizes(desk, sections[0], "100")
    url, winners = f"/c/{congress.slug}/", f"/t/{sections[0].slug}/prizes/"
    assert winners not in links(desk.get(url))
    for section in sections:
        play_round(section)
    assert winners in links(desk.get(url))
    assert f"{url}desk/prizes/" in links(desk.get(f"{url}desk/changes/"))


@pytest.mark.parametrize(
    ("prizes", "sharing", "is_said"),
    [("100", "equal", True), ("100", "tiebreak", False), ("Cup", "equal", False)],
)
def test_a_play_off_says_when_it_does_not_decide_the_money(desk, club, owner, prizes, sharing, is_said):
    event = build_event(club, owner, players=4, rounds=1, played=1)
    add_prizes(desk, event, prizes)
    settings.update(event, {"prize_sharing": sharing}, by=owner)
    page = desk.get(f"/t/{event.slug}/desk/standings/play-off/").text
    assert "Save the order" in page
    assert ("still share prize money" in page) is is_said


def test_a_save_is_said_to_lack_the_payments_once_there_are_fees(desk, club, owner):
    congress, (*_, last) = build_congress(club, owner, players=())
    pages = (f"/c/{congress.slug}/desk/settings/", f"/t/{last.slug}/desk/history/")
    assert not any("owes and has paid" in desk.get(url).text for url in pages)
    fee_classes.update(last, [FeeClass("Standard", Decimal(40))], {}, by=owner)
    assert all("owes and has paid" in desk.get(url).text for url in pages)
