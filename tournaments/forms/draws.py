"""Typing in the numbers from a draw in the hall."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.forms.base import ServiceForm, posted_number, text
from tournaments.models import Entry


class NumbersForm(ServiceForm):
    """A field for each player, named as `draws.as_typed` names its errors."""

    def __init__(self, data: Any, field: Sequence[Entry], numbers: Mapping[int, int]) -> None:
        super().__init__(data, initial={f"number_{pk}": number for pk, number in numbers.items()})
        self.entries = field
        for entry in field:
            label = _("Number of %(name)s") % {"name": entry.display_name}
            self.fields[f"number_{entry.pk}"] = text(label, inputmode="numeric")

    def rows(self) -> list[tuple[Entry, forms.BoundField]]:
        return [(entry, self[f"number_{entry.pk}"]) for entry in self.entries]

    def numbers(self) -> dict[int, int]:
        """The typed numbers by entry id. Anything that is no number gives 0."""
        self.is_valid()
        return {entry.pk: posted_number(self.cleaned_data, f"number_{entry.pk}") for entry in self.entries}
