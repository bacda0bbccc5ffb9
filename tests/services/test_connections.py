"""A web process has hundreds of threads, which share a few connections."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg

from tests.services.installation import Installation
from tests.site.programs import BURSTEIN, Server, eventually
from tests.site.visitor import Visitor
from tournaments.services.request_slots import DESK_SLOTS, VISITOR_SLOTS

CLIENTS = "FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"


def test_a_web_process_keeps_to_ten_connections_under_bursts(postgres_url, tmp_path):
    assert "up to nine connections" in (Path(__file__).parents[2] / "docs/deployment.md").read_text()
    site = Installation(postgres_url, tmp_path)
    with (
        Server([*BURSTEIN, "serve", "--web-only", "--port", "0"], **site.variables("web")) as web,
        psycopg.connect(site.settings["DATABASE_URL"], autocommit=True) as database,
        ThreadPoolExecutor(40) as browsers,
    ):

        def held(condition="TRUE"):
            database.execute("SELECT pg_stat_clear_snapshot()")
            query = f"SELECT count(*) {CLIENTS} AND pid <> pg_backend_pid() AND {condition}"
            return database.execute(query).fetchone()[0]

        for _ in range(2):
            with database.transaction():  # holds the requests, so that the burst takes every slot
                database.execute("LOCK tournaments_tournament, django_session")
                pages = [
                    browsers.submit(Visitor(web.url).get, path, headers)
                    for path, headers in [("/t/x/", {}), ("/t/x/desk/", {"Cookie": f"sessionid={'x' * 32}"})]
                    * 20
                ]
                eventually(lambda: held("wait_event_type = 'Lock'") == DESK_SLOTS + VISITOR_SLOTS)
            assert {page.result().status for page in pages} == {
                200,
                404,
            }  # the log-in page, and no such event
            assert held() <= 9
