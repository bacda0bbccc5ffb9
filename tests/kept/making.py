"""`make keep`: adds this version's files to tests/kept/versions/. It never replaces any."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pairing import __version__
from tests import kept
from tests.site.site_shell import shell_process


def keep(folder):
    """In a process that has the settings of a new site."""
    from django.db import connection

    from burstein_site.cli.startup import migrate
    from tests.kept import building, reading
    from tournaments.models import Congress, Tournament
    from tournaments.services import saves
    from tournaments.services.backups import creating
    from tournaments.services.saves import congress_saves

    migrate()
    with patch(f"{kept.HASHER}.iterations", kept.ITERATIONS):
        links = building.build()
    events = Tournament.objects.order_by("slug")
    for event in events:
        (folder / f"{event.slug}.burstein").write_bytes(saves.save(event))
    for congress in Congress.objects.all():
        (folder / f"{congress.slug}.congress.burstein").write_bytes(congress_saves.save(congress))
    creating.make(folder / kept.BACKUP)
    (folder / kept.BACKUP).chmod(0o644)
    connection.cursor().execute("VACUUM INTO %s", [str(folder / kept.DATABASE)])
    with closing(sqlite3.connect(folder / kept.DATABASE)) as copy:
        copy.execute("PRAGMA journal_mode=WAL")  # as the site leaves it
    record = {
        "links": links,
        "events": {e.slug: reading.event(e) for e in events},
        "tables": reading.tables(),
    }
    (folder / kept.RECORD).write_text("\n".join(_lines(record)) + "\n", encoding="utf-8")


def _lines(value, indent=""):
    """JSON with a row to a line."""
    if len(indent) == 4 or not value or not isinstance(value, dict | list) or "id" in value:
        return [json.dumps(value, ensure_ascii=False)]
    is_object, lines = isinstance(value, dict), []
    for key, item in value.items() if is_object else enumerate(value):
        first, *rest = _lines(item, indent + " ")
        lines += [f"{indent} {json.dumps(key) + ': ' if is_object else ''}{first}", *rest]
        lines[-1] += ","
    lines[-1] = lines[-1][:-1]
    return ["{" if is_object else "[", *lines, indent + ("}" if is_object else "]")]


def main():
    target = kept.FOLDER / __version__
    if target.exists():
        sys.exit(
            f"Version {__version__} is kept already, and its files must stay as they are. Raise the version first."
        )
    with TemporaryDirectory() as data:
        (made := Path(data, "kept")).mkdir()
        with shell_process({"BURSTEIN_DATA": data, "BURSTEIN_SECRET_KEY": kept.SECRET_KEY}) as site:
            site.submit(keep, made).result()
        shutil.copytree(made, target)
    print(f"Kept version {__version__} in {target}")
