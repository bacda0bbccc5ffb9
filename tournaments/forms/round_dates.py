"""The rule that fills in the rounds' dates and times."""

from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import ServiceForm, choice, text
from tournaments.models import Tournament
from tournaments.services.tournament import round_dates


class RuleForm(ServiceForm):
    """The stylesheet hides the fields that the chosen pace does not use, and the service ignores them."""

    pace = choice(
        _("Rounds without a date or time"),
        [
            ("", _("How often are they played?")),
            *((name, pace.label) for name, pace in round_dates.PACES.items()),
        ],
    )
    weekday = choice(_("Day of the week"), [("", _("As the first day")), *WEEKDAYS.items()])
    time_1 = text(_("Starting at"), type="time")
    time_2 = text(_("Then at"), type="time")
    time_3 = text(_("Last at"), type="time")
    minutes = text(_("Minutes from start to start"), inputmode="numeric")
    replace = forms.BooleanField(
        label=_("Replace the dates and times that are already there"), required=False
    )

    def __init__(self, data: Any = None, *, tournament: Tournament) -> None:
        super().__init__(data, initial={"pace": round_dates.likely_pace(tournament)}, auto_id="%s")
        for field in self.fields.values():
            field.widget.attrs["form"] = "fill-dates"

    def rule(self) -> dict[str, Any]:
        """The keyword arguments of `round_dates.fill`."""
        self.is_valid()
        typed = {name: self.cleaned_data.get(name, "") for name in self.fields}
        return {"times": [typed.pop(f"time_{number}") for number in (1, 2, 3)], **typed}
