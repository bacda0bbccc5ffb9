"""An older save is converted, a step for each version of the format since."""

from io import BytesIO

import pytest

from tests import kept
from tests.kept import reading
from tests.kept.test_kept import as_far_as, record_of
from tests.tournaments.stored import lines_of, sealed, whole_database
from tournaments.services import saves
from tournaments.services.refusals import Refused
from tournaments.services.saves import congress_saves, upgrades

FIRST = kept.FOLDER / "0.1.0"


def test_each_older_format_has_a_step_and_a_kept_save_to_test_it_on():
    older = set(range(1, saves.FORMAT.version))
    assert upgrades.STEPS.keys() == older
    headers = [lines_of(save.read_bytes())[0] for save in kept.FOLDER.glob("*/*.burstein")]
    for format in saves.FORMAT, congress_saves.FORMAT:
        versions = {header["version"] for header in headers if header["format"] == format.name}
        assert versions >= set(range(1, format.version))


def rename_entries(table, values):
    if table != "entry":
        return [(table, values)]
    values["full_name"] = values.pop("name")
    return [("participant", values), ("dropped by the next step", {})]


def rename_back(table, values):
    if table == "participant":
        values["name"] = values.pop("full_name")
        yield "entry", values | {"club_name": "Upgraded"}
    elif table != "dropped by the next step":
        yield table, values


@pytest.fixture
def later_release(monkeypatch):
    """Two more versions of the format. Only both steps, in order, give rows that the models take."""
    version = saves.FORMAT.version
    monkeypatch.setattr(saves, "FORMAT", saves.FORMAT._replace(version=version + 2))
    monkeypatch.setattr(
        upgrades, "STEPS", upgrades.STEPS | {version: rename_entries, version + 1: rename_back}
    )


def test_kept_saves_go_through_every_step_in_order_and_new_ones_through_none(later_release, club):
    for slug, recorded in record_of(FIRST)["events"].items():
        event = saves.load(club, BytesIO((FIRST / f"{slug}.burstein").read_bytes()), by=None)
        assert {entry.club_name for entry in event.entries.all()} == {"Upgraded"}
        assert as_far_as(recorded, reading.event(event))["standings"] == recorded["standings"]
    event.entries.update(club_name="As saved")
    again = saves.load(club, BytesIO(saves.save(event)), by=None)
    assert {entry.club_name for entry in again.entries.all()} == {"As saved"}


def test_a_row_that_a_step_cannot_read_is_refused_by_its_line(later_release, club):
    lines, before = lines_of((FIRST / "rapid-cup.burstein").read_bytes()), whole_database()
    del lines[2][1]["name"]
    with pytest.raises(Refused, match="damaged at line 3"):
        saves.load(club, BytesIO(sealed(lines)), by=None)
    assert whole_database() == before
