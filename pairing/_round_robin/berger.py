"""The Berger tables (C.05 Annex 1), for any number of players. Players are the numbers 1 to n."""

from typing import NamedTuple

from pairing._event import RoundRobin


class ScheduledRound(NamedTuple):
    boards: list[tuple[int, int]]  # White's number and Black's
    resting: int | None


def table_size(players: int) -> int:
    """The highest number in the table. In an odd field nobody holds it, and its opponent rests."""
    return players + players % 2


def round_count(players: int, cycles: int) -> int:
    return cycles * (table_size(players) - 1)


def schedule(players: int, format: RoundRobin) -> list[ScheduledRound]:
    return [scheduled_round(players, format, n) for n in range(1, round_count(players, format.cycles) + 1)]


def scheduled_round(players: int, format: RoundRobin, number: int) -> ScheduledRound:
    """A round of the event. Every other cycle has the colours reversed."""
    size = table_size(players)
    cycle, index = divmod(number - 1, size - 1)
    row = index + 1
    if format.swap and format.cycles == 2 and cycle == 0 and size > 2:
        # Otherwise two players would have one colour three times running where the cycles join.
        row = {size - 2: size - 1, size - 1: size - 2}.get(row, row)
    pairs = [(black, white) if cycle % 2 else (white, black) for white, black in _table_row(size, row)]
    return ScheduledRound(pairs, None) if size == players else ScheduledRound(pairs[1:], min(pairs[0]))


def _table_row(size: int, row: int) -> list[tuple[int, int]]:
    def wrap(number: int) -> int:
        return (number - 1) % (size - 1) + 1

    pivot = (row + 1) // 2 if row % 2 else (row + size) // 2
    first = (pivot, size) if row % 2 else (size, pivot)
    return [first, *((wrap(pivot + step), wrap(pivot - step)) for step in range(1, size // 2))]
