"""Temporary PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import psycopg

from tests.site.programs import Program, free_port, migrate

MIGRATED = "migrated_site"
_ACCOUNT = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.


def postgres_programs():
    """The folder that holds PostgreSQL's server, which Debian keeps off the PATH; None if there is none."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda path: float(path.parent.name), default=None)


@contextmanager
def postgres_server():
    """Yields the address of a new server, without a database name. It holds the database MIGRATED."""
    with _postgres_folder() as folder:
        subprocess.run(["cp", "-Rp", f"{_first_cluster().name}/.", folder], check=True)
        with _running_postgres(folder) as url:
            yield url


@cache
def _first_cluster():
    """Making a cluster and migrating takes seconds, and copying one next to nothing."""
    cluster = _postgres_folder()
    initdb = [postgres_programs() / "initdb", "-D", ".", "-U", "burstein", "-A", "trust", "-E", "UTF8"]
    subprocess.run([*initdb, "--no-sync"], check=True, stdout=subprocess.DEVNULL, **_inside(cluster.name))
    with _running_postgres(cluster.name) as url, tempfile.TemporaryDirectory() as data:
        with psycopg.connect(f"{url}/postgres", autocommit=True) as server:
            server.execute(f"CREATE DATABASE {MIGRATED}")
        migrate(DATABASE_URL=f"{url}/{MIGRATED}", BURSTEIN_DATA=data)
    return cluster


def _postgres_folder():
    folder = tempfile.TemporaryDirectory(prefix="burstein-postgres-")
    if _ACCOUNT:
        shutil.chown(folder.name, _ACCOUNT)
    return folder


def _inside(folder):
    return {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}, "user": _ACCOUNT}


@contextmanager
def _running_postgres(folder):
    port = free_port()
    # -k "" opens no Unix socket, and -F skips fsync.
    command = [postgres_programs() / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
    with Program(command, stop_signal=signal.SIGINT, **_inside(folder)) as server:
        server.wait_for("ready to accept connections")
        yield f"postgres://burstein@127.0.0.1:{port}"


@contextmanager
def redis_server(port):
    with (
        tempfile.TemporaryDirectory(prefix="burstein-redis-") as folder,
        Program(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], cwd=folder) as server,
    ):
        server.wait_for("Ready to accept connections")
        yield server
