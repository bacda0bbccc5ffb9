"""When a tournament is played, and how far it has come."""

from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, time
from itertools import chain, repeat

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import format_of
from tournaments.models import Entry, Round, Tournament
from tournaments.services.compiled_queries import compiled
from tournaments.services.refusals import Locked


def rounds_of(tournament: Tournament, *, drafts: bool = False) -> list[Round]:
    """The rounds in order, without their bulky columns."""
    rounds = [round for round in _rounds(tournament.pk) if drafts or not round.is_draft]
    for round in rounds:
        round.tournament = tournament
    return rounds


@compiled
def _rounds(tournament_id: int) -> QuerySet[Round]:
    return Round.objects.filter(tournament=tournament_id).defer(*Round.LARGE_FIELDS)


def rounds_published(tournament: Tournament) -> int:
    return len(_published_ids(tournament.pk))


@compiled
def _published_ids(tournament_id: int) -> QuerySet[Round, tuple[int]]:
    return Round.objects.filter(tournament=tournament_id).exclude(state=Round.State.DRAFT).values_list("pk")


def rounds_to_come(tournament: Tournament) -> range:
    """The numbers of the rounds that are not yet published."""
    return range(rounds_published(tournament) + 1, tournament.last_round + 1)


def coming_round(tournament: Tournament) -> int:
    """The first round that is not yet published. Refuses if there is none."""
    number = rounds_published(tournament) + 1
    if number > tournament.last_round:
        raise Locked(_("The last round has already been paired."))
    return number


def rounds_expected(tournament: Tournament) -> int:
    """How many rounds the tournament will have as things stand, or 0 while that cannot be known."""
    return tournament.final_round or format_of(tournament).round_count(tournament)


def starts_by_round(tournament: Tournament) -> dict[int, date]:
    """When each round that has a date starts, by its number: a date, or a naive datetime in the event's zone."""
    return _starts(tournament, tournament.last_round)


def announced_starts(tournament: Tournament) -> dict[int, date]:
    """Like `starts_by_round`, but also right before a draw has settled the number of rounds."""
    return _starts(tournament, rounds_expected(tournament) or None) if tournament.round_dates else {}


def _starts(tournament: Tournament, rounds: int | None) -> dict[int, date]:
    starts: dict[int, date] = {}
    texts = zip(tournament.round_dates[:rounds], chain(tournament.round_times, repeat("")), strict=False)
    for number, (text, clock) in enumerate(texts, 1):
        if text:
            day = date.fromisoformat(text)
            has_time = clock and MINYEAR < day.year < MAXYEAR  # in those two, UTC may be out of range
            starts[number] = datetime.combine(day, time.fromisoformat(clock)) if has_time else day
    return starts


def starts_of_games(tournament: Tournament, entry: Entry) -> dict[int, date | None]:
    """By round: its start, or for the player's postponed game the day that was agreed, if any."""
    postponed = entry.records.filter(result=Result.POSTPONED).values_list("round_number", "postponed_until")
    return {**starts_by_round(tournament), **dict(postponed)}


def day_of(start: date) -> date:
    return start.date() if isinstance(start, datetime) else start


def in_utc(tournament: Tournament, start: date | None) -> datetime | None:
    """The moment at which a round starts, or None if it has no time."""
    return start.replace(tzinfo=tournament.zone).astimezone(UTC) if isinstance(start, datetime) else None


def start_in_words(start: date | None, day_format: str = "DATE_FORMAT") -> str:
    """A start as "18 Apr 2026", or with a time as "Sat 18 Apr, 10:00"."""
    if isinstance(start, datetime):
        return f"{date_format(start, 'WEEKDAY_FORMAT')} {date_format(start, 'MONTH_DAY_TIME_FORMAT')}"
    return date_format(start, day_format) if start else ""


def dates_of(tournament: Tournament) -> str:
    first, last = tournament.start_date, tournament.end_date
    if first and last and first != last:
        in_one_year = "DAY_FORMAT" if first.month == last.month else "MONTH_DAY_FORMAT"
        start = in_one_year if first.year == last.year else "DATE_FORMAT"
        return f"{date_format(first, start)} – {date_format(last)}"
    day = first or last
    return date_format(day) if day else ""
