"""Adding a tie-break, and the rating that unrated players count as."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from pairing._internal import is_tiebreak
from tournaments.formats import format_of
from tournaments.forms.base import SeenForm, ServiceForm, text
from tournaments.models import Tournament
from tournaments.services.state.tiebreak_names import name_of
from tournaments.services.tournament.tiebreak_order import kinds_on_offer

_VARIANTS = ("", "/C1", "/C2", "/M1", "/M2", "/F", "/L+1", "/L+2", "/L-1", "/L-2", "/R")


def _tiebreak_choices(tournament: Tournament) -> list[tuple[str, object]]:
    choices: list[tuple[str, object]] = [("", _("Choose one"))]
    for kind in kinds_on_offer(tournament):
        codes = [code for variant in _VARIANTS if is_tiebreak(code := kind + variant)]
        choices += [(code, f"{name_of(code)} ({code})") for code in codes]
    return choices


class AddTieBreakForm(ServiceForm):
    code = forms.ChoiceField(
        label=_("Add a tie-break"),
        help_text=_("“Cut” leaves out the lowest values, and “median” both the lowest and the highest."),
        error_messages={"required": _("Choose a tie-break.")},
    )
    forfeits = forms.BooleanField(label=_("Count forfeits as games (/P)"), required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.fields["code"].choices = _tiebreak_choices(tournament)  # type: ignore[attr-defined]
        if format_of(tournament).counts_forfeits_as_games:
            del self.fields["forfeits"]

    def clean(self) -> None:
        if self.cleaned_data.get("forfeits") and "code" in self.cleaned_data:
            self.cleaned_data["code"] += "/P"
            if not is_tiebreak(self.cleaned_data["code"]):
                message = _(
                    "Only direct encounter, Buchholz, Fore Buchholz and Sonneborn-Berger can count forfeits."
                )
                self.add_error("code", message)


class StandInForm(SeenForm):
    stand_in_rating = text(
        _("Unrated players count as"),
        _("Left empty, tie-breaks from ratings are skipped while anyone is unrated (C.07 10)."),
        inputmode="numeric",
    )
