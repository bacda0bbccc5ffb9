"""The coordinates of the marks in the SVG chart of a player's place after each round."""

from typing import NamedTuple

_WIDTH = 320
_SIDE, _TOP, _BOTTOM = 18, 22, 100
_MOST_LABELS = 12


class Mark(NamedTuple):
    round: int
    place: int
    x: int
    y: int
    is_labelled: bool


def marks(by_round: dict[int, int]) -> list[Mark]:
    """One mark per round, or none under two rounds. The best place is at the top. A long event labels only some."""
    if len(places := by_round.values()) < 2:
        return []
    best, spread, last = min(places), max(places) - min(places), len(places) - 1
    every = -(-len(places) // _MOST_LABELS)
    return [
        Mark(
            number,
            place,
            _SIDE + index * (_WIDTH - 2 * _SIDE) // last,
            _TOP + (place - best) * (_BOTTOM - _TOP) // spread if spread else (_TOP + _BOTTOM) // 2,
            (last - index) % every == 0,
        )
        for index, (number, place) in enumerate(by_round.items())
    ]
