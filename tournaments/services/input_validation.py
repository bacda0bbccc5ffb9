"""Turns what was typed into a model's values, or refuses it field by field."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models.details import PlayerDetails
from tournaments.services import field_errors, typed_values
from tournaments.services.refusals import InvalidFields
from trf_io._internal import (
    FIRST_BIRTH_YEAR,
    has_stacked_accents,
    is_possible_birth_date,
    is_readable,
    tidy,
)

_UPPER_CASE = frozenset({"title", "federation"})
_ZERO_MEANS_NONE = frozenset({"rating", "fide_rating", "rapid_rating", "blitz_rating", "fide_id"})
_MARKDOWN = frozenset({"description"})
_MAX_TIDIED_LENGTH = 1000  # composing a run of accents takes quadratic time


def clean(
    model: type[models.Model], typed: Mapping[str, Any], allowed: Collection[str], *, stored: object = None
) -> dict[str, Any]:
    """The typed values, normalised and validated. Raises InvalidFields.

    `stored` is the row that the values correct or are copied from. A value that it already holds skips `_objection`.
    """
    values, errors = {}, {}
    for name, value in typed.items():
        field = model._meta.get_field(name)
        if name not in allowed or not isinstance(field, models.Field):
            raise TypeError(f"{model.__name__}.{name} cannot be set here")
        try:
            values[name] = field.clean(_normalise(field, value), None)
        except ValidationError as error:
            errors[name] = field_errors.reason(field, error)
            continue
        is_new = values[name] != getattr(stored, name, None)
        if is_new and (objection := _objection(model, name, values[name])):
            errors[name] = objection
    if errors:
        raise InvalidFields(errors)
    return values


def _objection(model: type[models.Model], name: str, value: object) -> str:
    """Why a well-formed text is refused all the same, or "".

    The models do not check this, so that any stored value still loads.
    """
    if not value or not isinstance(value, str):
        return ""
    if has_stacked_accents(value):
        return _("A letter has too many accents.")
    if not issubclass(model, PlayerDetails):
        return ""
    if name in ("name", "latin_name") and not is_readable(value):
        return _("A name needs at least one letter.")
    if name == "birth_date" and not is_possible_birth_date(value):
        return _("A birth date is between %(year)d and today.") % {"year": FIRST_BIRTH_YEAR}
    return ""


def _normalise(field: models.Field[Any, Any], value: Any) -> Any:
    if isinstance(value, str):
        value = _normalise_text(field, value)
    if value in ("", None) or (field.name in _ZERO_MEANS_NONE and not str(value).strip("0")):
        if field.null or field.blank:
            return None if field.null else ""
        raise ValidationError(field.error_messages["blank"])
    if isinstance(field, models.DecimalField):
        return Decimal(f"{field.to_python(value).normalize():f}")  # 0.50 has no more places than 0.5
    return value


def _normalise_text(field: models.Field[Any, Any], text: str) -> str:
    is_multiline, limit = isinstance(field, models.TextField), field.max_length
    if is_multiline:
        text = text.replace("\r\n", "\n")  # a browser counts a line break as one character, and sends two
    if len(text) > ((limit or len(text)) if is_multiline else _MAX_TIDIED_LENGTH):
        raise ValidationError(
            ngettext(
                "Use at most %(limit)d character.",
                "Use at most %(limit)d characters.",
                limit or _MAX_TIDIED_LENGTH,
            )
            % {"limit": limit or _MAX_TIDIED_LENGTH}
        )
    if field.name in _MARKDOWN:
        return "\n".join(map(_tidy_with_indent, text.splitlines())).strip("\n")
    if is_multiline:
        return "\n".join(filter(None, map(tidy, text.splitlines())))
    text = tidy(text)
    if isinstance(field, models.DecimalField):
        if len(text) > 20 or "e" in text.lower():
            raise ValidationError(field.error_messages["invalid"], params={"value": text})
        return typed_values.decimal_number(text)
    if isinstance(field, models.DateTimeField):
        return typed_values.iso_date_and_time(text)
    if isinstance(field, models.DateField):
        return typed_values.iso_date(text)
    if field.name == "birth_date":
        return typed_values.iso_birth_date(text)
    return text.upper() if field.name in _UPPER_CASE else text


def _tidy_with_indent(line: str) -> str:
    """The tidied line with its indentation, by which Markdown nests lists."""
    return (line[: len(line) - len(line.lstrip(" \t"))] + tidy(line)).rstrip()
