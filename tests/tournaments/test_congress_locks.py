"""Locks are taken in one order: congress, tournament, club. Only PostgreSQL has locks that can cross."""

import time

import pytest
from django.db import connection

from tests.tournaments.congresses import MINOR, OPEN, build_congress
from tests.tournaments.test_races import at_once
from tournaments.models import Tournament
from tournaments.services.club_list import club_players
from tournaments.services.participants import entries
from tournaments.services.personal_data import erasure, person_search
from tournaments.services.sections import sections_of
from tournaments.services.storage.writer import changing_sections
from tournaments.services.tournament import deletion

pytestmark = pytest.mark.django_db(transaction=True)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def someone_waits():
    if (
        connection.vendor != "postgresql"
    ):  # SQLite shows no waiters. Its one lock must still serve both in turn
        return True
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchall())


def erase_a_player(section, _stale):
    keys = [hit.key for hit in person_search.search(section.club, "U1500 01")]
    erasure.erase(section.club, keys, by=None)


ACTIONS = {
    "erasure": erase_a_player,
    "filling the club's list": lambda section, _stale: club_players.fill_from(section, with_ratings=False),
    "a desk that has not heard of the congress": lambda _section, stale: deletion.delete(stale, by=None),
}


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_it_waits_for_the_congress_while_holding_no_section(action, club, owner):
    congress, (_open, minor) = build_congress(club, owner, [OPEN, MINOR], players=(2, 2))
    stale, is_held, has_begun = Tournament.objects.get(pk=minor.pk), [], []
    stale.congress_id = None

    def change_all_sections():
        with changing_sections(congress):
            is_held.append(True)
            wait_until(lambda: has_begun and someone_waits())
            for section in sections_of(congress):
                entries.add(section, {"name": f"Late {section.section_name}"}, by=None)

    def act():
        wait_until(lambda: is_held)
        has_begun.append(True)
        action(minor, stale)

    assert at_once(lambda run: run(), [change_all_sections, act]) == [None, None]
    assert minor.entries.filter(name="Late U1500").exists()
