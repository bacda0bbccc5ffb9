"""What the sections of a congress share: settings, whichever section changes them, and helpers."""

import pytest

from tests.tournaments.building import PASSWORD, play_round
from tests.tournaments.congresses import build_congress
from tournaments.models import Role, User
from tournaments.services import history
from tournaments.services.congress import making
from tournaments.services.people import access, members
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of
from tournaments.services.tournament import settings


@pytest.fixture
def congress(club, owner):
    return build_congress(club, owner, place="Malmö")[0]


def column(congress, name):
    return [getattr(section, name) for section in sections_of(congress)]


def test_a_change_and_its_undo_reach_every_section(congress):
    minor = sections_of(congress)[1]
    settings.update(minor, {"place": "Lund", "time_control": "90 min"}, by=None)
    assert (column(congress, "place"), column(congress, "time_control")) == (["Lund"] * 3, ["", "90 min", ""])
    history.undo(minor, minor.history.first().revision, by=None)
    assert column(congress, "place") == ["Malmö"] * 3


def test_an_undo_cannot_overwrite_a_later_change_in_another_section(congress):
    first, second, _third = sections_of(congress)
    settings.update(first, {"place": "Lund"}, by=None)
    revision = first.revision
    settings.update(second, {"place": "Ystad"}, by=None)
    with pytest.raises(Refused):
        history.undo(first, revision, by=None)


def test_restoring_one_section_leaves_the_shared_settings(congress):
    first = sections_of(congress)[0]
    play_round(first)
    settings.update(first, {"place": "Lund", "time_control": "90 min"}, by=None)
    history.restore(first, first.history.filter(is_restore_point=True).last().revision, by=None)
    assert (column(congress, "place"), first.time_control, first.rounds.count()) == (["Lund"] * 3, "", 0)


def test_a_tournament_that_joins_takes_the_settings_for_good(congress, make_event):
    event = make_event(place="Elsewhere")
    making.join(congress, event, "Juniors", by=None)
    assert column(congress, "place") == ["Malmö"] * 4
    with pytest.raises(Refused, match="cannot be undone"):
        history.undo(event, event.history.first().revision, by=None)


def test_an_undo_from_before_the_gathering_cannot_reach_the_other_sections(congress, make_event):
    event = make_event(visibility="private")
    settings.update(event, {"visibility": "public"}, by=None)
    revision = event.revision
    making.join(congress, event, "Juniors", by=None)
    with pytest.raises(Refused, match="Became the section"):
        history.undo(event, revision, by=None)
    assert column(congress, "visibility") == ["public"] * 4


def test_a_helper_at_one_section_helps_at_all_and_nowhere_else(congress, club, make_event, client):
    helper, other = User.objects.create_user("helper@example.org", PASSWORD), make_event()
    sections = sections_of(congress)
    members.set_role(club, helper, Role.RESULTS, sections[0])
    assert set(access.tournaments_of(helper)) == set(sections)
    for event, role in (sections[2], Role.RESULTS), (other, None):
        assert access.role_of(helper, event) is role
        assert access.tournament_with_role(helper, event.slug) == (role and (event, role))
    client.force_login(helper)
    assert "Masters" in client.get(f"/c/{congress.slug}/desk/").text
