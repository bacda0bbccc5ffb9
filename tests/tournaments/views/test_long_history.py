"""No request costs more as the history and the table of jobs grow. The database counts its own work."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction

from tests.tournaments.building import entry, finish_round, open_round, run_job
from tests.tournaments.long_history import lengthen, update_statistics
from tests.tournaments.registering import open_form, registration_of
from tests.tournaments.round_robins import round_robin
from tests.tournaments.views.reading import at
from tests.tournaments.views.test_routes import table
from tournaments.jobs import fair_scheduling
from tournaments.models import HistoryEntry, PairingJob
from tournaments.services.registration import registrations
from tournaments.services.state import board_outcomes, boards, tournament_cache
from tournaments.services.storage import restore_points
from tournaments.views.desk import history as history_page
from tournaments.views.public.page_cache import PAGES

ADDED = 1000
# PostgreSQL rightly reads all of a small table. Reading one in twenty of the added rows costs more than this.
SLACK = 40
# A save holds the whole history. The printouts are slow to draw, and read what their pages do.
NOT_WALKED = ("/save/", ".pdf")


def rows_read_on_postgresql():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT SUM(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables WHERE relname = ANY(%s)",
            [[HistoryEntry._meta.db_table, PairingJob._meta.db_table]],
        )
        return cursor.fetchone()[0]


@contextmanager
def counting(costs, name):
    """Note the steps of SQLite's virtual machine, or the rows of those tables that PostgreSQL reads."""
    if connection.vendor == "postgresql":
        before = rows_read_on_postgresql()
        yield
        costs[name] = rows_read_on_postgresql() - before
    else:
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(None), 1)
        try:
            yield
        finally:
            connection.connection.set_progress_handler(None, 1)
        costs[name] = len(steps)


def pages_of(event):
    """Each address of an event in routes.txt that answers a GET."""
    player = entry(event, 1)
    values = {
        "event": event.slug,
        "entry": player.pk,
        "board": boards.of_round(event.rounds.last())[0].id,
        "job": event.jobs.filter(round_number=2).last().pk,
        "revision": event.history.filter(is_restore_point=True).first().revision,
    }
    for _audience, address, statuses in table():
        is_walked = statuses.get("GET") in (200, 302) and not address.endswith(NOT_WALKED)
        if is_walked and address.startswith("/t/{event}/") and "{registration}" not in address:
            yield address.format(**values)


def costs_of_a_round(desk, event):
    """What each page costs, and each step from a result to the next round. All of it is then rolled back."""
    costs = {}

    def post(route, *keys, **values):
        revision = event.history.first().revision
        with counting(costs, f"{route} {len(costs)}"):
            desk.post(at(route, event, *keys), values)
        assert event.history.first().revision > revision, route
        return event.history.first().revision

    tournament_cache.forget()
    PAGES.clear()
    with transaction.atomic():
        history = at("desk_history", event)
        oldest = event.history.filter(action="tournament.create").get().revision
        paged = (
            f"{history}?{query}" for query in ("show=points", f"before={oldest}", f"after={oldest - 30}")
        )
        for address in (*pages_of(event), *paged):
            with counting(costs, address):
                assert desk.get(address).status_code in (200, 302), address
        round = event.rounds.last()
        board = boards.of_round(round)[0]
        result = post(
            "desk_result", board.id, result=board_outcomes.DRAW.code, shown=board.outcome.code, token="a"
        )
        post("desk_undo", result)
        finish_round(round)
        post("desk_pair", 3)
        with counting(costs, "choosing the next search"):
            [job] = fair_scheduling.next_jobs()
        with counting(costs, "the search"):
            run_job(job)
        draft = event.rounds.get(number=3)
        post("desk_publish", 3, seen=draft.boards_version)
        seen = desk.get(at("desk_unpair", event, 3)).context["loss"].digest
        unpairing = post("desk_unpair", 3, seen=seen)
        post("desk_restore", unpairing, seen=unpairing)
        transaction.set_rollback(True)
    return costs


def test_no_request_costs_more_with_a_long_history(desk, make_event, monkeypatch):
    # First, so that its invented past does not fall among the event's last revisions, which misleads PostgreSQL.
    other = make_event(players=2, name="Other")
    event = open_form(make_event(players=6, played=1), registration_closes="2099-01-01 12:00+00:00")
    registrations.renew_link(registration_of(event, 1))
    monkeypatch.setattr(restore_points, "KEPT", 3)
    monkeypatch.setattr(history_page, "PAGE_SIZE", 3)
    lengthen(event, 40)
    open_round(event)
    short = costs_of_a_round(desk, event)

    assert len(short) > 60 and sum(short.values())
    for lengthened in (other, event):
        lengthen(lengthened, ADDED, jobs=ADDED)
        restore_points.drop_oldest(event.pk)
        update_statistics()
        long = costs_of_a_round(desk, event)
        grown = {name: (short[name], cost) for name, cost in long.items() if cost > short[name] + SLACK}
        assert grown == {}, f"with a long history in {lengthened}"


@pytest.mark.parametrize("is_published", [False, True])
def test_no_page_of_a_round_robin_costs_more_with_a_long_history(desk, make_event, is_published):
    """Its pages look in the history for the draw, which an event may never have had."""
    event = round_robin(make_event, 3) if is_published else make_event(players=3, format="round_robin")
    values = {"round_robin": event.slug, "round_robin_entry": entry(event, 1).pk}
    pages = [
        address.format(**values)
        for _audience, address, statuses in table()
        if "{round_robin}" in address and statuses.get("GET") == 200 and not address.endswith(NOT_WALKED)
    ]

    def costs_after(added):
        lengthen(event, added)
        tournament_cache.forget()
        PAGES.clear()
        costs = {}
        for address in pages:
            with counting(costs, address):
                assert desk.get(address).status_code in (200, 302), address
        return costs

    short, long = costs_after(40), costs_after(ADDED)
    assert len(short) > 5
    assert {page: (short[page], cost) for page, cost in long.items() if cost > short[page] + SLACK} == {}
