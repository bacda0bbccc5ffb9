"""Who sits where in one round, as a value that can be sent to a desk, changed there and compared."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256

from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import BYES, Message, SearchLog
from tournaments.messages import game_terms, hand_edits, in_words
from tournaments.models import Entry, Round, Tournament
from tournaments.services.refusals import Refused
from tournaments.services.state.boards import Board
from tournaments.services.state.table_ranges import MAX_TABLE

Pair = tuple[int, int]  # White's entry and Black's


@dataclass(frozen=True)
class Seating:
    """A round's boards and byes, by entry id. Whoever is in neither is absent."""

    boards: Mapping[int, Pair]  # by board number
    byes: Mapping[int, Result]

    @classmethod
    def of(cls, tournament: Tournament, number: int) -> Seating:
        records = tournament.records.filter(round_number=number).order_by("board", "-colour", "pk")
        boards: dict[int, Pair] = {}
        byes = {}
        for entry, opponent, board, result in records.values_list("entry", "opponent", "board", "result"):
            if opponent and board:
                boards.setdefault(board, (entry, opponent))
            else:
                byes[entry] = Result(result)
        return cls(boards, byes)

    @classmethod
    def parse(cls, text: str) -> Seating:
        """From `{"boards": [[number, white, black], ...], "byes": [[entry, kind], ...]}`. An empty seat is 0."""
        try:
            sent = json.loads(text)
            rows = [(int(number), int(white), int(black)) for number, white, black in sent["boards"]]
            byes = {int(entry): Result(kind) for entry, kind in sent["byes"]}
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise Refused(_("The boards could not be read. Reload the page.")) from None
        boards: dict[int, Pair] = {}
        for number, white, black in sorted(row for row in rows if row[1] or row[2]):
            if not (white and black):
                raise Refused(_("Board %(board)d has only one player.") % {"board": number})
            if number in boards:
                raise Refused(_("Two boards have the number %(board)d.") % {"board": number})
            boards[number] = (white, black)
        return cls(boards, byes)

    @property
    def seated(self) -> list[int]:
        return [entry for pair in self.boards.values() for entry in pair]

    @property
    def allocated(self) -> list[int]:
        return [entry for entry, kind in self.byes.items() if kind is Result.ALLOCATED_BYE]

    @property
    def digest(self) -> str:
        return sha256(repr((sorted(self.boards.items()), sorted(self.byes.items()))).encode()).hexdigest()

    def check(self, entries: Mapping[int, Entry], highest_table: int = MAX_TABLE) -> None:
        """Refuse a seating that is no valid round, such as one with a player placed twice or with no board."""
        found = set()
        for entry in (*self.seated, *self.byes):
            if entry not in entries:
                raise Refused(_("One of these players is no longer in the tournament. Reload the page."))
            if entry in found:
                raise Refused(_("%(name)s is placed twice.") % {"name": entries[entry].name})
            found.add(entry)
        if not BYES.issuperset(self.byes.values()):
            raise Refused(_("A player with no board can only have a bye."))
        if not self.boards:
            raise Refused(_("A round needs at least one board."))
        if not all(1 <= number <= highest_table for number in self.boards):
            raise Refused(_("A board is a number from 1 to %(limit)d.") % {"limit": highest_table})


def result_message(board: Board) -> Message:
    names = {"white": board.white.name, "black": board.black.name}
    return hand_edits.RESULT(board=board.number, result=board.outcome.message, **names)


def board_changes(old: Seating, new: Seating, names: Mapping[int, str]) -> Iterator[Message]:
    for number in sorted({*old.boards, *new.boards}):
        was, now = old.boards.get(number), new.boards.get(number)
        if now and not was:
            yield hand_edits.BOARD_ADDED(board=number, now=_pair(now, names))
        elif was and not now:
            yield hand_edits.BOARD_REMOVED(board=number, was=_pair(was, names))
        elif now and was == now[::-1]:
            yield hand_edits.COLOURS_SWAPPED(board=number, now=_pair(now, names))
        elif now and was and was != now:
            yield hand_edits.BOARD_CHANGED(board=number, now=_pair(now, names), was=_pair(was, names))


def bye_changes(old: Seating, new: Seating, names: Mapping[int, str]) -> Iterator[Message]:
    for entry, name in names.items():
        had, has = old.byes.get(entry), new.byes.get(entry)
        if has and has != had:
            yield hand_edits.BYE_GIVEN(bye=game_terms.BYES[has](), name=name)
        elif had and not has:
            yield hand_edits.BYE_CANCELLED(bye=game_terms.BYES[had](), name=name)


def _pair(pair: tuple[int, ...], names: Mapping[int, str]) -> Message:
    return game_terms.PAIR(white=names[pair[0]], black=names[pair[1]])


@dataclass(frozen=True)
class Departures:
    """The games and bye that only the engine's pairing has, and those that only the seating has, at any board."""

    engine: list[str]
    hand: list[str]


def departures(round: Round, seating: Seating, names: Mapping[int, str]) -> Departures | None:
    """How a seating differs from the engine's pairing, or None if the engine never paired this round."""
    if not round.log:
        return None
    log = SearchLog.from_json(round.log)
    ids = {int(tpn): entry for tpn, entry in round.entry_ids.items()}
    # A player taken off their board may have been removed since.
    names = {**{ids.setdefault(player.tpn, -player.tpn): player.name for player in log.players}, **names}
    engine: list[tuple[int, ...]] = [(ids[board.white], ids[board.black]) for board in log.boards]
    engine += [(ids[log.bye.tpn],)] if log.bye else []
    hand = [*seating.boards.values(), *((entry,) for entry in seating.allocated)]

    def only(these: list[tuple[int, ...]], others: set[tuple[int, ...]]) -> list[str]:
        return [
            in_words(_pair(place, names))
            if place[1:]
            else _("The bye for %(name)s") % {"name": names[place[0]]}
            for place in these
            if place not in others
        ]

    return Departures(only(engine, set(hand)), only(hand, set(engine)))
