"""Most of the time of `burstein pair` goes to imports, so it loads only what it needs."""

import subprocess
import sys

from tests.trf_io.events import ROUND_ONE, trf

UNNEEDED = (
    "pairing._generator", "pairing._hand_pairing", "pairing._ratings", "pairing._round_check", "pairing._standings",
    "pairing._formats.round_robin", "pairing._round_robin",
    "pairing._tiebreaks", "trf_io._entries", "trf_io._identity", "trf_io._rating_checklist", "trf_io._rating_lists",
    "trf_io._texts.checklist", "trf_io._texts.entries", "trf_io._texts.rating_lists", "trf_io._time_control",
    "trf_io._trf.writer", "csv", "fractions", "json", "logging", "pathlib", "random", "subprocess", "zipfile",
)  # fmt: skip
SCRIPT = """
import sys
at_start = set(sys.modules)
from burstein_site.cli import main
status = main(["pair", "-"])
print(status, *sys.modules.keys() - at_start)
"""


def test_pairing_an_ascii_file_loads_no_other_package_and_no_other_commands_modules():
    text = trf("142 3", "152 W", *ROUND_ONE)
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], input=text, capture_output=True, text=True, check=True
    )
    status, *loaded = done.stdout.splitlines()[-1].split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert (status, packages) == ("0", {"burstein_site", "pairing", "trf_io"})
    assert [name for name in UNNEEDED if name in loaded] == []
