"""A congress's players at the desk: the list, overruling, moving, splitting and checking in."""

import random
import re
from collections import Counter
from decimal import Decimal
from html import unescape

import pytest

from tests.tournaments.building import entry, play_round, publish_schedule
from tests.tournaments.congresses import MASTERS, MINOR, OPEN, build_congress
from tournaments.models import Entry, Registration
from tournaments.services import history
from tournaments.services.congress import groups, moving
from tournaments.services.participants import entries
from tournaments.services.registration import admission, registrations
from tournaments.services.sections import sections_of
from tournaments.services.tournament import settings

HTMX = {"HX-Request": "true"}
URL = "/c/easter-congress/desk/"


@pytest.fixture
def sections(client, club, owner):
    client.force_login(owner)
    return build_congress(club, owner, players=(4, 4, 3))[1]


def value_of(name, page):
    return unescape(re.search(rf'name="{name}" value="(.*?)"', page.text)[1])


def section_of(name):
    return Entry.objects.get(name=name).tournament.section_name


def test_the_list_marks_who_breaks_a_rule_and_finds_anyone(client, sections):
    top, minor, _masters = sections
    entries.add(minor, {"name": "Strong, Åsa", "rating": 2410}, by=None)
    entries.add(top, {"name": "U1500 02"}, by=None)
    admission.set_terms(top, {"registration": "manual"}, by=None)
    admission.register(top, {"name": "Late, Lo"}, {})
    page = client.get(URL + "players/", {"show": "flagged"})
    assert [row.entry.name for row in page.context["rows"]] == ["Strong, Åsa", "U1500 02", "U1500 02"]
    assert "1 player is outside" in page.text and "Also in Open" in page.text
    page = client.get(URL + "players/", {"q": "late"})
    assert (page.context["rows"], [each.name for each in page.context["waiting"]]) == ([], ["Late, Lo"])


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"name": "Strong", "rating": "2410"}, "Entered Strong, overruling the section’s limits"),
        ({"name": "Open 01"}, "Entered Open 01, despite an entry in another section"),
    ],
)
def test_adding_against_a_rule_needs_one_confirmation(client, sections, typed, said):
    minor = sections[1]
    url = f"/t/{minor.slug}/desk/players/add/"
    confirmed = value_of("confirmed", client.post(url, typed))
    client.post(url, {"name": "Another", "rating": "2000", "confirmed": confirmed})
    assert minor.entries.count() == 4
    client.post(url, typed | {"confirmed": confirmed})
    assert str(minor.history.first()) == said


def test_picking_pasting_and_substituting_warn_too(client, sections):
    top, minor, masters = sections
    publish_schedule(masters)
    for section, path, posted in (
        (minor, "pick", {"enter": "", "player": entry(top, 1).player_id}),
        (masters, "substitute", {"name": "Weak", "number": entry(masters, 1).pk}),
    ):
        url = f"/t/{section.slug}/desk/players/{path}/"
        if path == "substitute":
            posted["seen"] = client.get(url).context["seen"]
        confirmed = value_of("confirmed", client.post(url, posted))
        assert "overruling" not in str(section.history.first())
        client.post(url, posted | {"confirmed": confirmed})
        assert "overruling" in str(section.history.first())
    page = client.post(f"/t/{minor.slug}/desk/players/paste/", {"text": "Tom Reed, 1900"})
    assert "Tom Reed is outside the limits" in page.text and "Add 1 player anyway" in page.text


def test_accepting_outside_the_limits_is_confirmed_by_itself(client, sections):
    minor = sections[1]
    admission.set_terms(minor, {"registration": "manual"}, by=None)
    admission.register(minor, {"name": "Kim", "rating": 1450}, {})
    url = f"/t/{minor.slug}/desk/requests/"
    stale = client.get(url).context["all"]
    settings.update(minor, {"max_rating": 1399}, by=None)
    page = client.post(url, {"do": stale}, follow=True)
    assert (minor.entries.count(), page.context["all"]) == (4, "")
    client.post(url, {"do": re.search(r'value="(accept:[^"]*)">Accept anyway', page.text)[1]})
    assert str(minor.history.first()) == "Entered Kim, overruling the section’s limits"


def test_moving_from_a_sections_row(client, sections):
    top, minor, _masters = sections
    roster = f"/t/{top.slug}/desk/players/"
    url = re.search(r'href="([^"]*/move/[^"]*)"', client.get(roster).text)[1]
    page = client.get(url)
    assert "Move to U1500 anyway" in page.text
    client.post(url, {"to": minor.pk})
    assert section_of("Open 01") == "Open"
    posted = {"to": minor.pk, "seen": value_of("seen", page)}
    assert (client.post(url, posted).url, section_of("Open 01")) == (roster, "U1500")
    assert "moved or removed a moment ago" in client.post(url, posted, follow=True).text


