"""What any version stored opens whole in this one, and play goes on.

If one of these fails, never change a file under versions/. Add a migration, or a step to services/saves/upgrades.py.
Where that renames or reshapes a column on purpose, do the same to the record in `record_of`.
"""

import gzip
import json
import re
import shutil
from zipfile import ZipFile

import pytest

from pairing import Result, __version__
from tests import kept
from tests.kept import continued_use, making, reading
from tests.kept.upgrading import upgrade_and_carry_on
from tests.site.site_shell import shell_process
from tests.tournaments.backups.sites import restore, with_manifest
from tournaments.models import HistoryEntry, Registration, Tournament
from tournaments.services import saves
from tournaments.services.saves import congress_saves
from tournaments.services.sections import sections_of
from tournaments.services.storage import journal
from tournaments.services.storage.tournament_tables import TABLES as DECLARED

each_version = pytest.mark.parametrize("version", sorted(kept.FOLDER.iterdir()), ids=lambda path: path.name)

PLAYING_ON = {"pages that fail": [], "paired": 6}
CONTINUED_USE = {
    "pages that fail": [],
    "reports": [("waiting", False), ("returned", False), ("accepted", False)],
    "rated players": [("Carlsen, Magnus", 2700), ("Carlsen, Maja", 1800)],
    # The imported round of 13 players, and three byes that were booked for the next.
    "going back": {"rounds": 1, "entries": 13, "records": 16, "returns": True},
    "playing on": PLAYING_ON,
}
# What migrations have renamed since.
TABLES = {
    "tournaments_allowance": "tournaments_ratebucket",
    "tournaments_entrant": "tournaments_registration",
}
COLUMNS = {
    "whole_at": "full_at",
    "is_tended": "edited_by_club",
    "entrant_id": "registration_id",
    "edition": "version",
}
NOT_IN_A_BACKUP = ("ratebucket", "heartbeat", "outgoingmail", "sitejob", "upload", "uploadpiece")


def record_of(version):
    record = json.loads((version / kept.RECORD).read_text(encoding="utf-8"))
    record["tables"] = {
        TABLES.get(table, table): [{COLUMNS.get(name, name): row[name] for name in row} for row in rows]
        for table, rows in record["tables"].items()
    }
    return record


def as_far_as(recorded, found):
    """Without the tables and columns that have been added since. A stored JSON value counts whole."""

    def rows(then, now):
        if not (isinstance(then, list) and then and isinstance(then[0], dict)):
            return now
        return [{name: row.get(name, "(missing)") for name in then[0]} for row in now]

    return {name: rows(then, found.get(name, [])) for name, then in recorded.items()}


def check_site(found, record):
    assert as_far_as(record["tables"], found.pop("tables")) == record["tables"]
    events = found.pop("events")
    assert {slug: as_far_as(record["events"][slug], now) for slug, now in events.items()} == record["events"]
    assert found == CONTINUED_USE


@each_version
def test_its_database_is_migrated_and_loses_nothing(version, tmp_path):
    record = record_of(version)
    shutil.copy(version / kept.DATABASE, tmp_path)
    with shell_process({"BURSTEIN_DATA": tmp_path, "BURSTEIN_SECRET_KEY": kept.SECRET_KEY}) as site:
        check_site(site.submit(upgrade_and_carry_on, record["links"]).result(), record)


