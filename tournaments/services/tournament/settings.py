"""A tournament's settings, and which of them round 1 locks."""

import re
import secrets
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from pairing import Colour
from pairing._internal import allows_baku, listed
from tournaments import languages, time_zones
from tournaments.formats import FORMATS, Feature, format_of, offers, require
from tournaments.messages import summaries
from tournaments.messages.setting_names import SETTING_NAMES
from tournaments.models import MAX_ROUNDS, Club, Tournament, User
from tournaments.models.player_limits import LIMITS
from tournaments.models.tournament import UNPLAYED
from tournaments.services.input_validation import clean
from tournaments.services.participants import baku_group
from tournaments.services.refusals import Locked, Refused
from tournaments.services.slugs import save_with_slug
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import format_change, round_count

POINTS = tuple(f"{kind}_points" for kind in ("win", "draw", "loss", *UNPLAYED))
FIXED_BY_ROUND_ONE = frozenset(
    {"format", "cycles", "swaps_rounds", "planned_rounds", "system", "initial_colour", "baku", *POINTS}
)
EDITABLE = FIXED_BY_ROUND_ONE | {
    "currency",
    "prize_sharing",
    *("name", "place", "federation", "start_date", "end_date", "chief_arbiter", "deputy_arbiters"),
    *("time_control", "fide_rated", "visibility", "check_in_required", "bye_limit", "last_bye_round"),
    *("rating_kind", "rating_source", "language", "time_zone", "drops_early_leavers"),
    *("section_name", *LIMITS),
    *("description", "venue", "venue_address", "contact"),
}
# Each round's date and time are changed on their own, so that two desks do not undo each other's.
ROUND_DATES = tuple(f"round_date_{number}" for number in range(1, MAX_ROUNDS + 1))
ROUND_TIMES = tuple(f"round_time_{number}" for number in range(1, MAX_ROUNDS + 1))
_CLOCK_TIME = re.compile(r"([01]?[0-9]|2[0-3])(?:[:.]?([0-5][0-9])(?::00)?)?")


@transaction.atomic
def create(club: Club, values: Mapping[str, Any], *, by: User | None, is_sample: bool = False) -> Tournament:
    tournament = Tournament(
        club=club,
        is_sample=is_sample,
        **clean(Tournament, {"name": "", **local_defaults(club), **values}, EDITABLE),
    )
    vars(tournament).update(format_change.fitted_settings(tournament, was=Tournament()))
    check(tournament, values)
    save_with_slug(tournament)
    with changing(tournament, by) as change:
        change.note("tournament.create", summaries.CREATED())
    return tournament


def local_defaults(club: Club) -> dict[str, str]:
    """A new event's language and time zone: its creator's language, and the zone of the club's latest event."""
    zone = club.tournaments.values_list("time_zone", flat=True).first()
    return {"language": languages.in_use(), "time_zone": zone or ""}


def update(tournament: Tournament, changes: Mapping[str, Any], *, by: User | None) -> None:
    """Save all of the changes or none. A value that is the same as before is no change, even if locked."""
    days = {name: value for name, value in changes.items() if name in ROUND_DATES}
    times = {name: value for name, value in changes.items() if name in ROUND_TIMES}
    typed = clean(Tournament, {name: changes[name] for name in changes if name not in days | times}, EDITABLE)
    with changing(tournament, by) as change:
        if days:
            typed["round_dates"] = _by_round(ROUND_DATES, tournament.round_dates, days, _iso_day)
        if times:
            typed["round_times"] = _by_round(ROUND_TIMES, tournament.round_times, times, clock_time)
        unused = FORMATS[typed.get("format", tournament.format)].unused_settings
        after = {
            n: value for n, value in typed.items() if n not in unused and value != getattr(tournament, n)
        }
        if not after:
            return
        for name in after.keys() & FIXED_BY_ROUND_ONE:
            _refuse_if_locked(tournament, name)
        proposed = copy(tournament)
        vars(proposed).update(after)
        fitted = format_change.fitted_settings(proposed, was=tournament) if "format" in after else {}
        if "cycles" in after and (rounds := format_of(proposed).round_count(proposed)):
            fitted["planned_rounds"] = rounds  # the numbers may be drawn already
        vars(proposed).update(fitted)
        check(proposed, after)
        if "format" in after:
            format_change.prepare_field(change, proposed)
        if "planned_rounds" in after:
            if objection := round_count.objection(tournament, proposed.planned_rounds):
                raise Locked(objection, "planned_rounds")
            _check_booked_byes(proposed)
            if tournament.rounds.exists():
                round_count.extend_forbidden_groups(tournament, tournament.planned_rounds)
        summary = summaries.SETTINGS_CHANGED(names=listed(SETTING_NAMES[name]() for name in after))
        if "initial_colour" in after:
            after["initial_colour_by_lot"] = False
        before = {name: getattr(tournament, name) for name in after}
        with baku_group.preserve_groups(tournament):
            vars(tournament).update(after | fitted)
            tournament.save(update_fields=after | fitted)
        change.note("settings.update", summary, before=before, after=after)


