"""A round robin under way: corrections, changes by hand in any round, and undoing them."""

import random

import pytest

from pairing import Result
from tests.tournaments.building import enter, entry, publish_schedule
from tests.tournaments.by_hand import Edit
from tournaments.services import history
from tournaments.services.history import integrity
from tournaments.services.participants import attendance
from tournaments.services.play import corrections, schedule_changes, schedules
from tournaments.services.refusals import Refused
from tournaments.services.state import board_outcomes, boards, tournament_cache
from tournaments.services.state.board_outcomes import BLACK_BY_FORFEIT, BLACK_WINS, PLAYING, WHITE_WINS
from tournaments.services.state.standings import standings


@pytest.fixture
def round_robin(make_event):
    return lambda players, **values: publish_schedule(
        make_event(players=players, format="round_robin", **values)
    )


def games(event, number):
    return boards.of_round(event.rounds.get(number=number))


def pairs(event, number):
    return {board.number: (board.white.tpn, board.black.tpn) for board in games(event, number)}


def resting(event, number):
    rests = event.records.filter(round_number=number, opponent=None)
    return list(rests.values_list("entry__tpn", "result"))


def faults(event):
    return schedule_changes.standing_breaches(tournament_cache.of(event))


def play(event, *numbers):
    for number in numbers:
        for board in games(event, number):
            enter(event, board, WHITE_WINS)


def latest(event):
    return event.history.first().revision


def stored(event):
    seats = event.records.order_by("round_number", "entry__tpn")
    return (
        list(
            seats.values_list(
                "round_number", "entry", "opponent", "colour", "board", "result", "by_withdrawal"
            )
        ),
        list(event.rounds.values_list("number", "state", "origin", "hand_edits")),
        list(event.entries.values_list("pk", "tpn", "withdrawn_from", "lapsed_byes")),
    )


def correct(event, board, outcome, swap=False):
    seen = corrections.preview(event, board.id, outcome, swap=swap).digest
    return corrections.apply(event, board.id, outcome, swap=swap, seen=seen, by=None)


def test_a_correction_counts_for_the_standings_however_late(round_robin):
    event = round_robin(4)
    play(event, 1, 2, 3)
    done = correct(event, games(event, 1)[0], BLACK_WINS, swap=True)
    assert done.explanation.startswith("No round is paired from results")
    board = games(event, 1)[0]
    assert (board.white.tpn, board.outcome, board.differs_for_rating) == (4, WHITE_WINS, False)
    assert {row.entry.tpn: row.points for row in standings(event).rows} == {1: 1, 2: 2, 3: 1, 4: 2}


def test_the_second_cycle_is_no_rematch(round_robin):
    event = round_robin(4, cycles=2)
    board = enter(event, games(event, 1)[0], BLACK_BY_FORFEIT)
    assert correct(event, board, WHITE_WINS).warnings == ()


def test_a_withdrawals_forfeit_that_is_entered_again_still_ends_with_a_return(round_robin):
    event = round_robin(4)
    attendance.withdraw(entry(event, 1), by=None)
    enter(event, enter(event, games(event, 1)[0], WHITE_WINS), BLACK_BY_FORFEIT)
    enter(event, games(event, 2)[1], WHITE_WINS)
    attendance.reinstate(entry(event, 1), by=None)
    assert (games(event, 1)[0].outcome, games(event, 2)[1].outcome) == (PLAYING, WHITE_WINS)


def test_a_result_can_be_undone_after_the_rounds_that_follow_it(round_robin):
    event = round_robin(4)
    enter(event, games(event, 1)[0], BLACK_WINS)
    first = latest(event)
    enter(event, games(event, 1)[1], BLACK_WINS)
    play(event, 3, 2)
    history.undo(event, first, by=None)
    assert games(event, 1)[0].outcome == PLAYING
    assert [round.is_closed for round in event.rounds.all()] == [False, True, True]


def test_two_rounds_are_exchanged_in_two_steps(round_robin):
    event = round_robin(4)
    second, third = pairs(event, 2), pairs(event, 3)
    step = Edit(event, 2, third)
    wrong = [
        "Player 001 and Player 002 do not meet at all.",
        "Player 001 and Player 003 have 2 games with each other, instead of 1.",
        "Player 002 and Player 004 have 2 games with each other, instead of 1.",
        "Player 003 and Player 004 do not meet at all.",
        "Player 002 has White three times running, in rounds 1 to 3.",
        "Player 004 has Black three times running, in rounds 1 to 3.",
    ]
    assert step.review.schedule == (wrong, [], [])
    assert step.review.needs_care and not step.review.breaches and not step.review.score_gaps
    step.save()
    assert faults(event) == wrong
    assert Edit(event, 1, {1: (2, 3), 2: (1, 4)}).review.schedule == ([], [], wrong)
    step = Edit(event, 3, second)
    assert step.review.schedule == ([], wrong, []) and not step.review.needs_care
    step.save()
    assert (pairs(event, 2), pairs(event, 3), faults(event)) == (third, second, [])
    assert [edit.breaches for round in event.rounds.all() for edit in round.edits] == [(), ()]


