"""The rounds as an iCalendar file (RFC 5545). Import it only where it is needed: its library is slow to load."""

from datetime import UTC, date, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from tournaments.models import Tournament
from tournaments.services.state.schedule import announced_starts, in_utc
from trf_io._internal import parse_time_control

_USUAL_ROUND = timedelta(hours=2)  # where the time control does not say
_LONGEST_ROUND = timedelta(hours=8)


def rounds(tournament: Tournament, address: str) -> bytes:
    """An event for each round that has a date. Times are in UTC, so no calendar needs to know the zone's rules."""
    calendar = Calendar()
    calendar.add("prodid", "-//Burstein//Rounds//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", tournament.name)
    starts = {
        number: in_utc(tournament, start) or start for number, start in announced_starts(tournament).items()
    }
    lines = [tournament.venue, *(tournament.venue_address.splitlines() or [tournament.place])]
    changed_at = datetime.fromtimestamp(tournament.revision // 1_000_000, UTC)
    for number, start in starts.items():
        event = Event()
        event.add("uid", _uid(tournament, number))
        event.add("dtstamp", changed_at)
        # It rises with every change, so that a calendar takes a moved round in place of the old one.
        event.add(
            "sequence", min(max(0, int((changed_at - tournament.created_at).total_seconds())), 2**31 - 1)
        )
        event.add("summary", _("%(event)s, round %(round)d") % {"event": tournament.name, "round": number})
        event.add("dtstart", start)
        event.add("dtend", _end(tournament, start, starts.get(number + 1)))
        if location := ", ".join(filter(None, lines)):
            event.add("location", location)
        event.add("url", address)
        calendar.add_component(event)
    content: bytes = calendar.to_ical()
    return content


def _uid(tournament: Tournament, number: int) -> str:
    """It outlasts a change of the event's name or dates, and of the site's address."""
    created_at = tournament.created_at.astimezone(UTC).isoformat()
    return str(uuid5(NAMESPACE_URL, f"burstein:{tournament.pk}:{created_at}:{number}"))


def _end(tournament: Tournament, start: date, following: date | None) -> date:
    """The next day, or when both clocks have run for 60 moves, unless the next round starts sooner."""
    if not isinstance(start, datetime):
        return start + min(timedelta(days=1), date.max - start)
    control = parse_time_control(tournament.time_control)
    length = timedelta(seconds=2 * control.seconds_for_a_game) if control else _USUAL_ROUND
    end = start + min(length or _USUAL_ROUND, _LONGEST_ROUND)
    return following if isinstance(following, datetime) and start < following < end else end
