"""Erases a person's data. Their games stay under a placeholder name, and no undo data is kept."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from pairing._internal import message_from_json
from tournaments.messages import summaries
from tournaments.models import (
    Club,
    ClubPlayer,
    Entry,
    HistoryEntry,
    ImportedEvent,
    OutgoingMail,
    PrivateLink,
    Registration,
    Tournament,
    User,
)
from tournaments.models.hand_edit import HandEdit
from tournaments.models.search_text import search_text
from tournaments.services import row_locks
from tournaments.services.participants import entries
from tournaments.services.people import clubs
from tournaments.services.personal_data import file_comments, person_search
from tournaments.services.personal_data.former_entries import EntryChange
from tournaments.services.personal_data.history_mentions import PersonHistory
from tournaments.services.personal_data.person_search import DataSubject
from tournaments.services.personal_data.typed_reasons import TypedReasons
from tournaments.services.rating_reports import change_tracking
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, emails
from tournaments.services.storage import journal
from tournaments.services.storage.journal import OldRow
from tournaments.services.storage.tournament_tables import Values, json_value
from tournaments.services.storage.writer import changing

_ROUND_TEXTS = ("engine_input", "log", "hand_edits")


class Outdated(Refused):
    """The person's rows are not those that were shown."""


def erase(club: Club, keys: Collection[str], *, by: User | None, seen: str | None = None) -> None:
    """Erase all of the chosen rows or none. `keys` are search hits' keys, and `seen` the fingerprint that was shown."""
    # Find the tournaments before any lock is taken, since that reads all of the club's histories.
    ids = {tournament.pk for tournament in person_search.subject_of(club, keys).tournaments()}
    with transaction.atomic():
        row_locks.lock_tournaments(ids)
        locked = list(Tournament.with_deleted.filter(pk__in=ids).order_by("pk"))
        clubs.lock(club.pk)
        subject = person_search.subject_of(club, keys, histories=ids)
        if not subject:
            raise Refused(_("Nothing of this is left to erase."))
        if {each.pk for each in subject.tournaments()} - ids or seen not in (None, subject.fingerprint):
            raise Outdated(_("What the club holds about this person has just changed. Check the list again."))
        for tournament in locked:
            _erase_from(tournament, subject, by)
        ClubPlayer.objects.filter(pk__in=[player.pk for player in subject.players]).delete()


def _erase_from(tournament: Tournament, subject: DataSubject, by: User | None) -> None:
    """Erase the person from one locked tournament, and note that in its history if anything changed."""
    history = PersonHistory(tournament, subject)
    redaction = history.redaction
    own = [entry for entry in subject.entries if entry.tournament_id == tournament.pk]
    # Outside `changing`, whose journal would keep the erased values as undo data.
    with change_tracking.erasing(tournament):
        for entry in own:
            Entry.objects.filter(pk=entry.pk).update(**redaction.blank(entry.pk))
    had_registered = _delete_registrations(
        [e for e in subject.registrations if e.tournament_id == tournament.pk]
    )
    rows_changed = []
    if not history.names_only_a_namesake:
        reasons = TypedReasons(history)
        rows_changed = [*_redact_rows(history, reasons), *_redact_history(history, reasons)]
    if tournament.deleted_at or not (own or had_registered or any(rows_changed)):
        return
    with changing(tournament, by) as change:
        change.cancel_live_job()  # a search that is under way would store the name again
        change.note("entry.erase", summaries.ERASED())
        if not tournament.rounds.exists():
            for entry in own:
                entry.tournament = tournament
                entries.remove(entry, by=by)
        admission.fill_places(tournament)


def _delete_registrations(registrations: list[Registration]) -> bool:
    """Delete these registrations with their private links and unsent mail. Returns whether there were any."""
    ids = [registration.pk for registration in registrations]
    OutgoingMail.objects.filter(kind__in=emails.KINDS, about__in=ids).delete()
    Registration.objects.filter(pk__in=ids).delete()
    PrivateLink.objects.filter(
        pk__in=[registration.link_id for registration in registrations if registration.link_id]
    ).delete()
    return bool(ids)


