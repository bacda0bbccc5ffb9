"""A congress's one entry form, and the limits that every public form holds an entrant to."""

import re

import pytest
from django.test import Client

from tests.tournaments.building import open_round
from tests.tournaments.congresses import MASTERS, MINOR, OPEN, build_congress
from tests.tournaments.rating_list_loading import load_list
from tests.tournaments.registering import open_form, register, standings
from tests.tournaments.views.reading import at, words
from tournaments.models import Entry, Registration
from tournaments.services.participants import entries
from tournaments.services.rate_limits import Rate
from tournaments.services.refusals import Refused
from tournaments.services.registration import player_requests
from tournaments.views.public import register as form_view

GIRLS = {"section_name": "Girls", "max_age": 14, "only_sex": "w"}
CARLSEN = 90001  # rated 2700 in the list


@pytest.fixture
def held(club, owner):
    sections = (OPEN, MINOR, MASTERS, GIRLS)
    congress, made = build_congress(club, owner, sections, (2,), start_date="2030-04-19")
    open_form(made[0])
    return congress, made


def options(response):
    """Each section's words, and whether it can be chosen."""
    labels = re.findall(r'<label class="section-option">(.*?)</label>', response.text, re.S)
    return {words(label).split()[0]: (words(label), " disabled" not in label) for label in labels}


def faults(response):
    return dict(re.findall(r'id="id_(\w+)_error"[^>]*>([^<]+)', response.text))


def test_the_form_enters_the_player_in_the_chosen_section_once(client, held):
    congress, (_main, minor, *_others) = held
    assert at("congress_register", congress) in client.get(at("congress", congress)).text
    typed = {"last_name": "Ek", "rating": 1499, "section": minor.slug, "form_token": "a1"}
    for _ in range(2):
        assert "Ek You are entered." in words(
            client.post(at("congress_register", congress), typed, follow=True)
        )
    assert Entry.objects.get(name="Ek").tournament == minor


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ({}, "Open U1500 Masters Girls"),
        ({"rating": "1499"}, "Open U1500 Girls"),
        ({"rating": "1500", "sex": "m"}, "Open"),
        ({"rating": "2200", "birth_date": "2016-12-31", "sex": "w"}, "Open Masters Girls"),
        ({"birth_date": "2015"}, "Open U1500 Masters"),
        ({"rating": "x\0", "birth_date": "20", "sex": "?", "fide_id": "9" * 30}, "Open U1500 Masters Girls"),
        ({"fide_id": CARLSEN}, "Open Masters Girls"),
    ],
)
def test_the_sections_on_offer_follow_what_is_typed(client, held, typed, offered):
    load_list()
    shown = options(client.get(at("congress_section_choice", held[0]), typed))
    assert [name for name, (_words, is_offered) in shown.items() if is_offered] == offered.split()


def test_it_says_why_not_what_is_missing_and_where_there_is_a_waiting_list(client, held):
    congress, (main, _minor, masters, _girls) = held
    open_form(masters, capacity=1)
    register(masters, "Ek, Eva", rating=2300)
    open_round(main)
    shown = options(client.get(at("congress_section_choice", congress), {"rating": 2410}))
    assert shown["Open"] == ("Open For all players Registration is closed.", False)
    assert shown["U1500"][0].endswith("A rating of 2410 is outside this section’s limits.")
    assert shown["Masters"] == ("Masters Rated 2200 or more Full, with a waiting list.", True)
    assert "Give your birth date" in shown["Girls"][0] and "Give your sex" in shown["Girls"][0]


def test_without_a_script_a_refusal_keeps_the_form_and_every_section_can_still_be_chosen(client, held):
    congress, (_main, minor, _masters, girls) = held
    address = at("congress_register", congress)
    assert faults(client.post(address, {"last_name": "Ek"})) == {"section": "Choose a section."}
    page = client.post(address, {"last_name": "Ek", "rating": 2410, "section": minor.slug})
    assert list(faults(page)) == ["section"] and 'value="2410"' in page.text
    assert "2410 is outside" in options(page)["U1500"][0] and options(page)["U1500"][1]
    page = client.post(address, {"last_name": "Ek", "section": girls.slug})
    assert set(faults(page)) == {"birth_date", "sex"} and f'value="{girls.slug}" checked' in page.text
    assert page.text.index('name="birth_date"') < page.text.index("<details")
    assert not Registration.objects.exists()


