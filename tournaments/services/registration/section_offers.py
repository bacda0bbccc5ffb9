"""What each section of a congress offers to someone who wants to enter."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.models import Tournament
from tournaments.services.registration import terms
from tournaments.services.registration.terms import Window
from tournaments.services.state import eligibility

_WIDEST_FIRST = (Window.OPEN, Window.NOT_YET, Window.CLOSED, Window.OFF)


class Offer(NamedTuple):
    section: Tournament
    limits: list[str]  # in words
    window: Window
    places_left: int

    @property
    def is_open(self) -> bool:
        return self.window is Window.OPEN


def offers_of(sections: Iterable[Tournament]) -> list[Offer]:
    return [
        Offer(each, eligibility.in_words(each, each), terms.window(each), terms.places_left(each))
        for each in sections
    ]


def widest_window(offers: Iterable[Offer]) -> Window:
    """The congress's window: it is open while that of any section is, since each closes with its own rounds."""
    return min((offer.window for offer in offers), key=_WIDEST_FIRST.index)
