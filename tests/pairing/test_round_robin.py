"""The round robin's rules: the Berger tables, the restricted draw, and the standings."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, product
from random import Random

import pytest

from pairing import (
    Colour,
    Event,
    EventTooLarge,
    InvalidEvent,
    Player,
    Record,
    Result,
    RoundRobin,
    Scoring,
    UnknownTieBreak,
    check_round,
    pair,
    standings,
    why_not,
)
from pairing._generator import generate, recipe_of
from pairing._internal import RESTRICTED_FIELDS, restricted_draw, schedule, schedule_breaches
from pairing._round_robin.berger import table_size
from pairing._round_robin.varma import _GROUPS, _groups_with_room
from pairing._standings import explain_tiebreaks, ranks
from tests.pairing.gacrux import gacrux_schedule
from tests.trf_io.events import round_robin, with_rounds

SINGLE, DOUBLE, SWAPPED = RoundRobin(), RoundRobin(2, swap=False), RoundRobin(2)
FORMATS = [SINGLE, DOUBLE, SWAPPED, RoundRobin(3), RoundRobin(4)]
RESULTS = {"1": "win", "=": "draw", "0": "loss", "+": "forfeit_win", "-": "forfeit_loss", "?": "postponed"}
EXAMPLE = (
    "rest 2w1 3b= 4w= 5b=",
    "5w= 1b0 rest 3w1 4b1",
    "4w1 5b1 1w= 2b0 rest",
    "3b0 rest 5w+ 1b= 2w0",
    "2b= 3w0 4b- rest 1w=",
)


def event_of(*rows, format=SINGLE, **options):
    def record(cell):
        if cell == "rest":
            return Record(Result.ZERO_BYE)
        return Record(Result(RESULTS[cell[2]]), int(cell[0]), Colour(cell[1]))

    players = (Player(tpn, records=tuple(map(record, row.split()))) for tpn, row in enumerate(rows, 1))
    return Event(tuple(players), len(rows[0].split()), format=format, **options)


def field(size, format=SINGLE, rounds=1):
    return Event(tuple(map(Player, range(1, size + 1))), rounds, format=format)


def table(event, *codes, **options):
    rows = standings(event, codes, **options).rows
    return [(row.tpn, *(None if v is None else float(v) for v in (row.points, *row.values))) for row in rows]


def in_words(rounds):
    return " | ".join(" ".join(f"{white}-{black}" for white, black in boards) for boards, _ in rounds)


def test_the_tables_are_those_that_fide_prints():
    assert (
        in_words(schedule(6, SINGLE)) == "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1"
    )
    assert in_words(schedule(4, SWAPPED)) == "1-4 2-3 | 2-4 3-1 | 4-3 1-2 | 4-1 3-2 | 3-4 2-1 | 4-2 1-3"
    assert schedule(3, SINGLE) == [([(2, 3)], 1), ([(1, 2)], 3), ([(3, 1)], 2)]
    assert in_words(schedule(2, SWAPPED)) == "1-2 | 2-1"


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_the_schedule_is_gacrux_s(format):
    for size in range(3, 31):
        assert schedule(size, format) == gacrux_schedule(size, format), size


@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_all_meet_once_in_each_cycle_with_colours_as_level_as_can_be(format):
    for size in range(2, 41):
        rounds, length = schedule(size, format), table_size(size) - 1
        everyone, before = list(range(1, size + 1)), set()
        assert len(rounds) == format.cycles * length
        for boards, resting in rounds:
            assert sorted(filter(None, (resting, *(n for board in boards for n in board)))) == everyone
        for cycle in range(format.cycles):
            games = [board for boards, _ in rounds[cycle * length :][:length] for board in boards]
            assert sorted(tuple(sorted(board)) for board in games) == list(combinations(everyone, 2))
            assert before.isdisjoint(games)
            whites, before = Counter(white for white, _ in games), set(games)
            extra = [size % 2 == 0 and (n <= size // 2) == (cycle % 2 == 0) for n in everyone]
            assert [whites[n] for n in everyone] == [(size - 1) // 2 + each for each in extra]


def test_the_swap_leaves_nobody_one_colour_three_times_running():
    for size in range(2, 25):
        assert schedule_breaches(round_robin(size, SINGLE), 1) == []
        assert schedule_breaches(round_robin(size, SWAPPED), 2) == [], size
        if size > 2 and size % 2 == 0:
            runs = schedule_breaches(round_robin(size, DOUBLE), 2)
            assert [run.split()[1] for run in runs] == ["1", str(size // 2 + 1)]


def test_pair_follows_the_table_whatever_the_results_the_numbers_and_the_planned_rounds():
    first = pair(Event(tuple(map(Player, (30, 10, 20))), 1, format=SINGLE))
    assert (first.round, first.system, first.boards, first.bye) == (1, None, ((20, 30),), 10)
    open_games = round_robin(4, SWAPPED, paired=3, outcomes=[(Result.PLAYING, Result.PLAYING)])
    fourth = pair(replace(open_games, rounds=3))
    assert (fourth.boards, str(fourth.log)) == (
        ((4, 1), (3, 2)),
        "Round 4 of 6, by the Berger table for 4 players.\n",
    )


@pytest.mark.parametrize(
    ("event", "error", "words"),
    [
        (field(1), InvalidEvent, "at least two players"),
        (field(4, RoundRobin(0)), InvalidEvent, "at least one cycle"),
        (field(4, RoundRobin(custom=True)), InvalidEvent, "a schedule of its own"),
        (field(51, SWAPPED), EventTooLarge, "102 rounds"),
        (replace(round_robin(4), rounds=9), InvalidEvent, "round 3, has already been paired"),
    ],
)
def test_a_round_that_no_table_gives_is_refused(event, error, words):
    with pytest.raises(error, match=words):
        pair(event)


def test_why_not_has_no_answer():
    with pytest.raises(InvalidEvent, match="the schedule alone decides"):
        why_not(field(4), 1, 2)


def test_a_round_is_checked_against_the_table():
    assert all(check_round(event_of(*EXAMPLE), number).agrees for number in range(1, 6))
    check = check_round(with_rounds(round_robin(3), 2, 1), 1)
    assert (check.expected, check.recorded) == (((2, 3), (1, 0)), ((1, 2), (3, 0)))


@pytest.mark.parametrize(("format", "order"), [(RoundRobin(custom=True), (3, 1, 3)), (SINGLE, (1, 2, 3, 3))])
def test_where_no_table_gives_a_round_only_a_meeting_too_many_differs(format, order):
    event = replace(with_rounds(round_robin(3), *order), format=format)
    *earlier, last = (check_round(event, number) for number in range(1, len(order) + 1))
    assert all(check.agrees for check in earlier)
    assert (last.expected, last.recorded[0]) == ((), (3, 1))


def test_the_worked_example():
    event = event_of(*EXAMPLE)
    assert table(event, "SB", "SB/C1", "KS", "WIN", "WON") == [
        (1, 2.5, 5, 4.5, 1.5, 1, 1),
        (2, 2.5, 4.5, 4, 1, 2, 2),
        (3, 2.5, 3.75, 2.75, 0.5, 2, 2),
        (4, 1.5, 2.25, 1.25, 0.5, 1, 0),
        (5, 1, 2.5, 2.5, 1, 0, 0),
    ]
    assert table(event, "DE")[:3] == [(1, 2.5, 1), (2, 2.5, 2), (3, 2.5, 3)]
    assert standings(event).tiebreaks == ("DE", "WIN", "SB", "KS")


def test_the_workings_have_no_rests_and_no_dummies():
    ranked = standings(event_of(*EXAMPLE), ["SB/C1", "KS/L-1"])
    cut, koya = explain_tiebreaks(ranked, 4)
    steps = [
        (s.term.round, float(s.term.value), float(s.weight), bool(s.term.cut), s.source) for s in cut.steps
    ]
    assert steps == [
        (1, 2.5, 0, False, None),
        (3, 1, 1, True, None),
        (4, 2.5, 0.5, False, None),
        (5, 2.5, 0, False, None),
    ]
    assert (koya.limit, [float(step.term.contribution) for step in koya.steps]) == (1.5, [0, 0, 0.5, 0])


def test_direct_encounter_takes_the_mean_against_each_opponent_and_shows_it():
    # All have 2 points. By the means, 2 has 2, 3 and 4 have 1½ and drew their match, and 1 has 1.
    rows = ("2w1 3w0 2b1 4w0", "1b0 4w1 1w0 3w1", "4w1 1b1 4b0 2b0", "3b0 2b0 3w1 1b1")
    event = event_of(*rows, format=RoundRobin(2, custom=True))
    [working] = explain_tiebreaks(standings(event, ["DE"]), 1)
    assert [(step.weight, step.term.contribution) for step in working.steps] == [
        (0.5, 0.5),
        (None, 0),
        (0.5, 0.5),
        (None, 0),
    ]
    assert table(event, "DE") == [(2, 2, 1), (3, 2, 2), (4, 2, 2), (1, 2, 4)]


@pytest.mark.parametrize("code", ["BH", "BH/C1", "FB", "AOB", "AOB/F"])
def test_no_kind_of_buchholz_is_allowed(code):
    with pytest.raises(UnknownTieBreak, match="a round robin may not use"):
        standings(event_of(*EXAMPLE), ["SB", code])


def test_a_leaver_counts_from_half_of_their_games_at_the_board():
    rows = ("rest 2w1 3b= 4w+ 5b=", "5w= 1b0 rest 3w1 4b+", EXAMPLE[2], "3b0 rest 5w+ 1b- 2w-", EXAMPLE[4])
    one_game = event_of(*rows, format=RoundRobin(withdrawn=frozenset({4})))
    assert table(one_game, "SB", "KS") == [
        (1, 2, 2.75, 1.5),
        (2, 1.5, 2, 1),
        (3, 1.5, 2, 0.5),
        (5, 1, 1.75, 1),
        (4, 0, None, None),
    ]
    assert [row.is_ranked for row in standings(one_game).rows] == [True] * 4 + [False]
    assert all(each == (None, [], None, None) for each in explain_tiebreaks(standings(one_game), 4))
    assert all(row.is_ranked for row in standings(replace(one_game, format=SINGLE)).rows)
    two_games = event_of(
        EXAMPLE[0], rows[1], EXAMPLE[2], "3b0 rest 5w+ 1b= 2w-", EXAMPLE[4], format=one_game.format
    )
    assert table(two_games, "SB") == table(event_of(*EXAMPLE), "SB")


def test_a_rest_and_a_postponed_game_bring_no_points():
    event = event_of("rest 2w? 3b1", "3w= 1b? rest", "2b= rest 1w0", scoring=Scoring(zero_bye=Decimal(1)))
    assert event.running_points(1, 3) == event.running_points(1, 3, for_pairing=True) == [0, 0, 0, 1]
    assert table(event, "PS", "WIN", "REP") == [(1, 1, 1, 1, 1), (3, 0.5, 1.5, 0, 2), (2, 0.5, 1.5, 0, 1)]


@pytest.mark.parametrize("seed", range(8))
def test_running_points_ranks_and_workings_agree_with_the_standings(seed):
    given = {"format": RoundRobin(1 + seed % 3), "players": 3 + seed, "forfeits": 0.2, "withdrawals": 0.5}
    event, codes = generate(recipe_of(given), seed), ["DE", "WIN", "SB/C1", "KS", "PS", "STD", "REP"]
    for after in (1, event.rounds // 2, event.rounds):
        ranked = standings(event, codes, after=after)
        assert ranks(event, codes, after=after) == {row.tpn: row.rank for row in ranked.rows if row.is_ranked}
        for row in ranked.rows:
            assert event.running_points(row.tpn, after)[-1] == row.points
            sums = [
                sum(step.term.contribution for step in each.steps if not step.term.cut)
                for each in explain_tiebreaks(ranked, row.tpn)[1:]
            ]
            assert sums == [value or 0 for value in row.values[1:]]


def sizes_of_federations(players, largest):
    """Every way to split the players into federations, the largest first."""
    if not players:
        yield ()
    for size in range(min(players, largest), 0, -1):
        yield from ((size, *rest) for rest in sizes_of_federations(players - size, size))


def fits_varma_s_groups(sizes, players):
    """By trying every group for every federation. Of the flawed group of 12, one federation may have two numbers."""
    room = [sum(number <= players for number in group) for group in _GROUPS[table_size(players)]]
    left = {tuple(room)}
    for size in sizes:
        left = {
            (*each[:at], each[at] - size, *each[at + 1 :])
            for each, at in product(left, range(4))
            if each[at] >= size and (players, at, size) != (12, 2, 3)
        }
    return bool(left)


@pytest.mark.parametrize("players", RESTRICTED_FIELDS)
def test_the_restricted_draw_keeps_compatriots_apart_whenever_the_groups_can_hold_them(players):
    chance, splits, outcomes = Random(players), list(sizes_of_federations(players, 11)), set()
    late = {board for format in FORMATS for boards, _ in schedule(players, format)[-3:] for board in boards}
    for sizes in chance.sample(splits, min(len(splits), 80)):
        federations = [f"F{index}" for index, size in enumerate(sizes) for _ in range(size)]
        chance.shuffle(federations)
        numbers = restricted_draw(federations, chance)
        assert (numbers is not None) == fits_varma_s_groups(sizes, players), sizes
        outcomes.add(numbers is None)
        if numbers:
            holder = dict(zip(numbers, federations, strict=True))
            assert sorted(holder) == list(range(1, players + 1))
            assert all(holder[white] != holder[black] for white, black in late), sizes
    assert outcomes == {True, False}


def test_players_without_a_federation_are_no_compatriots_and_can_draw_any_number():
    assert {restricted_draw([""] * 9, Random(seed))[0] for seed in range(100)} == set(range(1, 10))


def test_the_restricted_draw_tries_few_cases_even_with_many_small_federations():
    _groups_with_room.cache_clear()
    assert restricted_draw([f"F{index // 2}" for index in range(24)], Random(1)) is None
    assert _groups_with_room.cache_info().misses < 200