def test_one_list_is_split_by_the_limits(client, club, owner):
    girls = {"section_name": "Girls", "planned_rounds": 3, "only_sex": "w", "max_age": 12}
    major = OPEN | {"section_name": "U1900", "max_rating": 1899}
    build_congress(club, owner, (MASTERS, major, MINOR, girls), (), start_date="2027-04-01")
    client.force_login(owner)
    text = (
        "Name;Rating;Sex;Birth date\nAda Ek;2300;f;1990\nBo Ek;1500;m;1990\nCy Ek;1499;m;2016\n"
        "Di Ek;1200;f;2015\nEd Ek;;m;\nFi Ek;2000;f;2014"
    )
    url, posted = URL + "players/paste/", {"text": text}
    page = client.post(url, posted)
    assert "Fits no section" in page.text and not page.context["can_add"]
    posted["place"] = re.findall(r'<option value="(\w+:[\w-]*masters)"', page.text)[-1]
    page = client.post(url, posted)
    assert "Add 6 players anyway" in page.text
    client.post(url, posted | {"add": value_of("add", page)})
    placed = Entry.objects.order_by("name").values_list("tournament__section_name", flat=True)
    assert list(placed) == ["Masters", "U1900", "U1500", "Girls", "U1500", "Masters"]
    assert "already in the section “Girls”" in client.post(url, posted).text


def test_a_choice_on_another_page_of_a_long_list_is_kept(client, sections):
    url = URL + "players/paste/"
    posted = {
        "text": "\n".join(
            f"Player {'abcdefghijklm'[n // 13]}x{'abcdefghijklm'[n % 13]}, 1400" for n in range(160)
        )
    }
    place = re.search(r'<option value="(\w+:[\w-]*open)"', client.post(url, posted).text)[1]
    assert value_of("place", client.post(url, posted | {"place": place, "page_number": 2})) == place


def test_a_list_is_split_into_groups(client, sections):
    text = "\n".join(f"Kim {letter}son, {1000 + 10 * n}" for n, letter in enumerate("ABCDEFG"))
    url, posted = URL + "players/paste/", {"text": text, "group_size": 4}
    client.post(url, posted | {"add": value_of("add", client.post(url, posted))})
    made = sections_of(sections[0].congress)[3:]
    assert [(each.section_name, each.format, each.entries.count()) for each in made] == [
        ("Group 1", "round_robin", 4),
        ("Group 2", "round_robin", 3),
    ]
    assert section_of("Kim Gson") == "Group 1"


def test_groups_are_even_and_in_rating_order():
    chance = random.Random(1)
    for _ in range(200):
        players = [
            Entry(name="A", rating=chance.choice([None, *range(1, 99)])) for _ in range(chance.randint(2, 60))
        ]
        numbers = groups.by_rating(players, size := chance.choice(groups.SIZES))
        sizes = Counter(numbers).values()
        assert (
            2 <= min(sizes) >= max(sizes) - 1
            and max(sizes) <= size
            and (len(sizes) - 1) * size < len(players)
        )
        ranked = sorted(zip(numbers, (-(player.rating or 0) for player in players), strict=True))
        assert ranked == sorted(ranked, key=lambda pair: pair[1])


def test_entered_players_are_split_into_groups(client, sections):
    top, minor, _masters = sections
    registration = registrations.for_entry(entry(minor, 4))
    url = f"{URL}players/groups/?size=3&section={top.slug}&section={minor.slug}"
    client.post(url, {"seen": "stale"})
    assert top.entries.count() == 4
    client.post(url, {"seen": value_of("seen", client.get(url))})
    after = sections_of(top.congress)
    assert [each.entries.count() for each in after] == [0, 0, 3, 3, 3, 2]
    assert after[5].registrations.get(pk=registration.pk).entry.name == "U1500 04"
    history.undo(after[5], after[5].history.first().revision, by=None)
    assert (minor.entries.count(), minor.registrations.get().entry.name) == (2, "U1500 04")


def test_one_check_in_for_all_sections(client, sections):
    top, minor, _masters = sections
    play_round(minor)
    registrations.for_entry(entry(minor, 1))
    Registration.objects.update(fee=Decimal(25), amount_paid=Decimal(10))
    moving.move(entry(minor, 1), top, by=None)
    url = URL + "check-in/"
    client.post(url + "all/", {"do": "require"})
    before = client.get(url)
    page = client.post(url, {"q": "u1500 01"}, headers=HTMX)
    assert "U1500 01 is checked in, and plays in Open." in page.text and re.search(
        r"They owe \D*15", page.text
    )
    assert "More than one" in client.post(url, {"q": "01"}, headers=HTMX).text
    versions = [re.search(r'data-revision="(.*?)"', shown.text)[1] for shown in (before, page)]
    polls = [client.get(url, {"seen": version}, headers=HTMX) for version in versions]
    assert [poll.status_code for poll in polls] == [200, 204]
    registrations.mark_paid(Registration.objects.get(), paid=True)
    assert client.get(url, {"seen": versions[1]}, headers=HTMX).status_code == 200
    client.post(url + "all/", {"do": "mark", "seen-mark": value_of("seen-mark", page)})
    client.post(f"{url}{entry(top, 1).pk}/", headers=HTMX)
    assert [each.name for each in Entry.objects.filter(checked_in=False)] == ["Open 01"]
