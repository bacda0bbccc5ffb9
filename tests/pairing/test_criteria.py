"""Random fields seldom reach the later criteria, so here are positions that each of them decides."""

from itertools import islice
from pathlib import Path

import pytest

from pairing import Limits
from pairing._matching.graph import members
from pairing._search import Search
from tests.pairing.literal import rule_book
from tests.pairing.positions import boards_of
from tests.pairing.weighted import pair_by_weights
from trf_io import read_trf

# Each file is named by its system and criterion, such as dutch-C8-1.trf.
POSITIONS = Path(__file__).with_name("decided_by")
CRITERIA = ["burstein-C7", "burstein-C8", *(f"dutch-C{number}" for number in range(8, 22))]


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


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_engine_equals_the_literal_rules_where_this_criterion_decides(criterion):
    system, article = criterion.split("-")
    paths = sorted(POSITIONS.glob(f"{criterion}-*.trf"))
    assert len(paths) >= 2
    for path in paths:
        event = read_trf(path.read_bytes()).event(system)
        expected = rule_book(event).round()
        assert round_without(article, event) != expected
        assert boards_of(event) == boards_of(event, pair_by_weights) == expected
        assert_candidates_are_measured_alike(event)
