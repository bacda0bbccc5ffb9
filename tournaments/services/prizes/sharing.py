"""Who wins what. Amounts are whole cents, or whatever the currency's smallest unit is.

Level groups are served from the top down. A group claims the most that it can, one prize per player, and no part
of it gets more than that part could claim alone. So nobody gets more than if they stood just above the group, nor
less than if they stood just below it: a better result never earns less.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from math import floor
from operator import attrgetter
from typing import NamedTuple

from tournaments.services.prizes.pools import Categories, Offer, Pool, best_first, claim, divide


class Method(StrEnum):
    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"


class Contender(NamedTuple):
    id: int
    points: Decimal
    rank: int  # the same for those who share a place
    categories: Categories


class Working(NamedTuple):
    """How an amount came about."""

    pool: Pool
    by_tiebreak: Fraction | None = None  # under the Hort system, what tie-break gives of the group's prizes
    odd_cent: bool = False

    @property
    def exact(self) -> Fraction:
        return self.pool.share if self.by_tiebreak is None else (self.pool.share + self.by_tiebreak) / 2

    @property
    def amount(self) -> int:
        return floor(self.exact) + self.odd_cent


@dataclass(frozen=True)
class Award:
    """What one player wins in one category."""

    player: int
    category: int
    number: int | None  # of the prize; None for a share that reaches past the last one
    working: Working | None = None  # None if there is no money
    has_trophy: bool = False  # that of the prize with this number

    @property
    def amount(self) -> int:
        return self.working.amount if self.working else 0


def share_out(
    prizes: Sequence[Offer],
    players: Sequence[Contender],
    method: Method,
    combined: Collection[int] = (),
    combined_trophies: Collection[int] = (),
) -> list[Award]:
    """The awards to the players, who come in the order of the standings.

    The prizes of the categories in `combined` may be won beside any other. In `combined_trophies`, only trophies may.
    """
    exclusive = [prize for prize in prizes if prize.category not in combined]
    awards = {
        (award.player, award.category): award
        for contest in (exclusive, *_rows(prizes, combined))
        for award in _money(contest, players, method)
    }
    apart = {*combined, *combined_trophies}
    rivals = [prize for prize in exclusive if prize.amount or prize.category not in apart]
    won = [(id, prize) for id, prize in _in_turn(rivals, players).items() if prize.category not in apart]
    won += [each for row in _rows(prizes, apart) for each in _in_turn(row, players).items()]
    for id, prize in won:
        if prize.has_trophy or not prize.amount:
            award = awards.get((id, prize.category), Award(id, prize.category, None))
            awards[id, prize.category] = replace(award, number=prize.number, has_trophy=prize.has_trophy)
    return list(awards.values())


def _rows(prizes: Sequence[Offer], categories: Collection[int]) -> list[list[Offer]]:
    return [[prize for prize in prizes if prize.category == category] for category in categories]


def _in_turn(prizes: Sequence[Offer], players: Sequence[Contender]) -> dict[int, Offer]:
    """Each player in turn takes the best prize that is left for them."""
    left, taken = sorted(prizes, key=best_first), {}
    for player in players:
        if prize := next((each for each in left if each.category in player.categories), None):
            left.remove(prize)
            taken[player.id] = prize
    return taken


def _money(prizes: Sequence[Offer], players: Sequence[Contender], method: Method) -> Iterator[Award]:
    """Share out prizes of which a player may have only one."""
    left = [prize for prize in prizes if prize.amount]
    for _level, level in groupby(players, attrgetter("rank" if method is Method.TIEBREAK else "points")):
        if not left:
            return
        group = list(level)
        pooled = list(filter(None, claim(left, [player.categories for player in group])))
        left = [prize for prize in left if prize not in pooled]
        offered = {prize.category for prize in pooled}
        group = [p._replace(categories=p.categories & offered) for p in group if p.categories & offered]
        named = _in_turn(pooled, group)
        for player, working in zip(group, _with_odd_cents(_workings(pooled, group, method)), strict=True):
            if working.amount:
                prize = named.get(player.id)
                shared = player.categories.intersection(each.category for each in working.pool.prizes)
                category = prize.category if prize else min(shared or player.categories)
                yield Award(player.id, category, prize.number if prize else None, working)


def _workings(pooled: Sequence[Offer], group: Sequence[Contender], method: Method) -> list[Working]:
    everyone = [player.categories for player in group]
    pools = divide(pooled, everyone)
    if method is not Method.HORT or len(group) == 1:
        return [Working(pools[player]) for player in everyone]
    added = claim(pooled, everyone)
    workings: list[Working] = []
    for _rank, tied in groupby(group, attrgetter("rank")):
        place, start = [player.categories for player in tied], len(workings)
        has_money = any(added[start : start + len(place)])
        own = divide(pooled, place, everyone[:start]) if has_money else dict.fromkeys(place, Pool())
        workings += [Working(pools[player], own[player].share) for player in place]
    return workings


def _with_odd_cents(workings: list[Working]) -> Iterator[Working]:
    """Amounts are rounded down. The cents that this leaves go, by rank, to those who lost by it."""
    odd = int(sum(each.exact % 1 for each in workings))
    for working in workings:
        gets_one = odd > 0 and working.exact.denominator > 1
        odd -= gets_one
        yield working._replace(odd_cent=gets_one)
