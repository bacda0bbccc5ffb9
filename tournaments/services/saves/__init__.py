"""“Save tournament”: one file that loads on any installation. docs/saves.md describes it."""

from contextlib import suppress
from io import BytesIO
from typing import IO

from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Club, Entry, Tournament, User
from tournaments.services import club_players, deletion
from tournaments.services.saves import envelope
from tournaments.services.saves.envelope import MEGABYTE, Format
from tournaments.services.saves.loading import Loader
from tournaments.services.saves.writing import rows_of
from tournaments.services.writer import changing

FORMAT = Format(
    "burstein-tournament",
    version=1,
    max_bytes=50 * MEGABYTE,
    max_unpacked_bytes=400 * MEGABYTE,
    max_line_bytes=8 * MEGABYTE,
    max_lines=500_000,
)


def filename(tournament: Tournament) -> str:
    return f"{tournament.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.burstein"


def save(tournament: Tournament) -> bytes:
    """Of one revision: the rows are read under the lock, and packed after it is let go."""
    with changing(tournament, None):
        rows = list(rows_of(tournament))
    file = BytesIO()
    envelope.write(FORMAT, rows, file)
    return file.getvalue()


def load(club: Club, file: IO[bytes], *, by: User | None) -> Tournament:
    """Always a new tournament: all of it, or nothing.

    Not one transaction, which on SQLite would hold up every club's results for as long as it took.
    """
    envelope.verify(FORMAT, file)
    deletion.erase_expired()
    loader = Loader(club)
    try:
        tournament = loader.load(envelope.read(FORMAT, file))
        _reveal(tournament, by)
    except BaseException:
        if loader.begun:
            with suppress(DatabaseError):  # it stays hidden, and expires
                deletion.erase(loader.begun)
        raise
    return tournament


@transaction.atomic
def _reveal(tournament: Tournament, by: User | None) -> None:
    entries = list(tournament.entries.all())
    club_players.enlist(tournament, entries)
    Entry.objects.bulk_update(entries, ["player"], batch_size=500)
    Tournament.with_deleted.filter(pk=tournament.pk).update(is_loading=False, deleted_at=None)
    with changing(tournament, by) as change:
        change.note("tournament.load", _("Loaded the tournament from a save"))
