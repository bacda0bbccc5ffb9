"""Decides which actions get a restore point. A point copies nothing: restoring undoes all the actions since."""

from tournaments.models import HistoryEntry
from tournaments.services.storage.journal import Changes, Kind

KEPT = 100


def is_due_before(changes: Changes) -> bool:
    """Whether a change pairs a round, or destroys a round, an entry or a board, or ends the event."""
    for (table, _pk), (kind, values) in changes.items():
        if (
            (table == "round" and kind is not Kind.CHANGED)
            or (table == "entry" and kind is Kind.REMOVED)
            or (table == "record" and (values.get("opponent_id") or values.get("colour")))
            or (table == "tournament" and values.get("final_round", 0) is None)
        ):
            return True
    return False


def drop_oldest(tournament_id: int) -> None:
    """Drop the undo data from before the oldest restore point that is kept. The actions stay in the history."""
    history = HistoryEntry.objects.filter(tournament=tournament_id)
    points = history.filter(is_restore_point=True).values_list("revision", flat=True)
    last_kept, *dropped = list(points[KEPT - 1 : KEPT + 1]) or [0]
    if dropped:
        # With both ends of the range, PostgreSQL sees how short it is, and does not read the whole table.
        oldest = history.filter(changes__isnull=False).values_list("revision", flat=True).last() or 0
        older = history.filter(revision__gte=oldest, revision__lt=last_kept, changes__isnull=False)
        older.update(changes=None, is_restore_point=False)
