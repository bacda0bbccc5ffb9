import json

import pytest

from tests.tournaments.building import enter, entry, open_round, pair_round, play_round, queue_round, run_job
from tests.tournaments.views.reading import at, rows, words
from tournaments.models import Membership, Role
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, entries
from tournaments.services.play import draws
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.state import board_outcomes, boards


def drawn(event):
    draws.by_lot(event, by=None)
    return event


REACH = {
    Step.ADD_PLAYERS: lambda make: make(players=0),
    Step.CHECK_START_LIST: lambda make: make(),
    Step.DRAW: lambda make: make(format="round_robin"),
    Step.PUBLISH_SCHEDULE: lambda make: drawn(make(format="round_robin")),
    Step.PAIR: lambda make: make(played=1),
    Step.WAIT: lambda make: queue_round(make()).tournament,
    Step.PUBLISH: lambda make: pair_round(make()).tournament,
    Step.ENTER_RESULTS: lambda make: open_round(make()).tournament,
    Step.FINISHED: lambda make: make(rounds=1, played=1),
}


@pytest.mark.parametrize("step", Step)
def test_the_desk_opens_at_every_step(desk, make_event, step):
    event = REACH[step](make_event)
    assert next_step(event).step is step
    for route in ("desk", "desk_check_in", "desk_byes", "desk_forbidden", "desk_fixed_tables", "desk_finish"):
        assert desk.get(at(route, event), follow=True).status_code == 200


@pytest.mark.parametrize("played", [0, 1])
def test_a_player_who_comes_after_the_draft_is_paired_without_a_detour(desk, make_event, played):
    event = make_event(played=played)
    pair_round(event)
    entries.add(event, {"name": "Late"}, by=None)
    page = desk.get(at("desk", event), follow=True)
    if not played:
        assert "draft of round 1 locks the colour" in words(page)
        page = desk.post(at("desk_start_list", event), {"seen": page.context["seen"]}, follow=True)
    assert f"Pair round {played + 1} again" in words(page)


def test_an_editor_left_open_saves_only_what_was_changed_in_it(htmx, make_event):
    event = make_event()
    player = entry(event, 8)
    for route in ("desk_edit_player", "desk_fix_player"):
        seen = htmx.get(at(route, event, player.pk)).context["form"].initial["seen"]
        entries.edit(player, {"rating": player.rating + 100}, by=None)
        corrected = player.rating
        htmx.post(at(route, event, player.pk), seen | {"club_name": route, "seen": json.dumps(seen)})
        player.refresh_from_db()
        assert (player.rating, player.tpn, player.club_name) == (corrected, 1, route)


def test_a_correction_that_comes_too_late_for_the_tpn_says_so(htmx, make_event):
    event = make_event(players=12, rounds=6, played=3)
    assert (
        "start number stays"
        not in htmx.post(at("desk_edit_player", event, entry(event, 12).pk), {"rating": 2600}).text
    )
    open_round(event)
    assert (
        "start number stays"
        in htmx.post(at("desk_edit_player", event, entry(event, 12).pk), {"rating": 2700}).text
    )


def test_enter_checks_in_the_only_match_and_never_guesses(htmx, make_event):
    event = make_event(players=[{"name": n} for n in ("Berg, Åke", "Berglund, Åke")], check_in_required=True)
    for typed, answer in (("berg", "More than one"), ("xyz", "Nobody matches"), (" ", "0 of 2 here")):
        assert answer in words(htmx.post(at("desk_check_in", event), {"q": typed}))
    assert not event.entries.filter(checked_in=True).exists()
    text = words(htmx.post(at("desk_check_in", event), {"q": "ake BERG"}))
    assert "Berg, Åke is checked in" in text and "unless they check in: Berglund, Åke" in text


def test_a_new_check_in_leaves_everyone_out_until_they_come(desk, make_event):
    event = make_event(players=20, played=1)
    for action in ("require", "mark", "clear"):
        text = words(desk.post(at("desk_check_in_all", event), {"do": action}, follow=True))
    assert "Player 015; and 5 more" in text and "Nobody is left for round 2" in text and "0 of 20" in text


