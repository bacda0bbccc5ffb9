"""Deleting a tournament only hides it, so that it can be brought back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Club, Tournament, User
from tournaments.services import rounds
from tournaments.services.writer import changing

KEPT_FOR = timedelta(days=30)


def delete(tournament: Tournament, *, by: User | None) -> None:
    with changing(tournament, by) as change:
        rounds.cancel_live_job(change)
        Tournament.objects.filter(pk=tournament.pk).update(deleted_at=timezone.now())
        change.note("tournament.delete", _("Deleted the tournament"))
    for expired in Tournament.with_deleted.filter(deleted_at__lt=timezone.now() - KEPT_FOR):
        erase(expired)


def deleted_of(club: Club) -> QuerySet[Tournament]:
    return Tournament.with_deleted.filter(club=club, deleted_at__isnull=False).order_by("-deleted_at")


@transaction.atomic
def recover(tournament: Tournament, *, by: User | None) -> None:
    if deleted_of(tournament.club).filter(pk=tournament.pk).update(deleted_at=None):
        with changing(tournament, by) as change:
            change.note("tournament.recover", _("Brought the deleted tournament back"))


@transaction.atomic
def erase(tournament: Tournament) -> None:
    """For good. One that has just been brought back is left alone."""
    for locked in deleted_of(tournament.club).filter(pk=tournament.pk).select_for_update():
        locked.delete()