def _redact_rows(history: PersonHistory, reasons: TypedReasons) -> Iterator[bool]:
    """Redact the texts in the tournament's present rows. Yields whether each row changed."""
    tournament, redaction = history.tournament, history.redaction
    for round in tournament.rounds.all():
        texts = {name: getattr(round, name) for name in _ROUND_TEXTS}
        yield _rewrite(round, **_redact_round(history, reasons, texts, round.entry_ids))
    for job in tournament.jobs.all():
        log = redaction.log(job.log, history.entry_ids_in(job))
        yield _rewrite(job, message=redaction.text(job.message), log=log)
    for group in tournament.forbidden_groups.filter(whole_club=False):
        yield _rewrite(group, **_redact_group(history, group.pk, {"name": group.name}))
    for overrule in tournament.prize_overrules.all():
        yield _rewrite(overrule, reason=reasons.of_overrule(overrule.reason))
    for imported in ImportedEvent.objects.filter(tournament=tournament):
        comments = file_comments.without_them(history, imported)
        yield _rewrite(imported, trf=redaction.trf(imported.trf, imported.entry_ids), comments=comments)


def _redact_history(history: PersonHistory, reasons: TypedReasons) -> Iterator[bool]:
    """Redact each action's summary, reason, data and undo data. Yields whether each changed."""
    steps = {(step.action.pk, step.entry_id): step for step in history.steps}
    entry_ids_by_round = dict(history.tournament.rounds.values_list("pk", "entry_ids"))
    redaction = history.redaction
    for action in history.actions:
        changes = journal.from_json(action.changes)
        for (table, pk), (kind, values) in changes.items():
            if (
                table == "entry"
                and (step := steps.get((action.pk, pk)))
                and history.is_erased(pk, step.before)
            ):
                values = redaction.details(pk, values)
            elif table == "round":
                # Actions come newest first. One that did not change `entry_ids` has the value from the later ones.
                entry_ids_by_round[pk] = values.get("entry_ids", entry_ids_by_round.get(pk, {}))
                values = _redact_round(history, reasons, values, entry_ids_by_round[pk])
            elif table == "forbiddengroup":
                values = _redact_group(history, pk, values)
            elif table == "prizeoverrule" and "reason" in values:
                values = values | {
                    "reason": json_value(reasons.of_overrule(message_from_json(values["reason"])))
                }
            changes[table, pk] = OldRow(kind, values)
        summary = redaction.text(
            reasons.without_old_sentences(action.summary), history.meaning_in_action(action)
        )
        reason = reasons.of_action(action)
        yield _rewrite(
            action,
            summary=summary,
            reason=reason,
            search_text=search_text(summary, reason, action.user_name),
            data=_redact_data(history, reasons, action, steps.get((action.pk, action.data.get("entry")))),
            changes=journal.to_json(changes),
        )


def _redact_data(
    history: PersonHistory, reasons: TypedReasons, action: HistoryEntry, step: EntryChange | None
) -> dict[str, Any]:
    """An action's `data`, with its texts and the old and new details of a correction redacted."""
    data = dict(action.data)
    # Version 0.1.0 kept these two here.
    if reasons.has_old_sentence(action):
        data.pop("reason", None)
    if "subject" in data:
        subject = reasons.without_old_sentences(data["subject"])
        data["subject"] = history.redaction.text(subject, history.meaning_in_action(action))
    if action.action == "entry.edit" and step:
        for side, whole in (("before", step.before), ("after", step.after)):
            if side in data and history.is_erased(step.entry_id, whole):
                data[side] = history.redaction.details(step.entry_id, data[side])
    return data


def _redact_round(
    history: PersonHistory, reasons: TypedReasons, values: Values, ids: dict[str, int]
) -> Values:
    """Some columns of a round, redacted. `ids` are its entries by TPN."""
    redacted = history.redaction.round(values, ids)
    if "hand_edits" in values:
        redacted["hand_edits"] = [
            history.redaction.hand_edit(edit, history.meaning_in_hand_edit(edit))
            ._replace(reason=reasons.of_hand_edit(edit))
            .to_json()
            for edit in map(HandEdit.from_json, values["hand_edits"])
        ]
    return redacted


def _redact_group(history: PersonHistory, group_id: int, values: Values) -> Values:
    if "name" in values and not values.get("whole_club"):
        return values | {
            "name": history.redaction.typed(values["name"], history.meaning_in_group(group_id))[:100]
        }
    return values


def _rewrite(row: Model, **values: Any) -> bool:
    """Store those of the values that differ from the row's. Returns whether any did."""
    changed = {name: value for name, value in values.items() if value != getattr(row, name)}
    return bool(changed and type(row)._base_manager.filter(pk=row.pk).update(**changed))
