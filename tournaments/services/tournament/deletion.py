"""Deleting a tournament or a congress only hides it, so that it can be brought back."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.messages import summaries
from tournaments.models import Club, Congress, Record, Tournament, User
from tournaments.services import row_locks
from tournaments.services.people import congress_helpers
from tournaments.services.sections import held_with
from tournaments.services.storage.writer import changing, changing_sections
from tournaments.services.tournament import section_place

KEPT_FOR = timedelta(days=30)
LONGEST_LOADING = timedelta(hours=6)
_RECORDS_AT_ONCE = 2000


def delete(tournament: Tournament, *, by: User | None) -> None:
    _hide(tournament, timezone.now(), by)
    erase_expired()


def delete_congress(congress: Congress, *, by: User | None) -> None:
    """Delete all its sections. They get one time of deletion, which is how they are known to belong together."""
    with changing_sections(congress) as sections:
        now = timezone.now()
        for section in sections:
            _hide(section, now, by)
    erase_expired()


def erase_expired() -> None:
    """Erase the tournaments that were deleted too long ago, and those that a killed process left half loaded."""
    now = timezone.now()
    over = Q(deleted_at__lt=now - KEPT_FOR) | Q(is_loading=True, deleted_at__lt=now - LONGEST_LOADING)
    for expired in Tournament.with_deleted.filter(over):
        erase(expired)


def deleted_of(club: Club) -> QuerySet[Tournament]:
    deleted = Tournament.with_deleted.filter(club=club, deleted_at__isnull=False, is_loading=False)
    return deleted.order_by("-deleted_at")


def deleted_together(tournament: Tournament) -> list[Tournament]:
    """The deleted tournament, or all the sections that were deleted with it, in their order."""
    if tournament.congress_id is None:
        return [tournament]
    same = deleted_of(tournament.club).filter(
        congress=tournament.congress_id, deleted_at=tournament.deleted_at
    )
    return list(same.order_by("section_position", "pk"))


@transaction.atomic
def recover(tournament: Tournament, *, by: User | None) -> None:
    """Bring it back. A section takes the shared settings as they now are, and a name that no other has."""
    row_locks.lock_tournaments([tournament.pk])
    if deleted_of(tournament.club).filter(pk=tournament.pk).update(deleted_at=None):
        with changing(tournament, by) as change:
            if others := [section for section in held_with(tournament) if section != tournament]:
                name = section_place.free_name(tournament.section_name, [s.section_name for s in others])
                section_place.take(change, others, section_name=name)
            change.note("tournament.recover", summaries.RECOVERED())


@transaction.atomic
def recover_together(tournament: Tournament, *, by: User | None) -> None:
    for each in deleted_together(tournament):
        recover(each, by=by)


def erase(tournament: Tournament) -> None:
    """Erase a deleted tournament for good. One that has just been brought back is left alone.

    It is deleted in short transactions, and marked `is_loading` meanwhile, so that it cannot be brought back.
    """
    hidden = Tournament.with_deleted.filter(pk=tournament.pk, deleted_at__isnull=False)
    if not hidden.update(is_loading=True):
        return
    while batch := list(tournament.records.order_by().values_list("pk", flat=True)[:_RECORDS_AT_ONCE]):
        Record.objects.filter(pk__in=batch).delete()
    with transaction.atomic():
        row_locks.lock_tournaments([tournament.pk])
        for locked in hidden.select_for_update():
            locked.delete()
            erase_congress_if_empty(locked.congress_id)


def erase_congress_if_empty(congress_id: int | None) -> None:
    """A congress lasts as long as any section of it, even a deleted one. The caller holds its lock."""
    if congress_id and not Tournament.with_deleted.filter(congress=congress_id).exists():
        Congress.objects.filter(pk=congress_id).delete()


def _hide(tournament: Tournament, at: datetime, by: User | None) -> None:
    with changing(tournament, by) as change:
        change.cancel_live_job()
        congress_helpers.hand_over(tournament)
        Tournament.objects.filter(pk=tournament.pk).update(deleted_at=at)
        change.note("tournament.delete", summaries.DELETED())
