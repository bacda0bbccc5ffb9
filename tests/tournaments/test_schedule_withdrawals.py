"""Withdrawals, returns and fixed tables in a published schedule."""

import random
from contextlib import suppress
from datetime import date

import pytest

from pairing import Result
from pairing._internal import OPEN_GAMES
from tests.tournaments.building import enter, entry
from tests.tournaments.by_hand import Edit
from tests.tournaments.round_robins import game, play, results_of, round_robin, undo_last
from tournaments.services import history
from tournaments.services.history import integrity
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, fixed_tables, forbidden_groups, withdrawal_effects
from tournaments.services.play import results, substitutes, table_moves
from tournaments.services.refusals import Refused
from tournaments.services.state.board_outcomes import (
    DOUBLE_FORFEIT,
    DRAW,
    PLAYING,
    POSTPONED,
    WHITE_BY_FORFEIT,
)
from tournaments.services.state.standings import standings


def withdraw(event, tpn):
    attendance.withdraw(entry(event, tpn), by=None)
    return str(event.history.first())


def bring_back(event, tpn):
    attendance.reinstate(entry(event, tpn), by=None)
    return str(event.history.first())


@pytest.mark.parametrize(
    ("players", "rounds", "drops", "expected"),
    [(6, 2, True, (3, 2, True)), (7, 4, True, (3, 3, False)), (6, 2, False, (3, 2, False))],
)
def test_the_effect_that_is_shown_is_what_happens(make_event, players, rounds, drops, expected):
    event = play(round_robin(make_event, players, drops_early_leavers=drops), rounds)
    effect = withdrawal_effects.of(entry(event, 1))
    assert (len(effect.games), effect.played, effect.leaves_standings) == expected
    assert withdraw(event, 1) == "Withdrew Player 001, who forfeits 3 games"
    assert [row.entry.tpn for row in standings(event).rows if not row.is_ranked] == [1] * expected[2]


def test_half_of_the_games_is_half_of_the_tables_even_after_a_change_by_hand(make_event):
    event = play(round_robin(make_event, 4), 1)
    Edit(event, 3, {game(event, 1, 3).number: None}).save()
    effect = withdrawal_effects.of(entry(event, 1))
    assert (effect.played, effect.scheduled, effect.leaves_standings) == (1, 3, True)


@pytest.mark.parametrize("change", ["by hand", "free number", "undo"])
def test_a_cleared_forfeit_stays_cleared_when_other_games_change(make_event, change):
    event = round_robin(make_event, 5)
    withdraw(event, 1)
    enter(event, game(event, 1, 3), DRAW)
    typed_over = event.revision
    enter(event, game(event, 1, 2), PLAYING)
    if change == "by hand":
        Edit(event, 1, {1: (2, 1)}).save()
        assert results_of(event, 1)[0] == Result.FORFEIT_LOSS
    elif change == "free number":
        substitutes.fill_free_number(event, {"name": "Late, Lena"}, by=None)
        assert results_of(event, 6)[0] == Result.FORFEIT_WIN
    else:
        history.undo(event, typed_over, by=None)
        assert game(event, 1, 3).outcome == WHITE_BY_FORFEIT
    assert entry(event, 1).records.get(round_number=2).result == Result.PLAYING


def test_a_withdrawal_from_a_finished_event_changes_only_the_standings(make_event):
    event = round_robin(make_event, 4)
    for other in (2, 3, 4):
        board = game(event, 1, other)
        enter(event, board, WHITE_BY_FORFEIT.mirrored if board.white.tpn == 1 else WHITE_BY_FORFEIT)
    play(event, 3)
    assert withdraw(event, 1) == "Withdrew Player 001, who had no game left to play"
    assert not standings(event).rows[-1].is_ranked
    assert bring_back(event, 1) == "Brought Player 001 back, and changed no game"
    assert standings(event).rows[-1].is_ranked and results_of(event, 1) == ["forfeit_loss"] * 3


def test_a_second_leaver_keeps_a_forfeit_win_of_a_round_that_is_over(make_event):
    event = round_robin(make_event, 6)
    withdraw(event, 1)
    play(event, 2)
    withdraw(event, 2)
    withdraw(event, 3)
    assert (game(event, 1, 2).outcome, game(event, 1, 3).outcome) == (
        WHITE_BY_FORFEIT.mirrored,
        DOUBLE_FORFEIT,
    )
    assert bring_back(event, 1) == "Brought Player 001 back, and took back 5 forfeits"
    assert results_of(event, 1) == ["postponed", "forfeit_win", "forfeit_win", "playing", "playing"]


