"""The engine against the literal rules, a weighted matching of single pairs and Gacrux, on seeded events."""

from contextlib import suppress

import pytest

from pairing import NoLegalPairing, System, pair
from tests.pairing.gacrux import gacrux_boards, gacrux_is_comparable
from tests.pairing.hard_fields import HARD_FIELDS, schools
from tests.pairing.literal import rule_book
from tests.pairing.positions import boards_of, positions
from tests.pairing.weighted import pair_by_weights


@pytest.mark.parametrize("by_hand", [0, 0.6])
@pytest.mark.parametrize("system", System)
def test_both_methods_equal_the_literal_rules_on_small_fields(system, by_hand):
    outcomes = set()
    for seed in range(150):
        for event in positions(seed, system, (3, 10), by_hand=by_hand):
            expected = rule_book(event).round()
            assert boards_of(event) == expected, (seed, event.rounds_paired)
            assert boards_of(event, pair_by_weights) == expected, (seed, event.rounds_paired)
            outcomes.add(expected is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize("system", System)
def test_the_engine_equals_the_weighted_matching(system):
    for seed in range(70):
        for event in positions(seed, system, (12, 50), by_hand=0.3 * (seed % 2)):
            assert boards_of(event) == boards_of(event, pair_by_weights), (seed, event.rounds_paired)


@pytest.mark.parametrize("field", HARD_FIELDS)
@pytest.mark.parametrize("system", System)
def test_hard_fields_are_exact(system, field):
    events = list(field(system, 61, seed=1))
    assert events
    for event in events:
        assert boards_of(event) == boards_of(event, pair_by_weights), event.rounds_paired


@pytest.mark.parametrize("system", System)
def test_school_fields_are_exact(system):
    weighted = 0
    for seed in range(12):
        for event in schools(system, 20 + 2 * seed, seed):
            assert boards_of(event) == boards_of(event, pair_by_weights), (seed, event.rounds_paired)
            with suppress(NoLegalPairing):
                weighted += sum(bracket.weighted for bracket in pair(event).log._search.brackets)
    assert weighted > 100


def test_dutch_rounds_equal_gacrux():
    events = [event for seed in range(40) for event in positions(seed, System.DUTCH, (5, 28), by_hand=0.1)]
    comparable = list(filter(gacrux_is_comparable, events))
    assert len(comparable) > 200
    for event in comparable:
        boards = boards_of(event)
        assert (set(boards) if boards else None) == gacrux_boards(event)
