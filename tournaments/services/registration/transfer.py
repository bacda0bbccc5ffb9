"""Takes registrations to another section, with their links, contact details, payments and requests."""

from collections.abc import Iterable

from tournaments.models import Registration, Tournament
from tournaments.services.registration import registrations


def follow_entries(target: Tournament, entry_ids: Iterable[tuple[int, int]]) -> None:
    """For each pair, give the first entry's registration to the second, which is the target's.

    One that the second entry has already is ended, and stays on record with its payment.
    """
    new_ids = dict(entry_ids)
    for registration in Registration.objects.filter(entry__in=new_ids):
        entry_id = new_ids[registration.entry_id or 0]
        Registration.objects.filter(entry=entry_id).update(
            entry=None, entered_in_revision=None, state=Registration.State.CANCELLED
        )
        Registration.objects.filter(pk=registration.pk).update(tournament=target, entry=entry_id)
        registrations.send_link(registration)


def join_line(registration: Registration, target: Tournament) -> None:
    """Put someone who is not entered on the target's waiting list, in the order of registering."""
    Registration.objects.filter(pk=registration.pk).update(
        tournament=target, state=Registration.State.WAITING, entry=None, entered_in_revision=None
    )
