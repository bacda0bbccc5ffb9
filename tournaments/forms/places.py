"""The forms for an expulsion and for the table of clubs, and the values that a page of players was shown with."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import SeenForm, ServiceForm, text
from tournaments.services.play.corrections import MAX_REASON


class ExpulsionForm(ServiceForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    reason = text(_("Reason"), _("It is kept in the history, and is not public."), maxlength=MAX_REASON)


class ClubTableForm(SeenForm):
    club_table_players = text(
        _("Players who count for each club"),
        _("Left empty, there is no table. With a number, it is public."),
        inputmode="numeric",
    )


class TypedValuesForm(SeenForm):
    """The players' fields are drawn by a row template, which is much quicker."""

    typed_tiebreak_name = text(_("Name of the tie-break"), _("It is shown with the standings."), maxlength=40)
