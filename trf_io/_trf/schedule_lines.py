"""Reads the rounds of a format that is played to a schedule. It has rests, and no byes or rules for pairing."""

from __future__ import annotations

from pairing import Result
from pairing._internal import ABSENT
from trf_io._findings import Notes, Place
from trf_io._texts import formats as texts
from trf_io._trf.header_lines import Lines
from trf_io._trf.player_lines import PlayerLine

_PAIRING_RULES = ("250", "260", "XXA", "XXP")


def without_pairing_rules(lines: Lines, notes: Notes) -> Lines:
    numbers = sorted(number for code in _PAIRING_RULES for number, text in lines.get(code, ()) if text[3:])
    notes.warn_of_lines("line-left-out", texts.PAIRING_RULES, numbers)
    return {code: found for code, found in lines.items() if code not in _PAIRING_RULES}


def read_rests(players: list[PlayerLine], paired: int, notes: Notes) -> None:
    """Make a rest of every round without an opponent. Those of the rounds to come follow from the schedule."""
    for player in players:
        if any(player.records[paired:]):
            notes.assume_once("coming-byes", texts.COMING_BYES, player.place(paired + 1))
        del player.records[paired:]
        player.old_byes.clear()
        for number in range(1, paired + 1):
            record = player.record(number) or ABSENT
            if not record.opponent:
                if record.result is not Result.ZERO_BYE:
                    notes.assume_once("byes-as-rests", texts.BYES_AS_RESTS, player.place(number))
                player.rests.append(record.result)
                player.put(number, ABSENT)


def round_count(due: int | None, planned: int | None, limit: int, place: Place, notes: Notes) -> int | None:
    """The number of rounds: that which is `due` for the format and field, unless it is over the limit."""
    if due and due > limit:
        notes.warn("schedule-too-long", texts.SCHEDULE_TOO_LONG(rounds=due, limit=limit))
        return planned
    if due and planned and due != planned:
        notes.warn("rounds-from-field", texts.ROUNDS_FROM_FIELD(planned=planned, rounds=due), place)
    return due
