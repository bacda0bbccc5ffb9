"""Writes this version's sample for test_upgrades.py: `pytest tests/tournaments/backups/keep.py`."""

from pathlib import Path

from pairing import __version__
from tests.tournaments.backups.sites import build_site


def test_keep_a_backup_of_this_version(back_up):
    build_site()
    assert (Path(__file__).with_name("kept") / f"{__version__}.backup").write_bytes(back_up())
