"""The database refuses these states by itself, whatever code asks for them."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, connection
from django.db.models import F, RestrictedError

from tests.tournaments.building import entry, queue_round

FORBIDDEN = {
    "a bye with an opponent": lambda t: t.records.update(result="zero_bye"),
    "a game with no opponent": lambda t: t.records.update(opponent=None),
    "a game with no colour": lambda t: t.records.update(colour=""),
    "two Whites on a board": lambda t: t.records.update(colour="w"),
    "an unknown result": lambda t: t.records.update(result="won"),
    "a game against oneself": lambda t: t.records.update(opponent=F("entry")),
    "a bye as a correction": lambda t: t.records.update(rating_result="half_bye"),
    "two records in a round": lambda t: t.records.create(
        entry=entry(t, 1), round_number=1, result="half_bye"
    ),
    "two rounds with one number": lambda t: t.rounds.create(number=1),
    "two live jobs": lambda t: t.jobs.create(
        round_number=queue_round(t).round_number, time_limit=1, node_limit=1
    ),
    "a job running with no lease": lambda t: t.jobs.update(state="running", lease_until=None),
    "an unknown visibility": lambda t: t.club.tournaments.update(visibility="secret"),
    "a shared TPN": lambda t: t.entries.update(tpn=1),
    "a rating of 10000": lambda t: t.entries.update(rating=10000),
    "a revision used twice": lambda t: t.history.create(revision=t.revision),
    "a helper with no tournament": lambda t: t.club.memberships.update(role=10),
}


@pytest.mark.parametrize("state", FORBIDDEN)
def test_cannot_be_stored(make_event, state):
    event = make_event(played=1)
    with pytest.raises(IntegrityError):
        FORBIDDEN[state](event)


def test_an_entry_with_a_game_cannot_be_deleted(make_event):
    with pytest.raises(RestrictedError):
        entry(make_event(played=1), 1).delete()


def test_a_forfeit_needs_no_colours(make_event):
    assert make_event(played=1).records.update(result="forfeit_loss", colour="") == 8


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "tournaments", check=True, dry_run=True)


def test_the_migrations_leave_every_declared_constraint_and_index_in_the_database(db):
    with connection.cursor() as cursor:
        for model in apps.get_app_config("tournaments").get_models():
            stored = connection.introspection.get_constraints(cursor, model._meta.db_table)
            declared = {each.name for each in (*model._meta.constraints, *model._meta.indexes)}
            assert declared <= stored.keys(), model
