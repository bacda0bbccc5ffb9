"""Round times: the rules that fill them in, where they show, and the calendar."""

from datetime import UTC, date, datetime

import pytest
from django.template.loader import render_to_string
from icalendar import Calendar

from tests.tournaments.building import open_round, publish_schedule
from tests.tournaments.congresses import build_congress
from tests.tournaments.registering import open_form, register
from tests.tournaments.views.reading import at
from tournaments.exports import spreadsheets
from tournaments.printing.printouts import Contents
from tournaments.services import history
from tournaments.services.refusals import Refused
from tournaments.services.registration import emails, player_requests, registrations
from tournaments.services.state.schedule import announced_starts
from tournaments.services.tournament import round_dates, settings

FRIDAY = "2026-03-20"  # summer time begins on the 29th


def starts(event):
    event.refresh_from_db()
    return ", ".join(f"{start:%d %H:%M}" for start in announced_starts(event).values())


@pytest.fixture
def event(make_event):
    return make_event(players=4, rounds=3, start_date=FRIDAY, time_zone="Europe/Stockholm")


@pytest.mark.parametrize(
    ("rule", "given", "expected"),
    [
        ({"pace": "weekly", "weekday": "1", "time_1": "19:00"}, {}, "24 19:00, 31 19:00, 07 19:00"),
        ({"pace": "fortnightly", "time_1": "18.30", "time_2": "unused"}, {}, "20 18:30, 03 18:30, 17 18:30"),
        ({"pace": "daily", "weekday": "1", "time_1": "9"}, {}, "20 09:00, 21 09:00, 22 09:00"),
        ({"pace": "two-a-day", "time_1": "10:00", "time_2": "15:00"}, {}, "20 10:00, 20 15:00, 21 10:00"),
        ({"pace": "same-day", "time_1": "10:00", "minutes": "45"}, {}, "20 10:00, 20 10:45, 20 11:30"),
        (
            {"pace": "two-a-day", "time_1": "10:00", "time_2": "15:00"},
            {"round_time_1": "19:00"},
            "20 19:00, 21 10:00, 21 15:00",
        ),
        (
            {"pace": "weekly", "weekday": "1", "time_1": "19:00"},
            {"round_date_2": "2026-04-02"},
            "24 19:00, 02 19:00, 07 19:00",
        ),
        (
            {"pace": "daily", "time_1": "11:00", "replace": "on"},
            {"round_date_2": "2026-04-02", "round_time_2": "19:00"},
            "20 11:00, 21 11:00, 22 11:00",
        ),
    ],
)
def test_a_rule_gives_the_starts_and_one_undo_takes_them_back(desk, event, rule, given, expected):
    settings.update(event, given, by=None)
    before = event.round_dates, event.round_times
    desk.post(at("desk_fill_round_dates", event), rule)
    assert starts(event) == expected
    history.undo(event, event.history.latest("revision").revision, by=None)
    event.refresh_from_db()
    assert (event.round_dates, event.round_times) == before


@pytest.mark.parametrize(
    ("rule", "field"),
    [
        ({"pace": "daily", "time_1": "24:00"}, "time_1"),
        ({"pace": "two-a-day", "time_1": "10:00"}, "time_2"),
        ({"pace": "two-a-day", "time_1": "15:00", "time_2": "10:00"}, "time_2"),
        ({"pace": "same-day", "time_1": "10:00"}, "minutes"),
        ({"pace": "same-day", "time_1": "23:00", "minutes": "45"}, "minutes"),
        ({"pace": "weekly", "time_1": "10:00", "weekday": "7"}, "weekday"),
    ],
)
def test_a_bad_rule_is_refused_beside_its_field_and_kept(desk, event, rule, field):
    answer = desk.post(at("desk_fill_round_dates", event), rule)
    assert list(answer.context["rule_form"].errors) == [field]
    assert f'name="time_1" value="{rule["time_1"]}"' in answer.text
    assert starts(event) == ""


def test_one_press_serves_every_section_or_none(desk, club, owner):
    _congress, sections = build_congress(
        club, owner, players=(0, 0, 6), start_date=FRIDAY, end_date="2026-03-22"
    )
    fill = at("desk_fill_round_dates", sections[0])
    assert "Masters: No dates" in desk.post(fill, {"pace": "daily", "do": "all"}).text
    assert list(map(starts, sections)) == ["", "", ""]
    desk.post(fill, {"pace": "two-a-day", "time_1": "10:00", "time_2": "15:00", "do": "all"})
    three = "20 10:00, 20 15:00, 21 10:00"
    assert list(map(starts, sections)) == [three, three, f"{three}, 21 15:00, 22 10:00"]
    settings.update(sections[0], {"round_time_1": "11:00"}, by=None)
    desk.post(fill, {"do": "copy"})
    three = three.replace("20 10", "20 11")
    assert list(map(starts, sections)) == [three, three, f"{three}, 21 15:00, 22 10:00"]


