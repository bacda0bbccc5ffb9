"""An event's invitation."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournaments.forms.base import SeenForm, text
from tournaments.models import Tournament
from tournaments.services.storage import invitation_pdfs


def _lines(label: Any, help_text: Any, rows: int) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, required=False, widget=forms.Textarea({"rows": rows})
    )


class InvitationForm(SeenForm):
    description = _lines(gettext_lazy("Description"), "", 14)
    venue = text(gettext_lazy("Venue"), gettext_lazy("The name of the hall, school or hotel."))
    venue_address = _lines(gettext_lazy("Address of the venue"), "", 3)
    contact = _lines(
        pgettext_lazy("whom to ask", "Contact"),
        gettext_lazy("A name, with an e-mail address or a telephone number. Every visitor can read it."),
        3,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["description"].help_text = _(
            "In Markdown: # Heading, **bold**, - list, [link](https://example.org). At most %(limit)d characters."
        ) % {"limit": Tournament._meta.get_field("description").max_length}


class PdfForm(forms.Form):
    """It is sent with the texts, so that choosing a file loses nothing that was typed."""

    pdf = forms.FileField(required=False, allow_empty_file=True, widget=forms.FileInput({"accept": ".pdf"}))
    remove_pdf = forms.BooleanField(required=False)

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        field = self.fields["pdf"]
        field.label = _("Replace the PDF") if tournament.invitation_pdf else _("Add a PDF")
        field.help_text = _("At most %(mb)d MB.") % {"mb": invitation_pdfs.MAX_MEGABYTES}
