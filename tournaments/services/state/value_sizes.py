"""Estimates the memory that a tournament's cached values take, in bytes.

They go by counts, since walking a value would cost a third as much as making it. Tests hold them to tracemalloc's.
"""

from collections.abc import Sized

from pairing import Standings
from tournaments.services.state.snapshots import Snapshot

EMPTY_CACHE = 6000  # with the tournament's row and its club's
ROUND = 700
ENTRY = 1050
_DISTINCT_RECORDS = 7  # for each player: three results with two colours against them, and a game in play
SEAT = 950  # a stored record, and its half of a board


def of_snapshot(state: Snapshot) -> int:
    """Without its entries, which the cache's values share."""
    players, rounds = len(state.entries), len(state.rounds)
    return EMPTY_CACHE + ROUND * rounds + players * (330 + 8 * rounds + 80 * min(rounds, _DISTINCT_RECORDS))


def of_ranking(ranked: Standings) -> int:
    return len(ranked.rows) * (650 + 30 * len(ranked.tiebreaks) + 8 * ranked.round)


def of_other(value: object) -> int:
    """A number, or a collection with a short item for each player."""
    return 200 + (60 * len(value) if isinstance(value, Sized) else 0)
