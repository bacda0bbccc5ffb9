"""When a tournament is played, and how far it has come."""

from datetime import date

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


def days_by_round(tournament: Tournament) -> dict[int, date]:
    """The date of each round that has one, by the round's number."""
    days = enumerate(tournament.round_dates[: tournament.last_round], 1)
    return {number: date.fromisoformat(day) for number, day in days if day}


def days_of_games(tournament: Tournament, entry: Entry) -> dict[int, date | None]:
    """By round: its date, or for the player's postponed game the day that was agreed, if any."""
    postponed = entry.records.filter(result=Result.POSTPONED).values_list("round_number", "postponed_until")
    return {**days_by_round(tournament), **dict(postponed)}


def dates_of(tournament: Tournament) -> str:
    first, last = tournament.start_date, tournament.end_date
    if first and last and first != last:
        in_one_year = "DAY_FORMAT" if first.month == last.month else "MONTH_DAY_FORMAT"
        start = in_one_year if first.year == last.year else "DATE_FORMAT"
        return f"{date_format(first, start)} – {date_format(last)}"
    day = first or last
    return date_format(day) if day else ""
