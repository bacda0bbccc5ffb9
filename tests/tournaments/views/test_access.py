"""What the table of routes cannot say: the way back after logging in, drafts, and ids from another tournament."""

import pytest

from tests.tournaments.building import entry, open_round, pair_round
from tests.tournaments.views.reading import at
from tournaments.models import Role
from tournaments.services.people import access, members
from tournaments.services.state import boards


@pytest.fixture
def event(make_event):
    tournament = make_event()
    open_round(tournament)
    tournament.refresh_from_db()
    return tournament


def test_logging_in_leads_back_to_a_page_but_not_to_a_post(client, event):
    address = at("desk_settings", event)
    assert client.get(address).url == f"/login/?next={address}"
    assert client.post(address).url == f"/login/?next={at('desk', event)}"


def test_an_expired_log_in_is_reported_without_replacing_what_was_typed(client, event):
    response = client.post(at("desk_add_player", event), headers={"HX-Request": "true"})
    assert (response.status_code, response["Content-Type"]) == (403, "text/plain; charset=utf-8")
    assert "logged out" in response.text


def test_ids_of_another_tournament_do_not_work_at_ones_own_desk(htmx, make_event, event):
    other = make_event(name="Other")
    pair_round(other)
    theirs, board = entry(event, 1).pk, boards.sheet(event.rounds.get()).boards[0]
    assert htmx.post(at("desk_edit_player", other, theirs), {"name": "X"}).status_code == 404
    assert htmx.post(at("desk_cancel", other, event.jobs.get().pk)).status_code == 404
    result = {"result": "win:loss", "shown": board.outcome.code}
    assert htmx.post(at("desk_result", other, board.id), result).status_code == 409
    assert boards.board(event, board.id).outcome.is_open


def test_a_results_helper_sees_a_round_only_once_it_is_published(client, make_event, club, outsider):
    event = make_event(played=1)
    pair_round(event)
    members.set_role(club, outsider, Role.RESULTS, event)
    client.force_login(outsider)
    assert [client.get(at("desk_round", event, number)).status_code for number in (1, 2)] == [200, 404]


def test_a_deactivated_account_holds_no_role(club, owner):
    owner.is_active = False
    assert access.club_role(owner, club) is None
