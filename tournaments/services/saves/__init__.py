"""Saves a tournament as one file that loads on any installation, and loads it. docs/saves.md describes the file."""

from io import BytesIO
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.messages import summaries
from tournaments.models import Club, Tournament, User
from tournaments.services.imports import staging
from tournaments.services.refusals import Refused
from tournaments.services.saves import file_format, upgrades
from tournaments.services.saves.export_rows import rows_of
from tournaments.services.saves.file_format import MEGABYTE, Format
from tournaments.services.saves.loading import Loader
from tournaments.services.storage.consistent_read import at_one_moment

FORMAT = Format(
    "burstein-tournament",
    version=1,  # a higher one needs a step in upgrades.STEPS
    max_bytes=50 * MEGABYTE,
    max_unpacked_bytes=400 * MEGABYTE,
    max_line_bytes=8 * MEGABYTE,
    max_lines=500_000,
)


def filename(tournament: Tournament) -> str:
    return f"{tournament.slug}-{timezone.localtime():%Y-%m-%d-%H%M}.burstein"


def save(tournament: Tournament) -> bytes:
    """The tournament's save file. It is read at one revision, without blocking the desks."""
    with at_one_moment():
        try:
            tournament.refresh_from_db(from_queryset=Tournament.objects.all())
        except Tournament.DoesNotExist:
            raise Refused(_("This tournament has been deleted.")) from None
        rows = list(rows_of(tournament))
    file = BytesIO()
    file_format.write(FORMAT, rows, file)
    return file.getvalue()


def load(club: Club, file: IO[bytes], *, by: User | None) -> Tournament:
    """Load a save as a new tournament of the club. If it is refused, nothing is stored."""
    version = file_format.verify(FORMAT, file)
    loader = Loader(club)
    try:
        tournament = loader.load(
            upgrades.upgrade_lines(file_format.read(FORMAT, file), version, FORMAT.version)
        )
        staging.reveal(tournament, by, "tournament.load", summaries.LOADED())
    except BaseException:
        loader.abandon()
        raise
    return tournament
