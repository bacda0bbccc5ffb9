"""Fills in all the empty round dates at once, from how often the rounds are played."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Tournament, User
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_expected
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import settings
from tournaments.size_limits import MAX_ROUNDS


class Pace(NamedTuple):
    label: Any  # a lazy text
    rounds_a_day: int
    days_between: int = 1


PACES = {
    "same-day": Pace(gettext_lazy("All on one day"), MAX_ROUNDS),
    "daily": Pace(gettext_lazy("One round a day"), 1),
    "two-a-day": Pace(gettext_lazy("Two rounds a day"), 2),
    "three-a-day": Pace(gettext_lazy("Three rounds a day"), 3),
    "weekly": Pace(gettext_lazy("One round a week"), 1, 7),
    "fortnightly": Pace(gettext_lazy("One round every two weeks"), 1, 14),
}


def likely_pace(tournament: Tournament) -> str:
    """The first pace that ends on the event's last day, or "" if none does, or the last round has its date."""
    rounds = rounds_expected(tournament)
    if not rounds or any(tournament.round_dates[rounds - 1 : rounds]):
        return ""
    for name, pace in PACES.items():
        try:
            if _dates(tournament, rounds, pace)[-1] == tournament.end_date:
                return name
        except Refused:
            continue
    return ""


def fill(tournament: Tournament, pace: str, *, by: User | None) -> None:
    """Date each round that has no date, counting on from the round before it. It is one action."""
    if pace not in PACES:
        raise Refused(_("Choose how often the rounds are played."))
    with changing(tournament, by):
        if not (rounds := rounds_expected(tournament)):
            raise Refused(_("No dates were filled in: the field does not yet give a number of rounds."))
        days = map(date.isoformat, _dates(tournament, rounds, PACES[pace]))
        settings.update(tournament, dict(zip(settings.ROUND_DATES, days, strict=False)), by=by)


def _dates(tournament: Tournament, rounds: int, pace: Pace) -> list[date]:
    """Every round's date. Refuses if a new one would come after a later round's, or after the last day."""
    stored = [*tournament.round_dates, *[""] * rounds][:rounds]
    given = [date.fromisoformat(day) if day else None for day in stored]
    days: list[date] = []
    for index, day in enumerate(given):
        if day is None:
            day = _next_day(days, pace) if days else tournament.start_date
            if day is None:
                raise Refused(_("Give the event’s first day, or the date of round 1, first."))
            if day > (limit := next(filter(None, [*given[index:], tournament.end_date]), day)):
                message = _(
                    "No dates were filled in: round %(round)d would be on %(day)s, which is after %(limit)s."
                )
                raise Refused(
                    message % {"round": index + 1, "day": date_format(day), "limit": date_format(limit)}
                )
        days.append(day)
    return days


def _next_day(days: list[date], pace: Pace) -> date:
    if days.count(days[-1]) < pace.rounds_a_day:
        return days[-1]
    return days[-1] + min(timedelta(pace.days_between), date.max - days[-1])
