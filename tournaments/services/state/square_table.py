"""The square cross table of an event in which everyone meets everyone: a row and a column for each player."""

from decimal import Decimal
from typing import NamedTuple

from pairing import Colour, Result
from pairing._internal import OPEN_GAMES, ZERO
from tournaments.models import Entry
from tournaments.services.state.player_cards import sign_of
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.standings import Row, Table


class Game(NamedTuple):
    """One game, from the side of the row's player."""

    round_number: int
    colour: Colour | None
    result: Result
    points: Decimal

    @property
    def is_open(self) -> bool:
        return self.result in OPEN_GAMES

    @property
    def sign(self) -> str:
        """1, ½, 0, + or −. It is … for a postponed game, and empty for one that is yet to be played."""
        return "" if self.result is Result.PLAYING else sign_of(self.result, self.points)


class Cell(NamedTuple):
    opponent: Entry
    games: list[Game]  # in the order of the rounds: as a rule, one for each cycle
    is_counted: bool  # false if either player is not ranked


class SquareRow(NamedTuple):
    standing: Row
    cells: list[Cell | None]  # None on the diagonal


def square_table(state: Snapshot, table: Table, *, by_number: bool = False) -> list[SquareRow]:
    """The rows in the order of the standings, or of the TPNs. The columns have the same order.

    A game after the standings' round is shown as yet to be played.
    """
    order = sorted(table.rows, key=lambda row: row.entry.tpn) if by_number else table.rows
    points, rows = state.event.scoring.points, []
    for own in order:
        games: dict[int, list[Game]] = {}
        for number, record in enumerate(state.event.by_tpn[own.entry.tpn].records, 1):
            if record and record.opponent:
                is_hidden = number > table.after_round and record.result not in OPEN_GAMES
                result = Result.PLAYING if is_hidden else record.result
                game = Game(number, record.colour, result, ZERO if result in OPEN_GAMES else points[result])
                games.setdefault(record.opponent, []).append(game)
        cells = [
            None
            if other is own
            else Cell(other.entry, games.get(other.entry.tpn, []), own.is_counted and other.is_counted)
            for other in order
        ]
        rows.append(SquareRow(own, cells))
    return rows
