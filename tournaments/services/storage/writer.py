"""The writer: `changing` wraps every change to a tournament in a transaction, with its lock, history and revision.

It does not write a service's rows. The service does that inside the block, while the journal records their old
values. `Change.note` then stores those as a history entry, and raises the revision.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pairing._internal import Message
from tournaments.messages import jobs as job_messages
from tournaments.messages import summaries
from tournaments.models import (
    Congress,
    Entry,
    ForbiddenGroup,
    HistoryEntry,
    PairingJob,
    RatingReport,
    Round,
    Tournament,
    User,
)
from tournaments.models.congress import SHARED_SETTINGS
from tournaments.models.tournament import next_revision
from tournaments.services.compiled_queries import compiled
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of
from tournaments.services.storage import journal, met_requests, restore_points
from tournaments.services.storage.journal import Changes, Journal
from tournaments.services.storage.revisions import Revisions, Touched, TouchedBoard

logger = logging.getLogger(__name__)


class Action(NamedTuple):
    """A history entry as it was stored, and the tournament's revision just before it."""

    entry: HistoryEntry
    previous_revision: int


_collected_actions: ContextVar[list[Action]] = ContextVar("actions")
_marked_reports: ContextVar[set[int]] = ContextVar("marked reports")

Row = TypeVar("Row", Entry, ForbiddenGroup, PairingJob, Round)


@dataclass(frozen=True)
class Change:
    """What `changing` yields: the locked tournament, the user who acts, and the means to note an action."""

    tournament: Tournament
    by: User | None
    _journal: Journal
    _noted: list[HistoryEntry] = field(default_factory=list)

    def note(
        self,
        action: str,
        summary: Message,
        touched: Touched | TouchedBoard = Touched.EVERYTHING,
        /,
        *,
        reason: str = "",
        **data: Any,
    ) -> HistoryEntry:
        """Store a history entry, which can be undone, for all that was written since the last note.

        A service that changed nothing notes nothing, and keeps the revision. `touched` tells caches how much has
        changed. `reason` is what the user typed, which must be in neither the summary nor the data.
        """
        entry = HistoryEntry(
            action=action, summary=summary, reason=reason, data=data, token=data.get("token") or None
        )
        return entry if self._journal.is_held else self._add(entry, self._journal.take(), touched)

    @contextmanager
    def as_one_action(self) -> Iterator[None]:
        """A block in which other services store no notes, so that the next note covers all that they wrote."""
        was_held, self._journal.is_held = self._journal.is_held, True
        try:
            yield
        finally:
            self._journal.is_held = was_held

    def without_undo(self) -> AbstractContextManager[None]:
        """A block whose writes no undo or restore takes back."""
        return self._journal.paused()

    def reload(self, row: Row) -> Row:
        """Bring up to date a row that was read before the lock was taken."""
        try:
            row.refresh_from_db()
        except row.DoesNotExist:
            raise Refused(_("This was removed a moment ago, perhaps at another desk.")) from None
        row.tournament = self.tournament
        return row

    def cancel_live_job(self, **which: int) -> None:
        """Cancel the queued or running search, for a change after which it must not store its pairing."""
        live = self.tournament.jobs.filter(state__in=PairingJob.LIVE, **which)
        if live.update(state=PairingJob.State.CANCELLED, finished_at=timezone.now()):
            self.note("job.cancel", summaries.PAIRING_CANCELLED(), Touched.NOTHING_PUBLIC)

    def _add(self, entry: HistoryEntry, changes: Changes, touched: Touched | TouchedBoard) -> HistoryEntry:
        # Read anew, since a nested `changing` may have raised them through another instance of the tournament.
        before = Revisions.read(self.tournament.pk)
        entry.tournament, entry.revision = self.tournament, next_revision(after=before.latest)
        entry.user, entry.user_name = self.by, str(self.by or "")
        with self._journal.paused():
            _store(entry, changes)
        self._set_revisions(before.after(touched, entry.revision))
        self._noted.append(entry)
        _collected_actions.get([]).append(Action(entry, before.latest))
        who = f"user {self.by.pk}" if self.by else "no user"
        transaction.on_commit(
            lambda: logger.info("Tournament %s: %s by %s", self.tournament.slug, entry.action, who)
        )
        return entry

    def _set_revisions(self, revisions: Revisions) -> None:
        columns = revisions.to_columns()
        with self._journal.paused():
            Tournament.with_deleted.filter(pk=self.tournament.pk).update(**columns)
            # In the change's own transaction, so that no change to a submitted event can go unnoticed.
            if reports := _report_ids(self.tournament.pk):
                RatingReport.objects.filter(pk__in=reports).update(uncompared_revision=revisions.latest)
                _marked_reports.get(set()).add(self.tournament.pk)
        vars(self.tournament).update(columns)

    def _wrote_any(self, columns: Collection[str]) -> bool:
        """Whether a noted action changed one of these columns of the tournament's own row."""
        rows = (
            journal.from_json(entry.changes).get(("tournament", self.tournament.pk)) for entry in self._noted
        )
        return any(was and not was.values.keys().isdisjoint(columns) for was in rows)

    def _close(self) -> None:
        """Record what was written after the last note: a restore walks back through the history, and needs it all."""
        if not (unnoted := self._journal.take()):
            return
        if self._noted:
            _store(
                self._noted[-1], journal.merge_changes([journal.from_json(self._noted[-1].changes), unnoted])
            )
            # The last note's `touched` did not cover these writes.
            current = Revisions.read(self.tournament.pk)
            self._set_revisions(current.after(Touched.EVERYTHING, current.latest))
        else:
            entry = HistoryEntry(action="tournament.change", summary=summaries.CHANGED())
            self._add(entry, unnoted, Touched.EVERYTHING)


