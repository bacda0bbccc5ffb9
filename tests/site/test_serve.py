import json
import os
import signal
from http.client import HTTPConnection

import pytest
from django.templatetags.static import static

from burstein_site.static_files import fingerprint
from tests.site.organiser import Organiser
from tests.site.programs import BURSTEIN, Server, burstein, eventually, free_port, listens, migrated
from tests.site.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(BURSTEIN_DATA=tmp_path_factory.mktemp("site") / "new folder") as server:
        yield server


def test_an_empty_installation_serves_its_public_pages_and_the_link_that_it_printed(server):
    visitor = Visitor(server.url)
    assert [visitor.get(path).status for path in ("/", "/about/", server.setup_path)] == [200, 200, 200]


def test_a_healthy_site_says_so(server):
    page = Visitor(server.url).get("/healthz")
    assert (page.status, json.loads(page.text)) == (200, {"database": "ok"})


def test_static_files_need_no_collecting(server):
    page = Visitor(server.url).get(static("admin/css/base.css"))
    assert (page.status, page.headers.get_content_type()) == (200, "text/css")
    assert "max-age=31536000" in page.headers["Cache-Control"]


def test_a_changed_static_file_changes_the_address_of_all(tmp_path):
    (tmp_path / "js").mkdir()
    prints = []
    for text in ("one", "two", "one"):
        (tmp_path / "js" / "live.js").write_text(text)
        prints.append(fingerprint(tmp_path))
    assert prints[0] == prints[2] != prints[1]


def test_pages_forbid_inline_and_foreign_scripts(server):
    policy = Visitor(server.url).get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_mistyped_private_link_shows_no_debug_page_and_stays_out_of_the_log(server):
    page = Visitor(server.url).get("/setup/mistyped-token/more/")
    assert page.status == 404
    assert "URLconf" not in page.text
    assert "mistyped-token" not in server.output


def test_a_second_server_says_that_the_port_is_taken(server, tmp_path):
    result = burstein("serve", "--port", str(server.port), BURSTEIN_DATA=tmp_path)
    assert result.returncode == 3
    assert result.stderr.startswith(f"burstein: port {server.port} is already in use.")


@pytest.mark.parametrize(
    "stop",
    [
        pytest.param(lambda pid: os.killpg(pid, signal.SIGINT), id="Ctrl+C"),
        pytest.param(lambda pid: os.kill(pid, signal.SIGTERM), id="SIGTERM"),
        pytest.param(lambda pid: os.killpg(pid, signal.SIGHUP), id="closed terminal"),
    ],
)
def test_it_stops_quietly_and_frees_its_port(tmp_path, stop):
    with Server(BURSTEIN_DATA=migrated(tmp_path)) as server:
        open_tab = HTTPConnection("127.0.0.1", server.port)
        open_tab.request("GET", "/healthz")
        assert open_tab.getresponse().status == 200
        greeting = server.output
        stop(server.process.pid)
        assert server.process.wait(30) == 0
        assert server.output == greeting
        assert not listens(server.port)
        open_tab.close()


def test_a_killed_server_leaves_no_web_process_behind(tmp_path):
    with Server(BURSTEIN_DATA=migrated(tmp_path)) as server:
        assert listens(server.port)
        server.process.kill()
        eventually(lambda: not listens(server.port))


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    database = tmp_path / "burstein.sqlite3"
    database.write_text("not a database " * 100)
    result = burstein("serve", "--port", "0", BURSTEIN_DATA=tmp_path)
    assert result.returncode == 5
    assert f"burstein: cannot use the database {database}: " in result.stderr
    assert "Traceback" not in result.stderr
    assert database.read_text() == "not a database " * 100


def test_an_unreachable_postgresql_is_named_without_its_password(tmp_path):
    url = f"postgres://anna:hunter2@127.0.0.1:{free_port()}/chess"
    result = burstein("serve", "--port", "0", BURSTEIN_DATA=tmp_path, DATABASE_URL=url)
    assert result.returncode == 5
    assert "DATABASE_URL" in result.stderr
    assert "hunter2" not in result.stderr


def test_behind_a_tls_proxy_it_answers_to_its_own_name_only(tmp_path):
    port = free_port()
    command = [*BURSTEIN, "serve", "--port", port]
    with Server(
        command, BURSTEIN_DATA=migrated(tmp_path), BURSTEIN_URL="https://chess.example.org"
    ) as server:
        assert f"https://chess.example.org{server.setup_path}" in server.output
        proxy = Visitor(f"http://127.0.0.1:{port}")
        page = proxy.get(server.setup_path, {"Host": "chess.example.org", "X-Forwarded-Proto": "https"})
        assert page.status == 200
        assert "Secure" in page.headers["Set-Cookie"]
        assert proxy.get("/", {"Host": "other.example.org", "X-Forwarded-Proto": "https"}).status == 400
        assert proxy.get("/healthz").status == 200


def test_with_no_broker_it_pairs_rounds_itself_and_a_restart_keeps_them_and_the_log_in(tmp_path):
    settings = {"BURSTEIN_DATA": migrated(tmp_path)}
    with Server(**settings) as first:
        organiser = Organiser(first.url, settings)
        for job_page in organiser.pair_many_times_at_once(4):
            organiser.wait_for_draft(job_page)
    with Server([*BURSTEIN, "serve", "--port", first.port], **settings):
        assert organiser.published_boards() == organiser.expected_boards
