"""Every page that adds players says when that voids a draw."""

import pytest

from tests.tournaments.views.reading import at
from tournaments.services.play import draws

WARNING = "adding or removing a player means a new draw"


@pytest.mark.parametrize("route", ["desk_players", "desk_paste", "desk_pick"])
def test_the_warning_comes_with_the_draw(desk, make_event, route):
    event = make_event(players=4, format="round_robin")
    assert WARNING not in desk.get(at(route, event)).text
    draws.by_rating(event, by=None)
    assert WARNING in desk.get(at(route, event)).text