def test_a_postponed_game_is_forfeited_and_comes_back_without_holding_up_the_event(make_event):
    event = round_robin(make_event, 5)
    results.record(event, game(event, 2, 5).id, POSTPONED, replacing=PLAYING, until=date(2027, 5, 3), by=None)
    play(event, 3)
    assert withdraw(event, 2) == "Withdrew Player 002, who forfeits 3 games"
    assert (
        entry(event, 2).withdrawn_from == 4
        and entry(event, 2).records.get(round_number=3).result == "zero_bye"
    )
    undo_last(event)
    assert game(event, 2, 5).postponed_until == date(2027, 5, 3)
    withdraw(event, 2)
    bring_back(event, 2)
    assert (results_of(event, 2), next_step(event).round_number) == (
        ["postponed", "draw", "playing", "playing"],
        4,
    )


def test_a_result_typed_over_a_forfeit_outlasts_the_return(make_event):
    event = round_robin(make_event, 4)
    withdraw(event, 1)
    enter(event, game(event, 1, 2), DRAW)
    assert bring_back(event, 1) == "Brought Player 001 back, and took back 2 forfeits"
    assert results_of(event, 1) == ["playing", "draw", "playing"]


def test_undoing_a_result_of_a_player_who_has_left_since_gives_a_forfeit(make_event):
    event = round_robin(make_event, 4)
    enter(event, game(event, 1, 4), DRAW)
    result = event.history.first()
    withdraw(event, 1)
    history.undo(event, result.revision, by=None)
    assert results_of(event, 1) == ["forfeit_loss"] * 3


def test_two_leavers_game_is_open_once_one_is_brought_back_and_the_other_undone(make_event):
    event = round_robin(make_event, 6)
    withdraw(event, 3)
    withdraw(event, 1)
    second = event.history.first()
    bring_back(event, 3)
    history.undo(event, second.revision, by=None)
    assert results_of(event, 1) == results_of(event, 3) == ["playing"] * 5


def test_a_withdrawal_is_refused_if_a_game_has_changed_since_it_was_shown(make_event):
    event = round_robin(make_event, 4)
    seen = withdrawal_effects.of(entry(event, 1)).digest
    enter(event, game(event, 1, 4), DRAW)
    with pytest.raises(Refused, match="changed since you looked"):
        attendance.withdraw(entry(event, 1), by=None, seen=seen)


def _check(event, played):
    """`played` has the games that have a result from the board, each as its round and White."""
    assert integrity.faults(event) == []
    seats = {(r.entry_id, r.round_number): r for r in event.records.select_related("entry", "opponent")}
    for (_entry, number), seat in seats.items():
        is_out = seat.entry.is_withdrawn
        assert not (is_out and seat.result in OPEN_GAMES)
        assert seat.by_withdrawal == (seat.result == Result.FORFEIT_LOSS) <= is_out
        if seat.result == Result.FORFEIT_WIN:
            assert seats[seat.opponent_id, number].by_withdrawal
    assert {
        (n, pk) for (pk, n), seat in seats.items() if (seat.result, seat.colour) == ("draw", "w")
    } == played
    in_play = {number for (_entry, number), seat in seats.items() if seat.result == Result.PLAYING}
    assert in_play == {round.number for round in event.rounds.all() if not round.is_closed}


