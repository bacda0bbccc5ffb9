"""A tournament as immutable values: the input of pairing, standings and reports."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

MAX_PLAYERS = 9999
MAX_ROUNDS = 99

ZERO = Decimal(0)


class System(StrEnum):
    BURSTEIN = "burstein"
    DUTCH = "dutch"


class Colour(StrEnum):
    WHITE = "w"
    BLACK = "b"

    @property
    def opposite(self) -> Colour:
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Result(StrEnum):
    """One player's result in one round. The two sides of a board need not mirror each other."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    POSTPONED = "postponed"  # a draw for pairing, and open for the standings
    PLAYING = "playing"  # no result yet, so the next round cannot be paired
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    ALLOCATED_BYE = "allocated_bye"
    FULL_BYE = "full_bye"
    HALF_BYE = "half_bye"
    ZERO_BYE = "zero_bye"  # also absent, not yet entered or withdrawn


OPEN_GAMES = frozenset({Result.POSTPONED, Result.PLAYING})
PLAYED_GAMES = frozenset({Result.WIN, Result.DRAW, Result.LOSS})
GAMES = PLAYED_GAMES | OPEN_GAMES
FORFEITS = frozenset({Result.FORFEIT_WIN, Result.FORFEIT_LOSS})
BYES = frozenset(Result) - GAMES - FORFEITS


class Record(NamedTuple):
    """One player's round. A game has an opponent's TPN and a colour; a forfeit may lack the colour."""

    result: Result
    opponent: int | None = None
    colour: Colour | None = None
    rated: bool = True  # false for a game of less than one move

    @property
    def is_game(self) -> bool:
        """Whether the players met over the board. Every other round is unplayed."""
        return self.result in GAMES


ABSENT = Record(Result.ZERO_BYE)


def was_in_pairing(record: Record) -> bool:
    """Whether the player was given an opponent or the pairing-allocated bye, rather than sitting the round out."""
    return bool(record.opponent) or record.result is Result.ALLOCATED_BYE


def running_totals(history: Iterable[Record], points_by_result: Mapping[Result, Decimal]) -> list[Decimal]:
    """The points after 0, 1, 2, ... of these rounds."""
    return list(accumulate([points_by_result[record.result] for record in history], initial=ZERO))


def last_round_paired(everyones_records: Iterable[Sequence[Record | None]]) -> int:
    """The last round in which anyone has an opponent, or 0."""
    last = 0
    for records in everyones_records:
        for number in range(len(records), last, -1):
            if (record := records[number - 1]) and record.opponent:
                last = number
                break
    return last


@dataclass(frozen=True)
class Scoring:
    """The points for each kind of round. `Scoring.of` derives the rest from win, draw and loss."""

    win: Decimal = Decimal(1)
    draw: Decimal = Decimal("0.5")
    loss: Decimal = ZERO
    _: KW_ONLY
    forfeit_win: Decimal = Decimal(1)
    forfeit_loss: Decimal = ZERO
    allocated_bye: Decimal = Decimal(1)
    full_bye: Decimal = Decimal(1)
    half_bye: Decimal = Decimal("0.5")
    zero_bye: Decimal = ZERO
    postponed: Decimal = Decimal("0.5")

    @classmethod
    def of(cls, win: Decimal, draw: Decimal, loss: Decimal = ZERO, **others: Decimal) -> Scoring:
        """A scoring with FIDE's default points for unplayed rounds. `others` overrides any of them by name."""
        like_a_win = dict.fromkeys(("forfeit_win", "allocated_bye", "full_bye"), win)
        like_a_draw = dict.fromkeys(("half_bye", "postponed"), draw)
        return cls(win, draw, loss, **(like_a_win | like_a_draw | others))

    @cached_property
    def points(self) -> dict[Result, Decimal]:
        """The points for each result, as pairing counts them. A game still being played counts as zero."""
        return {result: ZERO if result is Result.PLAYING else getattr(self, result) for result in Result}


@dataclass(frozen=True)
class Player:
    """A player in the event, with their TPN and their record of each round.

    `records[0]` is round 1. A record for a round not yet paired is a booked bye, and keeps the player out of that
    round; None there means that no bye is booked. In a round that has been paired, no record means absent.

    `bonus_points` are pairs of a round and points, which are negative for a penalty. They count once that round has
    been played, or from the start for round 0. Those whose round is None count in the standings alone.
    """

    tpn: int
    name: str = ""
    rating: int | None = None
    records: tuple[Record | None, ...] = ()
    _: KW_ONLY
    virtual_points: tuple[Decimal, ...] = ()  # acceleration, from round 1
    bonus_points: tuple[tuple[int | None, Decimal], ...] = ()

    def record(self, round_number: int) -> Record | None:
        return self.records[round_number - 1] if round_number <= len(self.records) else None

    def history(self, rounds: int) -> list[Record]:
        """The records of rounds 1 to `rounds`, with the gaps filled in as absences."""
        known = [record or ABSENT for record in self.records[:rounds]]
        return known + [ABSENT] * (rounds - len(known))

    def virtual(self, round_number: int) -> Decimal:
        """The player's virtual points in that round."""
        return self.virtual_points[round_number - 1] if round_number <= len(self.virtual_points) else ZERO


