"""Every address of the desk, tried by everyone who should not get in."""

import pytest
from django.urls import reverse

from tests.tournaments.building import entry, open_round, pair_round
from tests.tournaments.views.reading import at
from tournaments.models import Membership, Role
from tournaments.services import boards
from tournaments.urls.desk import urlpatterns as DESK

FOR_HELPERS = {
    "desk_changes",
    "desk_print",
    "desk_pack",
    "desk_pdf",
    "desk_printout",
    "desk",
    "desk_next",
    "desk_archive",
    "desk_round",
    "desk_result",
    "desk_standings",
}


def addresses(event):
    keys = {
        "slug": event.slug,
        "number": 1,
        "revision": event.history.filter(is_restore_point=True).first().revision,
        "part": "boards",
        "version": "trf26",
        "filename": "entries.csv",
        "entry_id": entry(event, 1).pk,
        "job_id": event.jobs.first().pk,
        "board_id": boards.sheet(event.rounds.first()).boards[0].id,
    }
    return {
        route.name: reverse(route.name, kwargs={k: keys[k] for k in ("slug", *route.pattern.converters)})
        for route in DESK
    }


@pytest.fixture
def event(make_event):
    tournament = make_event()
    open_round(tournament)
    tournament.refresh_from_db()
    return tournament


def statuses(send, event):
    return {name: send(address).status_code for name, address in addresses(event).items()}


@pytest.mark.parametrize("is_administrator", [False, True])
def test_an_outsider_finds_no_desk_and_changes_nothing(client, outsider, event, is_administrator):
    outsider.is_superuser = is_administrator
    outsider.save()
    client.force_login(outsider)
    revision = event.revision
    assert {*statuses(client.get, event).values(), *statuses(client.post, event).values()} == {404}
    event.refresh_from_db()
    assert event.revision == revision


def test_a_visitor_is_sent_to_log_in(client, event):
    for address in addresses(event).values():
        assert client.get(address).url == f"/login/?next={address}"
        assert client.post(address).url == f"/login/?next={at('desk', event)}"


def test_an_expired_log_in_is_reported_without_replacing_what_was_typed(client, event):
    response = client.post(at("desk_add_player", event), headers={"HX-Request": "true"})
    assert (response.status_code, response["Content-Type"]) == (403, "text/plain; charset=utf-8")
    assert "logged out" in response.text


def test_the_owner_reaches_every_address_and_looking_changes_nothing(desk, event):
    revision = event.revision
    assert set(statuses(desk.get, event).values()) == {200, 302, 405}
    event.refresh_from_db()
    assert event.revision == revision


def test_a_results_helper_reaches_only_the_results(client, outsider, event):
    Membership.objects.create(club=event.club, user=outsider, role=Role.RESULTS, tournament=event)
    client.force_login(outsider)
    assert {name for name, status in statuses(client.get, event).items() if status != 403} == FOR_HELPERS


def test_ids_of_another_tournament_do_not_work_at_ones_own_desk(htmx, make_event, event):
    other = make_event(name="Other")
    pair_round(other)
    theirs, board = entry(event, 1).pk, boards.sheet(event.rounds.get()).boards[0]
    assert htmx.post(at("desk_edit_player", other, theirs), {"name": "X"}).status_code == 404
    assert htmx.post(at("desk_cancel", other, event.jobs.get().pk)).status_code == 404
    result = {"result": "win:loss", "shown": board.outcome.code}
    assert htmx.post(at("desk_result", other, board.id), result).status_code == 409
    assert boards.board(event, board.id).outcome.is_open


def test_an_outsider_cannot_start_a_tournament_in_the_club(client, outsider, club):
    client.force_login(outsider)
    values = {"name": "Open", "planned_rounds": 5, "system": "dutch"}
    assert client.post(at("new_tournament", club), values).status_code == 404
    assert client.post(at("new_sample", club)).status_code == 404
    assert not club.tournaments.exists()
