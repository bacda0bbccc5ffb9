"""What each section of a congress offers to someone who wants to enter."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from tournaments.models import Registration, Tournament
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.registration import entry_limits, terms
from tournaments.services.registration.terms import Window
from tournaments.services.state import eligibility

_WIDEST_FIRST = (Window.OPEN, Window.NOT_YET, Window.CLOSED, Window.OFF)


class Offer(NamedTuple):
    section: Tournament
    limits: list[str]  # in words
    window: Window
    places_left: int
    objections: list[entry_limits.Objection]

    @property
    def is_open(self) -> bool:
        return self.window is Window.OPEN

    @property
    def is_ruled_out(self) -> bool:
        """Whether the player is known to be outside its limits."""
        return not all(each.is_missing for each in self.objections)


def offers_of(sections: Iterable[Tournament], typed: Mapping[str, Any] | None = None) -> list[Offer]:
    """The offers to whoever has `typed` these details. One that is not valid yet counts as not given."""
    player = Registration()
    for name in entry_limits.DETAILS:
        if typed and typed.get(name):
            with suppress(Refused):
                vars(player).update(clean(Registration, {name: typed[name]}, [name]))
    return [
        Offer(
            each,
            eligibility.in_words(entry_limits.limits_of(each), each),
            terms.window(each),
            terms.places_left(each),
            entry_limits.objections(each, player, entry_limits.listed_rating(each, player)),
        )
        for each in sections
    ]


def widest_window(offers: Iterable[Offer]) -> Window:
    """The congress's window: it is open while that of any section is, since each closes with its own rounds."""
    return min((offer.window for offer in offers), key=_WIDEST_FIRST.index)
