"""Who has reported to the desk. While an event asks for check-in, the others are not paired."""

from django.utils.translation import gettext as _

from tournaments.models import Entry, Tournament, User
from tournaments.services.storage.writer import changing


def mark(entry: Entry, *, by: User | None, present: bool = True) -> None:
    with changing(entry.tournament, by) as change:
        if change.reload(entry).checked_in == present:
            return
        entry.checked_in = present
        entry.save(update_fields=["checked_in"])
        summary = _("Checked in %(name)s") if present else _("Took back the check-in of %(name)s")
        change.note("entry.check_in", summary % {"name": entry.name}, entry=entry.pk, present=present)


def mark_everyone(tournament: Tournament, *, by: User | None, present: bool) -> None:
    """Clearing every mark starts a new check-in, for an event that holds one before each round."""
    with changing(tournament, by) as change:
        if tournament.entries.exclude(checked_in=present).update(checked_in=present):
            summary = _("Checked everyone in") if present else _("Started a new check-in")
            change.note("entry.check_in_all", summary, present=present)
