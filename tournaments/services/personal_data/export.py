"""Collects a person's data as plain values, for a file that they can be given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Model
from django.utils import timezone

from tournaments.messages import in_words
from tournaments.models import Entry, ImportedEvent, PlayerRequest, Registration, Tournament
from tournaments.models.club_player import LISTED_DETAILS
from tournaments.models.details import DETAILS
from tournaments.models.entry import ENTRY_DETAILS
from tournaments.services.personal_data import file_comments, submitted_reports
from tournaments.services.personal_data.history_mentions import PersonHistory
from tournaments.services.personal_data.person_search import DataSubject

_ENTRY_FIELDS = (
    *ENTRY_DETAILS,
    "tpn",
    "first_round",
    "withdrawn_from",
    "is_expelled",
    "play_off_place",
    "typed_tiebreak",
    "checked_in",
    "fixed_table",
    "bonus_points",
)
_REGISTRATION_FIELDS = (
    *DETAILS,
    "state",
    "registered_at",
    "email",
    "phone",
    "language",
    "paid",
    "fee_class",
    "fee",
    "amount_paid",
    "confirmed_email",
    "stopped_announcements",
)
_REQUEST_FIELDS = ("kind", "round_number", "bye", "details", "asked_at", "is_declined", "is_closed")
_RECORD_FIELDS = (
    "round_number",
    "board",
    "colour",
    "result",
    "rating_result",
    "rating_colour",
    "postponed_until",
)


def as_plain_data(subject: DataSubject) -> dict[str, Any]:
    """All that the club holds about them, without private links. Of other players it has only the names."""
    return {
        "club": subject.club.name,
        "exported_at": timezone.now(),
        "club_list": [_values(player, LISTED_DETAILS) for player in subject.players],
        "entries": list(map(_entry, subject.entries)),
        "registrations": list(map(_registration, subject.registrations)),
        "history": [line for tournament in subject.tournaments() for line in _history(tournament, subject)],
        "rating_reports": [
            _values(each.report, ("name", "submitted_at", "state")) | {"submissions": each.lines}
            for each in submitted_reports.reports_of(subject)
        ],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    records = entry.records.select_related("opponent").order_by("round_number")
    return {
        "event": _event(entry.tournament),
        **_values(entry, _ENTRY_FIELDS),
        "rounds": [
            _values(r, _RECORD_FIELDS) | {"opponent": r.opponent and r.opponent.name} for r in records
        ],
        "forbidden_groups": [group.name for group in entry.forbidden_groups.all()],
        "overruled_prizes": [
            _values(each, ("amount", "trophy", "is_left_out")) | {"reason": in_words(each.reason)}
            for each in entry.prize_overrules.all()
        ],
    }


def _registration(registration: Registration) -> dict[str, Any]:
    requests = [
        _values(request, _REQUEST_FIELDS)
        for request in PlayerRequest.with_closed.filter(registration=registration)
    ]
    return {
        "event": _event(registration.tournament),
        **_values(registration, _REGISTRATION_FIELDS),
        "requests": requests,
    }


def _history(tournament: Tournament, subject: DataSubject) -> Iterator[dict[str, Any]]:
    """The history's summaries and a file's comments that certainly name the person, and their earlier details."""
    history = PersonHistory(tournament, subject)
    earlier: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for step in history.steps:
        details = {name: value for name, value in step.replaced.items() if name in ENTRY_DETAILS}
        if details and history.is_theirs(step.entry_id, step.before):
            earlier[step.action.pk].append(details)
    for imported in () if history.namesakes else ImportedEvent.objects.filter(tournament=tournament):
        for place in sorted(file_comments.naming_them(history, imported)):
            yield {"event": tournament.name, "at": tournament.created_at, "action": imported.comments[place]}
    for action in reversed(history.actions):
        is_named = history.redaction.text(action.summary) != action.summary and history.is_about_them(action)
        if is_named or action.pk in earlier:
            line = {"event": tournament.name, "at": action.at, "action": str(action) if is_named else ""}
            if is_named and action.reason:
                line["reason"] = in_words(action.reason)
            yield line | ({"earlier_details": earlier[action.pk]} if action.pk in earlier else {})


def _event(tournament: Tournament) -> dict[str, Any]:
    return _values(tournament, ("name", "place", "start_date", "end_date", "visibility", "deleted_at"))


def _values(row: Model, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
