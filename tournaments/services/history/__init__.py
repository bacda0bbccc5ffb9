"""Undoes one action, or goes back to a restore point. Each is itself an action in the history."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing._internal import Message, at_moment
from tournaments.messages import summaries
from tournaments.models import HistoryEntry, Tournament, User
from tournaments.models.congress import SHARED_SETTINGS
from tournaments.services.history import dependencies, integrity, move_halves, reverting
from tournaments.services.history.dependencies import Action
from tournaments.services.history.undone import UndoRange, not_undone, undo_ranges, undone_among
from tournaments.services.participants import section_rules
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import after_undo, terms
from tournaments.services.storage import journal, restore_points
from tournaments.services.storage.journal import Changes
from tournaments.services.storage.writer import Change, changing

__all__ = [
    "Blocked",
    "entries_of",
    "lost_by_restoring",
    "not_undone",
    "put_back",
    "restore",
    "undo",
    "undone_among",
]

_MAX_BLOCKERS_NAMED = 3


class Blocked(Locked):
    """The refusal of an undo. `blockers` are the later actions that depend on it, newest first."""

    def __init__(self, message: str, blockers: list[HistoryEntry]) -> None:
        super().__init__(message)
        self.blockers = blockers


def entries_of(tournament: Tournament) -> QuerySet[HistoryEntry]:
    """The history, newest first, without the bulky undo data."""
    return tournament.history.defer("changes", "search_text")


def undo(tournament: Tournament, revision: int, *, by: User | None) -> HistoryEntry:
    """Take back the action that made this revision, and leave the later ones as they are.

    A move between sections is taken back in both of them.
    """
    with changing(tournament, by), _keeping_to_one_section(tournament):
        target = _action(tournament, revision)
        moves = move_halves.reversals(tournament, _undone_with(tournament, target, target))
        for move in moves:
            move_halves.carry_registrations(move)
        noted = _undo(tournament, target, by)
        for move in moves:
            other = move.other_section
            try:
                _undo(other, _action(other, move_halves.revision_to_undo(move)), by)
            except Refused as refusal:
                message = _("A move is undone in both sections or in neither. In “%(section)s”: %(why)s")
                raise Blocked(
                    message % {"section": other.section_name or other.name, "why": refusal}, []
                ) from None
        return noted


def _undo(tournament: Tournament, target: HistoryEntry, by: User | None) -> HistoryEntry:
    revision = target.revision
    with changing(tournament, by) as change:
        if undone_among(tournament, [revision]):
            raise Refused(_("“%(action)s” has already been undone.") % {"action": target})
        if not target.changes:
            raise Refused(_("“%(action)s” cannot be undone.") % {"action": target})
        # An action that was done and undone again in the meantime has left no trace.
        in_force = not_undone(_actions_after(target))
        later = [Action.of(entry) for entry in in_force if (entry.undoes_from or 0) < revision]
        changes = Action.of(target).changes
        if blockers := dependencies.later_writers(tournament, changes, later):
            raise _blocked_error(target, blockers)
        gatherings = [action.entry for action in later if action.entry.action == "congress.join"]
        if gatherings and changes != _without_shared_settings(tournament, changes):
            raise _blocked_error(target, gatherings)  # or a value from before would spread to every section
        pairings = dependencies.later_pairings(tournament, changes, later)
        input_before = pairings and dependencies.pairing_input_digest(tournament)
        too_late = dependencies.passed_deadline(tournament, changes) if later else None
        faults = {*integrity.faults(tournament), *dependencies.duplicates(tournament)}
        overbooked = terms.overbooked(tournament)
        try:
            with transaction.atomic():
                reverting.revert_keeping_later(tournament, changes, [action.changes for action in later])
        except IntegrityError:
            message = _("“%(action)s” cannot be undone: it clashes with what has been done since.")
            raise Blocked(message % {"action": target}, []) from None
        faults_after = integrity.faults(tournament) or dependencies.duplicates(tournament)
        if pairings and (faults_after or input_before != dependencies.pairing_input_digest(tournament)):
            raise _blocked_error(target, pairings)
        if too_late:
            message = _("“%(action)s” can no longer be undone. %(why)s Correct the game instead.")
            raise Blocked(message % {"action": target, "why": too_late}, [])
        if blockers := dependencies.later_bye_limits(tournament, changes, later):
            raise _blocked_error(target, blockers)
        if broken := [fault for fault in faults_after if fault not in faults]:
            message = _("“%(action)s” cannot be undone, since this would follow. %(fault)s")
            raise Blocked(message % {"action": target, "fault": broken[0]}, [])
        after_undo.update_queue(tournament, _undone_with(tournament, target, target), overbooked)
        is_redo = target.action == "history.undo" and not target.data.get("is_redo")
        summary = (summaries.REDID if is_redo else summaries.UNDID)(action=_subject(target))
        noted = _note(change, changes, "history.undo", summary, is_redo=is_redo)
        return _record_undone_range(noted, target, target)


def put_back(tournament: Tournament, entry_id: int, *, by: User | None) -> None:
    """Undo the removal of an entry, unless it is back already."""
    with changing(tournament, by):
        if tournament.entries.filter(pk=entry_id).exists():
            return
        removal = entries_of(tournament).filter(action="entry.remove", data__entry=entry_id).first()
        if removal is None:
            raise Refused(_("This player was not removed from this tournament."))
        undo(tournament, removal.revision, by=by)


def lost_by_restoring(tournament: Tournament, revision: int) -> list[int]:
    """The revisions of the actions that going back to this restore point would take back, newest first."""
    _restore_point(tournament.history.filter(revision=revision).first())
    since = undo_ranges(tournament.history.filter(revision__gte=revision))
    return [each.revision for each in not_undone(since) if (each.undoes_from or 0) < revision]


def restore(
    tournament: Tournament, revision: int, *, by: User | None, seen: int | None = None
) -> HistoryEntry:
    """Go back to just before the action that made this revision. `seen` is the revision that was shown."""
    with changing(tournament, by) as change, _keeping_to_one_section(tournament):
        point = _restore_point(_action(tournament, revision))
        if seen is not None and seen != tournament.revision:
            raise Refused(_("The tournament has just changed. Check again what would be taken back."))
        since = [*_actions_after(point), point]
        for move in move_halves.reversals(tournament, _undone_with(tournament, point, since[0])):
            message = (
                _(
                    "That moment cannot be restored, since a move was undone after it: “%(action)s”. Redo that first."
                )
                if move.is_redo
                else _(
                    "That moment cannot be restored, since a move came after it: “%(action)s”. Undo that first."
                )
            )
            raise Locked(message % {"action": move.half})
        changes = journal.merge_changes(journal.from_json(entry.changes) for entry in reversed(since))
        if tournament.congress_id:
            changes = _without_shared_settings(tournament, changes)
        overbooked = terms.overbooked(tournament)
        reverting.revert(tournament, changes)
        if broken := integrity.faults(tournament):
            raise Refused(_("That moment cannot be restored. %(fault)s") % {"fault": broken[0]})
        after_undo.update_queue(tournament, _undone_with(tournament, point, since[0]), overbooked)
        noted = _note(change, changes, "history.restore", _restore_summary(point))
        noted.is_restore_point = bool(noted.changes)
        return _record_undone_range(noted, point, since[0])


@contextmanager
def _keeping_to_one_section(tournament: Tournament) -> Iterator[None]:
    """Refuse a block that brings someone back who has meanwhile entered another section."""
    before = section_rules.in_two_sections(tournament)
    yield
    if len(after := section_rules.in_two_sections(tournament)) > len(before):
        name = next((name for name in after if name not in before), after[0])
        message = _("That would put %(name)s in two sections. Move them back instead.")
        raise Blocked(message % {"name": name}, [])


def _without_shared_settings(tournament: Tournament, changes: Changes) -> Changes:
    """Restoring one section must not change the dates, venue or visibility of its whole congress."""
    kept = dict(changes)
    was = kept.pop(("tournament", tournament.pk), None)
    if was and (own := {name: value for name, value in was.values.items() if name not in SHARED_SETTINGS}):
        kept["tournament", tournament.pk] = was._replace(values=own)
    return kept


def _subject(entry: HistoryEntry) -> str:
    """The summary of the action, or for an undo or a redo that of the action that it concerns."""
    if entry.action != "history.undo":
        return cast(str, entry.summary)
    # Version 0.1.0 kept it in the data.
    return cast(str, entry.data.get("subject") or entry.summary.values["action"])


def _restore_summary(point: HistoryEntry) -> Message:
    """It quotes no restore, not even inside an undo, or quotations could nest without end."""
    subject = _subject(point)
    if point.action == "history.restore":
        return summaries.WENT_BACK_TO_RESTORE(time=at_moment(point.at))
    if isinstance(subject, Message) and subject.code == summaries.WENT_BACK.code:
        return summaries.WENT_BACK_TO_UNDO(time=at_moment(point.at))
    return summaries.WENT_BACK(action=point.summary)


def _action(tournament: Tournament, revision: int) -> HistoryEntry:
    if (action := tournament.history.filter(revision=revision).first()) is None:
        raise Refused(_("The history has no such action."))
    return action


def _restore_point(action: HistoryEntry | None) -> HistoryEntry:
    if action is None or not action.is_restore_point:
        raise Refused(_("There is no such restore point. The oldest ones are dropped."))
    return action


def _actions_after(action: HistoryEntry) -> QuerySet[HistoryEntry]:
    """The later actions with their undo data, newest first. Their texts are left out, being slow to read."""
    later = action.tournament.history.filter(revision__gt=action.revision)
    return later.only("tournament", "changes", *UndoRange._fields)


def _undone_with(
    tournament: Tournament, first: HistoryEntry, last: HistoryEntry
) -> Callable[[set[int]], set[int]]:
    """A function that tells which of some revisions are undone, once those from `first` to `last` have been."""
    new_undo = UndoRange(tournament.revision + 1, first.revision, last.revision)
    return lambda revisions: undone_among(tournament, revisions, new_undo)


def _note(change: Change, changes: Changes, action: str, summary: Message, **data: Any) -> HistoryEntry:
    noted = change.note(action, summary, **data)
    if any(table in ("round", "tournament") for table, _pk in changes):
        change.cancel_live_job()  # it was started from rounds or settings that have just been reverted
    return noted


def _record_undone_range(noted: HistoryEntry, first: HistoryEntry, last: HistoryEntry) -> HistoryEntry:
    """Record in an undo or restore the first and last action that it took back."""
    noted.undoes_from, noted.undoes_to = first.revision, last.revision
    noted.save(update_fields=["undoes_from", "undoes_to", "is_restore_point"])
    restore_points.drop_oldest(noted.tournament_id)
    return noted


def _blocked_error(target: HistoryEntry, blockers: list[HistoryEntry]) -> Blocked:
    named = [f"“{entry}” ({_time(entry)})" for entry in blockers[:_MAX_BLOCKERS_NAMED]]
    if len(blockers) > _MAX_BLOCKERS_NAMED:
        named.append(_("and %(count)d more") % {"count": len(blockers) - _MAX_BLOCKERS_NAMED})
    message = ngettext(
        "“%(action)s” cannot be undone, because a later action depends on it: %(later)s.",
        "“%(action)s” cannot be undone, because later actions depend on it: %(later)s.",
        len(blockers),
    )
    return Blocked(message % {"action": target, "later": "; ".join(named)}, blockers)


def _time(entry: HistoryEntry) -> str:
    return time_format(timezone.localtime(entry.at))
