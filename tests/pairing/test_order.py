"""The Dutch order of candidates alone: in round 1, with all but a few pairs forbidden, no criterion parts them."""

from decimal import Decimal
from itertools import combinations

import pytest

from pairing import Event, ForbiddenGroup, Player, pair
from tests.pairing.weighted import pair_by_weights


def pairs_in(text):
    return {frozenset(map(int, each.split("-"))) for each in text.split()}


def assert_preferred(earlier, later, scores):
    players = (Player(tpn, virtual_points=(Decimal(score),)) for tpn, score in enumerate(scores, 1))
    every_pair = set(map(frozenset, combinations(range(1, len(scores) + 1), 2)))
    forbidden = map(ForbiddenGroup, every_pair - pairs_in(f"{earlier} {later}"))
    event = Event(tuple(players), 9, forbidden=tuple(forbidden))
    for engine in pair, pair_by_weights:
        assert set(map(frozenset, engine(event).boards)) == pairs_in(earlier)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        pytest.param("1-2 3-6 4-5 7-8", "1-3 2-4 5-8 6-7", id="fewest players"),
        pytest.param("1-3 2-8 4-7 5-6", "1-5 2-6 3-4 7-8", id="smallest difference"),
        pytest.param("1-4 2-5 3-7 6-8", "1-8 2-3 4-7 5-6", id="lowest ranked out of S1"),
        pytest.param("1-4 2-7 3-5 6-8 9-10", "1-4 2-5 3-6 7-10 8-9", id="highest ranked into S1"),
        pytest.param(
            "1-6 2-7 3-8 4-11 5-12 9-10 13-15 14-16",
            "1-6 2-7 3-8 4-9 5-14 10-12 11-13 15-16",
            id="the same, of three",
        ),
    ],
)
def test_each_step_orders_exchanges_where_the_next_would_go_the_other_way(earlier, later):
    assert_preferred(earlier, later, scores=[0] * 2 * len(earlier.split()))


def test_the_moved_down_players_to_pair_are_chosen_before_their_opponents():
    assert_preferred("1-5 2-4 3-6", "1-4 3-5 2-6", scores=[2, 2, 2, 1, 1, 0])
