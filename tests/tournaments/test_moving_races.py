"""Moves from real threads, and from a process that is killed. TEST_DATABASE_URL runs them on PostgreSQL."""

import os
import signal

import pytest
from django.db import connection

from tests.tournaments.building import entry, play_round
from tests.tournaments.congresses import build_congress
from tests.tournaments.test_moving import NAME, linked, places
from tests.tournaments.test_races import at_once
from tournaments.models import Entry, HistoryEntry, Registration, Tournament
from tournaments.services import history
from tournaments.services.congress import moving
from tournaments.services.refusals import Refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def sections(club, owner):
    return build_congress(club, owner, players=(2, 4, 2))[1]


def assert_in_one_section(sections):
    registration = Registration.objects.get()
    assert places(sections) == [registration.tournament.section_name]
    assert (registration.entry.name, registration.entry.tournament) == (NAME, registration.tournament)


@pytest.mark.parametrize("was_paired", [False, True])
def test_of_desks_that_move_one_player_at_once_one_does(sections, was_paired):
    top, minor, masters = sections
    if was_paired:
        play_round(minor)
    linked(player := entry(minor, 1))
    desks = [
        (Entry.objects.get(pk=player.pk), Tournament.objects.get(pk=to.pk)) for to in (top, masters, top)
    ]
    answers = at_once(lambda desk: moving.move(*desk, by=None), desks)
    assert sum(not isinstance(answer, Refused) for answer in answers) == 1
    assert_in_one_section(sections)


def test_both_halves_undone_at_once_are_undone_once(sections):
    top, minor, _masters = sections
    linked(player := entry(minor, 1))
    moving.move(player, top, by=None)
    halves = [(section, section.history.first().revision) for section in (top, minor)]
    answers = at_once(lambda half: history.undo(*half, by=None), halves)
    assert (sum(isinstance(answer, Refused) for answer in answers), places(sections)) == (1, ["U1500"])
    assert_in_one_section(sections)


def survives(action, writes):
    """Run the action in a process that is killed after so many writes, and say whether it needed fewer."""

    def kill(execute, sql, *rest):
        nonlocal writes
        result = execute(sql, *rest)
        writes -= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        if not writes:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    connection.close()
    if not (child := os.fork()):
        try:
            with connection.execute_wrapper(kill):
                action()
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    return code == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_crash_part_way_leaves_the_player_where_they_were(sections):
    top, minor, _masters = sections
    linked(player := entry(minor, 1))
    actions, writes = HistoryEntry.objects.count(), 1
    while not survives(lambda: moving.move(player, top, by=None), writes):
        assert (places(sections), HistoryEntry.objects.count()) == (["U1500"], actions)
        assert_in_one_section(sections)
        writes += 3
    assert writes > 8
    assert places(sections) == ["Open"]
    assert_in_one_section(sections)
