"""The forms for byes, withdrawals and missed rounds, and for an event's limits on byes."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import SeenForm, choice, text
from tournaments.forms.choices import PlayerChoiceForm, round_choices
from tournaments.models import Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.round import RESULT_NAMES
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.schedule import start_in_words, starts_by_round

BYES = [(kind.value, RESULT_NAMES[kind]) for kind in BOOKABLE_BYES]


class _PlayerAndRoundForm(PlayerChoiceForm):
    # Accepts any number, so that the service can explain why a round is no longer available.
    round = forms.IntegerField(label=_("Round"), widget=forms.Select)

    def __init__(self, *args: Any, tournament: Tournament, rounds: range, **options: Any) -> None:
        super().__init__(*args, tournament=tournament, **options)
        starts = starts_by_round(tournament)
        self.fields["round"].widget.choices = [
            (number, f"{label} · {start_in_words(starts[number])}" if number in starts else label)
            for number, label in round_choices(rounds)
        ]


class PlanForm(_PlayerAndRoundForm):
    kind = choice(
        _("Request"),
        [*BYES, (Plan.WITHDRAWN, _("Withdraws, from this round on")), (Plan.PLAYS, _("Plays, or returns"))],
    )


class MissedRoundForm(_PlayerAndRoundForm):
    kind = choice(_("Counts as"), BYES)


class PolicyForm(SeenForm):
    bye_limit = text(_("Byes per player"), inputmode="numeric", placeholder=_("No limit"))
    last_bye_round = text(_("Last round for a bye"), inputmode="numeric", placeholder=_("Any round"))
