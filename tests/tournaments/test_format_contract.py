"""What must hold in every format. A new one needs a line in `OPENERS`, and then passes all of these."""

import re
from decimal import Decimal
from pathlib import Path

import pytest

import pairing
from tests.tournaments.building import enter, entry, finish_round, open_round, publish_schedule
from tests.tournaments.stored import contents, loads_back_equal
from tournaments.exports import trf
from tournaments.formats import FORMATS, Feature, format_of, offers
from tournaments.models import Tournament
from tournaments.services import history
from tournaments.services.history import integrity
from tournaments.services.imports import import_plan, importing
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, entries, forbidden_groups
from tournaments.services.play import draws, early_finish, results, unpairing
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.finished import is_finished
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.standings import standings
from tournaments.services.tournament import copying, settings, tiebreak_order
from trf_io import read_trf

ROOT = Path(__file__).resolve().parents[2]
# How each format gets a round into play when none is.
OPENERS = {"swiss": open_round, "round_robin": publish_schedule}


@pytest.fixture(params=FORMATS)
def event(request, make_event):
    """Five players, and three rounds where the format lets them be chosen."""
    return make_event(players=5, rounds=3, format=request.param)


def current(event):
    return format_of(event).current_round(rounds_of(event))


def in_play(event):
    if next_step(event).step != "enter_results":
        OPENERS[event.format](event)
    return current(event)


def play_out(event):
    while not is_finished(event):
        finish_round(in_play(event))
    event.refresh_from_db()


def ranking(event):
    return [(row.rank, row.entry.name, row.points, row.tiebreaks) for row in standings(event).rows]


def test_every_format_is_offered_and_tested():
    assert FORMATS.keys() == set(Tournament.Format) == OPENERS.keys()


def test_the_next_step_follows_the_rounds_in_order_to_the_end(event):
    assert current(event) is None and standings(event).after_round == 0
    played = []
    while next_step(event).step != "finished":
        round = in_play(event)
        assert (next_step(event).step, next_step(event).round_number) == ("enter_results", round.number)
        assert not is_finished(event) and not standings(event).is_final
        played.append(finish_round(round).number)
        assert standings(event).after_round == round.number and integrity.faults(event) == []
    assert played == list(range(1, event.last_round + 1)) and standings(event).is_final


def test_every_round_is_the_one_that_the_library_gives(event):
    play_out(event)
    frozen = snapshot(event).event
    assert all(pairing.check_round(frozen, n).agrees for n in range(1, event.last_round + 1))


def test_points_are_the_sum_of_the_records(event):
    play_out(event)
    worth = event.scoring.points
    for row in standings(event).rows:
        assert row.points == sum((worth[each.result] for each in row.entry.records.all()), Decimal(0))


def test_a_postponed_game_keeps_the_event_open(event):
    board = enter(event, boards.of_round(in_play(event))[0], board_outcomes.POSTPONED)
    while not current(event).is_closed or current(event).number < event.last_round:
        round = in_play(event) if current(event).is_closed else current(event)
        for other in boards.of_round(round):
            if other.outcome == board_outcomes.PLAYING:
                enter(event, other, board_outcomes.DRAW)
    assert not is_finished(event) and next_step(event).round_number == 1
    enter(event, board, board_outcomes.DRAW)
    assert is_finished(event)


def test_a_second_desk_cannot_overwrite_a_result_that_it_has_not_seen(event):
    board = boards.of_round(in_play(event))[0]
    enter(event, board, board_outcomes.WHITE_WINS)
    with pytest.raises(results.StaleResult):
        enter(event, board, board_outcomes.BLACK_WINS)


def test_round_one_locks_the_format_and_the_scoring(event):
    in_play(event)
    for name, value in {"format": next(f for f in FORMATS if f != event.format), "win_points": 3}.items():
        with pytest.raises(Locked):
            settings.update(event, {name: value}, by=None)


def test_a_withdrawn_player_has_no_more_games_to_play(event):
    finish_round(in_play(event))
    leaver = entry(event, 2)
    attendance.withdraw(leaver, by=None)
    play_out(event)
    later = leaver.records.filter(round_number__gt=1).values_list("result", flat=True)
    assert set(later) <= {"forfeit_loss"}


