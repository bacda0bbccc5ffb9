"""Colour preferences and their allocation, which the two systems share."""

from __future__ import annotations

from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pairing._event import Colour
from pairing._reasons import Ground

if TYPE_CHECKING:
    from pairing._cards import Card


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    colour: Colour | None
    strength: Strength


def colour_difference(history: str) -> int:
    """Dutch 1.6: games with White minus games with Black."""
    return 2 * history.count(Colour.WHITE) - len(history)


@lru_cache(maxsize=4096)
def preference(history: str) -> Preference:
    """Dutch 1.7 and Burstein 1.5. The history has one letter for each game played."""
    if not history:
        return Preference(None, Strength.NONE)
    difference = colour_difference(history)
    balancing = Colour.BLACK if difference > 0 else Colour.WHITE
    alternating = Colour(history[-1]).opposite
    if abs(difference) >= 2:
        return Preference(balancing, Strength.ABSOLUTE)
    if history[-2:] == history[-1] * 2:
        return Preference(alternating, Strength.ABSOLUTE)
    if difference:
        return Preference(balancing, Strength.STRONG)
    return Preference(alternating, Strength.MILD)


def want_same_colour(first: Card, second: Card) -> bool:
    return first.preference.colour is not None and first.preference.colour is second.preference.colour


def allocate(higher: Card, lower: Card, initial_colour: Colour) -> tuple[Colour, Ground]:
    """Article 5.2: the higher ranked player's colour, and the step that decides it."""
    wanted, other_wanted = higher.preference.colour, lower.preference.colour
    if wanted is None:
        if other_wanted:
            return other_wanted.opposite, Ground.BOTH_PREFERENCES
        return initial_colour if higher.arrival % 2 else initial_colour.opposite, Ground.INITIAL_COLOUR
    if wanted is not other_wanted:
        return wanted, Ground.BOTH_PREFERENCES
    claim, other_claim = _claim(higher), _claim(lower)
    if claim != other_claim:
        return wanted if claim > other_claim else wanted.opposite, Ground.STRONGER_PREFERENCE
    for own, other in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if own != other:
            return Colour(other), Ground.COLOUR_HISTORY
    return wanted, Ground.HIGHER_RANK


def seat(higher: Card, lower: Card, initial_colour: Colour) -> tuple[Card, Card, Ground]:
    """White, Black, and the step that decides it."""
    colour, ground = allocate(higher, lower, initial_colour)
    return (higher, lower, ground) if colour is Colour.WHITE else (lower, higher, ground)


def _claim(card: Card) -> tuple[Strength, int]:
    """Of two absolute preferences, the one with the wider colour difference is the stronger."""
    return card.preference.strength, abs(colour_difference(card.colours))
