"""Which of a round robin's results count in its standings."""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache

from pairing._event import ABSENT, GAMES, OPEN_GAMES, ZERO, Event, Player, Record, RoundRobin, Scoring

_PLAYED = GAMES - OPEN_GAMES


def early_leavers(event: Event, format: RoundRobin) -> frozenset[int]:
    """C.05 6.6: those who withdrew having played under half of their games at the board."""
    scheduled = format.cycles * (len(event.players) - 1)
    return frozenset(
        tpn
        for tpn in format.withdrawn & event.by_tpn.keys()
        if 2 * sum(record.result in _PLAYED for record in event.by_tpn[tpn].records if record) < scheduled
    )


def counted_history(player: Player, rounds: int, not_ranked: Container[int]) -> list[Record]:
    """The player's first rounds, with a rest for each game that is yet to be played or is against an early leaver."""

    def counts(record: Record) -> bool:
        return bool(record.opponent) and record.opponent not in not_ranked and record.result not in OPEN_GAMES

    return [record if counts(record) else ABSENT for record in player.history(rounds)]


@lru_cache(maxsize=16)
def counted_scoring(scoring: Scoring) -> Scoring:
    """A rest is recorded as a zero-point bye, but brings nothing even where the scoring gives that bye points."""
    return replace(scoring, zero_bye=ZERO)
