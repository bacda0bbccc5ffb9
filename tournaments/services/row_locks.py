"""Reads a row under the lock that its writers take, so that a check of it still holds when they write."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from tournaments.models import Club, Congress, Tournament


@contextmanager
def locked(row: Model) -> Iterator[Model]:
    """Open a transaction, take the row's lock and yield a fresh copy.

    A row that is gone or was never saved is yielded as it is.
    """
    with transaction.atomic():
        if congress_id := getattr(getattr(row, "tournament", row), "congress_id", None):  # as the writer does
            list(Congress.objects.filter(pk=congress_id).select_for_update(no_key=True).values_list("pk"))
        list(_lock_of(row).select_for_update(no_key=True).values_list("pk"))
        yield row._meta.base_manager.filter(pk=row.pk).first() or row


def _lock_of(row: Model) -> QuerySet[Any]:
    """The row to lock: the row's tournament if it has one, else its club, else itself. A tournament locks itself."""
    if tournament_id := getattr(row, "tournament_id", None):
        return Tournament.with_deleted.filter(pk=tournament_id)
    if not isinstance(row, Tournament) and (club_id := getattr(row, "club_id", None)):
        return Club.objects.filter(pk=club_id)
    return row._meta.base_manager.filter(pk=row.pk)