def bonus_after(player: Player, rounds: int, *, for_pairing: bool = False) -> Decimal:
    """The sum of the player's bonus and penalty points that count after so many rounds."""
    total = ZERO
    for number, points in player.bonus_points:
        if not for_pairing if number is None else number <= rounds:
            total += points
    return total


@dataclass(frozen=True)
class ForbiddenGroup:
    """Players of whom no two may meet in the given rounds."""

    tpns: frozenset[int]
    first_round: int = 1
    last_round: int = MAX_ROUNDS


@dataclass(frozen=True)
class Swiss:
    """The format in which each round is paired from the results so far, by the event's `system`."""

    def _running_points(self, event: Event, player: Player, rounds: int, for_pairing: bool) -> list[Decimal]:
        points_by_result = (
            event.scoring.points if for_pairing else event.scoring.points | {Result.POSTPONED: ZERO}
        )
        totals = running_totals(player.history(rounds), points_by_result)
        if not player.bonus_points:
            return totals
        return [total + bonus_after(player, n, for_pairing=for_pairing) for n, total in enumerate(totals)]


@dataclass(frozen=True)
class RoundRobin:
    """The format in which everyone meets everyone `cycles` times. The TPNs are the numbers that were drawn.

    `swap` plays the first cycle's last two rounds in reverse order, which FIDE defines only for two cycles.
    A `custom` schedule is not the Berger table's, so its rounds can be ranked and checked, but not paired.
    Those `withdrawn` who have played under half of their games do not count in the standings (C.05 6.6).
    """

    cycles: int = 1
    _: KW_ONLY
    swap: bool = True
    custom: bool = False
    withdrawn: frozenset[int] = frozenset()

    def _running_points(self, event: Event, player: Player, rounds: int, for_pairing: bool) -> list[Decimal]:
        not_ranked = early_leavers(event, self)
        if player.tpn in not_ranked:
            return [ZERO] * (rounds + 1)
        history = counted_history(player, rounds, not_ranked)
        totals = running_totals(history, event.scoring.points | {Result.ZERO_BYE: ZERO})
        return [total + bonus_after(player, number) for number, total in enumerate(totals)]


def early_leavers(event: Event, format: RoundRobin) -> frozenset[int]:
    """C.05 6.6: those who withdrew having played under half of their games at the board."""
    scheduled = format.cycles * (len(event.players) - 1)
    return frozenset(
        tpn
        for tpn in format.withdrawn & event.by_tpn.keys()
        if 2 * sum(record.result in PLAYED_GAMES for record in event.by_tpn[tpn].records if record)
        < scheduled
    )


def counted_history(player: Player, rounds: int, not_ranked: Container[int]) -> list[Record]:
    """A round robin player's first rounds, with a rest for each game that is open or against an early leaver."""

    def counts(record: Record) -> bool:
        return bool(record.opponent) and record.opponent not in not_ranked and record.result not in OPEN_GAMES

    return [record if counts(record) else ABSENT for record in player.history(rounds)]


Format = Swiss | RoundRobin


@dataclass(frozen=True)
class Event:
    """A tournament. `rounds` is the planned number, which determines a Swiss's seeding rounds and topscorers.

    A round robin has as many rounds as its table, and uses neither `system`, `initial_colour` nor `forbidden`.
    """

    players: tuple[Player, ...]
    rounds: int
    _: KW_ONLY
    system: System = System.BURSTEIN
    initial_colour: Colour = Colour.WHITE
    scoring: Scoring = Scoring()
    forbidden: tuple[ForbiddenGroup, ...] = ()
    format: Format = Swiss()

    @cached_property
    def by_tpn(self) -> dict[int, Player]:
        return {player.tpn: player for player in self.players}

    @cached_property
    def rounds_paired(self) -> int:
        """The last round in which anyone has an opponent."""
        return last_round_paired(player.records for player in self.players)

    @property
    def seeding_rounds(self) -> int:
        """Burstein 1.6: how many rounds a Burstein event pairs by the Dutch system first."""
        return min(self.rounds // 2, 4)

    def system_for(self, round_number: int) -> System:
        return System.DUTCH if round_number <= self.seeding_rounds else self.system

    def running_points(self, tpn: int, rounds: int, *, for_pairing: bool = False) -> list[Decimal]:
        """A player's points after 0, 1, ... `rounds` rounds, with bonus points and without virtual points.

        In a Swiss, a postponed game counts only `for_pairing` (C.04.2 3.1). A round robin counts as its standings do.
        """
        return self.format._running_points(self, self.by_tpn[tpn], rounds, for_pairing)  # noqa: SLF001

    def before(self, round_number: int) -> Event:
        """The event as it stood just before that round was paired. Players who sat it out have that bye booked."""
        past = round_number - 1
        was_paired = round_number <= self.rounds_paired

        def rewind(player: Player) -> Player:
            record = player.record(round_number) or (ABSENT if was_paired else None)
            took_part = record is None or was_in_pairing(record)
            return replace(player, records=(*player.history(past), *(() if took_part else (record,))))

        return replace(self, players=tuple(map(rewind, self.players)))


def forbidden_in(event: Event, round_number: int) -> list[frozenset[int]]:
    """The groups of TPNs whose members may not meet each other in that round."""
    return [group.tpns for group in event.forbidden if group.first_round <= round_number <= group.last_round]
