"""What a list's preview needs to know of the tournament or the club's list that will receive the players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from tournaments.services.rating_lists.rating_choice import Listing, Preference
from tournaments.services.refusals import Refused
from trf_io import EntryList
from trf_io._internal import Speed

Details = dict[str, Any]


class Placement(NamedTuple):
    """Where a row goes, in a destination that has several places."""

    key: str
    options: Mapping[str, str]  # each place's name
    suggested: str  # empty if none fits
    chosen: str  # by the organiser instead, or empty

    @property
    def place(self) -> str:
        return self.chosen or self.suggested

    @property
    def posted(self) -> str:
        """The choice as the form's field `place` sends it."""
        return self.chosen and f"{self.key}:{self.chosen}"


class ReviewResult(NamedTuple):
    """The refusals and notes for a list's rows, by index, from the tournament or club that would receive them."""

    refused: Mapping[int, Refused]
    notes: Mapping[int, str] = {}
    placements: Mapping[int, Placement] = {}
    warnings: Sequence[str] = ()  # what adding the list would overrule


class Arrival(NamedTuple):
    """A row that is to be added. An entry's details have no place for a national rating that it is not paired on."""

    details: Details
    national_rating: int | None


@dataclass(frozen=True)
class Destination:
    review: Callable[[list[Details], bool], ReviewResult]  # given the rows, and whether they are a TRF's
    add: Callable[[list[Arrival]], None]
    from_fide: Callable[[Listing], Details]  # the details that it takes from FIDE's list
    labels: Mapping[str, Any]  # of those details
    preference: Preference
    pairs: bool  # whether a row's `rating` is the one for pairing, or else the one that is not FIDE's
    # The details beyond the reader's that a column may be set to, and the columns of a list that has them.
    extra_columns: tuple[str, ...] = ()
    own_columns: Callable[[EntryList], list[str] | None] = field(default=lambda _listed: None)

    @property
    def speed(self) -> Speed:
        return cast(Speed, self.preference.kind.value)
