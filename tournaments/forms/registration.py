"""The registration form, an entrant's own details, and the organiser's terms of registration."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, cast

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from pairing import Title
from tournaments.forms.base import ChangedMeanwhile, SeenForm, ServiceForm, choice, text
from tournaments.forms.fees import fee_class_field
from tournaments.forms.typed_fields import DateTimeField
from tournaments.models import Entry, Tournament
from tournaments.services import outbox
from tournaments.services.refusals import Refused
from tournaments.services.registration import entry_limits
from tournaments.services.registration.player_requests import OWN_DETAILS

_NEVER_PUBLIC = _("Only the organiser sees this.")


class _ContactFields(ServiceForm):
    email = text(_("E-mail address"), _NEVER_PUBLIC, type="email", autocomplete="email")
    phone = text(_("Telephone"), _NEVER_PUBLIC, type="tel", autocomplete="tel")


class ContactForm(_ContactFields, SeenForm):
    pass


class _PlayerForm(_ContactFields):
    fide_id = text(_("FIDE ID"), inputmode="numeric")
    national_id = text(_("National ID"))
    title = choice(_("Title"), [("", "–"), *((title.value, title.value) for title in Title)])
    sex = choice(_("Sex"), [("", "–"), *Entry.Sex.choices])
    birth_date = text(_("Birth date"), _("Never shown in public."), placeholder="1990-01-31")
    federation = text(_("Federation"), placeholder="SWE", autocapitalize="characters")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if outbox.is_on():
            self.fields["email"].help_text = _("For your link and your pairings. Never shown in public.")

    @property
    def own_details(self) -> list[forms.BoundField]:
        return [self[name] for name in OWN_DETAILS]

    @property
    def has_details(self) -> bool:
        return any(field.errors or field.value() for field in self.own_details)


class RegistrationForm(_PlayerForm):
    listed = text(
        _("Find yourself in the rating list"),
        placeholder=_("Name or ID"),
        spellcheck="false",
        autocapitalize="off",
    )
    last_name = forms.CharField(label=_("Last name"), widget=forms.TextInput({"autocomplete": "family-name"}))
    first_name = text(_("First name"), autocomplete="given-name")
    rating = text(_("Rating"), inputmode="numeric")
    club_name = text(_("Club"))
    form_token = forms.CharField(
        required=False, max_length=32, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16)
    )

    def __init__(self, *args: Any, sections: Sequence[Tournament] = (), **options: Any) -> None:
        """`sections` are the tournaments that it can enter someone in."""
        super().__init__(*args, **options)
        self.sections = sections
        self.asked = {name for section in sections for name in entry_limits.details_asked(section)}
        if field := fee_class_field(sections):
            self.fields["fee_class"] = field

    @property
    def asked_details(self) -> list[forms.BoundField]:
        """Those of the optional details that a limit needs."""
        return [self[name] for name in OWN_DETAILS if name in self.asked]

    @property
    def own_details(self) -> list[forms.BoundField]:
        return [self[name] for name in OWN_DETAILS if name not in self.asked]

    def chosen_section(self) -> Tournament:
        return self.sections[0]

    def chosen_fee_class(self) -> str:
        return str(self.cleaned_data.get("fee_class", ""))

    def details(self) -> dict[str, str]:
        typed = self.cleaned_data
        name = ", ".join(filter(None, (typed["last_name"], typed["first_name"])))
        return {"name": name} | {field: typed[field] for field in ("rating", "club_name", *OWN_DETAILS)}

    def contact(self) -> dict[str, str]:
        language = get_language() or settings.LANGUAGE_CODE
        return {
            "email": self.cleaned_data["email"],
            "phone": self.cleaned_data["phone"],
            "language": language,
        }

    def refuse(self, refusal: Refused) -> None:
        if "name" in refusal.errors:
            refusal.errors["last_name"] = refusal.errors.pop("name")
        super().refuse(refusal)


class CongressRegistrationForm(RegistrationForm):
    section = forms.ChoiceField(
        label=_("Section"),
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose a section.")),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        cast(forms.ChoiceField, self.fields["section"]).choices = [
            (each.slug, each.section_name) for each in self.sections
        ]

    def chosen_section(self) -> Tournament:
        return next(each for each in self.sections if each.slug == self.cleaned_data["section"])

    def refuse(self, refusal: Refused) -> None:
        """A detail that is missing is asked for beside its field. The list of sections explains any other misfit."""
        if isinstance(refusal, entry_limits.OutsideLimits) and not all(
            each.is_missing for each in refusal.objections
        ):
            refusal = Refused(
                str(_("You cannot enter that section. Choose another, or correct your details.")), "section"
            )
        super().refuse(refusal)


class OwnDetailsForm(_PlayerForm, SeenForm):
    pass


def _datetime_field(label: Any, help_text: Any) -> forms.DateTimeField:
    return DateTimeField(label=label, help_text=help_text, required=False)


class TermsForm(SeenForm):
    registration = choice(_("Registration"), Tournament.RegistrationMode.choices)
    registration_opens = _datetime_field(_("Opens"), _("Empty means at once."))
    registration_closes = _datetime_field(_("Deadline"), _("Empty means when round 1 is published."))
    capacity = text(
        pgettext_lazy("how many may enter", "Places"),
        _("Later entrants join a waiting list."),
        inputmode="numeric",
    )
    registration_note = forms.CharField(
        label=_("Note to entrants"),
        help_text=_("Such as what to bring, and when to be there."),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    @classmethod
    def shown(cls, stored: Any, **more: str) -> dict[str, Any]:
        return super().shown(stored, time_zone=stored.time_zone, **more)

    @contextmanager
    def saving(self, row: Any, only: Collection[str] | None = None) -> Iterator[dict[str, Any]]:
        """Also refuse a time that was typed while the page named another time zone."""
        times = [name for name, value in self.changes().items() if isinstance(value, datetime)]
        if times and self.cleaned_data["seen"].get("time_zone", row.time_zone) != row.time_zone:
            message = _("Not saved: someone else has changed the time zone. Check this time, and save again.")
            now = self.shown(row)
            raise ChangedMeanwhile(
                dict.fromkeys(times, str(message)), {name: now[name] for name in ("time_zone", *times)}
            )
        with super().saving(row, only) as changes:
            yield changes

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if isinstance(value, datetime) and abs(value.year - timezone.now().year) > 100:
                self.add_error(name, _("Check the year."))
