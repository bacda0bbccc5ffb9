"""The form for a message to the entrants."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import ServiceForm
from tournaments.models import Tournament
from tournaments.models.announcement import LONGEST_ANNOUNCEMENT
from tournaments.services import outbox
from tournaments.services.refusals import Refused


def _new_token() -> str:
    return secrets.token_hex(16)


class AnnouncementForm(ServiceForm):
    token = forms.CharField(required=False, widget=forms.HiddenInput, initial=_new_token)
    section = forms.ChoiceField(label=_("To"), required=False)
    text = forms.CharField(
        label=_("Message"),
        help_text=_("It is shown on the public pages and on each entrant’s own page."),
        required=False,
        widget=forms.Textarea({"rows": 5, "maxlength": LONGEST_ANNOUNCEMENT}),
    )
    by_mail = forms.BooleanField(label=_("Send it by e-mail too"), required=False, initial=True)

    def __init__(self, data: Mapping[str, Any] | None, sections: Sequence[Tournament]) -> None:
        super().__init__(data)
        self._sections = sections
        field: Any = self.fields["section"]
        field.choices = [("", _("All sections")), *((each.slug, each.section_name) for each in sections)]
        if not outbox.is_on():
            del self.fields["by_mail"]

    def chosen_sections(self) -> list[Tournament]:
        return [each for each in self._sections if self.cleaned_data["section"] in ("", each.slug)]

    def refuse(self, refusal: Refused) -> None:
        """The next attempt is a new message."""
        self.data = {name: self.data[name] for name in self.data} | {"token": _new_token()}
        super().refuse(refusal)
