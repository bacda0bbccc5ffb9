"""Checks the totals in columns 81-84, and infers from them the scoring and byes that a file leaves out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache
from itertools import accumulate

from pairing import Record, Result, Scoring
from pairing._internal import MAX_ROUNDS, ZERO, format_points
from trf_io._findings import Notes, Place
from trf_io._texts import trf as texts
from trf_io._trf.layout import points_field
from trf_io._trf.player_lines import PlayerLine

VirtualPoints = Callable[[Scoring], Mapping[int, tuple[Decimal, ...]]]  # by TPN; Baku's depend on the scoring


def reconcile_totals(
    players: list[PlayerLine], paired: int, stated: Scoring | None, virtual: VirtualPoints, notes: Notes
) -> Scoring:
    """Return the scoring, inferred if the file states none. Byes that show only in a total are filled in."""
    scoring = stated or Scoring()
    last_is_open = any((r := p.record(paired)) and r.result is Result.PLAYING for p in players if paired)
    virtual = cache(virtual)

    def adds_up(player: PlayerLine, scoring: Scoring) -> bool:
        return _adds_up(player, paired, last_is_open, scoring)

    def adds_up_accelerated(player: PlayerLine, scoring: Scoring) -> bool:
        """As in bbpPairings, a total may hold the virtual points of the round to be paired, or of the one in play."""
        current = virtual(scoring).get(player.tpn, ())[paired - last_is_open : paired + 1]
        return any(_adds_up(player, paired, last_is_open, scoring, points) for points in current if points)

    def all_add_up(scoring: Scoring, these: Iterable[PlayerLine]) -> bool:
        return all(adds_up(player, scoring) or adds_up_accelerated(player, scoring) for player in these)

    mismatched = [player for player in players if not adds_up(player, scoring)]
    # One mismatched total is too little evidence for another scoring, such as another value for the bye.
    if len(mismatched) > 1 and not stated and not all_add_up(scoring, mismatched):
        for other in _usual_scorings():
            if all_add_up(other, (*mismatched, *players)):
                win, draw, loss, bye = map(
                    format_points, (other.win, other.draw, other.loss, other.allocated_bye)
                )
                notes.assume("scoring", texts.SCORING_ASSUMED(win=win, draw=draw, loss=loss, bye=bye))
                scoring, mismatched = other, [player for player in players if not adds_up(player, other)]
                break
    if not mismatched:
        return scoring
    # A surplus may fit both virtual points and an unwritten bye. It is the former if all who have some show it.
    accelerated = [p for p in players if any(virtual(scoring).get(p.tpn, ())[paired : paired + 1])]
    are_counted = all(adds_up_accelerated(player, scoring) for player in accelerated)
    old_style = not any(player.has_bye_letters for player in players)
    for player in mismatched:
        total, fits = _total(player.records[:paired], paired, scoring), adds_up_accelerated(player, scoring)
        total += _bonus(player, paired)
        may_lack_byes = old_style and not player.rests and not (fits and are_counted)
        if may_lack_byes and _fill_in_byes(player, (player.points or ZERO) - total, paired, scoring, notes):
            continue
        place = Place(player.line, 81, player.tpn)
        if fits:
            notes.assume_once("accelerated-totals", texts.TOTALS_ACCELERATED, place)
        else:
            stated_total = format_points(player.points or ZERO)
            message = texts.TOTAL_MISMATCH(stated=stated_total, total=format_points(total))
            notes.warn("total-mismatch", message, place)
    return scoring


def _bonus(player: PlayerLine, rounds: int) -> Decimal:
    return sum((points for number, points in player.bonus_points if (number or 0) <= rounds), ZERO)


def _usual_scorings() -> list[Scoring]:
    systems = [map(Decimal, text.split()) for text in ("1 0.5 0", "3 1 0", "2 1 0", "3 2 1")]
    return [
        Scoring.of(win, draw, loss, allocated_bye=bye)
        for win, draw, loss in systems
        for bye in (win, draw, Decimal(1), ZERO)
    ]


def _total(records: list[Record | None], rounds: int, scoring: Scoring) -> Decimal:
    points_by_result = scoring.points
    known = [points_by_result[record[0]] for record in records if record]
    return sum(known, (rounds - len(known)) * scoring.zero_bye)


def _adds_up(
    player: PlayerLine, paired: int, last_is_open: bool, scoring: Scoring, virtual: Decimal = ZERO
) -> bool:
    """Whether the player's stated total matches their rounds, with these virtual points.

    Programs differ on whether the total counts booked byes, rests, postponed games, bonus points and an open round.
    """
    if player.points is None or player.points == _total(player.records[:paired], paired, scoring) + virtual:
        return True
    totals = [_total(player.records[:last], last, scoring) for last in (paired, paired - last_is_open)]
    booked = [scoring.points[record.result] if record else ZERO for record in player.records[paired:]]
    totals += accumulate(booked, initial=totals[0])
    past = player.records[:paired]
    postponed = sum(scoring.postponed for record in past if record and record.result is Result.POSTPONED)
    blank = (paired - len(past) + past.count(None)) * scoring.zero_bye
    rests = len(player.rests) * scoring.zero_bye
    paid_rests = sum(scoring.points[result] for result in player.rests)
    for_pairing = sum((points for n, points in player.bonus_points if n is not None and n <= paired), ZERO)
    bonuses = {ZERO, for_pairing, _bonus(player, paired), _bonus(player, MAX_ROUNDS)}
    possible = {
        total + virtual + bonus - uncounted
        for total in totals
        for uncounted in (0, postponed, blank, rests, rests - paid_rests)
        for bonus in bonuses
    }
    if unknown := len(player.unknown_results):  # each may have been counted as anything up to a win
        return min(possible) <= player.points <= max(possible) + unknown * (scoring.win - scoring.postponed)
    return any(player.points in (total, Decimal(points_field(total))) for total in possible)


def _fill_in_byes(player: PlayerLine, surplus: Decimal, paired: int, scoring: Scoring, notes: Notes) -> bool:
    """Fill in byes that explain a total's surplus, and return whether any do.

    Old reports leave a bye's result blank, and count its points only in the total.
    """
    marked = [
        number for number in player.blank_byes if number <= paired and number not in player.booked_by_record
    ]
    rounds = marked or [number for number in range(1, paired + 1) if player.record(number) is None]
    full, half = scoring.full_bye - scoring.zero_bye, scoring.half_bye - scoring.zero_bye
    # Of the ways to make up the surplus, take the one that leaves the fewest blanks unexplained.
    for count in range(len(rounds), 0, -1):
        beyond_halves = surplus - count * half
        fulls = int(beyond_halves / (full - half)) if full != half else 0
        if 0 <= fulls <= count and fulls * (full - half) == beyond_halves:
            for index, number in enumerate(rounds[:count]):
                result = Result.FULL_BYE if index < fulls else Result.HALF_BYE
                player.put(number, Record(result))
                if index < fulls:
                    player.old_byes.append(number)
                notes.assume("bye-from-total", texts.BYE_FROM_TOTAL[result](), player.place(number))
            return True
    return False


def infer_allocated_byes(players: list[PlayerLine], paired: int, scoring: Scoring, notes: Notes) -> None:
    """Read a round's only full-point bye as the pairing-allocated bye.

    Old reports write that bye and a requested one in the same way.
    """
    per_round = Counter(number for player in players for number in player.old_byes)
    if scoring.allocated_bye != scoring.full_bye:
        return
    for number in sorted(per_round):
        taken = any((r := p.record(number)) and r.result is Result.ALLOCATED_BYE for p in players)
        if per_round[number] == 1 and number <= paired and not taken:
            player = next(player for player in players if number in player.old_byes)
            player.put(number, Record(Result.ALLOCATED_BYE))
            notes.assume("allocated-bye", texts.READ_AS_ALLOCATED_BYE(), player.place(number))
