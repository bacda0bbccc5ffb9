"""Where each player sits in a published round, from that player's own side."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing import Result
from tournaments.models import Entry, Record
from tournaments.services.boards import outcome_of
from trf_io.names import start_order_key


@dataclass(frozen=True)
class Place:
    entry: Entry
    board: int | None = None
    colour: str = ""
    opponent: Entry | None = None
    result: str = ""  # as posted, White's first
    in_words: str = ""  # the player's own result or bye, and nothing while the game is being played


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: start_order_key(entry.name, None, None))


def place_of(entry: Entry, records: dict[int, Record]) -> Place:
    """`records` are those of one round, by entry."""
    record = records.get(entry.pk)
    if record is None:
        return Place(entry, in_words=_("Not paired"))
    in_words = "" if record.result == Result.PLAYING else record.get_result_display()
    if record.opponent_id is None:
        return Place(entry, in_words=in_words)
    other = records[record.opponent_id]
    is_first = record.colour == "w" if record.colour else record.pk < other.pk
    outcome = outcome_of(record, other) if is_first else outcome_of(other, record)
    return Place(entry, record.board, record.colour, other.entry, outcome.label, in_words)