def test_a_typed_time_is_checked(event):
    with pytest.raises(Refused) as refusal:
        settings.update(event, {"round_time_2": "7 pm"}, by=None)
    assert list(refusal.value.errors) == ["round_time_2"]


def test_a_swiss_shows_its_times(desk, client, event):
    round_dates.fill(event, "weekly", times=["19:00"], by=None)
    registration = register(open_form(event), "Ek, Eva")
    player_requests.ask_for_bye(registration, 2, "half_bye")
    for page in (at("desk_byes", event), at("desk_requests", event), at("event", event)):
        assert "Fri 27 Mar, 19:00" in desk.get(page).text, page
    own = client.get(registrations.link_path(registration), follow=True).text
    assert '<option value="3">3 · Fri 3 Apr, 19:00' in own and at("round_calendar", event) in own
    open_round(event)
    assert "Fri 20 Mar, 19:00" in client.get(at("round", event, 1)).text
    assert "Fri 20 Mar, 19:00" in client.get(registrations.link_path(registration), follow=True).text
    feed = client.get(at("pairings_json", event)).json()
    assert (feed["date"], feed["starts_at"]) == (FRIDAY, "2026-03-20T19:00:00+01:00")


def test_a_schedule_shows_its_times(desk, make_event):
    event = make_event(players=4, format="round_robin", start_date=FRIDAY)
    round_dates.fill(event, "weekly", times=["19:00"], by=None)
    assert "Fri 3 Apr, 19:00" in desk.get(at("event", event)).text
    publish_schedule(event)
    for page in (
        at("schedule", event),
        at("desk_rounds", event),
        at("player", event, event.entries.first().pk),
    ):
        assert "Fri 3 Apr, 19:00" in desk.get(page).text, page


def test_paper_mail_and_spreadsheets_show_the_times(make_event):
    swiss, closed = (
        make_event(players=3, start_date=FRIDAY, format=name) for name in ("swiss", "round_robin")
    )
    for event, publish in (swiss, open_round), (closed, publish_schedule):
        registration = register(open_form(event), "Ek, Eva", "eva@example.org")
        round_dates.fill(event, "weekly", times=["19:00"], by=None)
        publish(event)
        mail = emails.about_pairing(registration.pk)
        assert "Fri 20 Mar, 19:00" in render_to_string(mail.template, mail.context)
        assert Contents(event, event.rounds.first()).by_board()[0].title.endswith("Fri 20 Mar, 19:00")
    assert Contents(closed, closed.rounds.first()).schedule()[0].blocks[1].aside == "Fri 27 Mar, 19:00"
    assert list(spreadsheets.pairings(closed, None))[1][-2:] == [date(2026, 3, 20), "19:00"]


def events(client, event):
    answer = client.get(at("round_calendar", event))
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(answer.content).events


def test_the_calendar_is_right_across_summer_time_and_keeps_its_uids(client, event):
    round_dates.fill(event, "weekly", times=["19:00"], by=None)
    typed = {"venue": "Hall; A", "venue_address": "Street 1\nEND:VEVENT", "time_control": "90+30"}
    settings.update(event, typed | {"round_time_2": ""}, by=None)
    before = events(client, event)
    assert [(each.start, each.end) for each in before] == [
        (datetime(2026, 3, 20, 18, tzinfo=UTC), datetime(2026, 3, 20, 22, tzinfo=UTC)),
        (date(2026, 3, 27), date(2026, 3, 28)),
        (datetime(2026, 4, 3, 17, tzinfo=UTC), datetime(2026, 4, 3, 21, tzinfo=UTC)),
    ]
    assert before[0]["location"] == "Hall; A, Street 1, END:VEVENT"
    settings.update(event, {"name": "Renamed", "round_date_2": FRIDAY, "round_time_2": "21:00"}, by=None)
    after = events(client, event)
    assert after[0].end == after[1].start
    assert [each.uid for each in after] == [each.uid for each in before]
    assert len({each.uid for each in after}) == 3


def test_the_first_and_last_days_that_can_be_typed_give_a_calendar(client, event):
    typed = {"round_date_1": "0001-01-01", "round_time_1": "00:00", "round_date_2": "9999-12-31"}
    settings.update(event, typed | {"round_time_2": "23:59"}, by=None)
    assert [each.start for each in events(client, event)] == [date.min, date.max]
