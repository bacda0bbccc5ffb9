"""The services of docker-compose.yml as processes on loopback, each by the file's own command and environment.

Only hosts, ports and paths are replaced.
"""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import yaml

from tests.services.servers import MIGRATED
from tests.site.organiser import Organiser
from tests.site.programs import ROOT, Program, Server, environment, free_port

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
READY = "is ready"


def interpolated(text, variables):
    """Compose's ${NAME:-default} and ${NAME:?message}."""

    def value(found):
        given = str(variables.get(found[1], ""))
        assert given or found[2] == "-", f"{found[1]} is required"
        return given or found[3]

    return re.sub(r"\$\{(\w+):([-?])([^}]*)\}", value, text)


class Installation:
    """A database of its own, migrated unless it is to be `blank`. Nothing runs until it is asked for.

    `settings` is the .env file, together with the addresses and the folder that stand in for the containers'.
    A service's keyword arguments change it for that one process.
    """

    def __init__(self, postgres_url, folder, *, blank=False):
        name = f"site_{secrets.token_hex(6)}"
        with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {'template0' if blank else MIGRATED}")
        self._folder = folder
        self.redis_port = free_port()
        self.settings = {
            "POSTGRES_PASSWORD": secrets.token_hex(32),
            "BURSTEIN_SECRET_KEY": secrets.token_hex(32),
            "BURSTEIN_WEB_PROCESSES": 1,
            "BURSTEIN_DATA": folder,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }
        named = {
            key: interpolated(text, self.settings) for key, text in COMPOSE["web"]["environment"].items()
        }
        postgres = f"@127.0.0.1:{urlsplit(postgres_url).port}/{name}"
        self.settings["DATABASE_URL"] = named["DATABASE_URL"].replace("@postgres:5432/burstein", postgres)
        self.settings["REDIS_URL"] = named["REDIS_URL"].replace(
            "//redis:6379", f"//127.0.0.1:{self.redis_port}"
        )
        assert all("127.0.0.1:" in self.settings[key] for key in ("DATABASE_URL", "REDIS_URL"))

    def command(self, service, port=0, **changes):
        on_loopback = {"0.0.0.0": "127.0.0.1", "8000": str(port)}
        words = (interpolated(word, self.settings | changes) for word in COMPOSE[service]["command"])
        return [on_loopback.get(word, word) for word in words]

    def variables(self, service, **changes):
        """What the container would have. A setting that the file does not pass on is not there."""
        given = self.settings | changes
        passed = {name: interpolated(text, given) for name, text in COMPOSE[service]["environment"].items()}
        return passed | {name: given[name] for name in ("DATABASE_URL", "REDIS_URL", "BURSTEIN_DATA", "PATH")}

    def run(self, service, *command, **changes):
        """As `docker compose run SERVICE [COMMAND]`: waits for its end."""
        return subprocess.run(
            command or self.command(service, **changes),
            cwd=self._folder,
            env=environment(**self.variables(service, **changes)),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def is_healthy(self, service, port=0):
        """By the file's own health check. `port` is the web server's."""
        kind, *words = COMPOSE[service]["healthcheck"]["test"]
        assert kind == "CMD"
        return self.run(service, *(word.replace(":8000", f":{port}") for word in words)).returncode == 0

    @contextmanager
    def redis(self):
        command = [*self.command("redis"), "--bind", "127.0.0.1", "--port", self.redis_port]
        with (
            tempfile.TemporaryDirectory(prefix="burstein-redis-") as folder,
            Program(command, cwd=folder) as server,
        ):
            server.wait_for("Ready to accept connections")
            yield server

    def web(self, port=0, **changes):
        return Server(self.command("web", port), cwd=self._folder, **self.variables("web", **changes))

    def start(self, service, **changes):
        """A worker or scheduler that may not be ready yet. A worker never is while Redis is down."""
        settings = environment(**self.variables(service, **changes))
        return Program(self.command(service, **changes), cwd=self._folder, env=settings)

    @contextmanager
    def worker(self, service="worker", **changes):
        with self.start(service, **changes) as program:
            program.wait_for(READY)
            yield program

    def scheduler(self, **changes):
        return self.worker("scheduler", **changes)

    @contextmanager
    def up(self, *services, port=0):
        """Starts them side by side, which is quicker, and gives each by name. With none named, all five."""
        services = services or ("redis", "web", "worker", "site-worker", "scheduler")
        with ExitStack() as stack:
            running = {"redis": stack.enter_context(self.redis())} if "redis" in services else {}
            behind = {
                name: stack.enter_context(self.start(name))
                for name in services
                if name not in ("redis", "web")
            }
            if "web" in services:
                running["web"] = stack.enter_context(self.web(port))
            for program in behind.values():
                program.wait_for(READY)
            yield running | behind

    def organiser(self, web, played=0):
        return Organiser(web.url, self.settings, played)

    def rows(self, query):
        """Runs any statement, and gives the rows that it returns."""
        with psycopg.connect(self.settings["DATABASE_URL"]) as database:
            cursor = database.execute(query)
            return cursor.fetchall() if cursor.description else []
