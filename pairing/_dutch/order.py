"""The order in which the Dutch system tries candidates (articles 3.5 to 3.7 and 4).

Outermost first: the set of moved-down players (MDPs) to pair, their opponents, the exchange between the remainder's
S1 and S2, and the transposition of its S2.
"""

from collections.abc import Iterator

from pairing._brackets.bracket import Bracket
from pairing._matching.cheapest import both_ways
from pairing._matching.graph import Graph, Pair, bits, lowest, members, without_edges_between
from pairing._matching.incremental import IncrementalMatching


def first_candidate(ranked: list[int], moved_down: int) -> list[Pair]:
    """3.3: the MDPs meet the highest ranked residents, and the top half of the remainder meets its bottom half."""
    pairs: list[Pair] = []
    for part in (ranked[: 2 * moved_down], ranked[2 * moved_down :]):
        half = len(part) // 2
        pairs += zip(part[:half], part[half:], strict=True)
    return pairs


def walk(bracket: Bracket, matching: IncrementalMatching) -> list[Pair]:
    moved_down = members(bracket.moved_down)
    # 4.4: the set is fixed before any opponent is.
    for vertex in moved_down:
        matching.confine(vertex, bracket.residents)
    pairs = _first_transposition(matching, moved_down, bracket.residents)

    remainder = matching.vertices & bracket.residents
    s1 = next(
        s1
        for s1 in _s1_in_turn(matching, remainder)
        if matching.narrow(_s1_against_s2(matching, remainder, s1))
    )
    return pairs + _first_transposition(matching, s1, remainder)


def _first_transposition(matching: IncrementalMatching, s1: list[int], s2: int) -> list[Pair]:
    """4.2: each player of S1 in turn takes the highest ranked opponent that still allows a best candidate."""
    chosen = ((vertex, matching.pair_off(vertex, s2, lowest)) for vertex in s1)
    return [(vertex, opponent) for vertex, opponent in chosen if opponent is not None]


def _s1_against_s2(matching: IncrementalMatching, remainder: int, s1: list[int]) -> Graph:
    """3.3: the graph in which everyone in S1 meets somebody in S2."""
    s2 = remainder & ~bits(s1)
    return without_edges_between(without_edges_between(matching.graph, bits(s1), ~s2), s2, s2)


def _s1_in_turn(matching: IncrementalMatching, remainder: int) -> Iterator[list[int]]:
    """4.3: S1 as it is, then after the first exchange of all, then after the first that allows a best candidate."""
    ranked = members(remainder)
    size = sum(remainder >> matching.mate[vertex] & 1 for vertex in ranked) // 2
    yield ranked[:size]
    yield [*ranked[: size - 1], ranked[size]]
    yield _after_first_exchange(matching, ranked, size)


def _after_first_exchange(matching: IncrementalMatching, ranked: list[int], size: int) -> list[int]:
    """The new S1, which is the higher ranked player of each pair, by a matching that weighs who changes sides.

    One of a pair within S1 leaves it, and so does a floater. One of a pair within S2 enters S1.
    """
    s1, s2 = bits(ranked[:size]), bits(ranked[size:])
    outside = matching.vertices & ~(s1 | s2)
    classes = [*both_ways(s1, s2, 0), *both_ways(outside, s2 | outside, 0)]
    for bsn, vertex in enumerate(ranked):
        partners = s1 | outside if bsn < size else s2
        classes += both_ways(1 << vertex, partners, _exchange_weight(bsn, size, len(ranked)))
    partner = matching.cheapest(classes)
    return [vertex for vertex in ranked if (s1 | s2) >> partner[vertex] & 1 and vertex < partner[vertex]]


def _exchange_weight(bsn: int, size: int, players: int) -> int:
    """4.3: a player's weight for changing sides, such that earlier exchanges weigh less in all. BSNs count from 0.

    Its digits are: one more player; the distance from the line between S1 and S2; the highest BSN should leave S1;
    the lowest should enter it.
    """
    most = 1 << players
    digits = (size - 1 - bsn, most - (1 << bsn), 0) if bsn < size else (bsn - size, 0, most - (most >> bsn))
    weight = 1
    for digit in digits:
        weight = weight * most * players + digit
    return weight
