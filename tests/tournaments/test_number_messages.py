"""A number or a date that cannot be stored is answered with what the field takes."""

import pytest

from tournaments.models import SiteSettings, Tournament
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused

POINTS = "Give a number from 0 to 10, with at most one decimal."


@pytest.mark.parametrize("typed", ["abc", "-1", "1.55", "9" * 30, "2026-02-30"])
@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        (Tournament, "planned_rounds", "A tournament has from 1 to 50 rounds."),
        (Tournament, "bye_limit", "Give a whole number from 0 to 50."),
        (Tournament, "stand_in_rating", "Give a whole number from 1 to 9999."),
        (Tournament, "win_points", POINTS),
        (Tournament, "allocated_bye_points", POINTS),
        (Tournament, "start_date", "Write a date as 2026-01-31."),
        (SiteSettings, "backups_kept", "Give a whole number from 1 to 32767."),
    ],
)
def test_every_way_to_be_wrong_gets_the_fields_own_sentence(model, name, message, typed):
    with pytest.raises(Refused) as refusal:
        clean(model, {name: typed}, [name])
    assert refusal.value.errors == {name: message}
