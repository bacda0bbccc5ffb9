"""The two ways to run the site, each started here on loopback with data of its own."""

import json
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from benchmarks.load.processes import Processes
from tests.services.installation import Installation
from tests.services.servers import own_postgres
from tests.site.programs import BURSTEIN, ROOT, Server, environment, migrated


class Site(NamedTuple):
    port: int
    settings: dict[str, Any]
    processes: Processes

    def call(self, function: str, *arguments: Any) -> Any:
        """Runs a function of benchmarks.load.site_data in a new process with the site's settings."""
        script = f"from benchmarks.load import site_data; site_data.serve_call(site_data.{function})"
        done = subprocess.run(
            [*BURSTEIN, "manage", "shell", "-v0", "-c", script],
            input=json.dumps(arguments),
            env=environment(**self.settings),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        return json.loads(done.stdout)


def allow_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


@contextmanager
def production() -> Iterator[Site]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        postgres = stack.enter_context(own_postgres(durable=True))
        installation = Installation(postgres.url, folder)
        del installation.settings["BURSTEIN_WEB_PROCESSES"]  # so the compose file's own number holds
        if installation.rows("SELECT current_setting('fsync'), current_setting('synchronous_commit')") != [
            ("on", "on")
        ]:
            raise SystemExit("PostgreSQL does not wait for the disk.")
        running = stack.enter_context(installation.up())
        programs = {
            each.process.pid: name for name, each in (running | {"postgres": postgres.program}).items()
        }
        yield Site(running["web"].port, installation.variables("web"), Processes(programs))


@contextmanager
def embedded() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, Server(BURSTEIN_DATA=migrated(folder)) as server:
        yield Site(server.port, {"BURSTEIN_DATA": folder}, Processes({server.process.pid: "server"}))
