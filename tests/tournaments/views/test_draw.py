"""The draw page: giving the numbers, publishing the schedule and taking it back, and the next step meanwhile."""

import pytest

from pairing import Result
from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.views.reading import at, rows, words
from tournaments.services import history
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, check_in, entries, start_list
from tournaments.services.play import draws
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.tournament import settings

WHITE_WINS, POSTPONED = Outcome(Result.WIN, Result.LOSS), Outcome(Result.POSTPONED, Result.POSTPONED)


@pytest.fixture
def event(make_event):
    return make_event(players=5, format="round_robin")


def give(desk, event, way, **typed):
    seen = desk.get(at("desk_draw", event)).context["seen"]
    return desk.post(at("desk_draw", event), {"way": way, "seen": seen, **typed}, follow=True)


def typed(event, *numbers):
    return {f"number_{each.pk}": number for each, number in zip(event.entries.all(), numbers, strict=True)}


def order(event):
    return [int(each.name[-3:]) for each in event.entries.all()]


def offered(page):
    return [(int(each.name[-3:]), field.value()) for each, field in page.context["form"].rows()]


def test_the_desk_leads_from_the_draw_to_the_printed_schedule(desk, event):
    settings.update(event, {"round_date_2": "2027-03-08"}, by=None)
    assert desk.get(at("desk", event)).url == at("desk_draw", event)
    assert [row[0] for row in rows(desk.get(at("desk_draw", event)))] == ["–"] * 5
    page = give(desk, event, "rating")
    assert "Gave the numbers by rating" in words(page) and "5 players 5 rounds" in words(page)
    assert "Round 2 8 Mar 2027 BoardWhiteBlack 1Player 005Player 003" in words(page)
    assert not event.rounds.exists()
    page = desk.post(at("desk_publish_schedule", event), {"seen": page.context["seen_schedule"]}, follow=True)
    assert event.rounds.count() == 5
    assert at("desk_pdf", event, "schedule-pack") in page.text and "Draw by lot" not in words(page)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda event: draws.as_typed(event, {e.pk: 6 - e.tpn for e in event.entries.all()}, by=None),
        lambda event: settings.update(event, {"cycles": 2}, by=None),
    ],
)
def test_only_the_schedule_that_was_shown_is_published(desk, event, meanwhile):
    seen = give(desk, event, "rating").context["seen_schedule"]
    meanwhile(event)
    page = desk.post(at("desk_publish_schedule", event), {"seen": seen}, follow=True)
    assert "Nothing was published" in words(page) and not event.rounds.exists()


def test_wrong_numbers_are_marked_and_kept(desk, event):
    values = typed(event, "2", "2", "six", "9", " 1 ")
    page = give(desk, event, "typed", **values)
    assert offered(page) == [(1, "2"), (2, "2"), (3, "six"), (4, "9"), (5, " 1 ")]
    assert [field.errors for _entry, field in page.context["form"].rows()] == [
        [],
        ["Player 001 has this number too."],
        *[["Give a number from 1 to 5."]] * 2,
        [],
    ]
    give(desk, event, "typed", **typed(event, 2, 3, 5, 4, 1))
    assert order(event) == [5, 1, 2, 4, 3]


def test_typed_numbers_are_kept_when_the_field_has_changed_meanwhile(desk, event):
    sent = typed(event, 5, 4, 3, 2, 1) | {"way": "typed", "seen": start_list.digest(event)}
    entries.add(event, {"name": "Player 006"}, by=None)
    page = desk.post(at("desk_draw", event), sent)
    assert "have just changed" in words(page)
    assert offered(page) == [(1, "5"), (2, "4"), (3, "3"), (4, "2"), (5, "1"), (6, None)]


def test_a_newcomer_is_offered_the_last_number_or_a_leavers(desk, event):
    give(desk, event, "typed", **typed(event, 5, 4, 3, 2, 1))
    entries.add(event, {"name": "Player 006", "rating": 2700}, by=None)
    assert offered(desk.get(at("desk_draw", event))) == [(5, 1), (4, 2), (3, 3), (2, 4), (1, 5), (6, 6)]
    entries.remove(event.entries.get(name="Player 004"), by=None)
    assert next_step(event).notes == ("The field has changed since the last draw.",)
    assert offered(desk.get(at("desk_draw", event))) == [(5, 1), (6, 2), (3, 3), (2, 4), (1, 5)]


@pytest.mark.parametrize(
    ("federations", "reason"),
    [(["SWE"] * 8, "is for 9 to 24 players"), (["SWE"] * 9, "cannot keep all these federations apart")],
)
def test_the_restricted_draw_says_why_it_is_not_offered(desk, make_event, federations, reason):
    players = [{"name": f"Player {n:03}", "federation": code} for n, code in enumerate(federations)]
    event = make_event(players=players, format="round_robin")
    page = desk.get(at("desk_draw", event))
    assert reason in words(page) and 'value="restricted" disabled' in page.text
    give(desk, event, "restricted")
    event.refresh_from_db()
    assert not start_list.is_confirmed(event)


