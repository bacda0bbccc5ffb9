"""A tournament's settings."""

from copy import copy
from itertools import chain, repeat
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments import languages
from tournaments.formats import FORMATS, format_of
from tournaments.forms.base import SeenForm, ServiceForm, choice, text
from tournaments.forms.time_zone_select import TimeZoneSelect
from tournaments.models import Tournament
from tournaments.models.rating_list import RatingKind, RatingSource
from tournaments.models.tournament import COLOURS, SYSTEMS
from tournaments.services.tournament.settings import (
    FIXED_BY_ROUND_ONE,
    ROUND_DATES,
    ROUND_TIMES,
    locked_fields,
)

VISIBILITIES = [
    (Tournament.Visibility.PUBLIC, _("Public: listed on the front page")),
    (Tournament.Visibility.UNLISTED, _("Unlisted: anyone who has the link, or guesses it from the name")),
    (Tournament.Visibility.PRIVATE, _("Private: only this club’s organisers")),
]
RATED = [("False", _("Not FIDE rated")), ("True", _("FIDE rated"))]
CYCLES = [("1", _("Once")), ("2", _("Twice")), ("3", _("Three times")), ("4", _("Four times"))]


class FormatSelect(forms.RadioSelect):
    """Each format's button is described by the advice that `parts/format_field.html` shows beside it."""

    def create_option(self, *args: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(*args, **options)
        option["attrs"]["aria-describedby"] = f"{option['attrs']['id']}_advice"
        return option


class BasicsForm(ServiceForm):
    """What a tournament is asked for when it is made."""

    name = text(pgettext_lazy("of an event or a club", "Name"))
    format = forms.CharField(
        label=pgettext_lazy("of a tournament", "Format"),
        required=False,
        widget=FormatSelect(choices=Tournament.Format.choices),
    )
    planned_rounds = text(pgettext_lazy("how many", "Rounds"), inputmode="numeric")
    system = choice(
        _("Pairing system"),
        SYSTEMS,
        _("Burstein pairs the first half of the rounds, at most four, by the Dutch system."),
    )
    cycles = choice(
        _("How often everyone meets"),
        CYCLES,
        _("Colours are reversed each time. The number of rounds follows from the field."),
    )

    def format_options(self) -> list[tuple[Any, Any]]:
        """Each format's button, and when it suits."""
        return [(option, FORMATS[option.data["value"]].advice) for option in self["format"]]


class NewTournamentForm(BasicsForm):
    """It has every format's fields, and the stylesheet hides those that the chosen one does not use."""

    def __init__(self, data: Any, like: Tournament, name: str) -> None:
        initial = {field: getattr(like, field) for field in self.base_fields}
        super().__init__(data, initial=initial | {"name": name})

    def format_fields(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each field that depends on the format, with the formats that do not use it."""
        fields = [
            (field, [name for name, format in FORMATS.items() if field.name in format.unused_settings])
            for field in self
        ]
        return [(field, unused_in) for field, unused_in in fields if unused_in]

    def clean(self) -> dict[str, Any]:
        """Leave out the hidden fields, since nobody could see or fix an error in them."""
        name = self.cleaned_data.get("format") or self.initial["format"]
        unused = FORMATS[name].unused_settings if name in FORMATS else ()
        return {field: value for field, value in self.cleaned_data.items() if field not in unused} | {
            "format": name
        }


class SettingsForm(BasicsForm, SeenForm):
    WITH_THE_FORMAT = FIXED_BY_ROUND_ONE | {
        "drops_early_leavers"
    }  # the fields of `desk/format_settings.html`

    place = text(pgettext_lazy("where an event is held", "Place"))
    federation = text(_("Federation"), _("Three letters, such as SWE."))
    language = choice(_("Language"), languages.choices, _("For the printouts and the hall display."))
    time_zone = forms.CharField(
        label=_("Time zone"),
        help_text=_("For every time that is shown or typed in this tournament."),
        required=False,
        widget=TimeZoneSelect,
    )
    start_date = text(_("First day"), type="date")
    end_date = text(_("Last day"), type="date")
    chief_arbiter = text(_("Chief arbiter"))
    deputy_arbiters = forms.CharField(
        label=_("Deputy arbiters"),
        help_text=_("One name on each line."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    time_control = text(_("Time control"), _("Such as 10+5 or 90 min + 30 s, or as the invitation words it."))
    fide_rated = choice(
        pgettext_lazy("whether the event is rated", "Rating"),
        RATED,
        _("A rated event’s report needs the players’ FIDE details."),
    )
    rating_kind = choice(
        _("Kind of rating"),
        [("", _("As the time control suggests")), *RatingKind.choices],
        _("It is taken from the rating lists. A player without it gets their standard rating."),
    )
    rating_source = choice(
        _("Rating list for pairing"),
        RatingSource.choices,
        _("A player with no rating there gets the rating from the other list."),
    )
    visibility = choice(_("Who can follow it"), VISIBILITIES)
    initial_colour = choice(
        _("Initial colour"), COLOURS, _("The colour of the top seed in round 1."), radio=True
    )
    baku = choice(
        _("Acceleration"),
        [("False", pgettext_lazy("acceleration", "None")), ("True", _("Baku"))],
        _("Baku gives the top half virtual points for pairing in the first half of the rounds (C.04.7)."),
    )
    swaps_rounds = choice(
        _("The first cycle’s last two rounds"),
        [("True", _("Swapped, as FIDE recommends")), ("False", _("In the table’s order"))],
        _("With the swap, nobody has one colour three times running where the two cycles join."),
    )
    drops_early_leavers = choice(
        _("A player who withdraws with under half of the games played"),
        [("True", _("Is left out of the standings")), ("False", _("Counts like everyone else"))],
        _(
            "FIDE’s rule leaves out all results against that player (C.05 6.6). The games are rated either way."
        ),
    )
    win_points = text(pgettext_lazy("points for a result", "Win"), inputmode="decimal")
    draw_points = text(pgettext_lazy("points for a result", "Draw"), inputmode="decimal")
    loss_points = text(pgettext_lazy("points for a result", "Loss"), inputmode="decimal")
    allocated_bye_points = text(
        _("Pairing-allocated bye"),
        _("Left empty, it is worth a win. An unusual value must be allowed by the event’s rules."),
        inputmode="decimal",
        placeholder=_("Same as a win"),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._add_dates(0)

    @classmethod
    def shown(cls, stored: Any, **more: str) -> dict[str, Any]:
        rounds = format_of(stored).round_count(stored)
        dates = dict(zip(ROUND_DATES[:rounds], chain(stored.round_dates, repeat("")), strict=False))
        times = dict(zip(ROUND_TIMES[:rounds], chain(stored.round_times, repeat("")), strict=False))
        return super().shown(stored, **dates, **times, **more)

    @classmethod
    def of(cls, tournament: Tournament) -> "SettingsForm":
        form = cls(initial=cls.shown(tournament))
        form.fit(tournament)
        return form

    def fit(self, tournament: Tournament) -> None:
        """Take the fields that the tournament has now: its format's, and each round's start. Disable the locked.

        A posted form shows the stored value of each field that was not sent.
        """
        format = format_of(tournament)
        self._add_dates(format.round_count(tournament))
        for name in format.unused_settings & self.fields.keys():
            del self.fields[name]
            self.errors.pop(name, None)
        for name in locked_fields(tournament) & self.fields.keys():
            self.fields[name].widget.attrs["disabled"] = True
        if self.is_bound:
            self.data, stored = copy(self.data), self.shown(tournament)
            for name in (stored.keys() & self.fields.keys()) - {"seen", *self.data}:
                self.data[name] = stored[name]  # type: ignore[index]

    def round_starts(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        """Each round's date and time."""
        names = zip(ROUND_DATES, ROUND_TIMES, strict=True)
        return [(self[day], self[time]) for day, time in names if day in self.fields]

    def clean_deputy_arbiters(self) -> str:
        return "\n".join(self.cleaned_data["deputy_arbiters"].splitlines())

    def _add_dates(self, rounds: int) -> None:
        for number, (day, time) in enumerate(zip(ROUND_DATES, ROUND_TIMES, strict=True), 1):
            if day not in self.fields and (number <= rounds or day in self.data or time in self.data):
                self.fields[day] = text(_("Round %(round)d") % {"round": number}, type="date")
                spoken = {"aria-label": _("Time of round %(round)d") % {"round": number}}
                self.fields[time] = text(pgettext_lazy("of day", "Time"), type="time", **spoken)
