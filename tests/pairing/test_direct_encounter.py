"""C.07 article 6, among players who are all taken to be tied."""

from pairing._tiebreaks.direct_encounter import split_by_encounters
from pairing._tiebreaks.table import Table
from tests.pairing.positions import event_of


def order(players, *played):
    event = event_of(players, *played)
    return split_by_encounters(Table(event, len(played)), list(event.by_tpn), forfeits=False)


def test_where_all_have_met_those_still_level_are_compared_afresh():
    assert order(4, "1>2 3>4", "1>3 2>4", "4>1 2>3") == [[1], [2], [3], [4]]


def test_where_a_game_is_missing_places_are_given_down_the_same_table():
    """Only the draw against player 1 puts player 2 out of player 4's reach."""
    assert order(4, "1=2", "1>3 2=4", "1>4 2>3") == [[1], [2], [3, 4]]


def test_those_whom_the_table_does_not_place_are_compared_afresh():
    assert order(4, "1>2 3=4", "1>3 2>4", "2=3") == [[1], [2], [3], [4]]


def test_a_postponed_game_could_still_be_won():
    assert order(3, "1>2", "1?3", "2=3") == [[1, 2, 3]]
