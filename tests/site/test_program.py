import subprocess
import sys

import pytest

from burstein_site.cli import COMMANDS
from pairing import __version__
from tests.site.programs import ROOT, burstein

SITE_COMMANDS = {
    "serve",
    "worker",
    "scheduler",
    "migrate",
    "setup",
    "manage",
    "import",
    "backup",
    "restore",
    "load-ratings",
}


def test_help_lists_every_command():
    result = burstein("--help")
    assert result.returncode == 0
    assert set(COMMANDS) <= set(result.stdout.split())


def test_the_version_is_the_engines():
    assert burstein("--version").stdout == f"burstein {__version__}\n"


@pytest.mark.parametrize("words", [[], ["pear"], ["serve", "--port", "70000"], ["serve", "--colour"]])
def test_a_wrong_command_line_is_bad_input(words):
    result = burstein(*words)
    assert (result.returncode, result.stdout) == (3, "")
    assert result.stderr.startswith("usage: burstein")


def test_manage_hands_its_options_to_django(tmp_path):
    assert "makemigrations" in burstein("manage", "--help", BURSTEIN_DATA=tmp_path).stdout


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - SITE_COMMANDS))
def test_a_file_command_starts_without_the_site(name):
    command = [sys.executable, "-X", "importtime", "-m", "burstein_site.cli", name, "--help"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.startswith(f"usage: burstein {name}")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"django", "celery", "tournaments"}
