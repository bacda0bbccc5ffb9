"""The games that a player's own page and e-mails show."""

from datetime import date
from typing import NamedTuple

from pairing import Result
from tournaments.formats import Feature, format_of, offers, result_name
from tournaments.models import Entry, Record, Tournament
from tournaments.services.state import display_names
from tournaments.services.state.schedule import day_of, rounds_of, starts_of_games


class Game(NamedTuple):
    """One round of a player's schedule."""

    record: Record
    day: date | None  # with its time, if it has one; a postponed game has its own, or none

    @property
    def result(self) -> str:
        """The result or the rest in words. Empty while the game is yet to be played."""
        record = self.record
        return "" if record.result == Result.PLAYING else result_name(record.tournament, record.result)


def current_record(tournament: Tournament, entry: Entry) -> Record | None:
    """The entry's record in the current round, while that is being played."""
    current = format_of(tournament).current_round(rounds_of(tournament))
    if current is None or current.is_closed:
        return None
    return entry.records.filter(round_number=current.number).select_related("opponent").first()


def schedule_of(tournament: Tournament, entry: Entry) -> list[Game]:
    """All of the player's rounds, where the format publishes them together."""
    if not offers(tournament, Feature.SCHEDULE):
        return []
    records = list(tournament.records.filter(entry=entry).select_related("opponent").order_by("round_number"))
    display_names.mark(
        (each.opponent for each in records if each.opponent), display_names.marks_in(tournament)
    )
    days = starts_of_games(tournament, entry)
    return [Game(record, days.get(record.round_number)) for record in records]


def next_game(games: list[Game]) -> Game | None:
    """The first game without a result, unless a postponed one has an earlier day or no other is left."""
    due = next((game for game in games if game.record.result == Result.PLAYING), None)
    if due and not due.day:
        return due
    postponed = [game for game in games if game.record.result == Result.POSTPONED]
    return min(
        [due, *postponed] if due else postponed, key=lambda game: day_of(game.day or date.max), default=None
    )
