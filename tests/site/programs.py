"""Runs the site's programs as a user does: as processes, with their settings in the environment."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BURSTEIN = [sys.executable, "-m", "burstein_site.cli"]


def environment(**settings):
    """This process's environment, with the given settings of the site and no others."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("BURSTEIN_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "CELERY_"))
    }
    return inherited | {name: str(value) for name, value in settings.items()}


def burstein(*words, **settings):
    return subprocess.run(
        [*BURSTEIN, *words],
        env=environment(**settings),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )


def migrate(**settings):
    done = burstein("manage", "migrate", "--skip-checks", **settings)
    assert done.returncode == 0, done.stderr


def migrated(folder):
    """Makes `folder` the data folder of a site that has been started once, which saves it migrating."""
    shutil.copy(Path(_first_site().name, "burstein.sqlite3"), folder)
    return folder


@cache
def _first_site():
    folder = tempfile.TemporaryDirectory(prefix="burstein-site-")
    migrate(BURSTEIN_DATA=folder.name)
    return folder


def free_port():
    """It stays free until it is used, and while its server is restarted."""
    _claim, ports = _own_ports()
    for port in ports:
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("This process has used all its ports.")


@cache
def _own_ports():
    """Below those that the system hands out. Holding the first keeps other test processes off the rest."""
    claim = socket.socket()
    for first in range(20_000, 32_000, 400):
        with contextlib.suppress(OSError):
            claim.bind(("127.0.0.1", first))
            return claim, iter(range(first + 1, first + 400))
    raise OSError("Too many tests are running at once.")


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(look, seconds=60):
    """The first true answer of `look`."""
    start = time.monotonic()
    while not (answer := look()):
        waited = time.monotonic() - start
        assert waited < seconds, f"still not so after {seconds} s"
        time.sleep(min(0.02 + waited / 5, 0.4))  # a look may cost a page, or a connection to PostgreSQL
    return answer


def _as_from_a_terminal():
    """A suite run in the background ignores these signals, and its children would inherit that."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Program:
    """A process in the background. Leaving its `with` block ends it and all that it started."""

    def __init__(self, command, *, cwd=ROOT, stop_signal=signal.SIGTERM, **options):
        self._log = tempfile.NamedTemporaryFile(prefix="burstein-log-")  # noqa: SIM115
        self._stop_signal = stop_signal
        self.process = subprocess.Popen(
            [str(word) for word in command],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            preexec_fn=_as_from_a_terminal,
            **options,
        )

    @property
    def output(self):
        return Path(self._log.name).read_text(errors="replace")

    def wait_for(self, pattern):
        with contextlib.suppress(AssertionError):
            eventually(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        found = re.search(pattern, self.output)
        assert found, f"{self.process.args} did not print {pattern!r}:\n{self.output}"
        return found

    def stop(self):
        self.process.send_signal(self._stop_signal)
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.stop()
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._log.close()


class Server(Program):
    """`burstein serve` on a free port, ready for requests inside its `with` block."""

    def __init__(self, command=(*BURSTEIN, "serve", "--port", "0"), *, cwd=ROOT, **settings):
        super().__init__(command, cwd=cwd, env=environment(**settings))

    def __enter__(self):
        try:
            self.wait_for(r"Ctrl\+C")
        except BaseException:
            self.__exit__()
            raise
        self.url = self.wait_for(r"running at (\S+)/")[1]
        return self

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def setup_path(self):
        found = re.search(r"/setup/\S+/", self.output)
        return found and found[0]
