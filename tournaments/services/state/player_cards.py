"""A player's rounds as the cross table and the player's card show them."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import pgettext

from pairing import Colour, Result, Standings
from pairing._internal import FORFEITS, OPEN_GAMES, PER_CENT, ZERO, format_points, performance_rating
from tournaments.models import Entry
from tournaments.models.round import RESULT_NAMES
from tournaments.services.state.snapshots import Snapshot


class Line(NamedTuple):
    round_number: int
    opponent: Entry | None
    colour: Colour | None
    result: Result
    points: Decimal
    total: Decimal
    is_counted: bool = True  # false if either player is not ranked

    @property
    def label(self) -> str:
        return str(RESULT_NAMES[self.result])

    @property
    def is_open(self) -> bool:
        return self.result in OPEN_GAMES

    @property
    def sign(self) -> str:
        return sign_of(self.result, self.points)


def sign_of(result: Result, points: Decimal) -> str:
    if result in FORFEITS:
        return "+" if result is Result.FORFEIT_WIN else "−"
    return "…" if result in OPEN_GAMES else format_points(points)


def colour_letter(colour: Colour | None) -> str:
    """The letter between the opponent's number and the result in a cross table, as in 12w1."""
    if colour is Colour.WHITE:
        return pgettext("White, in a cross table", "w")
    return pgettext("Black, in a cross table", "b") if colour else ""


def card(state: Snapshot, tpn: int, rounds: int) -> list[Line]:
    """A line for each of the player's first `rounds` rounds."""
    lines, totals = [], state.event.running_points(tpn, rounds)
    for number, record in enumerate(state.event.by_tpn[tpn].history(rounds), 1):
        points = ZERO if record.result in OPEN_GAMES else state.event.scoring.points[record.result]
        opponent = state.entries[record.opponent] if record.opponent else None
        lines.append(Line(number, opponent, record.colour, record.result, points, totals[number]))
    return lines


def mark_uncounted(lines: list[Line], ranked: Standings, tpn: int) -> list[Line]:
    """The player's lines, with the games marked that these standings leave out."""

    def counts(line: Line) -> bool:
        return not line.opponent or (
            ranked.by_tpn[tpn].is_counted and ranked.by_tpn[line.opponent.tpn].is_counted
        )

    return [line if counts(line) else line._replace(is_counted=False) for line in lines]


def next_game(state: Snapshot, tpn: int, after_round: int) -> Line | None:
    """The player's first game in a later round that is neither decided nor postponed."""
    later = card(state, tpn, len(state.rounds))[after_round:]
    return next((line for line in later if line.result is Result.PLAYING), None)


def bonuses(state: Snapshot, tpn: int, rounds: int) -> list[tuple[int | None, Decimal]]:
    """The player's bonus and penalty points that count after so many rounds, each with its round if it has one."""
    own = state.event.by_tpn[tpn].bonus_points
    return [(number, points) for number, points in own if (number or 0) <= rounds]


class Totals(NamedTuple):
    whites: int
    blacks: int
    performance: Decimal | None  # against the rated opponents, if there are any


def totals_of(lines: list[Line]) -> Totals:
    """What a card's finished games add up to. Forfeits, byes and open games do not count."""
    games = [line for line in lines if line.result in PER_CENT]
    colours = [line.colour for line in games]
    rated = [(line.opponent.rating, line.result) for line in games if line.opponent and line.opponent.rating]
    return Totals(colours.count(Colour.WHITE), colours.count(Colour.BLACK), performance_rating(rated))