def test_a_refused_bye_is_explained_and_the_form_is_kept(desk, make_event):
    event = make_event(played=1)
    page = desk.post(at("desk_bye_policy", event), {"bye_limit": "two"})
    assert list(page.context["policy_form"].errors) == ["bye_limit"]
    desk.post(at("desk_bye_policy", event), {"bye_limit": "1", "last_bye_round": ""})
    request = {"entry": entry(event, 2).pk, "kind": "half_bye"}
    page = desk.post(at("desk_byes", event), request | {"round": 4}, follow=True)
    assert [row[:3] for row in rows(page)] == [["Player 002", "4", "Half-point bye"]]
    for number, reason in ((3, "limit is 1"), (1, "already published")):
        page = desk.post(at("desk_byes", event), request | {"round": number})
        assert reason in words(page) and f'value="{request["entry"]}" selected' in page.text


@pytest.mark.parametrize("table", ["0", "abc", "", "1001", "9" * 30])
def test_a_bad_table_is_refused_beside_its_field(desk, make_event, table):
    event = make_event()
    page = desk.post(at("desk_fixed_tables", event), {"entry": entry(event, 1).pk, "table": table})
    assert list(page.context["form"].errors) == ["table"]


def test_a_group_of_more_than_half_the_field_is_warned_of(desk, make_event):
    event = make_event()
    for size, is_warned in ((4, False), (5, True)):
        ids = [player.pk for player in event.entries.all()[:size]]
        page = desk.post(at("desk_forbidden", event), {"entries": ids}, follow=True)
        assert ("more than half of the players" in words(page)) is is_warned
    assert "at least two" in words(desk.post(at("desk_forbidden", event), {"entries": ["x", ids[0]]}))


def test_the_question_after_a_forfeit_is_for_arbiters_and_blocks_nothing(client, outsider, htmx, make_event):
    event = make_event()
    play_round(event, board_outcomes.WHITE_BY_FORFEIT)
    assert "Player 005 forfeited round 1. Withdraw them?" in words(htmx.get(at("desk_next", event)))
    assert not next_step(event).blockers
    Membership.objects.create(club=event.club, user=outsider, role=Role.RESULTS, tournament=event)
    client.force_login(outsider)
    assert "Withdraw" not in words(client.get(at("desk_next", event)))
    answer = htmx.post(at("desk_no_show", event, entry(event, 5).pk, 1), {"answer": "withdrawn"})
    assert "forfeited" not in words(answer) and entry(event, 5).withdrawn_from == 2


def test_nobody_is_asked_about_after_the_last_round(htmx, make_event):
    event = make_event(rounds=1)
    enter(event, boards.sheet(open_round(event)).boards[0], board_outcomes.WHITE_BY_FORFEIT)
    assert "ithdraw" not in words(htmx.get(at("desk_next", event)))


def test_after_an_impossible_round_the_next_step_is_not_the_same_search(htmx, make_event):
    event = make_event(players=4, rounds=5, played=3)
    run_job(queue_round(event))
    text = words(htmx.get(at("desk_next", event)))
    assert (
        "has no legal pairing" in text and "End the tournament early" in text and "Search limits" not in text
    )
    attendance.set_plan(entry(event, 1), 4, "zero_bye", by=None)
    assert next_step(event).label == "Pair round 4"


def test_eight_players_and_seven_rounds_are_warned_of_at_set_up(desk, make_event):
    assert "the last of the planned rounds may have no legal pairing" in words(
        desk.get(at("desk_start_list", make_event(rounds=7)))
    )


def test_an_event_is_ended_and_resumed_from_the_settings(desk, make_event):
    event = make_event(played=2)
    desk.post(at("desk_finish", event), {"seen": 2})
    assert "Resume the tournament" in words(desk.get(at("desk_settings", event)))
    assert "Pair round 3" in words(desk.post(at("desk_resume", event), follow=True))


def test_a_players_card_names_their_board_but_not_a_drafts(client, make_event):
    event = make_event()
    address = at("player", event, entry(event, 3).pk)
    pair_round(event)
    assert "Board" not in words(client.get(address))
    open_round(event)
    assert "Board 3" in words(client.get(address))
