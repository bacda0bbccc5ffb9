from decimal import Decimal

import pytest

from pairing import Scoring
from pairing._acceleration import allows_baku, baku_group_size, baku_virtual_points


def scoring(*points):
    return Scoring.of(*map(Decimal, points))


def test_baku_needs_a_win_worth_two_draws_and_a_loss_worth_nothing():
    assert [allows_baku(scoring(*each)) for each in ((2, 1, 0), (3, 1, 0), (4, 2, 1))] == [True, False, False]


def test_group_a_is_half_of_the_field_rounded_up_to_an_even_number():
    assert [baku_group_size(players) for players in (1, 8, 9, 12, 161)] == [1, 4, 6, 6, 82]


@pytest.mark.parametrize(
    ("rounds", "virtual"), [(1, (2,)), (5, (2, 2, 1)), (8, (2, 2, 1, 1)), (9, (2, 2, 2, 1, 1))]
)
def test_virtual_points_are_a_win_and_then_half_of_it_for_half_of_the_rounds(rounds, virtual):
    assert baku_virtual_points(rounds, scoring(2, 1)) == virtual
