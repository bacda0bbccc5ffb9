"""Adding and correcting one entry."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from pairing import Result
from pairing.titles import Title
from tournaments.forms.base import SeenForm, ServiceForm, choice, text
from tournaments.models import Entry
from trf_io import trf_name


class NewEntryForm(ServiceForm):
    is_late = False

    name = text(_("Name"), placeholder=_("Last name, First name"))
    rating = text(_("Rating"), inputmode="numeric")
    title = choice(_("Title"), [("", _("None")), *((title.value, title.value) for title in Title)])


class LateEntryForm(NewEntryForm):
    is_late = True

    missed_rounds = choice(
        _("Each missed round"),
        [
            (Result.ZERO_BYE.value, _("No points")),
            (Result.HALF_BYE.value, _("Half-point bye")),
            (Result.FULL_BYE.value, _("Full-point bye")),
        ],
    )


class EntryForm(NewEntryForm, SeenForm):
    fide_id = text(_("FIDE ID"), inputmode="numeric")
    fide_rating = text(_("FIDE rating"), _("A rated event reports this one."), inputmode="numeric")
    federation = text(_("Federation"))
    sex = choice(_("Sex"), [("", _("Not given")), *Entry.Sex.choices])
    birth_date = text(_("Birth date"), placeholder="1990-01-31")
    club_name = text(_("Club"))
    national_id = text(_("National ID"))
    latin_name = text(_("Name in Latin letters"), _("For reports, if the automatic spelling is wrong."))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["latin_name"].widget.attrs["placeholder"] = trf_name(self.initial.get("name", ""))
