"""Shows the settings that the sections of a congress share."""

import re
from datetime import date, datetime
from html import unescape
from typing import Any

from django import forms, template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from tournaments import description_html, languages
from tournaments.models import Tournament
from tournaments.models.congress import SHARED_SETTINGS

register = template.Library()
_NEW_LINE = re.compile(r"(?=<(?:p|pre|h\d|li|br|td|th)\b)")


@register.filter
def shared_labels(form: forms.Form) -> list[str]:
    """The labels of the form's fields that hold for all sections."""
    return [str(field.label) for field in form if field.name in SHARED_SETTINGS]


@register.filter
def setting_label(name: str) -> str:
    return _("invitation as a PDF") if name == "invitation_pdf" else str(_field(name).verbose_name)


@register.filter
def setting_value(tournament: Tournament, name: str) -> str:
    """A setting in a few words, or "" if it is empty."""
    value, field = getattr(tournament, name), _field(name)
    if choices := (languages.choices() if name == "language" else field.choices):
        return str(dict(choices).get(value, value))
    if name == "invitation_pdf":  # the column holds a digest
        return _("A file") if value else ""
    if name == "description":  # its words, without the Markdown
        spaced = _NEW_LINE.sub(" ", description_html.render(value))
        value = " ".join(unescape(strip_tags(spaced)).split())
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case datetime():
            return date_format(timezone.localtime(value, tournament.zone), "DATETIME_FORMAT")
        case date():
            return date_format(value)
    return Truncator(", ".join(str(value or "").splitlines())).chars(80)


def _field(name: str) -> Any:
    return Tournament._meta.get_field(name)
