"""Temporary PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.site.programs import Program, free_port


def postgres_programs():
    """The folder that holds PostgreSQL's server, which Debian keeps off the PATH; None if there is none."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in installed), key=lambda path: float(path.parent.name), default=None)


@contextmanager
def postgres_server():
    """Yields the address of the server, without a database name."""
    programs, port = postgres_programs(), free_port()
    with tempfile.TemporaryDirectory(prefix="burstein-postgres-") as folder:
        options = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        initdb = [
            programs / "initdb",
            "-D",
            folder,
            "-U",
            "burstein",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
        # -k "" opens no Unix socket, and -F skips fsync.
        postgres = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with Program(postgres, stop_signal=signal.SIGINT, **options) as server:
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
