"""Which later actions depend on an earlier one: they wrote over it, built on it, or paired a round from it.

It goes by the rows that each action changed, never by the action's name.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import OPEN_GAMES
from tournaments.formats import FORMATS
from tournaments.models import Entry, HistoryEntry, Tournament
from tournaments.models.entry import ENTRY_DETAILS, K_FACTOR_OF
from tournaments.services.participants import bye_policy
from tournaments.services.play.corrections import Reach, reach_of
from tournaments.services.state.schedule import rounds_of, rounds_published
from tournaments.services.state.snapshots import SnapshotKind, snapshot
from tournaments.services.storage import journal
from tournaments.services.storage.journal import Changes, Key, Kind, OldRow
from tournaments.services.storage.tournament_tables import UNDOABLE_TABLES, table_of
from tournaments.services.tournament.settings import FIXED_BY_ROUND_ONE, POINTS
from trf_io._internal import People

_WHOLE_ROW = "*"
# Groups of columns that are only valid together. In every other table, the whole row is one group.
_COLUMN_GROUPS: dict[str, list[set[str]]] = {
    "tournament": [{"baku", *POINTS}, {"initial_colour", "initial_colour_by_lot"}],
    "entry": [
        {"withdrawn_from", "lapsed_byes", "first_round", "is_expelled"},
        {"play_off_points", "play_off_place"},
        *map(set, K_FACTOR_OF.items()),
    ],
}
_PERSONAL_COLUMNS = frozenset({*ENTRY_DETAILS, "folded_name", "player_id", "checked_in"})
_COLUMNS_OF_A_FORMAT = {"format", "tiebreaks", "start_list_digest"}.union(
    *(format.unused_settings for format in FORMATS.values())
)


class Action(NamedTuple):
    """A history entry with the rows that it changed."""

    entry: HistoryEntry
    changes: Changes

    @classmethod
    def of(cls, entry: HistoryEntry) -> Action:
        """Read an entry's changes, except a round's closing or reopening, which only follows from its results."""
        changes = journal.from_json(entry.changes)
        closing = ({"state": "published"}, {"state": "closed"})
        return cls(
            entry, {k: was for k, was in changes.items() if k[0] != "round" or was.values not in closing}
        )


def later_writers(tournament: Tournament, changes: Changes, later: Sequence[Action]) -> list[HistoryEntry]:
    """The later actions that overwrote these changes or built on them. They always block the undo."""
    required = _required_rows(tournament, changes)
    changes_coming_round = any(_changes_coming_round(key, was) for key, was in changes.items())
    sets_rules = any(
        key[0] == "tournament" and was.values.keys() & FIXED_BY_ROUND_ONE for key, was in changes.items()
    )
    rounds = {("round", pk) for pk in tournament.rounds.values_list("pk", flat=True)}
    sets_format = any(_sets_format(*row) for row in changes.items())
    needs_format = any(_needs_format(*row) for row in changes.items())
    reseated = _rounds_reseated(tournament, changes)

    def depends(key: Key, was: OldRow) -> bool:
        if (sets_format and _needs_format(key, was)) or (needs_format and _sets_format(key, was)):
            return True
        if (changes_coming_round and _depends_on_coming_round(key, was)) or (sets_rules and key in rounds):
            return True
        if key in reseated and "published_at" in was.values:
            return True
        if key not in required or was.kind is not Kind.CHANGED:
            return key in required
        written = was.values.keys() - {"tpn"}
        return bool(written if _WHOLE_ROW in required[key] else written & required[key])

    return [action.entry for action in later if any(depends(*row) for row in action.changes.items())]


def later_pairings(tournament: Tournament, changes: Changes, later: Sequence[Action]) -> list[HistoryEntry]:
    """The later actions that published a round. They block the undo if it alters what pairing reads.

    A draft never blocks it: it goes out of date, as after any correction.
    """
    if _only_books_ahead(tournament, changes):
        return []
    published = {("round", round.pk) for round in rounds_of(tournament)}
    found = []
    for entry, written in later:
        for key in published & written.keys():
            if written[key].kind is Kind.ADDED or "published_at" in written[key].values:
                published.remove(key)
                found.append(entry)
    return list(dict.fromkeys(found))


def passed_deadline(tournament: Tournament, changes: Changes) -> str | None:
    """Why a result or colour that the action wrote can now be corrected for rating only (C.04.2 4.3)."""
    written = {
        pk
        for (name, pk), was in changes.items()
        if name == "record" and was.kind is Kind.CHANGED and was.values.keys() & {"result", "colour"}
    }
    rounds = rounds_of(tournament)
    decided = tournament.records.exclude(opponent=None).exclude(result__in=OPEN_GAMES)
    for pk, number, settled_in in decided.values_list("pk", "round_number", "settled_in") if written else ():
        if pk in written:
            reach, why = reach_of(tournament, settled_in or number, rounds)
            if reach is Reach.RATING:
                return why
    return None


def later_bye_limits(tournament: Tournament, changes: Changes, later: Sequence[Action]) -> list[HistoryEntry]:
    """The later actions that left no room for a bye that the undo brought back. Call it after the undo.

    They booked the player another bye, or changed the policy. A bye that was against the policy before them may
    return.
    """
    byes = tournament.records.filter(result__in=bye_policy.WITH_POINTS).select_related("entry__tournament")
    over_limit = {
        bye.entry_id
        for bye in byes
        if (was := changes.get(("record", bye.pk)))
        and "result" in was.values
        and bye_policy.objection(bye.entry, bye.round_number, Result(bye.result))
    }
    their_byes = {("record", bye.pk) for bye in byes if bye.entry_id in over_limit}

    def takes_room(key: Key, was: OldRow) -> bool:
        return key in their_byes or (key[0] == "tournament" and bool(was.values.keys() & bye_policy.SETTINGS))

    return [
        entry for entry, written in later if over_limit and any(takes_room(*row) for row in written.items())
    ]


def pairing_input_digest(tournament: Tournament) -> str:
    """A digest of the engine's input."""
    return snapshot(tournament, SnapshotKind.PAIRING).digest


