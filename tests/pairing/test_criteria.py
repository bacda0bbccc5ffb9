"""Random fields seldom reach the later criteria, so here are positions that each of them decides."""

from itertools import islice

import pytest

from pairing import Limits, System
from pairing._engine import pair_by_weights
from pairing._matching.graph import members
from pairing._search import Search
from tests.pairing.literal import rule_book
from tests.pairing.positions import boards_of, positions

# The seed of an event, and the rounds played.
DECIDED_BY = {
    (System.BURSTEIN, "C7"): [(2107, 9), (4924, 7), (55, 4)],
    (System.BURSTEIN, "C8"): [(4, 4), (5, 6)],
    (System.DUTCH, "C8"): [(53, 7), (55, 4)],
    (System.DUTCH, "C9"): [(24, 4), (27, 4)],
    (System.DUTCH, "C10"): [(62, 8), (225, 4)],
    (System.DUTCH, "C11"): [(19, 6), (366, 3)],
    (System.DUTCH, "C12"): [(4, 3), (9, 5)],
    (System.DUTCH, "C13"): [(12, 4), (35, 6)],
    (System.DUTCH, "C14"): [(6, 4), (17, 6)],
    (System.DUTCH, "C15"): [(48, 6), (61, 5)],
    (System.DUTCH, "C16"): [(19, 3), (19, 5)],
    (System.DUTCH, "C17"): [(1331, 8), (1526, 8)],
    (System.DUTCH, "C18"): [(5, 5), (10, 3)],
    (System.DUTCH, "C19"): [(5, 7), (25, 5)],
    (System.DUTCH, "C20"): [(5, 6), (150, 3)],
    (System.DUTCH, "C21"): [(5, 10), (61, 6)],
}


def round_without(article, event):
    book = rule_book(event)
    quality = book.quality
    book.quality = lambda *candidate: [value for value in quality(*candidate) if value[0] != article]
    return book.round()


def assert_candidates_are_measured_alike(event):
    """Every criterion of the bracket itself, in order, also where an earlier one would hide a wrong value."""
    book, search = rule_book(event), Search(event, Limits())
    vertex = {each: search.field.vertex[each.tpn] for each in book.players}
    for bracket, *_ in search.steps(search.line_up(search.field.meets)):
        players, moved_down = (
            [book.players[v] for v in members(m)] for m in (bracket.players, bracket.moved_down)
        )
        candidates = (c for c in book.all_pairings(players) if not any({*p} <= {*moved_down} for p in c[0]))
        for pairs, floaters in islice(candidates, 20):
            rules = search.system.rules(bracket, lone_floater=len(floaters) == 1)
            cost = sum(rules.pair_cost(vertex[a], vertex[b]) for a, b in pairs)
            cost += sum(rules.float_cost(vertex[each]) for each in floaters)
            literal = book.quality(pairs, floaters, moved_down, bracket.score, ahead=(0, []))
            assert [(each.article, list(rules.scale._read(each, cost))) for each in rules.criteria] == [
                (article, value if isinstance(value, list) else [value]) for article, value in literal
            ]


@pytest.mark.parametrize(("system", "article"), DECIDED_BY)
def test_the_engine_equals_the_literal_rules_where_this_criterion_decides(system, article):
    for seed, played in DECIDED_BY[system, article]:
        events = positions(seed, system, (8, 14), by_hand=0.6)
        event = next(event for event in events if event.rounds_paired == played)
        expected = rule_book(event).round()
        assert round_without(article, event) != expected
        assert boards_of(event) == boards_of(event, pair_by_weights) == expected
        assert_candidates_are_measured_alike(event)
