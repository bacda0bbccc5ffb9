"""What the history knows of the draw in a format with a schedule: how the numbers were got, and who had which."""

from collections.abc import Sequence
from copy import copy

from tournaments.formats import Feature, offers
from tournaments.models import Entry, HistoryEntry, Tournament
from tournaments.services.history.undone import undone_among
from tournaments.services.participants import pairing_numbers
from tournaments.services.storage import journal
from tournaments.services.storage.journal import Changes, Kind, OldRow
from tournaments.services.storage.tournament_tables import UNDOABLE_TABLES

_UNCHANGED = OldRow(Kind.CHANGED, {})


def last_draw(tournament: Tournament) -> HistoryEntry | None:
    """The action that gave the numbers. An imported event has none."""
    return _latest(tournament, "numbers.draw")


def suggested(tournament: Tournament, field: Sequence[Entry]) -> dict[int, int]:
    """A number for each entry id, changing the last draw as little as possible (C.05 Annex 2).

    Players keep their numbers. Newcomers take the free ones, and then so does anyone whose number is now too high.
    """
    action = _latest(tournament, "numbers.draw", "schedule.take_back")
    drawn = {pk: number for number, pk in enumerate(action.data.get("entries", []) if action else [], 1)}
    kept = {entry.pk: drawn[entry.pk] for entry in field if 0 < drawn.get(entry.pk, 0) <= len(field)}
    others = sorted((entry.pk for entry in field if entry.pk not in kept), key=drawn.__contains__)
    free = sorted(set(range(1, len(field) + 1)) - set(kept.values()))
    return kept | dict(zip(others, free, strict=True))


def order_after_undo(
    tournament: Tournament, changes: Changes, later: Sequence[Changes]
) -> list[Entry] | None:
    """The field in its order once these changes are undone, or None if the format draws no numbers.

    With no draw left, that is the start order. A later draw stands. Otherwise everyone has the place that they had
    before the action, whatever their rating. `later` is newest first.
    """
    after = copy(tournament)
    settings = changes.get(("tournament", tournament.pk), _UNCHANGED).values
    vars(after).update(UNDOABLE_TABLES["tournament"].typed(settings))
    if not offers(after, Feature.SCHEDULE):
        return None
    field = _field_after_undo(tournament, changes)
    if not pairing_numbers.is_frozen(after):
        return sorted(field, key=pairing_numbers.start_order)
    if any(
        "start_list_digest" in each.get(("tournament", tournament.pk), _UNCHANGED).values for each in later
    ):
        return field
    since = journal.merge_changes([changes, *reversed(later)])

    def place(entry: Entry) -> tuple[int, bool]:
        was = since.get(("entry", entry.pk), _UNCHANGED)
        return was.values.get("tpn", entry.tpn), was.kind is Kind.ADDED

    return sorted(field, key=place)


def _field_after_undo(tournament: Tournament, changes: Changes) -> list[Entry]:
    """The entries as the undo leaves them, in their present order. Those that it brings back come last."""
    table = UNDOABLE_TABLES["entry"]
    stored = table.read(tournament.entries.order_by("tpn"))
    old_rows = {pk: was for (name, pk), was in changes.items() if name == "entry"}
    returning = [pk for pk, was in old_rows.items() if was.kind is Kind.REMOVED]
    return [
        Entry(pk=pk, **table.typed(stored.get(pk, {}) | was.values))
        for pk in [*stored, *returning]
        if (was := old_rows.get(pk, _UNCHANGED)).kind is not Kind.ADDED
    ]


def _latest(tournament: Tournament, *actions: str) -> HistoryEntry | None:
    if not tournament.start_list_digest:
        return None
    found = list(tournament.history.filter(action__in=actions).defer("changes", "search_text"))
    undone = undone_among(tournament, [each.revision for each in found])
    return next((each for each in found if each.revision not in undone), None)
