"""The form with every section's first and last table."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.forms.base import ServiceForm
from tournaments.services.congress.tables import Ends
from tournaments.services.state.table_ranges import Hall


class TableRangesForm(ServiceForm):
    def __init__(self, data: Mapping[str, Any] | None, hall: Hall) -> None:
        super().__init__(data)
        self.sections = hall.sections
        for section in hall.sections:
            for end, label, index in (("first", _("First table"), 0), ("last", _("Last table"), -1)):
                table = hall.ranges[section.pk][index]
                attributes = {"inputmode": "numeric", "autocomplete": "off", "size": 5, "placeholder": table}
                self.fields[f"{end}_{section.pk}"] = forms.IntegerField(
                    label=label,
                    required=False,
                    initial=table if section.pk in hall.settled else None,
                    widget=forms.TextInput(attributes),
                    error_messages={"invalid": _("Give a table number.")},
                )

    def ranges(self) -> dict[int, Ends]:
        typed = self.cleaned_data
        return {s.pk: (typed[f"first_{s.pk}"], typed[f"last_{s.pk}"]) for s in self.sections}
