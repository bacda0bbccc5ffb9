"""What a restore would replace, in the same words for the command and the admin page."""

from typing import IO, NamedTuple

from django.apps import apps
from django.db import connection
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.models import HistoryEntry, Tournament, User
from tournaments.services.backups import file_format, tables
from tournaments.services.backups.file_format import Manifest
from tournaments.services.private_links import key_mark

# The tables that an administrator would know by name. All the others are counted together.
_NAMED_TABLES = {
    "tournaments.user": gettext_lazy("Accounts"),
    "tournaments.club": gettext_lazy("Clubs"),
    "tournaments.clubplayer": gettext_lazy("Players on clubs' lists"),
    "tournaments.tournament": gettext_lazy("Tournaments"),
    "tournaments.entry": gettext_lazy("Entries"),
    "tournaments.round": gettext_lazy("Rounds"),
    "tournaments.record": gettext_lazy("Players' results and byes"),
    "tournaments.ratingreport": gettext_lazy("Rating reports"),
    "tournaments.ratinglist": gettext_lazy("Rating lists"),
}


class Count(NamedTuple):
    """The number of rows of one kind, on the site and in the backup."""

    name: str
    now: int
    in_backup: int


def counts(manifest: Manifest) -> list[Count]:
    stated = {name: info.rows for name, info in manifest.tables.items()}
    named, others = {}, 0
    with connection.cursor() as cursor:
        for table in tables.backed_up_tables(apps):
            cursor.execute(f"SELECT count(*) FROM {table.lasting_rows}")
            on_site = cursor.fetchone()[0]
            if table.label in _NAMED_TABLES:
                named[table.label] = Count(
                    str(_NAMED_TABLES[table.label]), on_site, stated.pop(table.name, 0)
                )
            else:
                others += on_site
    return [*(named[label] for label in _NAMED_TABLES), Count(_("Other rows"), others, sum(stated.values()))]


def warnings(file: IO[bytes], manifest: Manifest, asker: User | None = None) -> list[str]:
    """What the administrator should know before restoring this backup."""
    found = []
    last_change = HistoryEntry.objects.filter(tournament=OuterRef("pk")).values("at")[:1]
    since = Tournament.with_deleted.alias(changed_at=Subquery(last_change)).filter(
        changed_at__gt=manifest.made_at
    )
    if changed := since.count():
        text = ngettext(
            "%(count)d tournament has been changed since the backup was made. Those changes will be undone.",
            "%(count)d tournaments have been changed since the backup was made. Those changes will be undone.",
            changed,
        )
        found.append(text % {"count": changed})
    if asker and asker.email not in _administrators(file, manifest):
        text = _(
            "%(email)s is not an administrator in the backup, so you will need another account to come back here."
        )
        found.append(text % {"email": asker.email})
    if manifest.key != key_mark():
        found.append(
            _(
                "The backup was made with another secret key. Passwords will work, but private links and "
                "invitations that have been sent will not, unless this site is given that key."
            )
        )
    return found


def _administrators(file: IO[bytes], manifest: Manifest) -> set[str]:
    """The e-mail addresses of the backup's active administrators."""
    name = User._meta.db_table
    try:
        columns = manifest.tables[name].columns
        users = (
            dict(zip(columns, row, strict=True))
            for rows in file_format.batches_of(file, name)
            for row in rows
        )
        return {user["email"] for user in users if user["is_superuser"] and user["is_active"]}
    except (KeyError, TypeError, ValueError):  # the restore will say what is wrong with the table
        return set()
