"""Baku acceleration, C.04.7."""

from decimal import Decimal

from pairing._event import Scoring


def allows_baku(scoring: Scoring) -> bool:
    """1.1: only where a win is worth two draws and a loss nothing."""
    return scoring.win == 2 * scoring.draw and not scoring.loss


def baku_group_size(players: int) -> int:
    """1.2: group A is the top half of the start list, rounded up to an even number."""
    return min(players, 2 * -(-players // 4))


def baku_virtual_points(rounds: int, scoring: Scoring) -> tuple[Decimal, ...]:
    """1.4: group A's virtual points in each accelerated round."""
    accelerated = -(-rounds // 2)
    in_full = -(-accelerated // 2)
    return (scoring.win,) * in_full + (scoring.win / 2,) * (accelerated - in_full)
