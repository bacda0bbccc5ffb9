"""The effect of a set of floaters on the following bracket (Dutch C8, Burstein C7) and on completing the round (C4)."""

from collections.abc import Iterator

from pairing._brackets.bracket import Bracket
from pairing._brackets.system_rules import Rules
from pairing._matching.cheapest import EdgeClass, both_ways, find_optimum
from pairing._matching.graph import bits, grouped, highest, members
from pairing._matching.maximum import Matching


def following_cost(rules: Rules, floaters: int) -> int | None:
    """The least cost of the following bracket's own floaters, or None if the round cannot be completed."""
    bracket = rules.bracket
    if bracket.is_last:
        return 0 if bracket.is_completable(floaters) else None
    following = bracket.following(floaters)
    if pairs_ideally(bracket, floaters):
        return len(following.rest.needs) * rules.next_float_cost(highest(following.residents))
    players = following.players | following.rest.players
    optimum = find_optimum(bracket.meets, players, following_classes(rules, following), bracket.budget)
    return optimum.cost if optimum else None


def following_classes(rules: Rules, following: Bracket) -> Iterator[EdgeClass]:
    """The costs of the edges in the following bracket and below it: only its floaters cost anything."""
    lower = following.rest.players
    yield EdgeClass(following.players, following.players, 0)
    yield EdgeClass(lower, lower, 0)
    for cost, alike in grouped(following.players, rules.next_float_cost).items():
        yield from both_ways(alike, lower, cost)


def pairs_ideally(bracket: Bracket, floaters: int) -> bool:
    """Whether with these floaters the following bracket needs none but the residents that the players below it need.

    No floaters can cost it less. This is a quick test: True is certain, but False may be wrong.
    """
    if bracket.is_last:
        return bracket.is_completable(floaters)
    following = bracket.following(floaters)
    graph, stand_ins = following.rest.with_stand_ins(bracket.meets, following.residents)
    matching = Matching(graph, following.players | stand_ins, bracket.budget)
    return not matching.unmatched and following.is_completable(
        bits(matching.mate[v] for v in members(stand_ins))
    )
