"""Adding and correcting one entry."""

from django.utils.translation import gettext_lazy as _

from pairing.titles import Title
from tournaments.forms.base import ServiceForm, choice, text
from tournaments.models import Entry


class NewEntryForm(ServiceForm):
    name = text(_("Name"), placeholder=_("Last name, First name"))
    rating = text(_("Rating"), inputmode="numeric")
    title = choice(_("Title"), [("", _("None")), *((title.value, title.value) for title in Title)])


class EntryForm(NewEntryForm):
    fide_id = text(_("FIDE ID"), inputmode="numeric")
    federation = text(_("Federation"))
    sex = choice(_("Sex"), [("", _("Not given")), *Entry.Sex.choices])
    birth_date = text(_("Birth date"), placeholder="1990-01-31")
    club_name = text(_("Club"))
