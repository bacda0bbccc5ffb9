"""Which columns a save carries, and what each may hold. A save can come from anyone, so every value is checked."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils.translation import gettext as _

from pairing._internal import SearchLog, fits_every_zone, log_text, message_from_json, tiebreak
from tournaments.models import MAX_ROUNDS, Entry, ForbiddenGroup, Tournament
from tournaments.models.amounts import MAX_AMOUNT
from tournaments.models.announcement import LONGEST_ANNOUNCEMENT, MAX_ANNOUNCEMENTS, Announcement
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.fee_class import LONGEST_CLASS_NAME, MAX_FEE_CLASSES, FeeClass
from tournaments.models.hand_edit import HandEdit
from tournaments.models.import_check import ImportCheck
from tournaments.models.message_field import MessageField
from tournaments.services.prizes.validation import is_prize_fund
from tournaments.services.storage.tournament_tables import Table, table_of
from trf_io import read_trf
from trf_io._internal import tidy

# Left out, and worked out again on loading.
DERIVED = frozenset({"entry.folded_name", "historyentry.revision", "historyentry.search_text"})
# Undo data holds this installation's ids, and would be a way to write rows unchecked.
UNDO_DATA = frozenset({"historyentry.changes", "historyentry.is_restore_point"})
# Only a desk on this site can send a change again.
TOKENS = frozenset({"historyentry.token"})
# Of an action's data a save keeps only its round and these links: the report's comments and unpairing read them.
ACTION_DATA = "historyentry.data"
ACTION_LINKS: dict[str, type[models.Model]] = {"entry": Entry, "group": ForbiddenGroup}
# Digests over this installation's ids. A save says only whether each still held.
DIGESTS = frozenset({"tournament.start_list_digest", "round.input_digest"})
# JSON objects whose values are the ids of entries.
ENTRY_IDS = frozenset({"round.entry_ids", "importedevent.entry_ids"})
# A save counts revisions from 1, in the order of its history.
REVISIONS = frozenset({"historyentry.undoes_from", "historyentry.undoes_to"})

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_MAX_DEPTH = 20


@cache
def saved_fields(table: Table) -> dict[str, models.Field[Any, Any]]:
    """The table's columns that a save carries. Links to accounts, clubs and the club's list are left out."""
    outward = {name for name, model in table.links.items() if model is Tournament or not table_of(model)}
    return {
        name: field
        for name, field in table.fields.items()
        if name not in outward and f"{table.name}.{name}" not in DERIVED | UNDO_DATA | TOKENS
    }


def checked_value(column: str, field: models.Field[Any, Any], value: Any) -> Any:
    """Check a value from a save, and convert it for the model. `column` is "table.column". Raises ValidationError."""
    if value is None and field.null:
        return None
    wrong = ValidationError(_("The value is not of the right kind."))
    if not isinstance(field, models.JSONField):
        if type(value) is not (bool if column in DIGESTS else _json_type(field)):
            raise wrong
        if column in DIGESTS or field.is_relation:
            return value
        try:
            value = field.to_python(value)
        except (ArithmeticError, ValueError):
            raise wrong from None
        if isinstance(value, datetime) and not fits_every_zone(value):
            raise wrong
        if isinstance(field, models.IntegerField):
            # SQLite would hold more, and the site's backups could then not be restored on PostgreSQL.
            least, most = BaseDatabaseOperations.integer_field_ranges[field.get_internal_type()]
            if not least <= value <= most:
                raise ValidationError(_("The number is out of range."))
        if isinstance(field, models.CharField) and _CONTROL.search(value):
            raise ValidationError(_("It holds a control character."))
        field.validate(value, None)
        field.run_validators(value)
    if rule := RULES.get(column):
        try:
            is_valid = value is not None and _depth(value) <= _MAX_DEPTH and rule(value)
        except Exception:  # these parsers expect our own data, and may raise anything on untrusted input
            is_valid = False
        if not is_valid:
            raise wrong
    return field.to_python(value) if isinstance(field, MessageField) else value


def _json_type(field: models.Field[Any, Any]) -> type:
    if isinstance(field, models.BooleanField):
        return bool
    if isinstance(field, models.FloatField):
        return float
    return int if isinstance(field, models.IntegerField) or field.is_relation else str


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)


def _string_list_rule(
    rule: Callable[[str], object] = lambda text: True, most: int = 100_000
) -> Callable[[Any], bool]:
    """A rule for a list of at most `most` strings, each of which passes `rule`."""
    return lambda items: (
        isinstance(items, list) and len(items) <= most and all(isinstance(i, str) and rule(i) for i in items)
    )


def _numbered_object_rule(rule: Callable[[Any], bool]) -> Callable[[Any], bool]:
    """A rule for an object whose keys are numbers, and whose values pass `rule`."""
    return lambda items: all(re.fullmatch("[0-9]{1,4}", key) and rule(item) for key, item in items.items())


def _is_hand_edit(edit: Any) -> bool:
    are_lists = all(isinstance(edit[key], list) for key in ("changes", "breaches"))
    read = HandEdit.from_json(edit)
    return are_lists and isinstance(read.by, str) and fits_every_zone(read.at)


def _is_import_check(stored: Any) -> bool:
    check = ImportCheck.from_json(stored)
    counts = (check.round, *(count for count in (check.differing, check.breach_count) if count is not None))
    return all(type(count) is int and 0 <= count < 100_000 for count in counts) and bool(check.sentences)


def _are_bonus_points(pairs: Any) -> bool:
    """Whether they are rounds with points, which leave a total within a TRF's columns."""
    return (
        isinstance(pairs, list)
        and len(pairs) < 100
        and all(n is None or (type(n) is int and 0 <= n <= MAX_ROUNDS) for n, _points in pairs)
        and all(re.fullmatch(r"-?[0-9]{1,2}(\.[0-9]{1,9})?", points) for _n, points in pairs)
        and sum(abs(Decimal(points)) for _n, points in pairs) < 100
    )