@contextmanager
def changing(tournament: Tournament, by: User | None) -> Iterator[Change]:
    """Open a transaction, lock the tournament and reread it, and journal the writes. An exception rolls it back."""
    # PostgreSQL locks the row. SQLite ignores that, and takes its one write lock as the transaction begins.
    with _locking(tournament):
        journals = (wrapper for wrapper in connection.execute_wrappers if isinstance(wrapper, Journal))
        if outer := next((j for j in journals if j.tournament_id == tournament.pk), None):
            with outer.savepoint():
                yield (change := Change(tournament, by, outer))
        else:
            change = Change(tournament, by, Journal(tournament.pk))
            with connection.execute_wrapper(change._journal):  # noqa: SLF001
                yield change
                change._close()  # noqa: SLF001
        if tournament.congress_id and change._wrote_any(SHARED_SETTINGS):  # noqa: SLF001
            _share_settings(tournament, by)


@contextmanager
def changing_sections(congress: Congress) -> Iterator[list[Tournament]]:
    """Open a transaction, lock the congress, and yield its sections as they now are. Change each inside `changing`."""
    with transaction.atomic():
        if not _locked_congress(congress.pk):
            raise Refused(job_messages.TOURNAMENT_DELETED())
        yield sections_of(congress)


@contextmanager
def collect_actions() -> Iterator[list[Action]]:
    """Yield a list that gains each action that is noted inside the block, even if it is then rolled back."""
    actions: list[Action] = []
    token = _collected_actions.set(actions)
    try:
        yield actions
    finally:
        _collected_actions.reset(token)


@contextmanager
def collect_history_entries(tournament: Tournament) -> Iterator[list[HistoryEntry]]:
    """Yield a list that, after the block, holds the history entries that were stored inside it, oldest first.

    Filtering by user or by a range of revisions would catch another desk's too: two desks often share one account.
    """
    entries: list[HistoryEntry] = []
    with collect_actions() as actions:
        yield entries
    revisions = [action.entry.revision for action in actions]
    entries += (
        tournament.history.filter(revision__in=revisions).defer("changes", "search_text").order_by("revision")
    )


@contextmanager
def collect_marked_reports() -> Iterator[set[int]]:
    """Yield a set that gains the id of each tournament whose submitted report is marked as changed inside the block."""
    tournament_ids: set[int] = set()
    token = _marked_reports.set(tournament_ids)
    try:
        yield tournament_ids
    finally:
        _marked_reports.reset(token)


def _share_settings(source: Tournament, by: User | None) -> None:
    """Give the other sections of its congress the settings that they share with it."""
    sections = Tournament.objects.filter(congress=source.congress_id)
    for values in Tournament.with_deleted.filter(pk=source.pk).values(*SHARED_SETTINGS):
        for section in sections.exclude(pk=source.pk):
            if differing := [name for name, value in values.items() if getattr(section, name) != value]:
                with changing(section, by) as change:
                    vars(section).update(values)
                    section.save(update_fields=differing)
                    change.note("settings.share", summaries.SETTINGS_SHARED(section=source.section_name))


@contextmanager
def _locking(tournament: Tournament) -> Iterator[None]:
    """A transaction that holds the tournament's lock, and took that of its congress before it."""
    while True:
        with transaction.atomic():
            expected = tournament.congress_id
            _lock_and_reread(tournament)
            if tournament.congress_id in (expected, None):
                yield
                return
            # It has just become a section: give the lock back, and start again.
            transaction.set_rollback(True)


def _lock_and_reread(tournament: Tournament) -> None:
    if tournament.congress_id:  # first, so that actions on several sections cannot deadlock
        _locked_congress(tournament.congress_id)
    found = _locked(tournament.pk)
    # After a site restore, another event may have this id.
    if not found or found[0].created_at != tournament.created_at:
        raise Refused(job_messages.TOURNAMENT_DELETED())
    for column in Tournament._meta.concrete_fields:
        setattr(tournament, column.attname, getattr(found[0], column.attname))
    # As `refresh_from_db` does, forget the related rows that were read before.
    tournament._state.fields_cache.clear()  # noqa: SLF001
    vars(tournament).pop("_prefetched_objects_cache", None)


@compiled
def _locked(tournament_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).order_by()


@compiled
def _locked_congress(congress_id: int) -> QuerySet[Congress, int]:
    locked = Congress.objects.select_for_update(no_key=True).filter(pk=congress_id)
    return locked.order_by().values_list("pk", flat=True)


@compiled
def _report_ids(tournament_id: int) -> QuerySet[RatingReport, int]:
    return RatingReport.objects.filter(tournament=tournament_id).order_by().values_list("pk", flat=True)


def _store(entry: HistoryEntry, changes: Changes) -> None:
    entry.changes = journal.to_json(changes)
    entry.is_restore_point |= restore_points.is_due_before(changes)
    entry.save()
    met_requests.close_met(entry.tournament_id, entry.revision)
    if entry.is_restore_point:
        restore_points.drop_oldest(entry.tournament_id)
