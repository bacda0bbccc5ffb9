"""The planned number of rounds: asked for on import, and raised wherever no pairing rests on it."""

from dataclasses import replace

import pytest

from pairing import ForbiddenGroup, System, check_round
from pairing._generator import Recipe, generate
from tests.tournaments.building import entry, open_round, pair_round, play_round
from tests.tournaments.views.importing import import_event, submit, upload
from tests.tournaments.views.reading import at, words
from tournaments.exports import trf
from tournaments.formats import format_of
from tournaments.services import history
from tournaments.services.imports import import_plan, importing, round_checks
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance
from tournaments.services.play import early_finish
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.refusals import Locked
from tournaments.services.state.snapshots import snapshot
from tournaments.services.tournament import settings
from trf_io import Report, read_trf, write_trf


@pytest.fixture
def desk(client, owner):
    client.force_login(owner)
    return client


def mid_event(*without, played=3, **recipe):
    """A file of an event of nine rounds, less the records with these codes."""
    event = generate(Recipe(16, 9, **recipe), seed=1, played=played)
    lines = write_trf(Report(event, baku=recipe.get("baku", False))).splitlines()
    return "\n".join(line for line in lines if line[:3] not in without)


def imported(club, text, **choices):
    return importing.create(club, import_plan.prepare(read_trf(text), choices), by=None)


def plan_for(event, rounds):
    settings.update(event, {"planned_rounds": rounds}, by=None)


def virtual_points(event):
    return snapshot(event).event.players[0].virtual_points


def test_the_preview_imports_nothing_until_it_is_told_the_rounds(desk, club):
    preview = upload(desk, at("import_event", club), mid_event("142"))
    refused = submit(desk, preview, "confirm")
    assert not club.tournaments.exists()
    assert not preview.context["form"].errors and "planned_rounds" in refused.context["form"].errors
    assert "holds 3 rounds" in words(preview) and "taken as 3" not in words(preview)
    submit(desk, refused, "confirm", planned_rounds="9")
    assert next_step(club.tournaments.get()).step is Step.PAIR


def test_a_file_that_states_its_rounds_is_not_asked_about(desk, club):
    submit(desk, upload(desk, at("import_event", club), mid_event()), "confirm")
    assert club.tournaments.get().planned_rounds == 9


def test_the_dates_of_rounds_to_come_are_imported(club):
    text = mid_event("142") + "\n132".ljust(92) + "  ".join(f"26/04/0{day}" for day in range(1, 10))
    assert imported(club, text, planned_rounds=8).round_dates[-1] == "2026-04-08"


@pytest.mark.parametrize("system", System)
def test_an_import_that_was_taken_as_finished_can_go_on(club, system):
    event = imported(club, mid_event("142", system=system))
    assert next_step(event).step is Step.FINISHED
    plan_for(event, 9)
    assert round_checks.check_again(event, 3).in_the_file == []
    assert play_round(event).number == 4


def test_a_file_that_states_its_rounds_binds_them_as_the_site_would(club):
    event = imported(club, mid_event(system=System.DUTCH, played=9))
    with pytest.raises(Locked, match="Round 9 was paired as the last round"):
        plan_for(event, 10)


@pytest.mark.parametrize("without", [("142",), ("142", "250")])
def test_baku_follows_the_rounds_that_were_given(desk, club, without):
    event = import_event(desk, club, mid_event(*without, baku=True), planned_rounds="9")
    assert event.baku and virtual_points(event) == (1, 1, 1, 0.5, 0.5)
    assert round_checks.check_again(event, 3).in_the_file == []


def test_another_number_of_rounds_does_not_rewrite_a_files_virtual_points(club):
    plan = import_plan.prepare(read_trf(mid_event(baku=True)), {"planned_rounds": 5})
    assert virtual_points(importing.create(club, plan, by=None))[:3] == (1, 1, 1)
    assert "baku-rounds" in {finding.code for finding in plan.findings}


@pytest.mark.parametrize(
    ("values", "played", "rounds", "refusal"),
    [
        ({"rounds": 5}, 2, 9, None),
        ({"rounds": 4}, 4, 5, None),
        ({"rounds": 5}, 3, 6, "round 3 would be a seeding round"),
        ({"rounds": 3, "system": "dutch"}, 2, 7, None),
        ({"rounds": 1, "system": "dutch"}, 1, 3, None),
        ({"rounds": 3, "system": "dutch"}, 3, 4, "Round 3 was paired as the last round"),
        ({"rounds": 3, "system": "dutch", "baku": True}, 1, 9, None),
        ({"rounds": 3, "system": "dutch", "baku": True}, 2, 4, None),
        ({"rounds": 3, "system": "dutch", "baku": True}, 2, 5, "other virtual points in round 2"),
        ({"rounds": 5}, 1, 4, "can only be added"),
    ],
)
def test_rounds_are_added_only_where_every_pairing_would_be_the_same(
    make_event, values, played, rounds, refusal
):
    event = make_event(players=12, played=played, **values)
    if refusal:
        with pytest.raises(Locked, match=refusal) as refused:
            plan_for(event, rounds)
        assert refused.value.field == "planned_rounds"
        return
    plan_for(event, rounds)
    reported = read_trf(trf.export(event).content).report.event
    assert reported.rounds == rounds
    assert all(check_round(reported, number).agrees for number in range(1, played + 1))
    assert pair_round(event).number == played + 1


def test_an_event_that_was_ended_early_is_resumed_first(make_event):
    event = make_event(played=1)
    early_finish.finish_early(event, by=None)
    with pytest.raises(Locked, match="Resume"):
        plan_for(event, 6)


def test_added_rounds_can_be_taken_back_until_a_round_is_paired_with_them(make_event):
    event = make_event(played=1)
    plan_for(event, 7)
    history.undo(event, event.history.first().revision, by=None)
    assert event.planned_rounds == 5
    plan_for(event, 7)
    adding = event.history.first().revision
    open_round(event)
    with pytest.raises(history.Blocked):
        history.undo(event, adding, by=None)


def test_a_group_kept_apart_to_the_end_stays_apart(club):
    groups = (ForbiddenGroup(frozenset({1, 2}), 1, 9), ForbiddenGroup(frozenset({3, 4}), 1, 8))
    event = imported(club, mid_event(forbidden=groups))
    plan_for(event, 11)
    assert snapshot(event).event.forbidden == (replace(groups[0], last_round=11), groups[1])


def test_the_date_of_a_dropped_round_is_not_reported_and_comes_back_with_it(make_event, desk):
    event = make_event()
    settings.update(event, {"round_date_5": "2026-04-05", "planned_rounds": 3}, by=None)
    assert len(trf.review(event).report.header.round_dates) <= 3
    posted = {"planned_rounds": "5", **{f"round_date_{n}": "" for n in (1, 2, 3)}}
    answer = desk.post(at("desk_settings", event), posted, headers={"HX-Request": "true"})
    assert 'name="round_date_5" value="2026-04-05"' in answer.text
    assert 'name="round_date_3"' not in answer.text


def test_someone_who_leaves_later_still_counts_in_the_warning_about_rounds(make_event):
    event = make_event(players=8, rounds=7)
    for tpn in (7, 8):
        attendance.set_plan(entry(event, tpn), 7, "withdrawn", by=None)
    assert format_of(event).warnings(event) == [
        "With 8 players, the last of the planned rounds may have no legal pairing."
    ]
