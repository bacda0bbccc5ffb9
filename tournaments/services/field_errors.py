"""Error messages for a number or a date that cannot be stored. They say what the field takes, unlike Django's."""

from __future__ import annotations

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import connection, models
from django.utils.translation import gettext as _

from tournaments.services import typed_values


def reason(field: models.Field[Any, Any], error: ValidationError) -> str:
    """The message for a field's error.

    One sentence covers every way to be wrong: empty, no number, too small or too large.
    """
    if error.error_list[0].code == typed_values.AMBIGUOUS:
        return error.messages[0]
    if isinstance(field, models.DateTimeField):
        return _("Write a date and time as 2026-01-31 18:30.")
    if isinstance(field, models.DateField):
        return _("Write a date as 2026-01-31.")
    if not isinstance(field, models.IntegerField | models.DecimalField) or field.choices:
        return error.messages[0]
    lows = [each for each in field.validators if isinstance(each, MinValueValidator)]
    highs = [each for each in field.validators if isinstance(each, MaxValueValidator)]
    if custom_message := next((each.message for each in (*lows, *highs) if "message" in vars(each)), None):
        return str(custom_message)
    limits = {"low": max(each.limit_value for each in lows), "high": min(each.limit_value for each in highs)}
    if isinstance(field, models.DecimalField) and field.decimal_places > 1:
        message = _("Give a number from %(low)s to %(high)s. Decimals allowed: %(decimals)d.")
        return message % (limits | {"decimals": field.decimal_places})
    if isinstance(field, models.DecimalField):
        return _("Give a number from %(low)s to %(high)s, with at most one decimal.") % limits
    # SQLite would store more than the column's type promises.
    limits["high"] = min(limits["high"], connection.ops.integer_field_ranges[field.get_internal_type()][1])
    return _("Give a whole number from %(low)s to %(high)s.") % limits