def test_a_tournament_outside_the_congress_cannot_be_chosen(client, held, make_event):
    other = open_form(make_event(2))
    page = client.post(at("congress_register", held[0]), {"last_name": "Ek", "section": other.slug})
    assert list(faults(page)) == ["section"] and not Registration.objects.exists()


@pytest.mark.parametrize(
    "typed", [{"rating": 2410}, {"rating": 1400, "fide_id": CARLSEN}, {"fide_id": CARLSEN}]
)
def test_a_sections_own_form_holds_to_its_limits_and_to_the_rating_list(client, held, typed):
    load_list()
    minor = held[1][1]
    page = client.post(at("register", minor), {"last_name": "Ek", **typed})
    assert "outside this section’s limits" in faults(page)["rating"] and "Rated 1499 or less" in page.text
    assert not Registration.objects.exists()
    entries.add(minor, {"name": "Ek", **typed}, by=None)
    assert minor.entries.count() == 1


def test_the_limits_left_in_a_tournament_of_no_congress_do_not_hold(client, make_event):
    event = open_form(make_event(2, max_rating=1499))
    assert "1499" not in client.get(at("register", event)).text
    assert register(event, "Ek, Eva", rating=2410).entry


def test_a_listed_rating_stands_in_for_one_that_was_not_typed(held):
    load_list()
    assert register(held[1][2], "Carlsen, Magnus", fide_id=CARLSEN).entry.rating == 2700


def test_someone_who_waits_cannot_change_their_details_past_a_limit(held):
    load_list()
    _main, minor, _masters, girls = held[1]
    open_form(minor, "manual")
    waiting = register(girls, "Ek, Eva", birth_date="2018", sex="w")
    player_requests.complete(waiting, {"birth_date": "2017"}, {})
    for registration, details in (
        (waiting, {"birth_date": "1990"}),
        (register(minor, "Ny"), {"fide_id": CARLSEN}),
    ):
        with pytest.raises(Refused):
            player_requests.complete(registration, details, {})
    assert set(Registration.objects.values_list("birth_date", "fide_id")) == {("2017", None), ("", None)}


@pytest.mark.parametrize("mode", ["automatic", "manual"])
def test_nobody_registers_in_two_sections_and_the_refusal_does_not_say_where(held, mode):
    main, minor, *_others = held[1]
    register(open_form(main, mode), "Ek, Eva", fide_id=7)
    for name, details in ("Ek, Eva", {}), ("Other, Name", {"fide_id": 7}):
        refusals = set()
        for section in main, minor:
            with pytest.raises(Refused, match="already registered") as refusal:
                register(section, name, **details)
            refusals.add(str(refusal.value))
        assert len(refusals) == 1


def test_new_terms_fill_the_places_of_every_section(held):
    main, minor, *_others = held[1]
    open_form(minor, "manual", capacity=1)
    typed_in = entries.add(minor, {"name": "Berg, Bo"}, by=None)
    register(minor, "Ek, Eva")
    Entry.objects.filter(pk=typed_in.pk).delete()
    assert standings(minor) == {"Ek, Eva": "waiting"}
    open_form(main, "automatic")
    assert standings(minor) == {"Ek, Eva": "accepted"}


def test_the_form_has_the_guards_of_a_tournaments(held, monkeypatch):
    congress, (main, *_others) = held
    monkeypatch.setattr(form_view, "PER_ADDRESS", Rate("register-address", burst=1, seconds=60))
    address = at("congress_register", congress)
    assert (
        Client(enforce_csrf_checks=True).post(address, {"last_name": "Al", "section": main.slug}).status_code
        == 403
    )
    assert Client().post(at("register", main), {"last_name": "Bo"}).status_code == 302
    assert Client().post(address, {"last_name": "Cy", "section": main.slug}).status_code == 429
    open_form(main, "off")
    assert {
        Client().get(at(route, congress)).status_code
        for route in ("congress_register", "congress_section_choice")
    } == {404}
