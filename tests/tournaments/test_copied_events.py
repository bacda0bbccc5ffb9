"""`make_event` mostly gives a copy, which no test may be able to tell from an event that was played."""

from datetime import datetime

import pytest
from django.db import connection, transaction
from django.utils import timezone

from tests.tournaments.building import build_event, play_round
from tests.tournaments.copied_events import MODELS, Original, is_revision
from tests.tournaments.stored import loads_back_equal, whole_database
from tournaments.models import HistoryEntry, Tournament
from tournaments.models.tournament import next_revision
from tournaments.services.history import integrity

EVENTS = [{"players": 0}, {}, {"players": 7, "rounds": 2, "played": 2}, {"baku": True, "played": 1}]


def restart_sequences():
    """SQLite's go back with a rollback."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in MODELS:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), 1, false)", [model._meta.db_table]
                )


def original_of(club, **options):
    restart_sequences()
    with transaction.atomic():
        build_event(club, club.memberships.get().user, **options)
        original = Original.read()
        transaction.set_rollback(True)
    restart_sequences()
    return original


def timeless(value, revisions, name=""):
    """A revision becomes its place in the history. Times, lots and a search's seconds only say that they are set."""
    if isinstance(value, dict):
        return {key: timeless(item, revisions, key) for key, item in value.items()}
    if isinstance(value, list):
        return [timeless(item, revisions) for item in value]
    if is_revision(value):
        return f"revision {revisions.index(value)}"
    return "set" if isinstance(value, datetime) or name in ("seconds", "lot_seed", "lot_key") else value


def timeless_database():
    return timeless(whole_database(), sorted(HistoryEntry.objects.values_list("revision", flat=True)))


@pytest.mark.parametrize("options", EVENTS, ids=str)
def test_a_copy_equals_a_played_event_in_every_table(club, owner, outsider, options):
    original = original_of(outsider.memberships.get().club, **options)
    owner.name = outsider.name
    with transaction.atomic():
        build_event(club, owner, **options)
        played = timeless_database()
        transaction.set_rollback(True)

    original.copy(club, owner)

    assert timeless_database() == played
    connection.check_constraints()


def test_a_copy_has_just_been_played_and_can_be_played_on(club, owner):
    original = original_of(club, played=1)
    age = timezone.now() - original.read_at
    [then] = original.rows[Tournament]

    event = original.copy(club, owner)

    revisions = list(event.history.order_by("pk").values_list("revision", flat=True))
    assert revisions == sorted(set(revisions))
    assert then["revision"] < revisions[-1] == event.revision < next_revision()
    assert then["created_at"] + age <= event.created_at < event.rounds.get().published_at < timezone.now()
    assert play_round(event).state == "closed"
    loads_back_equal(event, club)


def test_only_a_first_event_is_copied(make_event, django_assert_max_num_queries):
    with transaction.atomic():
        make_event(played=1)
        transaction.set_rollback(True)

    with django_assert_max_num_queries(25):
        first = make_event(played=1)
    second = make_event(played=1)

    assert first.slug != second.slug
    assert first.records.count() == second.records.count() == 8


def test_each_number_of_rounds_is_given_whatever_was_asked_for_before(make_event):
    for played in (1, 3, 0, 2):
        with transaction.atomic():
            event = make_event(players=4, rounds=3, played=played, place="Here alone")
            assert [round.state for round in event.rounds.all()] == ["closed"] * played
            assert integrity.faults(event) == []
            transaction.set_rollback(True)


def test_a_patch_shapes_its_own_tests_event_and_no_other(make_event, monkeypatch):
    def first_result():
        with transaction.atomic():
            result = make_event(players=2, played=1).records.get(colour="w").result
            transaction.set_rollback(True)
        return result

    usual = first_result()
    monkeypatch.setattr("tests.tournaments.building.finish_round", lambda round: round)
    assert first_result() == "playing" != usual
    monkeypatch.undo()
    assert first_result() == usual