@pytest.mark.parametrize(("seed", "players", "cycles"), [(1, 5, 1), (2, 4, 2), (3, 3, 2)])
def test_any_sequence_of_withdrawals_returns_and_undos_keeps_the_schedule(make_event, seed, players, cycles):
    chance, event = random.Random(seed), round_robin(make_event, players, cycles=cycles)
    columns = ("entry", "round_number", "opponent", "colour", "board")
    schedule, played, undoable = set(event.records.values_list(*columns)), set(), {}
    for _ in range(25):
        player, step, before = entry(event, chance.randint(1, players)), chance.random(), event.revision
        open_games = list(
            event.records.filter(result__in=OPEN_GAMES, colour="w").order_by("round_number", "board")
        )
        if step < 0.45:
            effect, leaves = withdrawal_effects.of(player), not player.is_withdrawn
            (attendance.withdraw if leaves else attendance.reinstate)(player, by=None, seen=effect.digest)
            forfeits = set(player.records.filter(by_withdrawal=True))
            assert forfeits == (set(effect.games) if leaves else set())
            assert event.history.first().summary.values.get("count", 0) == len(effect.games)
            undoable[event.revision] = None
        elif step < 0.8 and open_games:
            seat, outcome = chance.choice(open_games[:3]), DRAW if step < 0.72 else POSTPONED
            replacing = PLAYING if seat.result == Result.PLAYING else POSTPONED
            results.record(event, seat.pk, outcome, replacing=replacing, by=None)
            if outcome == DRAW:
                played.add((seat.round_number, seat.entry_id))
            if event.revision != before:
                undoable[event.revision] = (seat.round_number, seat.entry_id)
        elif undoable:
            revision = chance.choice(list(undoable)[-4:])
            with suppress(history.Blocked):
                history.undo(event, revision, by=None)
                played.discard(undoable.pop(revision))
        _check(event, played)
    for player in chance.sample(list(event.entries.all()), players):
        attendance.reinstate(player, by=None)
    _check(event, played)
    assert set(event.records.values_list(*columns)) == schedule


def test_a_newcomer_gets_forfeits_from_leavers_and_postponed_games_for_the_past(make_event):
    event = play(round_robin(make_event, 5), 2)
    withdraw(event, 3)
    substitutes.fill_free_number(event, {"name": "Late, Lena"}, by=None)
    assert results_of(event, 6) == ["postponed", "playing", "playing", "playing", "forfeit_win"]
    bring_back(event, 3)
    assert game(event, 3, 6).outcome == PLAYING and integrity.faults(event) == []


def test_there_are_no_byes_or_forbidden_pairs(make_event):
    event = make_event(players=4, format="round_robin")
    for action in (
        lambda: attendance.book_bye(entry(event, 1), 1, "half_bye", by=None),
        lambda: attendance.set_plan(entry(event, 1), 2, "withdrawn", by=None),
        lambda: forbidden_groups.forbid(event, list(event.entries.all()), by=None),
    ):
        with pytest.raises(Refused, match="not possible in this tournament’s format"):
            action()


def boards_of(event, tpn):
    return list(entry(event, tpn).records.order_by("round_number").values_list("board", flat=True))


def test_a_fixed_table_moves_the_games_that_are_still_to_be_played(make_event):
    event = play(round_robin(make_event, 6), 1)
    table_moves.fix(entry(event, 3), 9, by=None)
    assert boards_of(event, 3) == [3, 9, 9, 9, 9]
    table_moves.fix(entry(event, 3), 1, by=None)
    assert boards_of(event, 3) == [3, 1, 1, 1, 1]
    assert set(event.records.values_list("board", flat=True)) == {1, 2, 3}
    table_moves.fix(entry(event, 5), 7, by=None)
    assert (game(event, 5, 3).number, game(event, 5, 1).number) == (7, 7)
    table_moves.fix(entry(event, 3), 1, by=None)
    assert game(event, 5, 3).number == 1
    fixed_tables.free(entry(event, 5), seen=7, by=None)
    assert set(event.records.values_list("board", flat=True)) == {1, 2, 3}
    assert integrity.faults(event) == [] and not event.rounds.exclude(origin="table").exists()


def test_a_reopened_game_of_two_with_fixed_tables_goes_to_whites(make_event):
    event = round_robin(make_event, 4)
    enter(event, game(event, 1, 4), POSTPONED)
    fixed_tables.fix(entry(event, 1), 5, by=None)
    enter(event, game(event, 1, 4), PLAYING)
    fixed_tables.fix(entry(event, 4), 7, by=None)
    assert game(event, 1, 4).number == 5


def test_a_returning_players_games_are_at_the_tables_that_were_fixed_meanwhile(make_event):
    event = round_robin(make_event, 6)
    withdraw(event, 1)
    table_moves.fix(entry(event, 3), 9, by=None)
    bring_back(event, 1)
    assert boards_of(event, 3) == [9] * 5
