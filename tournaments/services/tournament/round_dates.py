"""Fills in all the rounds' dates and times at once, by a rule such as "every Tuesday at 19:00"."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import chain, islice, pairwise, repeat
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.models import Tournament, User
from tournaments.services.refusals import Refused
from tournaments.services.sections import held_with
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


_MOST_MINUTES = 720


class Rule(NamedTuple):
    pace: Pace
    times: tuple[time, ...] = ()  # of a day's rounds, in order
    weekday: int | None = None  # Monday is 0
    interval: timedelta | None = None  # from one start to the next, if all rounds are on one day
    replaces: bool = False


class Start(NamedTuple):
    day: date
    clock: time | None


def likely_pace(tournament: Tournament) -> str:
    """The first pace that ends on the event's last day, or "" if none does, or the last round has its date."""
    rounds = rounds_expected(tournament)
    if not rounds or any(tournament.round_dates[rounds - 1 : rounds]):
        return ""
    for name, pace in PACES.items():
        try:
            if _starts(tournament, rounds, Rule(pace))[-1].day == tournament.end_date:
                return name
        except Refused:
            continue
    return ""


def fill(
    tournament: Tournament,
    pace: str,
    *,
    by: User | None,
    times: Sequence[str] = (),
    weekday: str = "",
    minutes: str = "",
    replace: bool = False,
) -> None:
    """Give each round the date and time that it lacks, counting on from the round before it. It is one action."""
    rule = _read_rule(pace, times, weekday, minutes, replace)
    with changing(tournament, by):
        if not (rounds := rounds_expected(tournament)):
            raise Refused(_("No dates were filled in: the field does not yet give a number of rounds."))
        starts = _starts(tournament, rounds, rule)
        days = [start.day.isoformat() for start in starts]
        _store(tournament, days, [f"{clock:%H:%M}" if clock else "" for _day, clock in starts], by)


def fill_sections(tournament: Tournament, pace: str, *, by: User | None, **rule: Any) -> list[Tournament]:
    """Fill in every section of its congress by one rule, or none of them.

    Return the sections that were passed over, because their fields do not yet give a number of rounds.
    """
    with changing(tournament, by):
        fill(tournament, pace, by=by, **rule)
        others = [section for section in held_with(tournament) if section != tournament]
        passed_over = [section for section in others if not rounds_expected(section)]
        for section in others:
            try:
                if section not in passed_over:
                    fill(section, pace, by=by, **rule)
            except Refused as refusal:
                about = {"section": section.section_name, "fault": refusal}
                raise Refused(_("%(section)s: %(fault)s") % about) from None
    return passed_over


def copy_to_sections(tournament: Tournament, *, by: User | None) -> None:
    """Give the other sections' rounds the date and time that the same round has here, if it has a date."""
    with changing(tournament, by):
        days = tournament.round_dates[: rounds_expected(tournament)]
        if not any(days):
            raise Refused(_("Give this section’s rounds their dates first."))
        changes: dict[str, str] = {}
        for index, (day, clock) in enumerate(
            zip(days, _padded(tournament.round_times, len(days)), strict=True)
        ):
            if day:
                changes |= {settings.ROUND_DATES[index]: day, settings.ROUND_TIMES[index]: clock}
        for section in held_with(tournament):
            if section != tournament:
                settings.update(section, changes, by=by)


def _store(tournament: Tournament, days: list[str], clocks: list[str], by: User | None) -> None:
    changes = chain(
        zip(settings.ROUND_DATES, days, strict=False), zip(settings.ROUND_TIMES, clocks, strict=False)
    )
    settings.update(tournament, dict(changes), by=by)


