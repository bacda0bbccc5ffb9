"""The form that gives a new player a drawn number."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.forms.players import NewEntryForm
from tournaments.models import Entry, Registration
from tournaments.services.refusals import Refused
from tournaments.services.registration.desk_queue import RegistrationRow

_FREE = "free"


class SubstituteForm(NewEntryForm):
    """The new player is typed in, or is one of the registrations in `waiting`."""

    def __init__(
        self,
        posted: Any,
        *,
        leavers: Sequence[Entry],
        free_number: int | None,
        waiting: Sequence[RegistrationRow],
        leaver_id: int,
        registration_id: int,
    ) -> None:
        super().__init__(posted)
        self.leavers, self.free_number = {str(entry.pk): entry for entry in leavers}, free_number
        # With its digest in the value, a registration that has changed since the page showed it is no choice.
        self.waiting = {f"{row.registration.pk}:{row.digest}": row.registration for row in waiting}
        numbers = [(key, _leaver_label(entry)) for key, entry in self.leavers.items()]
        if free_number:
            numbers.insert(0, (_FREE, _("%(number)d: nobody has it") % {"number": free_number}))
        self.fields["number"] = forms.ChoiceField(
            label=_("Number to take"),
            choices=[("", "–"), *numbers],
            initial=leaver_id or (_FREE if free_number else ""),
            error_messages={
                "required": _("Choose a number."),
                "invalid_choice": _("That number can no longer be taken. Choose another."),
            },
        )
        self.fields["registration"] = forms.ChoiceField(
            label=_("Someone who has registered"),
            help_text=_("For anyone else, type the name below."),
            required=False,
            choices=[("", "–"), *((k, _label(r)) for k, r in self.waiting.items())],
            initial=next((key for key, each in self.waiting.items() if each.pk == registration_id), ""),
            error_messages={"invalid_choice": _("That registration has changed meanwhile. Choose again.")},
        )

    def clean(self) -> None:
        if self.cleaned_data.get("registration") and self.cleaned_data.get("name"):
            self.add_error("name", _("Choose a registration or type a name, not both."))

    def leaver(self) -> Entry | None:
        """Whose number is taken. None for the free one."""
        return self.leavers.get(self.cleaned_data["number"])

    def newcomer(self) -> Registration | dict[str, str]:
        return self.waiting.get(self.cleaned_data["registration"]) or self.details()

    def refuse(self, refusal: Refused) -> None:
        """What is wrong with a registration's details is shown beside the registration."""
        if self.cleaned_data.get("registration") and None not in refusal.errors:
            self.add_error("registration", str(refusal))
        else:
            super().refuse(refusal)


def _leaver_label(entry: Entry) -> str:
    text = _("%(number)d: %(name)s, who has withdrawn") if entry.is_withdrawn else "%(number)d: %(name)s"
    return text % {"number": entry.tpn, "name": entry.display_name}


def _label(registration: Registration) -> str:
    about = (registration.name, registration.rating, registration.club_name)
    return " · ".join(map(str, filter(None, about)))
