"""A round robin's rating report: interim, after a round, final, and at the federation."""

from decimal import Decimal

import pytest
from django.urls import reverse

from pairing import Result, RoundRobin
from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.federation.report_actions import fresh, top_board
from tests.tournaments.views.reading import at, words
from tests.trf_io.events import codes
from tests.trf_io.gacrux_programs import gacrux_standings
from tournaments.exports import trf
from tournaments.services.participants import attendance
from tournaments.services.rating_reports import change_tracking, changes, early_checks, submitting
from tournaments.services.rating_reports.report_snapshot import ReportSnapshot
from tournaments.services.refusals import Refused
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.standings import standings
from trf_io import read_trf

WHITE_WINS = Outcome(Result.WIN, Result.LOSS)


@pytest.fixture
def event(make_event):
    """Five players, with round 1 and one game of round 4 played."""
    event = publish_schedule(make_event(players=5, format="round_robin"))
    finish_round(event.rounds.get(number=1))
    enter(event, top_board(event, 4), WHITE_WINS)
    return event


def test_the_interim_report_has_the_whole_schedule_and_says_so(event, desk, officer, tmp_path):
    file = trf.export(event)
    assert file.filename == f"{event.slug}-interim.trf"
    reading = read_trf(file.content)
    assert (reading.event().players, reading.event().format) == (snapshot(event).event.players, RoundRobin())
    theirs = gacrux_standings(file.content.decode(), tmp_path, 5, [], options=("-p",))
    ours = {row.entry.tpn: row for row in standings(event).rows}
    assert {tpn: Decimal(values[0]) for tpn, (_, values) in theirs.items()} == {
        t: r.points for t, r in ours.items()
    }
    assert {tpn: each.rank for tpn, each in reading.report.details.items()} == {
        t: r.rank for t, r in ours.items()
    }
    page = words(desk.get(at("desk_report", event)))
    assert "7 of its 10 games are yet to be played" in page and "every round of the schedule" in page
    with pytest.raises(Refused, match="when every result is in"):
        submitting.submit(event, by=None)


def test_the_report_after_a_round_has_no_later_one(event):
    file = trf.export(event, after_round=2)
    read = read_trf(file.content).event()
    assert file.filename == f"{event.slug}-interim-round-2.trf"
    assert (read.rounds, {len(player.records) for player in read.players}) == (5, {2})


def test_a_late_leaver_still_counts_in_the_report_of_an_early_round(event):
    for number in (2, 3):
        finish_round(event.rounds.get(number=number))
    attendance.withdraw(entry(event, 5), by=None)
    assert read_trf(trf.export(event).content).event().format.withdrawn == {5}
    assert read_trf(trf.export(event, after_round=1).content).event().format.withdrawn == set()


def test_a_missing_id_is_an_error_only_for_those_who_have_played(make_event):
    event = publish_schedule(make_event(players=4, format="round_robin", fide_rated=True))
    event.entries.update(fide_id=None)
    enter(event, top_board(event, 3), WHITE_WINS)
    assert {each.player for each in trf.review(event).id_errors} == {2, 4}


def test_the_desk_is_reminded_of_missing_ids_in_the_first_round_and_the_last_two(make_event, desk):
    event = publish_schedule(make_event(players=5, format="round_robin", fide_rated=True))
    event.entries.update(fide_id=None)
    reminded = []
    for round in event.rounds.all():
        if "5 players have no FIDE ID" in words(desk.get(at("desk_next", event))):
            reminded.append(round.number)
        finish_round(round)
    assert reminded == [1, 4, 5]


def test_before_the_draw_the_rounds_follow_from_the_field(make_event):
    event = make_event(players=4, format="round_robin", fide_rated=True)
    event.round_dates = ["2026-04-18"]
    (undated,) = (f for f in early_checks.before_round(event, 1).other_settings if f.code == "no-round-dates")
    assert "round 2, 3." in undated.message
    file = trf.export(event)
    assert (file.filename, b"\n142 3\r" in file.content) == (f"{event.slug}-interim.trf", True)


def test_the_federation_sees_the_format_the_leavers_and_later_changes(event, owner, staff):
    attendance.withdraw(entry(event, 2), by=None)
    for round in event.rounds.filter(state="published"):
        finish_round(round)
    assert trf.export(event).filename == f"{event.slug}-final.trf"
    submission = submitting.submit(event, by=owner)
    report, sent = submission.report, ReportSnapshot.stored(submission)
    assert (sent.report.details[2].rank, sent.remarks) == (5, [])
    assert not {"meet-too-seldom", "open-game"} & set(codes(sent.findings))
    assert read_trf(sent.file("trf16")).event().format == RoundRobin(withdrawn=frozenset({2}))
    assert event.name in words(staff.get(reverse("federation")))
    page = words(staff.get(reverse("federation_report", args=[report.pk])))
    assert "FormatRound robin" in page and "Pairing system" not in page
    assert f"under half of their games played: {sent.report.event.by_tpn[2].name}." in page
    assert not fresh(report).is_corrected

    enter(event, top_board(event, 4), Outcome(Result.DRAW, Result.DRAW))
    found = changes.between(sent, change_tracking.current_snapshot(event))
    assert fresh(report).is_corrected
    assert [(each.what, each.old, each.new) for each in found.causes] == [("Round 4", "1-0", "½-½")]
