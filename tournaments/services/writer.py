"""The one way a tournament changes: lock it, check, write, add to its history, raise its revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.models import Entry, ForbiddenGroup, HistoryEntry, PairingJob, Round, Tournament, User
from tournaments.models.tournament import next_revision
from tournaments.services.refusals import Refused

Row = TypeVar("Row", Entry, ForbiddenGroup, PairingJob, Round)


@dataclass(frozen=True)
class Change:
    tournament: Tournament
    by: User | None

    def note(self, action: str, summary: str, **data: Any) -> None:
        """Put a write on record. A service that changed nothing notes nothing, and keeps the revision."""
        revision = next_revision(after=self.tournament.revision)
        Tournament.objects.filter(pk=self.tournament.pk).update(revision=revision)
        HistoryEntry.objects.create(
            tournament=self.tournament,
            revision=revision,
            user=self.by,
            action=action,
            summary=summary,
            data=data,
        )
        self.tournament.revision = revision

    def reload(self, row: Row) -> Row:
        """Bring up to date a row that was read before the lock was taken."""
        try:
            row.refresh_from_db()
        except row.DoesNotExist:
            raise Refused(_("This was removed a moment ago, perhaps at another desk.")) from None
        row.tournament = self.tournament
        return row


@contextmanager
def changing(tournament: Tournament, by: User | None) -> Iterator[Change]:
    """Hold the tournament's lock, with `tournament` freshly read. An exception undoes everything."""
    # PostgreSQL locks the row. SQLite ignores that, and takes its one write lock as the transaction begins.
    with transaction.atomic():
        try:
            tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
        except Tournament.DoesNotExist:
            raise Refused(_("This tournament has been deleted.")) from None
        yield Change(tournament, by)
