"""The restricted draw by the Varma tables (C.05 Annex 2): compatriots do not meet in the last three rounds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random

from pairing._round_robin.berger import table_size

RESTRICTED_FIELDS = range(9, 25)

# The groups A to D, by the size of the Berger table.
_GROUPS: dict[int, tuple[tuple[int, ...], ...]] = {
    10: ((3, 4, 8), (5, 7, 9), (1, 6), (2, 10)),
    12: ((4, 5, 9, 10), (1, 2, 7), (6, 8, 12), (3, 11)),
    14: ((4, 5, 6, 11, 12), (1, 2, 8, 9), (7, 10, 13), (3, 14)),
    16: ((5, 6, 7, 12, 13, 14), (1, 2, 3, 9, 10), (8, 11, 15), (4, 16)),
    18: ((5, 6, 7, 8, 14, 15, 16), (1, 2, 3, 10, 11, 12), (9, 13, 17), (4, 18)),
    20: ((6, 7, 8, 9, 15, 16, 17, 18), (1, 2, 3, 11, 12, 13, 14), (5, 10, 19), (4, 20)),
    22: ((6, 7, 8, 9, 10, 17, 18, 19, 20), (1, 2, 3, 4, 12, 13, 14, 15), (11, 16, 21), (5, 22)),
    24: ((6, 7, 8, 9, 10, 11, 19, 20, 21, 22), (1, 2, 3, 4, 13, 14, 15, 16, 17), (12, 18, 23), (5, 24)),
}
# A flaw in FIDE's table for 12: these two of group C meet in the last round.
_MEETING_LATE = {12: {6, 12}}

_Free = tuple[frozenset[int], ...]  # the numbers that each group has left


def restricted_draw(federations: Sequence[str], chance: Random) -> list[int] | None:
    """A number for each player, given their federations, or None if the groups cannot hold the federations.

    The largest federation draws first, from a group that leaves room for all the later ones. A player with no
    federation is kept apart from nobody.
    """
    count = len(federations)
    members: dict[str | int, list[int]] = {}
    for index, federation in enumerate(federations):
        members.setdefault(federation or index, []).append(index)
    order = sorted(members.items(), key=lambda each: (-len(each[1]), str(each[0])))
    sizes = tuple(len(players) for _federation, players in order)
    free = tuple(frozenset(n for n in group if n <= count) for group in _GROUPS[table_size(count)])
    numbers = [0] * count
    for turn, (_federation, players) in enumerate(order):
        if not (groups := _groups_with_room(sizes[turn:], free, count)):
            return None
        # A single player draws from all that is left, so a group is as likely as it is large.
        [at] = chance.choices(groups, [len(free[at]) if len(players) == 1 else 1 for at in groups])
        taken = chance.choice(list(_ways_to_take(free[at], len(players), count)))
        free = _without(free, at, taken)
        for player, number in zip(players, chance.sample(taken, len(taken)), strict=True):
            numbers[player] = number
    return numbers


@lru_cache(maxsize=4096)
def _groups_with_room(sizes: tuple[int, ...], free: _Free, count: int) -> list[int]:
    """The groups from which the first of these federations, largest first, can draw so that the others fit too.

    One way to take numbers from a group leaves as much room as another: the flawed group has only three.
    """
    return [
        at
        for at, group in enumerate(free)
        if (taken := next(_ways_to_take(group, sizes[0], count), None))
        and (max(sizes[1:], default=1) == 1 or _groups_with_room(sizes[1:], _without(free, at, taken), count))
    ]


def _ways_to_take(group: frozenset[int], size: int, count: int) -> Iterator[tuple[int, ...]]:
    flaw = _MEETING_LATE.get(count)
    return (taken for taken in combinations(sorted(group), size) if not (flaw and flaw <= set(taken)))


def _without(free: _Free, at: int, taken: tuple[int, ...]) -> _Free:
    return tuple(group.difference(taken) if index == at else group for index, group in enumerate(free))
