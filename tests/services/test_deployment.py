import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.services.installation import COMPOSE, Installation
from tests.services.servers import postgres_server
from tests.site.programs import environment
from tests.site.visitor import Visitor


def health_check_passes(site, service, port):
    kind, *words = (
        word.replace("$$", "$").replace("8000", port) for word in COMPOSE[service]["healthcheck"]["test"]
    )
    command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
    settings = environment(**site.settings, no_proxy="127.0.0.1")
    return subprocess.run(command, env=settings, capture_output=True, timeout=60).returncode == 0


def test_the_health_checks_of_the_compose_file_pass_only_while_their_service_works(site):
    with site.web() as web:
        port = str(web.port)
        assert not health_check_passes(site, "web", port)
        with site.redis():
            assert health_check_passes(site, "web", port)
            with site.worker():
                assert health_check_passes(site, "worker", port)
            assert not health_check_passes(site, "worker", port)


def test_servers_that_start_together_on_an_empty_database_print_one_link(postgres_url, tmp_path):
    site = Installation(postgres_url, tmp_path, blank=True)
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        first, second = pool.map(running.enter_context, [site.web(), site.web()])
        assert first.setup_path == second.setup_path
        assert Visitor(second.url).get(first.setup_path).status == 200


@pytest.mark.usefixtures("postgres_url")  # For its skip; this test stops a server of its own.
def test_healthz_names_a_database_that_has_gone(tmp_path):
    with ExitStack() as database:
        site = Installation(database.enter_context(postgres_server()), tmp_path)
        site.settings["REDIS_URL"] = ""
        with site.web() as web:
            assert Visitor(web.url).get("/healthz").status == 200
            database.close()
            health = Visitor(web.url).get("/healthz")
    assert (health.status, json.loads(health.text)) == (503, {"database": "down"})
