"""The prizes that a group of level players can claim, and their most even division. Amounts are whole cents.

A player is the set of categories that they qualify for. What a set of players can claim, one prize each, is a
polymatroid's rank function, and the division is its lexicographically optimal base (Fujishige, 1980).
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.services.prizes.max_flow import Network

Categories = frozenset[int]


class Offer(NamedTuple):
    """One prize."""

    category: int
    number: int  # within its category, from 1
    amount: int
    has_trophy: bool = False


class Pool(NamedTuple):
    """Prizes that so many players share equally."""

    prizes: tuple[Offer, ...] = ()
    players: int = 1

    @property
    def total(self) -> int:
        return sum(prize.amount for prize in self.prizes)

    @property
    def share(self) -> Fraction:
        return Fraction(self.total, self.players)


def best_first(prize: Offer) -> tuple[int, int, int]:
    """The order in which a player chooses. Between equal amounts, the earlier category comes first."""
    return -prize.amount, prize.category, prize.number


def claim(prizes: Iterable[Offer], players: Sequence[Categories]) -> list[Offer | None]:
    """The prize that each player in turn adds to the most that they can all claim, one prize each.

    It need not be one that the player qualifies for: an earlier player may change to it and leave theirs.
    """
    free: dict[int, deque[Offer]] = defaultdict(deque)
    for prize in sorted(prizes, key=best_first):
        free[prize.category].append(prize)
    holders: dict[int, list[Categories]] = defaultdict(list)
    exhausted: set[Categories] = set()
    added: list[Offer | None] = []
    for player in players:
        routes = {} if player in exhausted else _routes(player, holders)
        best = min((free[category][0] for category in routes if free[category]), key=best_first, default=None)
        added.append(best)
        if best is None:
            exhausted.add(player)
            continue
        category = free[best.category].popleft().category
        while step := routes[category]:
            mover, left = step
            holders[left].remove(mover)
            holders[category].append(mover)
            category = left
        holders[category].append(player)
    return added


def divide(
    prizes: Sequence[Offer], players: Sequence[Categories], ahead: Sequence[Categories] = ()
) -> dict[Categories, Pool]:
    """Each player's pool, from what they add to the claim of those `ahead`.

    There is one pool, unless that would give some players more than they could claim by themselves.
    """
    added = claim(prizes, [*ahead, *players])[len(ahead) :]
    pool = Pool(tuple(sorted(filter(None, added), key=best_first)), len(players))
    richer = (
        _able_to_get_more(prizes, players, ahead, pool) if pool.total and len(set(players)) > 1 else set()
    )
    if not richer:
        return dict.fromkeys(players, pool)
    low, high = ([each for each in players if (each in richer) is side] for side in (False, True))
    return divide(prizes, low, ahead) | divide(prizes, high, [*ahead, *low])


def _routes(
    player: Categories, holders: dict[int, list[Categories]]
) -> dict[int, tuple[Categories, int] | None]:
    """The categories whose free prize would make room for the player, each with who would move there and from where."""
    routes: dict[int, tuple[Categories, int] | None] = dict.fromkeys(player)
    queue = deque(player)
    while queue:
        for holder in holders[category := queue.popleft()]:
            for other in holder.difference(routes):
                routes[other] = holder, category
                queue.append(other)
    return routes


def _able_to_get_more(
    prizes: Sequence[Offer], players: Sequence[Categories], ahead: Sequence[Categories], pool: Pool
) -> set[Categories]:
    """Those who could get more from the money that is left when everyone has as much of an equal share as they can.

    Each amount is cut into layers at the other amounts. A player takes at most one prize's worth of each layer.
    Capacities are multiplied by the number of players, so that they are whole.
    """
    network = Network()
    earlier, own = Counter(ahead), Counter(players)
    claimed = list(filter(None, claim(prizes, [*ahead, *players])))
    amounts = sorted({prize.amount for prize in claimed})
    for below, amount in zip([0, *amounts], amounts, strict=False):
        layer = (amount - below) * pool.players
        offered = Counter(prize.category for prize in claimed if prize.amount >= amount)
        for category, count in offered.items():
            network.connect("fund", (amount, category), layer * count)
        for group, counts in (("ahead", earlier), ("own", own)):
            for player, count in counts.items():
                for category in player.intersection(offered):
                    network.connect((amount, category), (amount, group, player), layer * count)
                network.connect((amount, group, player), (group, player), layer * count)
    for player in earlier:
        network.connect(("ahead", player), "paid", sum(prize.amount for prize in claimed) * pool.players)
    network.fill("fund", "paid")
    for player, count in own.items():
        network.connect(("own", player), "paid", pool.total * count)
    reached = network.fill("fund", "paid")
    return {player for player in own if ("own", player) in reached}
