"""The services of docker-compose.yml, started by its own commands as processes on loopback."""

import os
import secrets
import sys
from contextlib import contextmanager
from pathlib import Path

import psycopg
import yaml

from tests.services.servers import MIGRATED, redis_server
from tests.site.organiser import Organiser
from tests.site.programs import ROOT, Program, Server, environment, free_port

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
ON_LOOPBACK = {"0.0.0.0": "127.0.0.1", "8000": "0"}


class Installation:
    """A database of its own, migrated unless it is to be `blank`. Nothing runs until it is asked for."""

    def __init__(self, postgres_url, folder, *, blank=False):
        name = f"site_{secrets.token_hex(6)}"
        with psycopg.connect(f"{postgres_url}/postgres", autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {'template0' if blank else MIGRATED}")
        self._folder = folder
        self._redis_port = free_port()
        self.settings = {
            "DATABASE_URL": f"{postgres_url}/{name}",
            "REDIS_URL": f"redis://127.0.0.1:{self._redis_port}/0",
            "BURSTEIN_SECRET_KEY": secrets.token_hex(32),
            "BURSTEIN_DATA": folder,
            "BURSTEIN_WEB_PROCESSES": 2,
            "BURSTEIN_LOG_LEVEL": "info",
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        }

    def redis(self):
        return redis_server(self._redis_port)

    def web(self):
        command = [ON_LOOPBACK.get(word, word) for word in COMPOSE["web"]["command"]]
        return Server(command, cwd=self._folder, **self.settings)

    @contextmanager
    def worker(self, service="worker"):
        with Program(
            COMPOSE[service]["command"], cwd=self._folder, env=environment(**self.settings)
        ) as worker:
            worker.wait_for(r"\w+@\S+ ready")
            yield worker

    def organiser(self, web, played=0):
        return Organiser(web.url, self.settings, played)

    def rows(self, query):
        with psycopg.connect(self.settings["DATABASE_URL"]) as database:
            return database.execute(query).fetchall()