def draw_initial_colour(tournament: Tournament, *, by: User | None) -> Colour:
    """Draw the initial colour by lot, the only random step in pairing (C.04.2 1.4). The history records each draw."""
    with changing(tournament, by) as change:
        require(tournament, Feature.SEARCH)
        _refuse_if_locked(tournament, "initial_colour")
        colour = secrets.choice(list(Colour))
        tournament.initial_colour, tournament.initial_colour_by_lot = colour.value, True
        tournament.save(update_fields=["initial_colour", "initial_colour_by_lot"])
        change.note("settings.draw", summaries.COLOUR_DRAWN[colour](), colour=colour)
    return colour


def locked_fields(tournament: Tournament) -> frozenset[str]:
    """The settings that can no longer change. The number of rounds is not one: `round_count` may let it grow."""
    return FIXED_BY_ROUND_ONE - {"planned_rounds"} if tournament.rounds.exists() else frozenset()


def clock_time(typed: str, field: str) -> str:
    """A time of day as "09:30", also from "9.30" or "930". An empty text stays empty."""
    if not typed.strip():
        return ""
    if not (found := _CLOCK_TIME.fullmatch(typed.strip())):
        raise Refused(_("Write a time such as 19:00."), field)
    return "{:0>2}:{}".format(*found.groups("00"))


def _iso_day(typed: Any, field: str) -> str:
    try:
        return str(clean(Tournament, {"start_date": typed}, EDITABLE)["start_date"] or "")
    except Refused as refusal:
        raise Refused(str(refusal), field) from None


def _by_round(
    names: tuple[str, ...], stored: list[str], typed: Mapping[str, Any], read: Callable[[Any, str], str]
) -> list[str]:
    """The stored list with the typed values in their places, as far as the last that is not empty."""
    values = dict(zip(names, stored, strict=False)) | {name: read(text, name) for name, text in typed.items()}
    last = max((number for number, name in enumerate(names, 1) if values.get(name)), default=0)
    return [values.get(name, "") for name in names[:last]]


def _refuse_if_locked(tournament: Tournament, name: str) -> None:
    if name in locked_fields(tournament):
        if offers(tournament, Feature.SCHEDULE):
            raise Locked(_("This cannot be changed while the schedule is published."), name)
        raise Locked(_("This cannot be changed once round 1 is paired."), name)


def check(tournament: Tournament, changed: Mapping[str, Any]) -> None:
    """Refuse settings that contradict each other, by a field among `changed` if there is one."""

    def refuse(message: str, *involved: str) -> Refused:
        return Refused(message, next((name for name in involved if name in changed), involved[0]))

    if "language" in changed and not languages.is_offered(tournament.language):
        raise refuse(_("Choose one of the languages in the list."), "language")
    if "time_zone" in changed and tournament.time_zone and tournament.time_zone not in time_zones.names():
        raise refuse(_("Choose one of the time zones in the list."), "time_zone")
    if tournament.start_date and tournament.end_date and tournament.end_date < tournament.start_date:
        raise refuse(_("The last day cannot come before the first."), "end_date", "start_date")
    for low, high in ("min_rating", "max_rating"), ("min_age", "max_age"):
        if (
            None not in (bounds := [getattr(tournament, low), getattr(tournament, high)])
            and bounds[0] > bounds[1]
        ):
            raise refuse(_("The highest cannot be below the lowest."), high, low)
    scoring = tournament.scoring
    if not scoring.win >= scoring.draw >= scoring.loss or scoring.win == scoring.loss:
        raise refuse(_("A win must be worth more than a loss, and a draw must lie between."), *POINTS[:3])
    for kind in UNPLAYED:
        if getattr(scoring, kind) > scoring.win:
            raise refuse(_("An unplayed round cannot be worth more than a win."), f"{kind}_points", POINTS[0])
    if tournament.baku and not allows_baku(scoring):
        message = _("Baku acceleration needs a win worth two draws and a loss worth nothing (C.04.7 1.1).")
        raise refuse(message, "baku", *POINTS[:3])


def _check_booked_byes(tournament: Tournament) -> None:
    last = tournament.records.aggregate(last=Max("round_number"))["last"] or 0
    if last > tournament.planned_rounds:
        message = _("A bye is booked for round %(round)d. Cancel it first.") % {"round": last}
        raise Refused(message, "planned_rounds")
