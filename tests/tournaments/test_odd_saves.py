"""Saves with a right checksum that Burstein would never write."""

import pytest

from tests.tournaments.test_saves import altered, refusal
from tournaments.services import saves


@pytest.fixture
def save(make_event):
    return saves.save(make_event(players=2, rounds=1, played=1))


def test_a_number_that_only_sqlite_could_hold_is_refused(save, club):
    assert "record.board. The number is out of range" in refusal(club, altered(save, "record", board=2**31))
