"""Tournaments that are published ahead of their start. Only a whole schedule is, often by weeks."""

from datetime import date

from django.db.models import Case, Exists, F, OuterRef, When
from django.utils import timezone

from pairing._internal import PLAYED_GAMES
from tournaments import time_zones
from tournaments.formats import FORMATS, Feature
from tournaments.models import Record


def dates_if_unplayed(path: str = "") -> Case:
    """An annotation: the round dates of a tournament with a schedule and no game played, or else None.

    `path` leads to the tournament from another model, as in "tournament__".
    """
    scheduled = [name for name, format in FORMATS.items() if Feature.SCHEDULE in format.features]
    played = Record.objects.filter(tournament=OuterRef(f"{path}pk"), result__in=PLAYED_GAMES)
    unplayed = Case(When(~Exists(played), then=F(f"{path}round_dates")))
    return Case(When(**{f"{path}format__in": scheduled}, then=unplayed))


def starts_later(unplayed_dates: list[str] | None, start: date | None, zone: str) -> bool:
    """Whether an unplayed schedule's first day, or failing that the date of round 1, is yet to come."""
    if unplayed_dates is None:
        return False
    first = start or next((date.fromisoformat(day) for day in unplayed_dates[:1] if day), None)
    return first is not None and first > timezone.localdate(timezone=time_zones.or_default(zone))
