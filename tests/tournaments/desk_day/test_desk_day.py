"""Random desk actions. Each message is true of the data, the data's rules hold, and going back restores what was there.

DESK_DAY_SEEDS=100-599 in the environment plays those days of each format instead.
"""

import os
import random

import pytest
from django.db import connection

from tests.tournaments.desk_day.day import Day
from tournaments.services.play import draws

STEPS = 40
# The round robins are one of each theme, chosen so that together they draw in all four ways and say most sentences.
SEEDS = {"swiss": range(1, 46), "round_robin": (112, 118, 121, 122, 152, 158, 162)}
if WANTED := os.environ.get("DESK_DAY_SEEDS"):
    FIRST, _dash, LAST = WANTED.partition("-")
    SEEDS = dict.fromkeys(SEEDS, range(int(FIRST), int(LAST or FIRST) + 1))


@pytest.mark.parametrize(("format", "seed"), [(format, seed) for format in SEEDS for seed in SEEDS[format]])
def test_every_message_is_true_and_every_change_can_be_taken_back(club, owner, monkeypatch, format, seed):
    lot = random.Random(seed)
    monkeypatch.setattr(draws, "SystemRandom", lambda: lot)  # so that a day can be played again
    day = Day(club, owner, format, seed)
    try:
        day.play(STEPS)
    except Exception as failure:
        failure.add_note("\n".join(["The day so far:", *day.story]))
        raise
    connection.check_constraints()
