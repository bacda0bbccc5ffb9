"""The format on the new-tournament form, the settings and tie-break pages, and in the admin."""

import json
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from tests.tournaments.building import publish_schedule
from tests.tournaments.views.reading import at, words
from tests.tournaments.views.test_settings import opened
from tournaments.formats import FORMATS
from tournaments.forms.settings import SettingsForm
from tournaments.models import Tournament
from tournaments.services.participants import entries, start_list
from tournaments.services.play import draws
from tournaments.services.tournament import settings

NEW = {"name": "Championship", "planned_rounds": "7", "system": "dutch", "cycles": "2"}
SWISS_ONLY = {"planned_rounds", "system", "baku", "initial_colour", "allocated_bye_points"}
ROUND_ROBIN_ONLY = {"cycles", "swaps_rounds", "drops_early_leavers"}


def inputs(response):
    return set(re.findall(r'<(?:input|select)[^>]* name="(\w+)"', response.text))


def dates(response):
    return sum(name.startswith("round_date_") for name in inputs(response))


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ({"format": "swiss", "cycles": "many"}, ("swiss", 1, "dutch", "BH/C1")),
        ({}, ("swiss", 1, "dutch", "BH/C1")),
        ({"format": "round_robin", "planned_rounds": "many"}, ("round_robin", 2, "burstein", "DE")),
    ],
)
def test_a_new_tournament_takes_only_its_formats_fields(desk, club, typed, made):
    desk.post(reverse("new_tournament", args=[club.slug]), NEW | typed)
    event = Tournament.objects.get()
    assert (event.format, event.cycles, event.system, event.tiebreaks[0]) == made


@pytest.mark.parametrize("typed", [{"format": "knockout"}, {"format": "round_robin", "cycles": "5"}])
def test_a_wrong_format_or_number_of_cycles_is_marked(desk, club, typed):
    page = desk.post(reverse("new_tournament", args=[club.slug]), NEW | typed)
    assert list(page.context["form"].errors) == [[*typed][-1]]


def test_the_form_advises_on_each_format_and_the_stylesheet_hides_its_unused_fields(desk, club):
    page = desk.get(reverse("new_tournament", args=[club.slug]))
    assert re.findall(r'name="format" value="(\w+)"[^>]* checked', page.text) == ["swiss"]
    stylesheet = Path(finders.find("css/site.css")).read_text(encoding="utf-8")
    for name, format in FORMATS.items():
        assert str(format.advice) in words(page)
        assert f"[value={name}]:checked) > div[data-unused-in~={name}]" in stylesheet


def test_a_copy_keeps_the_format(desk, club, make_event):
    earlier = publish_schedule(make_event(players=4, format="round_robin", cycles=2, swaps_rounds=False))
    address = reverse("new_tournament", args=[club.slug], query={"like": earlier.slug})
    desk.post(address, desk.get(address).context["form"].initial)
    copy = Tournament.objects.exclude(pk=earlier.pk).get()
    assert (copy.format, copy.cycles, copy.swaps_rounds) == ("round_robin", 2, False)
    assert (copy.tiebreaks, copy.start_list_digest) == (earlier.tiebreaks, "")


def test_the_settings_follow_the_format_in_place(desk, htmx, make_event):
    event = make_event(players=8)
    assert inputs(desk.get(at("desk_settings", event))) & (SWISS_ONLY | ROUND_ROBIN_ONLY) == SWISS_ONLY
    typed = opened(desk, event) | {"format": "round_robin", "planned_rounds": "many"}
    answer = htmx.post(at("desk_settings", event), typed)
    assert inputs(answer) & (SWISS_ONLY | ROUND_ROBIN_ONLY) == ROUND_ROBIN_ONLY
    assert inputs(answer) & SettingsForm.base_fields.keys() - {"seen"} <= SettingsForm.WITH_THE_FORMAT
    assert not answer.context["form"].errors and "id_planned_rounds_error" not in answer.text
    assert [day.name for day, _time in answer.context["added_rounds"]] == ["round_date_6", "round_date_7"]
    assert "1. Direct encounter" in words(answer)
    assert json.loads(answer.context["seen"])["format"] == "round_robin"


def test_a_page_learns_of_a_format_chosen_at_another_desk(desk, htmx, make_event):
    event = make_event()
    old = opened(desk, event)
    settings.update(event, {"format": "round_robin"}, by=None)
    answer = htmx.post(at("desk_settings", event), old | {"place": "Lund"})
    event.refresh_from_db()
    assert (event.format, event.place) == ("round_robin", "Lund") and "cycles" in inputs(answer)


def test_with_no_script_a_refused_page_has_the_new_formats_stored_values(desk, make_event):
    event = make_event(format="round_robin")
    sent = {name: value for name, value in opened(desk, event).items() if name not in SWISS_ONLY}
    form = desk.post(at("desk_settings", event), sent | {"format": "swiss", "federation": "x"}).context[
        "form"
    ]
    assert (list(form.errors), form["federation"].value()) == (["federation"], "x")
    assert form["planned_rounds"].value() == "9"


def test_the_field_gives_the_round_dates_before_the_draw(desk, make_event):
    event = make_event(players=1, format="round_robin", cycles=2, start_date="2027-03-01")
    assert dates(desk.get(at("desk_settings", event))) == 0
    assert "No dates" in words(desk.post(at("desk_fill_round_dates", event), {"pace": "weekly"}, follow=True))
    entries.add_many(event, [{"name": name} for name in "ABCDEF"], by=None)
    assert dates(desk.post(at("desk_fill_round_dates", event), {"pace": "weekly"}, follow=True)) == 14
    event.refresh_from_db()
    assert event.round_dates[13:] == ["2027-05-31"]


def test_more_cycles_keep_the_draw(make_event):
    event = make_event(players=4, format="round_robin")
    draws.by_lot(event, by=None)
    settings.update(event, {"cycles": 3}, by=None)
    event.refresh_from_db()
    assert (start_list.is_confirmed(event), event.planned_rounds) == (True, 9)


def test_the_schedule_locks_the_format_and_says_so(desk, htmx, make_event):
    event = make_event(format="round_robin")
    old = opened(desk, event)
    page = desk.get(at("desk_settings", publish_schedule(event)))
    assert "The schedule is published, so" in words(page) and "End the tournament" not in words(page)
    answer = htmx.post(at("desk_settings", event), old | {"format": "swiss", "drops_early_leavers": "False"})
    event.refresh_from_db()
    assert "while the schedule is published" in words(answer)
    assert (event.format, event.drops_early_leavers) == ("round_robin", False)


def test_a_round_robin_is_offered_its_own_tiebreaks(desk, make_event):
    event = make_event(format="round_robin")
    sent = {"seen": " ".join(event.tiebreaks), "order": "SB"}
    page = desk.post(at("desk_tiebreaks", event), sent, follow=True)
    assert "Use the default: Direct encounter, Wins, Sonneborn-Berger, Koya" in words(page)
    assert "Buchholz" not in words(page) and "forfeits" not in inputs(page)


def test_the_admin_names_the_format_and_the_round_in_play(desk, owner, make_event):
    type(owner).objects.filter(pk=owner.pk).update(is_superuser=True)
    event = publish_schedule(make_event(players=4, format="round_robin", cycles=2))
    swiss = make_event(name="Open")
    page = words(desk.get(reverse("admin:tournaments_tournament_change", args=[event.pk])))
    assert "Double round robin" in page and "Round 1 of 6" in page
    listed = desk.get(reverse("admin:tournaments_tournament_changelist"), {"system__exact": "burstein"})
    assert list(listed.context["cl"].result_list) == [swiss]
