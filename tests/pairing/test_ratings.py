from decimal import Decimal

import pytest
from gacrux import rating as gacrux

from pairing import Colour, Record, Result
from pairing._ratings import expected_per_cent, likely_k_factor, performance_rating, rating_change

WIN = Record(Result.WIN, 2, Colour.WHITE)


def test_expected_scores_equal_gacrux_at_every_gap():
    for other in range(1200, 2801):
        assert expected_per_cent(2000, other) == 100 * gacrux.ComputeExpectedScore(2000, other), other


def test_performance_equals_gacrux_at_every_percentage():
    for wins in range(101):
        games = [(2000, Result.WIN)] * wins + [(2000, Result.LOSS)] * (100 - wins)
        assert performance_rating(games) == gacrux.ComputeTournamentPerformanceRating(wins, [2000] * 100), (
            wins
        )


@pytest.mark.parametrize(
    ("own", "other", "fast", "change"),
    [
        (2000, 2000, False, "5"),
        (2000, 2100, False, "6.4"),
        (2649, 1900, False, "0.8"),  # the gap counts as 400
        (1500, 2300, False, "9.2"),
        (2650, 2150, False, "0.4"),  # from 2650 the true gap counts
        (2650, 2150, True, "0.8"),
        (2650, 2050, True, "0"),  # not rated
        (2600, 2000, True, "0.8"),
    ],
)
def test_a_win_brings_k_times_what_was_not_expected(own, other, fast, change):
    assert rating_change(own, [WIN], {2: other}, 10, fast=fast).total == Decimal(change)


def test_only_finished_rated_games_against_rated_players_count():
    others = [WIN._replace(result=result) for result in (Result.FORFEIT_WIN, Result.POSTPONED)]
    records = [*others, Record(Result.FULL_BYE), WIN._replace(rated=False), WIN._replace(opponent=3), WIN]
    assert [game.round for game in rating_change(2000, records, {2: 2000, 3: None}, 20).games] == [6]


def test_k_follows_rating_and_age_and_is_capped_by_the_games():
    asked = [(2400, True), (2300, True), (2299, True), (2299, False)]
    assert [likely_k_factor(rating, junior=junior) for rating, junior in asked] == [10, 20, 40, 20]
    assert [rating_change(2000, [WIN] * games, {2: 2000}, 40).k for games in (17, 18)] == [40, 38]


def test_performance_is_the_average_rating_moved_by_the_score():
    assert performance_rating([(2000, Result.WIN), (2101, Result.DRAW)]) == 2051 + 193
    assert performance_rating([]) is None
