"""Where each player sits in a published round, from that player's own side."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import result_name
from tournaments.models import Entry, Record


class Seat(NamedTuple):
    """One player's board, colour, opponent and result in a round."""

    entry: Entry
    board: int | None = None
    colour: str = ""
    opponent: Entry | None = None
    own_result: str = ""  # or kind of bye; empty for a player who is not paired

    @property
    def in_words(self) -> str:
        """The player's result or bye in words. Empty while the game is being played."""
        if not self.own_result:
            return _("Not paired")
        return (
            "" if self.own_result == Result.PLAYING else result_name(self.entry.tournament, self.own_result)
        )


def seat_of(entry: Entry, records: dict[int, Record]) -> Seat:
    """Where an entry sits in a round. `records` are that round's, by entry id."""
    record = records.get(entry.pk)
    if record is None:
        return Seat(entry)
    if record.opponent_id is None:
        return Seat(entry, own_result=record.result)
    return Seat(entry, record.board, record.colour, records[record.opponent_id].entry, record.result)
