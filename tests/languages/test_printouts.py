"""Printouts and the hall display take the event's language, and a spreadsheet its downloader's."""

import re
from decimal import Decimal

import pytest
from django.conf import settings

from tests.languages.test_switch import language_of
from tests.tournaments.building import open_round
from tests.tournaments.printing.reading import lines, text_stays_on_the_paper
from tests.tournaments.views.importing import import_event
from tests.tournaments.views.reading import at, words
from tournaments.exports import trf
from tournaments.models import Tournament
from tournaments.models.prize_fund import Prize
from tournaments.printing import font_choice
from tournaments.services.prizes import fund
from tournaments.services.tournament import settings as event_settings
from tournaments.views.desk.printing import PARTS

each_language = pytest.mark.parametrize("code", dict(settings.LANGUAGES))


@pytest.fixture
def client(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def event(make_event):
    event = make_event(players=7, played=1, visibility="public")
    fund.add(event, [Prize(Decimal(100))], {}, by=None)  # for the payout sheet
    open_round(event)
    return event


def set_language(event, code):
    event_settings.update(event, {"language": code}, by=None)


def english_in(text):
    names = r"Player|Spring Open|http://\S+"
    return re.findall(r"[A-Za-z][a-z]+", re.sub(names, "", text))


def test_every_printout_is_in_the_events_language_and_its_controls_in_the_readers(
    client, event, pseudo_language
):
    set_language(event, pseudo_language)
    for part in [*PARTS, "pack"]:
        assert english_in(" ".join(lines(client.get(at("desk_pdf", event, part))))) == [], part
        page = client.get(at("desk_printout", event, part))
        controls, sheets = page.text.split(f'<main lang="{pseudo_language}">')
        assert english_in(words(sheets)) == [], part
        assert language_of(page) == "en" and "Back to the desk" in controls and "?lang=sv" in controls


def test_a_printout_is_refused_in_the_readers_language(client, make_event, pseudo_language):
    set_language(event := make_event(players=2), pseudo_language)
    assert "No round has been paired yet." in words(client.get(at("desk_pdf", event, "boards"), follow=True))


@each_language
def test_printouts_fit_the_paper(client, event, code):
    set_language(event, code)
    assert [p for p in PARTS if not text_stays_on_the_paper(client.get(at("desk_pdf", event, p)))] == []


@pytest.mark.parametrize("bold", [False, True])
def test_the_bundled_fonts_have_every_languages_letters(bold):
    letters = "åäöéçğıİöşü" + "".join(map(chr, range(ord("а"), ord("я") + 1))) + "ё№«»−"
    assert font_choice.font_for(letters + letters.upper(), bold) is font_choice.shipped(bold)


def test_the_hall_display_follows_the_event_unless_its_address_names_a_language(client, event):
    client.logout()
    client.get("/about/?lang=tr")
    for code in ("sv", "ru"):
        set_language(event, code)
        assert language_of(client.get(at("hall", event))) == code
    assert language_of(client.get(at("embed", event))) == "tr"
    assert language_of(client.get(at("hall", event), {"lang": "en"})) == "en"


def test_every_new_event_takes_its_creators_language_and_the_clubs_latest_time_zone(client, club, event):
    event_settings.update(event, {"time_zone": "Europe/Istanbul"}, by=None)
    client.get("/clubs/?lang=tr")
    typed = {"name": "Next", "planned_rounds": "5", "system": "dutch"}
    client.post(at("new_tournament", club), typed)
    client.post(f"{at('new_tournament', club)}?like={event.slug}", typed)
    import_event(client, club, trf.export(event).content)
    client.post(at("new_sample", club))
    made = Tournament.objects.exclude(pk=event.pk).values_list("language", "time_zone")
    assert list(made) == [("tr", "Europe/Istanbul")] * 4


def test_a_spreadsheet_follows_its_downloader(client, club, event):
    tables = [at("desk_spreadsheet", event, name) for name in ("standings.csv", "entries.csv")]
    for path in (*tables, at("club_players_table", club, "csv")):
        assert "ФИО" in client.get(path, {"lang": "ru"}).text.splitlines()[0]
