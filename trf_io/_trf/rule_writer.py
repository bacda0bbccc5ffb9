"""Writes the records that affect pairing: those of TRF-2026, or the pairing engines' XX and BB extensions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby

from pairing import Event, ForbiddenGroup, Result, Scoring
from pairing._internal import MAX_ROUNDS, rules_of
from trf_io._trf import layout
from trf_io._trf.layout import exact_points


def trf26_lines(event: Event) -> Iterator[str]:
    yield from _trf26_scoring_lines(event.scoring)
    yield from _booked_byes(event, event.rounds_paired + 1)
    yield from _acceleration_ranges(event)
    yield from map(_forbidden_line, event.forbidden)
    yield from _bonus_lines(event)


def extension_lines(event: Event) -> Iterator[str]:
    """The rules as the engines' XX records.

    Rules that those cannot express are written as TRF-2026 records, which older programs skip.
    """
    yield f"XXR {event.rounds}"
    if not rules_of(event.format).has_schedule:
        yield f"XXC {event.initial_colour.name.lower()}1"
        if not event.rounds_paired:
            yield f"152 {event.initial_colour.upper()}"  # Gacrux ignores XXC, and has no round 1 to go by
    scoring = event.scoring
    if scoring != Scoring():
        if scoring.postponed != scoring.draw:
            yield f"162  X{exact_points(scoring.postponed):>4}"
        # JaVaFo reads XXS, and bbpPairings its own records.
        yield "XXS " + " ".join(
            f"{k}={exact_points(getattr(scoring, n))}" for k, n in layout.SCORING_XXS.items()
        )
        for code, name in layout.SCORING_BBP.items():
            yield f"{code} {exact_points(getattr(scoring, name)):>4}"
    yield from _booked_byes(event, event.rounds_paired + 2)
    for player in event.players:
        if any(player.virtual_points):
            yield f"XXA {player.tpn:4} " + " ".join(f"{exact_points(p):>4}" for p in player.virtual_points)
    for group in event.forbidden:
        always = group.first_round <= 1 and group.last_round >= event.rounds
        yield "XXP " + " ".join(map(str, sorted(group.tpns))) if always else _forbidden_line(group)
    yield from _bonus_lines(event)


def _trf26_scoring_lines(scoring: Scoring) -> Iterator[str]:
    if scoring == Scoring():
        return
    values = {"W": scoring.win, "D": scoring.draw, "L": scoring.loss}
    # bbpPairings refuses A and X, so they are written only where they differ from their defaults.
    if scoring.zero_bye:
        values["A"] = scoring.zero_bye
    values["P"] = scoring.allocated_bye
    if scoring.postponed != scoring.draw:
        values["X"] = scoring.postponed
    yield "162  " + "    ".join(f"{letter}{exact_points(points):>4}" for letter, points in values.items())
    for letter, implied in (
        ("F", scoring.win),
        ("H", scoring.draw),
        ("+", scoring.win),
        ("-", scoring.zero_bye),
    ):
        points = getattr(scoring, layout.SCORING_299[letter])
        if points != implied:
            yield f"299 {letter}        {exact_points(points):>4}"


def _bonus_lines(event: Event) -> Iterator[str]:
    """One line to each bonus, which keeps a player's in their order."""
    for player in sorted(event.players, key=lambda player: player.tpn):
        for number, points in player.bonus_points:
            shown = layout.STANDINGS_ONLY if number is None else number
            yield f"299{layout.signed_points(points):>14}  {shown:03} {player.tpn:4}"


def _booked_byes(event: Event, first_round: int) -> Iterator[str]:
    booked: dict[tuple[int, Result], list[int]] = {}
    for player in event.players:
        for number, record in enumerate(player.records[first_round - 1 : event.rounds], first_round):
            if record:
                booked.setdefault((number, record.result), []).append(player.tpn)
    for number in sorted({number for number, _ in booked}):
        for letter in "FHZ":
            if tpns := booked.get((number, layout.BYE_LETTERS[letter])):
                yield f"240 {letter} {number:3}{_player_list(tpns)}"


def _acceleration_ranges(event: Event) -> Iterator[str]:
    players = sorted(event.players, key=lambda player: player.tpn)
    for virtual_points, group in groupby(players, key=lambda player: player.virtual_points):
        tpns = [player.tpn for player in group]
        for points, first, last in _runs(virtual_points):
            if points:
                yield f"250      {exact_points(points):>4} {first:3} {last:3} {tpns[0]:4} {tpns[-1]:4}"


def _runs(virtual_points: tuple[Decimal, ...]) -> Iterator[tuple[Decimal, int, int]]:
    first = 1
    for points, run in groupby(virtual_points):
        length = len(list(run))
        yield points, first, first + length - 1
        first += length


def _forbidden_line(group: ForbiddenGroup) -> str:
    return f"260 {group.first_round:3} {min(group.last_round, MAX_ROUNDS):3}{_player_list(group.tpns)}"


def _player_list(tpns: Iterable[int]) -> str:
    return "".join(f" {tpn:4}" for tpn in sorted(tpns))