def test_the_restricted_draw_keeps_compatriots_out_of_the_last_rounds(desk, make_event):
    codes = ["SWE"] * 3 + ["NOR"] * 3 + ["FIN"] * 2 + ["DEN"] * 2
    players = [{"name": f"Player {n:03}", "federation": code} for n, code in enumerate(codes)]
    last = give(desk, make_event(players=players, format="round_robin"), "restricted").context["preview"][-3:]
    assert [w.federation == b.federation for round in last for _board, w, b in round.games] == [False] * 15


def test_one_press_removes_the_absent_who_were_named(desk, event):
    settings.update(event, {"check_in_required": True}, by=None)
    for tpn in (1, 2, 3):
        check_in.mark(entry(event, tpn), present=True, by=None)
    attendance.withdraw(entry(event, 2), by=None)
    page = desk.get(at("desk_draw", event))
    assert "Player 002; Player 004; Player 005" in words(page) and 'value="lot" disabled' in page.text
    seen = [each.pk for each in page.context["absent"]]
    check_in.mark(entry(event, 5), present=True, by=None)
    assert "Nobody was removed" in words(
        desk.post(at("desk_remove_absent", event), {"seen": seen}, follow=True)
    )
    page = desk.post(at("desk_remove_absent", event), {"seen": seen[:2]}, follow=True)
    assert "Removed Player 002. Removed Player 004." in words(page) and order(event) == [1, 3, 5]


def test_a_substitute_is_offered_for_whoever_has_not_played(desk, event):
    enter(event, boards.of_round(publish_schedule(event).rounds.get(number=1))[0], WHITE_WINS)
    page = desk.get(at("desk_draw", event))
    linked = [
        e.tpn for e in event.entries.all() if f'{at("desk_substitute", event)}?leaver={e.pk}"' in page.text
    ]
    assert linked == [1, 3, 4] and "the free number 6" in words(page)


def test_too_many_rounds_point_to_the_settings(desk, make_event):
    page = give(desk, make_event(players=14, format="round_robin", cycles=4), "lot")
    assert "more than 50 rounds" in words(page) and "Change the settings" in words(page)


def test_taking_back_lists_the_loss_and_can_be_undone(desk, event):
    first, second = boards.of_round(publish_schedule(event).rounds.get(number=3))
    enter(event, first, WHITE_WINS)
    address = at("desk_take_back_schedule", event)
    page = desk.get(address)
    assert "1 result will be lost Round 3: Player 003 1-0 Player 001" in words(page)
    enter(event, second, POSTPONED)
    page = desk.post(address, {"seen": page.context["loss"].digest}, follow=True)
    assert "Nothing was done" in words(page) and "1 postponement" in words(page)
    page = desk.post(address, {"seen": page.context["loss"].digest}, follow=True)
    assert not event.rounds.exists() and "Publish the schedule" in words(page)
    event.refresh_from_db()
    history.undo(event, event.revision, by=None)
    assert boards.of_round(event.rounds.get(number=3))[0].outcome == WHITE_WINS


def test_the_bar_follows_the_round_in_play_and_recalls_postponed_games(desk, event):
    rounds = list(publish_schedule(event).rounds.all())
    finish_round(rounds[3])
    assert next_step(event).label == "Enter the results of round 1" and next_step(event).mentions_requests
    finish_round(rounds[0], POSTPONED)
    bar = desk.get(at("desk_next", event))
    assert "results of round 2" in words(bar) and "Postponed: Player 002 – Player 005." in words(bar)
    assert f'href="{at("desk_round", event, 2)}"' in bar.text
    for round in rounds[1], rounds[2], rounds[4]:
        finish_round(round)
    assert next_step(event).label == "Enter the postponed result of round 1"
    enter(event, boards.postponed(event)[0], WHITE_WINS)
    assert next_step(event).step == "finished"


def test_each_format_refuses_the_routes_of_the_other(desk, event, make_event):
    swiss = make_event()
    addresses = [
        *(at(f"desk_{name}", swiss) for name in ("draw", "remove_absent", "publish_schedule")),
        at("desk_take_back_schedule", swiss),
        *(at(f"desk_{name}", event) for name in ("start_list", "colour", "draw_colour", "finish", "resume")),
        *(at(f"desk_{name}", event, 1) for name in ("pair", "job", "cancel", "log", "why_not")),
    ]
    for address in addresses:
        response = desk.post(address, headers={"HX-Request": "true"})
        assert response.status_code == 409 and "this tournament’s format" in response.text, address