def _are_fee_classes(stored: Any) -> bool:
    amounts = (each[key] for each in stored for key in ("amount", "late_amount") if each[key] is not None)
    if len(stored) > MAX_FEE_CLASSES or not all(
        re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,3})?", a) for a in amounts
    ):
        return False
    classes = [FeeClass.from_json(each) for each in stored]
    return (
        [each.to_json() for each in classes] == stored
        and len({each.name for each in classes}) == len(classes)
        and all(0 < len(each.name) <= LONGEST_CLASS_NAME and each.name == tidy(each.name) for each in classes)
        and all(max(each.amount, each.late_amount or 0) <= MAX_AMOUNT for each in classes)
    )


def _are_announcements(stored: Any) -> bool:
    posted = [Announcement.from_json(each) for each in stored]
    return (
        len(posted) <= MAX_ANNOUNCEMENTS
        and [each.to_json() for each in posted] == stored
        and all(re.fullmatch("[0-9a-f]{32}", each.id) for each in posted)
        and all(each.posted_at.tzinfo and fits_every_zone(each.posted_at) for each in posted)
        and all(len(each.text) <= LONGEST_ANNOUNCEMENT for each in posted)
        and all(line == tidy(line) for each in posted for line in each.text.split("\n"))
    )


def _is_message(stored: Any) -> bool:
    return isinstance(message_from_json(stored), str)


def _is_trf(text: str) -> bool:
    return not text or not read_trf(text).errors


# Every JSON column needs one, since the model says nothing of its shape.
RULES: dict[str, Callable[[Any], object]] = {
    "tournament.tiebreaks": _string_list_rule(tiebreak, most=20),
    "tournament.round_dates": _string_list_rule(
        lambda text: not text or date.fromisoformat(text), MAX_ROUNDS
    ),
    "tournament.round_times": _string_list_rule(
        lambda text: re.fullmatch("(([01][0-9]|2[0-3]):[0-5][0-9])?", text), MAX_ROUNDS
    ),
    "tournament.fee_classes": _are_fee_classes,
    "tournament.announcements": _are_announcements,
    "entry.virtual_points": _string_list_rule(
        lambda text: len(text) < 10 and abs(Decimal(text)) < 1000, MAX_ROUNDS
    ),
    "tournament.prize_fund": is_prize_fund,
    "prizeoverrule.reason": _is_message,
    "entry.bonus_points": _are_bonus_points,
    "entry.lapsed_byes": _numbered_object_rule(lambda kind: kind in BOOKABLE_BYES),
    "round.engine_input": _is_trf,
    "round.log": lambda log: log_text(SearchLog.from_json(log)),
    "round.hand_edits": lambda edits: isinstance(edits, list) and all(map(_is_hand_edit, edits)),
    **dict.fromkeys(("historyentry.summary", "historyentry.reason"), _is_message),
    "importedevent.trf": _is_trf,
    "importedevent.comments": _string_list_rule(lambda text: text.isprintable() or text == tidy(text)),
    "importedevent.checks": lambda checks: (
        isinstance(checks, list) and len(checks) <= MAX_ROUNDS and all(map(_is_import_check, checks))
    ),
    ACTION_DATA: lambda data: all(
        key in ("round", *ACTION_LINKS) and type(item) is int for key, item in data.items()
    ),
    **dict.fromkeys(ENTRY_IDS, _numbered_object_rule(lambda entry_id: type(entry_id) is int)),
}
