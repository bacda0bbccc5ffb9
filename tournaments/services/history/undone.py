"""Which actions are undone: those in the range of a later undo or restore that is not itself undone."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from tournaments.models import HistoryEntry, Tournament


class UndoRange(NamedTuple):
    """An action's revision, and the range of revisions that it undid, if any. Quicker to read than an entry."""

    revision: int
    undoes_from: int | None = None
    undoes_to: int | None = None


AnyAction = TypeVar("AnyAction", HistoryEntry, UndoRange)


def undo_ranges(entries: QuerySet[HistoryEntry]) -> list[UndoRange]:
    return list(map(UndoRange._make, entries.values_list(*UndoRange._fields)))


def not_undone(newest_first: Iterable[AnyAction]) -> list[AnyAction]:
    """The actions that have not been undone. The list must include every undo and restore that concerns them."""
    kept: list[AnyAction] = []
    taken_back: list[range] = []
    for entry in newest_first:
        taken_back = [revisions for revisions in taken_back if revisions.start <= entry.revision]
        if not any(entry.revision in revisions for revisions in taken_back):
            kept.append(entry)
            if entry.undoes_from and entry.undoes_to:
                taken_back.append(range(entry.undoes_from, entry.undoes_to + 1))
    return kept


def undone_among(tournament: Tournament, revisions: Collection[int], *unsaved: UndoRange) -> set[int]:
    """Those of the revisions whose actions are undone, or will be once the `unsaved` undos are stored.

    It reads only the later restores, the undos of these actions, the undos of those, and so on.
    """
    if not revisions:
        return set()
    history = tournament.history.order_by()
    restores = undo_ranges(history.filter(action="history.restore", revision__gte=min(revisions)))
    found = {each.revision: each for each in (*map(UndoRange, revisions), *restores, *unsaved)}
    asked: set[int] = set()
    while new := found.keys() - asked:
        asked |= new
        found |= {each.revision: each for each in undo_ranges(history.filter(undoes_from__in=new))}
    in_force = not_undone(found[revision] for revision in sorted(found, reverse=True))
    return set(revisions) - {each.revision for each in in_force}