def test_only_a_new_run_of_one_colour_is_a_fault(round_robin):
    event = round_robin(4, cycles=2, swaps_rounds=False)  # the table itself gives 1 and 3 a run
    step = Edit(event, 1, {1: (2, 3), 2: (1, 4)})
    assert step.review.schedule == ([], [], [])
    step.save()
    assert faults(event) == []
    added = Edit(event, 3, {2: (1, 3)}).review.schedule.added
    assert "Player 001 has White three times running, in rounds 1 to 3." in added


def test_a_result_follows_its_players_in_a_round_long_closed(round_robin):
    event = round_robin(4)
    play(event, 1, 2, 3)
    step = Edit(event, 1, {1: (4, 1)})
    assert (len(step.review.changed_results), step.review.lost_results) == (1, [])
    step.save()
    assert (games(event, 1)[0].outcome, event.rounds.get(number=1).is_closed) == (BLACK_WINS, True)


def test_whoever_loses_a_board_rests_and_gets_no_bye(round_robin):
    event = round_robin(5)
    step = Edit(event, 1, {1: (1, 5)}, byes={2: Result.FULL_BYE})
    assert step.review.changes[1:] == ["Player 002 rests."]
    step.save()
    assert resting(event, 1) == [(2, "zero_bye")]


def test_a_withdrawn_players_new_game_is_a_forfeit_until_they_return(round_robin):
    event = round_robin(5)
    attendance.withdraw(entry(event, 3), by=None)
    assert (pairs(event, 4), pairs(event, 5)) == ({1: (1, 4), 2: (2, 3)}, {1: (4, 2), 2: (5, 1)})
    step = Edit(event, 5, {1: (3, 2)})
    assert "Player 003 has withdrawn, and forfeits the game on board 1." in step.review.changes
    step.save()
    Edit(event, 4, {2: (2, 5)}).save()
    assert entry(event, 3).is_withdrawn and games(event, 5)[0].outcome == BLACK_BY_FORFEIT
    assert resting(event, 4) == []
    attendance.reinstate(entry(event, 3), by=None)
    assert (games(event, 5)[0].outcome, resting(event, 4)) == (PLAYING, [(3, "zero_bye")])
    assert integrity.faults(event) == []


def test_a_round_outside_the_schedule_cannot_be_made_by_hand(round_robin, make_event):
    for event, number in (round_robin(4), 4), (make_event(players=4, format="round_robin"), 1):
        with pytest.raises(Refused):
            Edit(event, number, {1: (1, 2)})


def test_publishing_is_undone_only_while_nothing_rests_on_it(round_robin):
    event = round_robin(4)
    published = latest(event)
    enter(event, games(event, 3)[0], WHITE_WINS)
    result = latest(event)
    with pytest.raises(history.Blocked):
        history.undo(event, published, by=None)
    history.undo(event, result, by=None)
    history.undo(event, published, by=None)
    assert not event.rounds.exists() and not event.records.exists()


def test_taking_back_the_schedule_can_be_undone_until_another_is_published(round_robin):
    event = round_robin(5)
    play(event, 3)
    Edit(event, 2, {1: (3, 5)}).save()
    attendance.withdraw(entry(event, 2), by=None)
    before = stored(event)
    schedules.take_back(event, by=None)
    history.undo(event, latest(event), by=None)
    assert stored(event) == before
    attendance.reinstate(entry(event, 2), by=None)
    schedules.take_back(event, by=None)
    taken_back = latest(event)
    schedules.publish(event, by=None)
    with pytest.raises(history.Blocked):
        history.undo(event, taken_back, by=None)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_changes_and_undos_leaves_a_sound_schedule_that_can_be_restored(round_robin, seed):
    event, chance = round_robin(5), random.Random(seed)
    Edit(event, 1, {1: (5, 2)}).save()
    point, states, revisions = latest(event), {}, []
    history.undo(event, point, by=None)
    start = stored(event)
    for _ in range(25):
        number, player, kind = chance.randint(1, 5), entry(event, chance.randint(1, 5)), chance.randrange(5)
        before, revision = stored(event), latest(event)
        try:
            if kind == 0:
                enter(event, chance.choice(games(event, number)), chance.choice(board_outcomes.USUAL))
            elif kind == 1:
                order = chance.sample(range(1, 6), 4)
                Edit(event, number, {1: order[:2], 2: order[2:]}).save()
            elif kind == 2:
                (attendance.reinstate if player.is_withdrawn else attendance.withdraw)(player, by=None)
            elif revisions:
                target = chance.choice(revisions[-4:])
                history.undo(event, target, by=None)
                assert target != revision or stored(event) == states[target]
        except Refused:
            assert stored(event) == before
        if latest(event) != revision:
            revisions.append(latest(event))
            states[latest(event)] = before
        assert integrity.faults(event) == []
        assert not event.records.filter(by_withdrawal=True, entry__withdrawn_from=None).exists()
        for present in event.entries.filter(withdrawn_from=None):
            assert present.records.count() == 5
    history.restore(event, point, by=None)
    assert stored(event) == start
