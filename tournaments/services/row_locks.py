"""Reads a row under the lock that its writers take, so that a check of it still holds when they write."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Model, QuerySet

from tournaments.models import Club, Congress, Tournament


@contextmanager
def locked(row: Model) -> Iterator[Model]:
    """Open a transaction, take the row's lock and yield a fresh copy.

    The lock is that of its tournament if it has one, else of its club. A tournament or a congress locks itself.
    A row that is gone or was never saved is yielded as it is.
    """
    with transaction.atomic():
        if tournament_id := (row.pk if isinstance(row, Tournament) else getattr(row, "tournament_id", None)):
            lock_tournaments([tournament_id])
        elif not isinstance(row, Congress) and (club_id := getattr(row, "club_id", None)):
            _lock(Club.objects.filter(pk=club_id))
        else:
            _lock(row._meta.base_manager.filter(pk=row.pk))
        yield row._meta.base_manager.filter(pk=row.pk).first() or row


def lock_tournaments(ids: Collection[int]) -> None:
    """Lock these tournaments, deleted or not, until the transaction ends. Their congresses are locked first."""
    rows = Tournament.with_deleted.filter(pk__in=ids)
    while True:
        with transaction.atomic():
            held = _lock(Congress.objects.filter(pk__in=rows.values("congress")))
            if _lock(rows, "congress") <= {*held, None}:
                return
            transaction.set_rollback(
                True
            )  # one has just become a section: give the locks back, and start again


def _lock(rows: QuerySet[Any], column: str = "pk") -> set[int | None]:
    return set(rows.order_by("pk").select_for_update(no_key=True).values_list(column, flat=True))