def duplicates(tournament: Tournament) -> list[str]:
    """Players entered twice and tables fixed twice, in words.

    An imported event may have them, but no undo may add one.
    """
    found = []
    entered: People[Entry] = People()
    tables = set()
    for entry in tournament.entries.order_by("pk"):
        if entered.same_as(entry):
            found.append(_("%(name)s is entered twice.") % {"name": entry.name})
        if entry.fixed_table in tables:
            found.append(_("Table %(table)d is fixed for two players.") % {"table": entry.fixed_table})
        entered.add(entry)
        tables.add(entry.fixed_table or 0)
    return found


def _required_rows(tournament: Tournament, changes: Changes) -> dict[Key, set[str]]:
    """The rows that must still be as the action left them, each with the columns that must be unchanged.

    A row with no columns need only exist.
    """
    required: dict[Key, set[str]] = defaultdict(set)
    added: dict[str, set[int]] = defaultdict(set)
    for (name, pk), (kind, values) in changes.items():
        if kind is Kind.ADDED:
            added[name].add(pk)
        if kind is not Kind.CHANGED or name not in _COLUMN_GROUPS:
            required[name, pk].add(_WHOLE_ROW)
        elif columns := values.keys() - {"tpn"}:
            required[name, pk].update(columns, *(group for group in _COLUMN_GROUPS[name] if group & columns))
        for column, model in UNDOABLE_TABLES[name].links.items():
            if values.get(column) and (target := table_of(model)):
                required[target.name, values[column]].update()
    _require_no_new_links(tournament, added, required)
    _require_free_rounds(tournament, changes, required)
    return dict(required)


def _require_no_new_links(
    tournament: Tournament, added: dict[str, set[int]], required: dict[Key, set[str]]
) -> None:
    """Require that no row has since been linked to one that the action added."""
    for table in UNDOABLE_TABLES.values():
        for column, model in table.links.items():
            if (target := table_of(model)) and target.name in added:
                for pk, linked in table.rows(tournament.pk).values_list("pk", column):
                    if linked in added[target.name]:
                        required[table.name, pk].add(column)


def _require_free_rounds(tournament: Tournament, changes: Changes, required: dict[Key, set[str]]) -> None:
    """For each record that the undo brings back, require that its round is free and its player not withdrawn.

    An entry whose withdrawal it brings back must have no new record.
    """
    entry_rounds, withdrawn = set(), set()
    for (name, pk), (kind, values) in changes.items():
        if name == "record" and kind is Kind.REMOVED:
            entry_rounds.add((values["entry_id"], values["round_number"]))
            if not values["opponent_id"]:
                required["entry", values["entry_id"]].add("withdrawn_from")
        elif name == "entry" and values.get("withdrawn_from"):
            withdrawn.add(pk)
    if entry_rounds or withdrawn:
        for pk, entry_id, number in tournament.records.values_list("pk", "entry", "round_number"):
            if (entry_id, number) in entry_rounds or entry_id in withdrawn:
                required["record", pk].update()


def _rounds_reseated(tournament: Tournament, changes: Changes) -> set[Key]:
    """The rounds in which games went to other tables. Once such a draft is published, players have sat down there."""
    moved = {
        pk
        for (name, pk), was in changes.items()
        if name == "record" and was.kind is Kind.CHANGED and "board" in was.values
    }
    if not moved:
        return set()
    numbers = {number for pk, number in tournament.records.values_list("pk", "round_number") if pk in moved}
    return {("round", pk) for pk in tournament.rounds.filter(number__in=numbers).values_list("pk", flat=True)}


def _sets_format(key: Key, was: OldRow) -> bool:
    return key[0] == "tournament" and "format" in was.values


def _needs_format(key: Key, was: OldRow) -> bool:
    """Whether a write may make sense in one format only, such as a bye, a draw or a choice of tie-breaks."""
    if key[0] == "tournament":
        return bool(was.values.keys() & _COLUMNS_OF_A_FORMAT)
    if key[0] == "entry":
        return was.kind is Kind.CHANGED and bool(was.values.keys() & {"withdrawn_from", "lapsed_byes"})
    return True


def _changes_coming_round(key: Key, was: OldRow) -> bool:
    """Whether a write changed which round comes next: publishing, unpairing or ending the event."""
    if key[0] == "round":
        is_unpairing = was.kind is Kind.REMOVED and was.values["state"] != "draft"
        return is_unpairing or (was.kind is Kind.CHANGED and "published_at" in was.values)
    return key[0] == "tournament" and "final_round" in was.values


def _depends_on_coming_round(key: Key, was: OldRow) -> bool:
    """Whether a write could have come out otherwise at another stage of the event."""
    if key[0] == "tournament":
        return bool(was.values.keys() & {"final_round", "baku_last_entry_id", *FIXED_BY_ROUND_ONE})
    return key[0] != "entry" or was.kind is not Kind.CHANGED or bool(was.values.keys() - _PERSONAL_COLUMNS)


def _only_books_ahead(tournament: Tournament, changes: Changes) -> bool:
    """Whether the changes are only byes for rounds still to come, which no pairing has read."""
    published = rounds_published(tournament)
    ahead = set(tournament.records.filter(round_number__gt=published).values_list("pk", flat=True))
    return all(
        name == "record" and (pk in ahead or was.values.get("round_number", 0) > published)
        for (name, pk), was in changes.items()
    )
