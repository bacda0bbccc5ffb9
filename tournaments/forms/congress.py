"""Making a congress, gathering tournaments into one, and editing it and its sections."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats import DEFAULT_FORMAT, FORMATS
from tournaments.forms.base import SeenForm, ServiceForm, choice, posted_number, text
from tournaments.forms.settings import CYCLES
from tournaments.models import Tournament
from tournaments.models.congress import MAX_SECTIONS
from tournaments.models.details import MAX_RATING, PlayerDetails, rating_field
from tournaments.services.congress.gathering import Effect
from tournaments.services.refusals import Refused

FIRST_ROWS = 3
SEXES = [
    ("", pgettext_lazy("of any sex", "Everyone")),
    (PlayerDetails.Sex.FEMALE, _("Women and girls")),
    (PlayerDetails.Sex.MALE, _("Men and boys")),
]


class CongressNameForm(ServiceForm):
    name = text(pgettext_lazy("of an event or a club", "Name"))


class RenameCongressForm(CongressNameForm, SeenForm):
    pass


class NewCongressForm(CongressNameForm):
    place = text(pgettext_lazy("where an event is held", "Place"))
    start_date = text(_("First day"), type="date")
    end_date = text(_("Last day"), type="date")


class SectionFields(ServiceForm):
    section_name = text(_("Name of the section"))
    min_rating = text(_("Lowest rating"), inputmode="numeric")
    max_rating = text(_("Highest rating"), inputmode="numeric")
    min_age = text(_("Lowest age"), inputmode="numeric")
    max_age = text(_("Highest age"), inputmode="numeric")
    only_sex = choice(_("Open to"), SEXES)
    capacity = text(pgettext_lazy("how many may enter", "Places"), inputmode="numeric")

    def add_error(self, field: str | None, error: Any) -> None:
        """The model's message for a bad rating speaks of an unrated player, which does not suit a limit."""
        if field in ("min_rating", "max_rating") and error == rating_field("").error_messages["invalid"]:
            error = _("Give a whole number from %(low)s to %(high)s.") % {"low": 1, "high": MAX_RATING}
        super().add_error(field, error)


class EditSectionForm(SectionFields, SeenForm):
    pass


class NewSectionForm(SectionFields):
    """It has every format's fields, and the stylesheet hides those that the chosen one does not use."""

    format = choice(pgettext_lazy("of a tournament", "Format"), Tournament.Format.choices)
    planned_rounds = text(pgettext_lazy("how many", "Rounds"), inputmode="numeric")
    cycles = choice(_("Everyone meets"), CYCLES)

    field_order = ["section_name", "format", "planned_rounds", "cycles"]
    USUAL = {"format": DEFAULT_FORMAT, "planned_rounds": "5", "cycles": "1"}

    def __init__(self, data: Any = None, *, initial: Any = None, **options: Any) -> None:
        super().__init__(data, initial=initial or self.USUAL, **options)

    def fields_with_formats(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each field, with the formats that do not use it."""
        return [
            (field, [name for name, format in FORMATS.items() if field.name in format.unused_settings])
            for field in self
        ]

    def clean(self) -> dict[str, Any]:
        """Leave out the hidden fields, since nobody could see or fix an error in them."""
        format = FORMATS.get(self.cleaned_data.get("format", ""))
        unused = format.unused_settings if format else ()
        return {name: value for name, value in self.cleaned_data.items() if name not in unused}

    def is_blank(self) -> bool:
        return not any(self[name].data for name in SectionFields.base_fields)


def section_rows(posted: QueryDict, *, adding: bool) -> list[NewSectionForm]:
    """The rows of the form for a new congress. While a row is being added they are unbound, and keep what was typed."""
    count = min((posted_number(posted, "rows") or FIRST_ROWS) + adding, MAX_SECTIONS)
    prefixes = [f"section{number}" for number in range(1, count + 1)]
    if posted and not adding:
        return [NewSectionForm(posted, prefix=prefix) for prefix in prefixes]
    rows, usual = [], NewSectionForm.USUAL
    for prefix in prefixes:
        typed = {name: posted.get(f"{prefix}-{name}", usual.get(name)) for name in NewSectionForm.base_fields}
        rows.append(NewSectionForm(prefix=prefix, initial=typed))
    return rows


class GatheredSectionForm(ServiceForm):
    """One tournament on the page that gathers them. A change that would be hard to take back needs a tick."""

    section_name = text(_("Name of the section"))

    def __init__(self, data: Any, effect: Effect, name: str) -> None:
        super().__init__(data, prefix=effect.tournament.slug, initial={"section_name": name})
        self.effect = effect
        if effect.needs_consent:
            self.fields["agreed"] = forms.BooleanField(
                label=_("Gather it all the same"),
                error_messages={"required": _("Tick this, or leave the tournament out.")},
            )


def refuse_rows(rows: Sequence[ServiceForm], refusals: Mapping[int, Refused]) -> None:
    for index, refusal in refusals.items():
        rows[index].refuse(refusal)
