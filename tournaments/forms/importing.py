"""The form that an organiser fills in before a whole event is imported."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from tournaments.formats import FORMATS, format_name
from tournaments.forms.base import ServiceForm, choice, text
from tournaments.forms.settings import RATED, VISIBILITIES
from tournaments.models.tournament import SYSTEMS
from trf_io import Reading


class ImportForm(ServiceForm):
    name = text(pgettext_lazy("of an event or a club", "Name"))
    planned_rounds = text(_("Planned rounds"), inputmode="numeric")
    system = choice(_("Pairing system"), [("", _("Choose…")), *SYSTEMS])
    fide_rated = choice(_("Kind of event"), RATED, _("A TRF does not say; FIDE IDs suggest a rated one."))
    visibility = choice(_("Who can follow it"), VISIBILITIES)

    def fit_to(self, reading: Reading) -> None:
        """Say whether the file states the planned rounds and the system, and drop what its format does not use."""
        stated = _("As the file states.")
        paired = reading.report.event.rounds_paired
        question = ngettext(
            "The file holds %(count)d round, and does not say how many were planned. "
            "If the event is over, give %(count)d.",
            "The file holds %(count)d rounds, and does not say how many were planned. "
            "If the event is over, give %(count)d.",
            paired,
        )
        unstated = question % {"count": paired} if paired else _("The file does not say.")
        self.fields["planned_rounds"].help_text = stated if reading.states_rounds else unstated
        self.fields["system"].help_text = (
            stated
            if reading.system
            else _("The file names neither system. This one pairs the rounds to come.")
        )
        for name in FORMATS[format_name(reading.report.event.format)].unused_settings:
            self.fields.pop(name, None)