def test_the_latest_action_can_always_be_undone_exactly(event):
    actions = (
        lambda: entries.add(event, {"name": "Late, Lena", "rating": 2500}, by=None),
        lambda: enter(event, boards.of_round(current(event))[0], board_outcomes.DRAW),
        lambda: entries.edit(entry(event, 3), {"rating": 2600}, by=None),
        lambda: attendance.withdraw(entry(event, 2), by=None),
        lambda: attendance.reinstate(entry(event, 2), by=None),
    )
    for act in actions:
        before = contents(event)
        act()
        assert contents(event) != before
        history.undo(event, event.history.first().revision, by=None)
        assert contents(event) == before
        act()
        in_play(event)


def test_a_save_loads_whole_at_every_stage(event, club):
    def check():
        copy = loads_back_equal(event, club)
        assert (next_step(copy).step, ranking(copy)) == (next_step(event).step, ranking(event))

    check()
    if offers(event, Feature.SCHEDULE):
        draws.by_lot(event, by=None)
        check()
    finish_round(in_play(event))
    attendance.withdraw(entry(event, 2), by=None)
    check()


def test_the_report_imports_as_the_same_event(event, club):
    play_out(event)
    plan = import_plan.prepare(read_trf(trf.export(event).content), {"name": "Again"})
    copy = importing.create(club, plan, by=None)
    assert (copy.format, ranking(copy), is_finished(copy)) == (event.format, ranking(event), True)


def test_a_copy_has_the_format_and_its_tie_breaks(event):
    copy = copying.create(event, {"name": "Next year"}, by=None)
    assert (copy.format, copy.tiebreaks) == (event.format, format_of(event).default_tiebreaks(event))


ACTIONS = {
    Feature.BYES: lambda event: attendance.book_bye(entry(event, 1), 2, "half_bye", by=None),
    Feature.FORBIDDEN_PAIRS: lambda event: forbidden_groups.forbid(event, event.entries.all()[:2], by=None),
    Feature.SCHEDULE: lambda event: draws.by_lot(event, by=None),
    Feature.SEARCH: lambda event: unpairing.unpair(in_play(event), by=None),
    Feature.EARLY_FINISH: lambda event: in_play(event) and early_finish.finish_early(event, by=None),
}


@pytest.mark.parametrize("feature", ACTIONS)
def test_an_action_is_accepted_only_with_its_feature(event, feature):
    if offers(event, feature):
        revision = event.history.first().revision
        ACTIONS[feature](event)
        assert event.history.first().revision > revision
    else:
        with pytest.raises(Refused, match="not possible in this tournament’s format"):
            ACTIONS[feature](event)


def test_no_undo_brings_back_what_the_new_format_lacks(make_event):
    event = make_event(players=6)
    attendance.book_bye(entry(event, 1), 2, "half_bye", by=None)
    attendance.cancel_bye(entry(event, 1), 2, by=None)
    tiebreak_order.choose(event, ["SB"], replacing=event.tiebreaks, by=None)
    earlier = list(event.history.all()[:2])
    settings.update(event, {"format": "round_robin"}, by=None)
    for action in earlier:
        with pytest.raises(Refused):
            history.undo(event, action.revision, by=None)
    assert integrity.faults(event) == []


def test_only_the_format_modules_ask_which_format_it_is():
    names = "|".join(FORMATS)
    naming = re.compile(rf"""["']({names})["']|Format\.({names.upper()})\b|\bRoundRobin\b|\bSwiss\(""")
    found = {
        str(path.relative_to(ROOT))
        for folder in ("tournaments", "templates", "burstein_site/static/js")
        for path in (ROOT / folder).rglob("*.*")
        if path.suffix in (".py", ".html", ".jinja", ".txt", ".js")
        and not {"formats", "migrations"} & set(path.parts)
        and naming.search(path.read_text())
    }
    assert found == {"tournaments/models/tournament.py"}