@each_version
def test_its_backup_restores_whole(version, transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.SECRET_KEY, settings.PASSWORD_HASHERS = (
        tmp_path,
        kept.SECRET_KEY,
        [kept.HASHER],
    )
    record = record_of(version)
    record["tables"] |= {f"tournaments_{name}": [] for name in NOT_IN_A_BACKUP}
    for row in record["tables"]["tournaments_tournament"]:
        del row["revision"]  # a restore raises it
    restore((version / kept.BACKUP).read_bytes())
    assert unknown_columns_in_histories() == set()
    check_site(continued_use.site(record["links"]), record)


def unknown_columns_in_histories():
    """Undo skips a column that it does not know, so a migration that renames one must convert the old values too."""
    edited = {"entry.edit": "entry", "settings.update": "tournament"}
    stored = set()
    for action in HistoryEntry.objects.all():
        for (table, _pk), row in journal.from_json(action.changes).items():
            stored |= {(table, column) for column in row.values}
        if table := edited.get(action.action):
            stored |= {
                (table, column) for side in ("before", "after") for column in action.data.get(side, ())
            }
    assert ("record", "result") in stored
    return stored - {(name, column) for name, table in DECLARED.items() for column in table.fields}


def test_a_table_that_was_renamed_since_the_backup_hands_out_no_id_twice(
    transactional_db, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    backup = (kept.FOLDER / "0.1.0" / kept.BACKUP).read_bytes()
    restore(
        with_manifest(
            backup, lambda manifest: manifest["tables"]["tournaments_entrant"].update(last_id=90_000)
        )
    )
    assert Registration.objects.create(tournament=Tournament.objects.first(), name="Ek, Bo").pk > 90_000


@each_version
def test_its_saves_load_whole(version, club, owner, client):
    loaded = {}
    for slug, recorded in record_of(version)["events"].items():
        with (version / f"{slug}.burstein").open("rb") as file:
            loaded[slug] = saves.load(club, file, by=owner)
        assert as_far_as(recorded, reading.event(loaded[slug])) == recorded, slug
    client.force_login(owner)
    assert continued_use.event(loaded["winter-open"], client) == PLAYING_ON


@each_version
def test_its_congresses_load_whole(version, club):
    """Version 0.1.0 had none."""
    record = record_of(version)
    for congress in record["tables"].get("tournaments_congress", []):
        rows = [
            row for row in record["tables"]["tournaments_tournament"] if row["congress_id"] == congress["id"]
        ]
        rows.sort(key=lambda row: row["section_position"])
        with (version / f"{congress['slug']}.congress.burstein").open("rb") as file:
            sections = sections_of(congress_saves.load(club, file, by=None))
        for row, section in zip(rows, sections, strict=True):
            recorded, found = record["events"][row["slug"]], reading.event(section)
            del found["history"][-1]  # that it joined the new congress
            assert as_far_as(recorded, found) == recorded


def test_this_version_is_kept_with_every_column_and_kind_of_record_in_use():
    """After raising the version, run `make keep`. If a column is named here, give it a value in building.py."""
    tables = record_of(kept.FOLDER / __version__)["tables"]
    assert [name for name, rows in tables.items() if not rows] == []
    unused = [
        f"{name.removeprefix('tournaments_')}.{column}"
        for name, rows in tables.items()
        for column in rows[0]
        if not any(row[column] for row in rows) and not name.endswith(NOT_IN_A_BACKUP)
    ]
    assert unused == ["tournament.is_loading"]

    def kinds(table, column):
        return {row[column] for row in tables[f"tournaments_{table}"]}

    assert kinds("record", "result") == set(Result)
    assert kinds("round", "origin") == {"engine", "edited", "hand", "imported"}
    assert kinds("round", "state") == {"draft", "published", "closed"}
    assert kinds("registration", "state") == {"pending", "waiting", "accepted", "declined", "cancelled"}
    assert kinds("playerrequest", "kind") == {"bye", "play", "withdraw", "check_in", "details"}


def test_a_version_that_is_kept_is_never_made_again():
    with pytest.raises(SystemExit, match="kept already"):
        making.main()


@each_version
def test_no_file_names_a_folder_of_the_computer_that_made_it(version):
    with ZipFile(version / kept.BACKUP) as backup:
        contents = list(map(backup.read, backup.namelist()))
    contents += [gzip.decompress(save.read_bytes()) for save in version.glob("*.burstein")]
    contents += [(version / name).read_bytes() for name in (kept.DATABASE, kept.RECORD)]
    assert re.findall(rb"/(?:tmp|home|root|var|usr|work|Users)/[\w./-]+", b"\n".join(contents)) == []
