"""Importing a round robin: by its code or by its rounds, whole or in part."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from pairing import Result, RoundRobin, Scoring, Swiss
from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.views.importing import import_event, submit, upload
from tests.tournaments.views.reading import at, words
from tests.trf_io.events import player_line, round_robin, trf, with_rounds
from tournaments.exports import trf as exports
from tournaments.models import Tournament
from tournaments.services import history
from tournaments.services.history import integrity
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.standings import standings
from tournaments.services.tournament import settings
from trf_io import Header, Report, write_trf

SHUFFLED = with_rounds(round_robin(5), 2, 1, 5, 3, 4)


def written(event, **header):
    return write_trf(Report(event, Header(**header)))


def uncoded(event, event_type="Club championship"):
    return re.sub(r"1[49]2 .*\n", "", written(event, event_type=event_type))


def games(event):
    return {player.tpn: [record[1:3] for record in player.records] for player in event.players}


def stored(tournament):
    columns = ("entry__tpn", "round_number", "result", "opponent__tpn", "colour", "board", "by_withdrawal")
    return (
        set(tournament.records.values_list(*columns)),
        list(tournament.rounds.values_list("number", "state")),
        list(tournament.entries.values_list("tpn", "name", "withdrawn_from", "lapsed_byes")),
        [(row.rank, row.entry.tpn, row.points, row.tiebreaks) for row in standings(tournament).rows],
        [
            getattr(tournament, name)
            for name in ("format", "cycles", "swaps_rounds", "planned_rounds", "tiebreaks")
        ],
    )


@pytest.mark.parametrize("version", ["trf26", "trf16"])
def test_export_then_import_gives_the_same_event(desk, club, make_event, version):
    event = publish_schedule(make_event(players=5, format="round_robin", cycles=2, swaps_rounds=False))
    finish_round(event.rounds.get(number=1))
    late = next(b for b in boards.of_round(event.rounds.get(number=8)) if 4 not in (b.white.tpn, b.black.tpn))
    enter(event, late, Outcome(Result.DRAW, Result.DRAW))
    attendance.withdraw(entry(event, 4), by=None)
    imported = import_event(desk, club, exports.export(event, version).content)
    assert stored(imported) == stored(Tournament.objects.get(pk=event.pk))
    assert integrity.faults(imported) == []
    for each in (event, imported):
        attendance.reinstate(entry(each, 4), by=None)
    assert stored(imported) == stored(event)


@pytest.mark.parametrize("format", [RoundRobin(), Swiss()])
def test_a_forfeit_that_both_players_won_is_kept_by_the_import_and_by_an_undo(desk, club, format):
    both_win = Outcome(Result.FORFEIT_WIN, Result.FORFEIT_WIN)
    event = round_robin(4, outcomes=[(both_win.white, both_win.black)])
    imported = import_event(desk, club, written(replace(event, format=format)))
    last = imported.rounds.last()
    assert [board.outcome for board in boards.of_round(last)] == [both_win] * 2
    enter(imported, boards.of_round(last)[0], Outcome(Result.DRAW, Result.DRAW))
    entered = imported.history.first()
    settings.update(imported, {"place": "Visby"}, by=None)
    history.undo(imported, entered.revision, by=None)
    assert set(imported.records.values_list("result", flat=True)) == {"forfeit_win"}


def test_a_file_with_a_code_is_asked_nothing_about_a_swiss(desk, club):
    preview = upload(desk, at("import_event", club), written(round_robin(4, RoundRobin(2))))
    assert list(preview.context["form"].fields) == ["name", "fide_rated", "visibility"]
    assert (preview.context["other_formats"], preview.context["findings"]) == ([], [])
    assert "Double round robin" in words(preview)
    assert not re.search("engine|bye", words(preview))


@pytest.mark.parametrize("format", [RoundRobin(), RoundRobin(2), RoundRobin(2, swap=False)])
def test_a_part_played_file_gets_the_rest_of_the_table(desk, club, format):
    imported = import_event(desk, club, written(round_robin(5, format, paired=4)))
    assert games(snapshot(imported).event) == games(round_robin(5, format))
    assert list(imported.rounds.values_list("origin", flat=True))[3:5] == ["imported", "table"]
    assert integrity.faults(imported) == []


def test_a_leaver_forfeits_the_rounds_that_are_added(desk, club):
    imported = import_event(
        desk, club, written(round_robin(6, RoundRobin(withdrawn=frozenset({2})), paired=3))
    )
    added = entry(imported, 2).records.filter(round_number__gt=3).values_list("result", "by_withdrawal")
    assert list(added) == [("forfeit_loss", True)] * 2


def test_a_file_with_no_rounds_keeps_its_numbers_as_drawn(desk, club):
    event = round_robin(4, RoundRobin(3), paired=0)
    imported = import_event(desk, club, written(event))
    assert (next_step(imported).step, imported.planned_rounds) == ("publish_schedule", 9)
    assert [each.rating for each in imported.entries.all()] == [player.rating for player in event.players]


def test_a_file_in_which_all_meet_is_offered_as_a_round_robin_with_its_own_schedule(desk, club):
    preview = upload(desk, at("import_event", club), uncoded(SHUFFLED))
    assert "Format: Round robin" in words(preview) and "Change the format to: Swiss" in words(preview)
    submit(desk, preview, "confirm")
    imported = Tournament.objects.get()
    assert snapshot(imported).event.players == SHUFFLED.players
    assert b"192 CUSTOM_ROUNDROBIN" in exports.export(imported).content
    assert integrity.faults(imported) == []


def test_the_offer_can_be_declined(desk, club):
    as_swiss = submit(desk, upload(desk, at("import_event", club), uncoded(round_robin(4))), "format")
    assert "Change the format to: Round robin" in words(as_swiss)
    submit(desk, as_swiss, "confirm", planned_rounds="3")
    assert (Tournament.objects.get().format, Tournament.objects.get().system) == ("swiss", "dutch")


def test_the_words_of_record_092_suggest_a_round_robin_if_it_can_be_completed(desk, club):
    following = import_event(desk, club, uncoded(round_robin(6, paired=2), "All-Play-All"))
    assert (following.format, following.rounds.count()) == ("round_robin", 5)
    preview = upload(desk, at("import_event", club), uncoded(with_rounds(SHUFFLED, 1, 2), "Round Robin"))
    assert (preview.context["format"], preview.context["other_formats"]) == ("swiss", ["round_robin"])


def test_a_file_that_names_a_swiss_system_is_offered_nothing_else(desk, club):
    preview = upload(desk, at("import_event", club), uncoded(round_robin(4)) + "192 FIDE_DUTCH")
    assert (preview.context["format"], preview.context["other_formats"]) == ("swiss", [])
    assert "Format" not in words(preview)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (written(with_rounds(SHUFFLED, 1, 2)), "cannot be completed: the file ends with round 2 of 5"),
        (written(round_robin(4, RoundRobin(5), paired=2)), "has 5 cycles, and the site’s limit is 4"),
        (trf("192 FIDE_DOUBLEROUNDROBIN", *map(player_line, range(1, 28))), "has 54 rounds"),
    ],
)
def test_a_round_robin_that_the_site_cannot_hold_can_be_a_swiss(desk, club, text, reason):
    preview = upload(desk, at("import_event", club), text)
    assert reason in words(preview) and 'name="confirm"' not in preview.text
    assert submit(desk, preview, confirm="").status_code == 200 and not Tournament.objects.exists()
    done = submit(desk, submit(desk, preview, "format"), "confirm", planned_rounds="5")
    assert (done.status_code, Tournament.objects.get().format) == (302, "swiss")


def test_forfeits_are_no_withdrawal_and_a_bye_is_a_rest(desk, club):
    lines = (
        player_line(1, "3.0", "0000 - U", "2 w +", "3 b 1"),
        player_line(2, "0.0", "3 w -", "1 b -"),
        player_line(3, "1.0", "2 b +", "0000 - Z", "1 w 0"),
    )
    imported = import_event(desk, club, trf(*lines))
    assert not imported.entries.exclude(withdrawn_from=None).exists()
    assert [(row.entry.tpn, row.points, row.is_ranked) for row in standings(imported).rows] == [
        (1, 2, True),
        (3, 1, True),
        (2, 0, True),
    ]
    assert list(imported.records.filter(opponent=None).values_list("result", flat=True)) == ["zero_bye"] * 3


def test_the_settings_are_fitted_to_the_format(desk, club):
    scoring = Scoring.of(Decimal(3), Decimal(1), allocated_bye=Decimal(2))
    text = written(replace(round_robin(4), scoring=scoring), tiebreaks=("BH", "SB")) + "152 B"
    assert "does not allow all of BH, SB" in words(upload(desk, at("import_event", club), text))
    imported = import_event(desk, club, text)
    assert (imported.tiebreaks, imported.win_points, imported.allocated_bye_points) == (["SB"], 3, None)
    assert imported.initial_colour == Tournament().initial_colour
    assert import_event(desk, club, written(round_robin(4))).tiebreaks == ["DE", "WIN", "SB", "KS"]


def test_its_rounds_are_not_compared_with_a_swiss_engine(desk, club):
    imported = import_event(desk, club, written(round_robin(4, RoundRobin(2))))
    assert imported.imported_event.checks == []
    assert desk.get(at("desk_check_imported", imported, 4)).status_code in (302, 404)
    assert b"Import @" not in exports.export(imported).content
