from decimal import Decimal

import pytest

from pairing import Result
from tests.tournaments.building import entry, pair_round
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.services.participants import attendance
from tournaments.services.play import rounds
from tournaments.services.refusals import Locked, Refused
from tournaments.services.tournament import settings


def test_a_change_is_saved_with_its_author_and_raises_the_revision(make_event, owner):
    event = make_event()
    revision = event.revision
    settings.update(event, {"place": " Visby\u00a0 ", "planned_rounds": "5"}, by=owner)
    change = event.history.first()
    assert Tournament.objects.get().place == "Visby"
    assert (change.user, change.data) == (owner, {"before": {"place": ""}, "after": {"place": "Visby"}})
    assert change.revision == Tournament.objects.get().revision > revision


def test_saving_the_same_values_changes_nothing(make_event, owner):
    event = make_event()
    revision = event.revision
    settings.update(event, {"name": event.name, "draw_points": "0.50"}, by=owner)
    assert Tournament.objects.get().revision == revision


def test_a_revision_is_not_used_again_after_old_rows_are_restored(make_event, owner):
    event = make_event()
    backed_up = event.revision
    settings.update(event, {"place": "Visby"}, by=owner)
    seen = event.revision
    event.history.filter(revision__gt=backed_up).delete()
    Tournament.objects.update(revision=backed_up, place="")

    settings.update(event, {"place": "Izmir"}, by=owner)
    assert event.revision > seen


@pytest.mark.parametrize("typed", ["½", "0,5", ".5", "1/2", "0.50", Decimal("0.5")])
def test_half_a_point_can_be_typed_in_any_usual_way(make_event, owner, typed):
    event = make_event()
    settings.update(event, {"allocated_bye_points": typed}, by=owner)
    assert Tournament.objects.get().scoring.allocated_bye == Decimal("0.5")
    assert any("rules of the event" in warning for warning in format_of(event).warnings(event))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("planned_rounds", value) for value in ("0", "51", "nine", "", "9" * 30)],
        *[("win_points", value) for value in ("0", "-1", "NaN", "inf", "1e999999", "11", "")],
        ("draw_points", "2"),
        ("draw_points", "0.25"),
        ("allocated_bye_points", "2"),
        ("name", "  "),
        ("name", "x" * 121),
        ("system", "dubov"),
        ("end_date", "2026-02-30"),
        ("end_date", "2026-01-01"),
        ("federation", "Sweden"),
    ],
)
def test_a_bad_value_is_refused_by_its_field_and_nothing_is_saved(make_event, owner, field, value):
    event = make_event(players=0, start_date="2026-03-01")
    with pytest.raises(Refused) as refusal:
        settings.update(event, {"place": "Visby", field: value}, by=owner)
    assert list(refusal.value.errors) == [field]
    assert event.place == Tournament.objects.get().place == ""


def test_round_one_locks_the_rules_until_it_is_taken_back(make_event, owner):
    event = make_event()
    draft = pair_round(event)
    changes = {"planned_rounds": 6, "system": "dutch", "win_points": 3, "initial_colour": "b"}
    for field, value in changes.items():
        with pytest.raises(Locked) as refusal:
            settings.update(event, {field: value}, by=owner)
        assert refusal.value.field == field
    with pytest.raises(Locked):
        settings.draw_initial_colour(event, by=owner)
    settings.update(event, {"name": "Renamed", "planned_rounds": 5}, by=owner)

    rounds.discard(draft, by=owner)
    settings.update(event, changes, by=owner)
    assert (event.name, event.slug, event.system) == ("Renamed", "spring-open", "dutch")


def test_the_lot_gives_either_colour_and_every_draw_is_on_record(make_event, owner):
    event = make_event(initial_colour="")
    drawn = [settings.draw_initial_colour(event, by=owner) for _ in range(40)]
    assert set(drawn) == {"w", "b"}
    assert (event.initial_colour, event.initial_colour_by_lot) == (drawn[-1], True)
    assert event.history.filter(action="settings.draw").count() == 40

    settings.update(event, {"initial_colour": drawn[-1].opposite}, by=owner)
    assert not event.initial_colour_by_lot


@pytest.mark.parametrize(
    ("players", "planned", "warning"),
    [(8, 7, "no legal pairing"), (8, 8, "after round 7 all have met"), (21, 9, None), (0, 9, None)],
)
def test_too_many_rounds_for_the_field_is_warned_of(make_event, players, planned, warning):
    event = make_event(players=players, rounds=planned)
    found = format_of(event).warnings(event)
    assert [warning in text for text in found] == ([True] if warning else [])


def test_a_round_with_a_booked_bye_cannot_be_dropped(make_event, owner):
    event = make_event()
    attendance.book_bye(entry(event, 1), 5, Result.HALF_BYE, by=owner)
    with pytest.raises(Refused, match="round 5"):
        settings.update(event, {"planned_rounds": 4}, by=owner)


def test_baku_needs_the_usual_scoring(make_event, owner):
    with pytest.raises(Refused, match="two draws"):
        settings.update(make_event(win_points=3, draw_points=1), {"baku": True}, by=owner)
