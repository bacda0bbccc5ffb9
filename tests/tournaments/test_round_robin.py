"""A round robin through the services: the draw, the schedule, results out of turn, withdrawals and substitutes."""

from decimal import Decimal

import pytest

from pairing import Result
from tests.tournaments.building import enter, entry, publish_schedule
from tournaments.services import history
from tournaments.services.history import integrity
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, entries, start_list
from tournaments.services.play import draws, schedules, substitutes
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.state.standings import standings
from tournaments.services.tournament import settings

WHITE_WINS = Outcome(Result.WIN, Result.LOSS)


@pytest.fixture
def round_robin(make_event):
    def make(players, **values):
        return publish_schedule(make_event(players=players, format="round_robin", **values))

    return make


def pairs(event, number):
    return [(b.white.tpn, b.black.tpn) for b in boards.of_round(event.rounds.get(number=number))]


def game(event, *tpns):
    every = (board for round in event.rounds.all() for board in boards.of_round(round))
    return next(board for board in every if {board.white.tpn, board.black.tpn} == set(tpns))


def results_of(event, tpn):
    games = entry(event, tpn).records.exclude(opponent=None).order_by("round_number")
    return list(games.values_list("result", flat=True))


def test_the_steps_lead_from_the_list_to_round_one(make_event):
    event = make_event(players=4, format="round_robin", cycles=2)
    assert event.tiebreaks == ["DE", "WIN", "SB", "KS"]
    assert next_step(event).step == "draw"
    with pytest.raises(Refused, match="Draw the numbers first"):
        schedules.publish(event, by=None)
    draws.by_lot(event, by=None)
    assert next_step(event).step == "publish_schedule"
    schedules.publish(event, by=None)
    assert (next_step(event).step, next_step(event).round_number, event.planned_rounds) == (
        "enter_results",
        1,
        6,
    )
    assert [pairs(event, number) for number in (1, 2, 3, 4)] == [
        [(1, 4), (2, 3)],
        [(2, 4), (3, 1)],
        [(4, 3), (1, 2)],
        [(4, 1), (3, 2)],
    ]
    assert integrity.faults(event) == []


def test_a_correction_keeps_the_numbers_and_a_new_entry_needs_a_new_draw(make_event):
    event = make_event(players=4, format="round_robin")
    draws.by_rating(event, by=None)
    assert entries.edit(entry(event, 4), {"rating": 2700}, by=None).tpn == 4
    assert start_list.is_confirmed(event)
    entries.add(event, {"name": "Late, Lena"}, by=None)
    assert not start_list.is_confirmed(event)


def test_a_game_out_of_turn_counts_at_once_and_can_be_changed_later(round_robin):
    event = round_robin(6)
    enter(event, game(event, 3, 6), WHITE_WINS)
    table = standings(event)
    assert (table.after_round, table.is_partial, table.rows[0].entry.tpn) == (5, True, 3)
    assert next_step(event).round_number == 1
    enter(event, game(event, 1, 6), WHITE_WINS)
    enter(event, game(event, 1, 6), WHITE_WINS.mirrored)
    assert {row.entry.tpn: row.points for row in standings(event).rows if row.points} == {3: 1, 6: 1}


def test_a_withdrawal_forfeits_the_rest_and_a_return_takes_that_back(round_robin):
    event = round_robin(6)
    enter(event, game(event, 1, 6), WHITE_WINS)
    attendance.withdraw(entry(event, 1), by=None)
    assert results_of(event, 1) == ["win", *["forfeit_loss"] * 4]
    rows = standings(event).rows
    assert (rows[-1].entry.tpn, rows[-1].is_ranked) == (1, False)
    assert {row.points for row in rows} == {Decimal(0)}
    attendance.withdraw(entry(event, 2), by=None)
    assert game(event, 1, 2).outcome == Outcome(Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)
    attendance.reinstate(entry(event, 1), by=None)
    assert results_of(event, 1) == ["win", "forfeit_win", "playing", "playing", "playing"]
    assert integrity.faults(event) == []


def test_an_event_may_count_an_early_withdrawal(round_robin):
    event = round_robin(4, drops_early_leavers=False)
    attendance.withdraw(entry(event, 1), by=None)
    assert [(row.points, row.is_ranked) for row in standings(event).rows] == [(1, True)] * 3 + [(0, True)]


def test_a_substitute_takes_over_the_number_and_it_can_be_undone(round_robin):
    event = round_robin(5)
    attendance.withdraw(entry(event, 2), by=None)
    before = [pairs(event, number) for number in range(1, 6)]
    with pytest.raises(Locked, match="take over a number"):
        entries.add(event, {"name": "Late, Lena"}, by=None)
    assert substitutes.replace(entry(event, 2), {"name": "Late, Lena"}, by=None).tpn == 2
    assert [pairs(event, number) for number in range(1, 6)] == before
    assert results_of(event, 2) == ["playing"] * 4 and integrity.faults(event) == []
    history.undo(event, event.history.first().revision, by=None)
    assert (entry(event, 2).name, results_of(event, 2)) == ("Player 002", ["forfeit_loss"] * 4)


def test_a_newcomer_to_an_odd_field_meets_those_who_were_to_rest(round_robin):
    event = round_robin(5)
    assert substitutes.fill_free_number(event, {"name": "Late, Lena"}, by=None).tpn == 6
    assert pairs(event, 2) == [(5, 3), (1, 2), (6, 4)]
    assert substitutes.free_number(event) is None and integrity.faults(event) == []


def test_the_format_can_be_changed_until_the_schedule_is_published(make_event):
    event = make_event(players=6, baku=True)
    settings.update(event, {"format": "round_robin"}, by=None)
    assert (event.baku, event.tiebreaks[0]) == (False, "DE")
    draws.as_typed(event, {e.pk: 7 - e.tpn for e in event.entries.all()}, by=None)
    schedules.publish(event, by=None)
    with pytest.raises(Locked):
        settings.update(event, {"format": "swiss"}, by=None)
    schedules.take_back(event, by=None)
    settings.update(event, {"format": "swiss"}, by=None)
    assert (entry(event, 1).name, event.tiebreaks[0]) == ("Player 001", "BH/C1")