def _read_rule(name: str, typed_times: Sequence[str], weekday: str, minutes: str, replaces: bool) -> Rule:
    """The rule from what was typed, less whatever its pace does not use. A refusal names the field at fault."""
    if name not in PACES:
        raise Refused(_("Choose how often the rounds are played."), "pace")
    pace = PACES[name]
    is_one_day = pace.rounds_a_day == MAX_ROUNDS
    typed = _padded(typed_times, 1 if is_one_day else pace.rounds_a_day)
    clocks = [settings.clock_time(text, f"time_{number}") for number, text in enumerate(typed, 1)]
    if any(clocks) and not all(clocks):
        raise Refused(
            _("Give a time for each of the day’s rounds, or for none."), f"time_{clocks.index('') + 1}"
        )
    for number, (earlier, later) in enumerate(pairwise(clocks), 2):
        if later and later <= earlier:
            raise Refused(_("This must be later than the time before it."), f"time_{number}")
    interval = None
    if is_one_day and (any(clocks) or minutes):
        if not any(clocks):
            raise Refused(_("Give the time of round 1."), "time_1")
        if not (minutes.isdecimal() and len(minutes) < 4 and 0 < int(minutes) <= _MOST_MINUTES):
            raise Refused(
                _("Give the minutes as a number from 1 to %(most)d.") % {"most": _MOST_MINUTES}, "minutes"
            )
        interval = timedelta(minutes=int(minutes))
    has_weekday = pace.days_between > 1 and bool(weekday)
    if has_weekday and weekday not in list("0123456"):
        raise Refused(_("Choose a day of the week."), "weekday")
    times = tuple(map(time.fromisoformat, filter(None, clocks)))
    return Rule(pace, times, int(weekday) if has_weekday else None, interval, replaces)


def _starts(tournament: Tournament, rounds: int, rule: Rule) -> list[Start]:
    """Every round's start. Refuses if a new date would come after a later round's, or after the last day."""
    days = [date.fromisoformat(day) if day else None for day in _padded(tournament.round_dates, rounds)]
    clocks = [time.fromisoformat(text) if text else None for text in _padded(tournament.round_times, rounds)]
    first_day = tournament.start_date or days[0]
    if rule.replaces:
        days, clocks = [None] * rounds, [None] * rounds
    starts: list[Start] = []
    for index, day in enumerate(days):
        if day is None:
            day = _next_day(starts, rule) if starts else _first_day(first_day, rule)
            if day > (limit := next(filter(None, [*days[index:], tournament.end_date]), day)):
                message = _(
                    "No dates were filled in: round %(round)d would be on %(day)s, which is after %(limit)s."
                )
                raise Refused(
                    message % {"round": index + 1, "day": date_format(day), "limit": date_format(limit)}
                )
        starts.append(Start(day, clocks[index] or _next_time(starts, day, rule)))
    return starts


def _first_day(day: date | None, rule: Rule) -> date:
    if day is None:
        raise Refused(_("Give the event’s first day, or the date of round 1, first."))
    return day if rule.weekday is None else _later(day, (rule.weekday - day.weekday()) % 7)


def _next_day(starts: list[Start], rule: Rule) -> date:
    last = starts[-1].day
    has_room = sum(start.day == last for start in starts) < rule.pace.rounds_a_day
    if has_room and (not rule.times or _next_time(starts, last, rule)):
        return last
    # After a round that was moved to another weekday, the rule's weekday that is nearest to the usual gap.
    shift = 0 if rule.weekday is None else (rule.weekday - last.weekday() + 3) % 7 - 3
    return _later(last, rule.pace.days_between + shift)


def _next_time(starts: list[Start], day: date, rule: Rule) -> time | None:
    """The rule's time for one more round on that day, or None if it has no more."""
    earlier = [start.clock for start in starts if start.day == day]
    if not earlier or not (last := earlier[-1]):
        return next(iter(rule.times[len(earlier) :]), None)
    if not rule.interval:
        return next((clock for clock in rule.times if clock > last), None)
    if (clock := (datetime.combine(date.min, last) + rule.interval).time()) <= last:
        message = _("No times were filled in: round %(round)d would start after midnight.")
        raise Refused(message % {"round": len(starts) + 1}, "minutes")
    return clock


def _later(day: date, days: int) -> date:
    return day + min(timedelta(days), date.max - day)


def _padded(texts: Sequence[str], length: int) -> list[str]:
    return list(islice(chain(texts, repeat("")), length))
