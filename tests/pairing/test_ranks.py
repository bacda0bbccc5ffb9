"""The quick ways to a rank and a Buchholz give what the full workings give."""

import pytest

from pairing import standings
from pairing._standings import ranks
from pairing._tiebreaks import tiebreak
from pairing._tiebreaks.codes import known_tiebreaks
from pairing._tiebreaks.table import Table
from tests.trf_io.events import random_event


@pytest.mark.parametrize("code", [code for code in known_tiebreaks() if tiebreak(code).quick_value])
def test_a_quick_value_is_that_of_the_working(code):
    chosen = tiebreak(code)
    for event in map(random_event, range(12)):
        for table in (Table(event, after) for after in range(event.rounds_paired + 1)):
            assert {tpn: chosen.quick_value(table, tpn) for tpn in table.records} == table.values_of(
                chosen.work
            )


@pytest.mark.parametrize("codes", ["", "BH/C1 BH SB", "DE WIN AOB", "ARO/C1 DE/P TPN", "KS FB/M1 DE"])
@pytest.mark.parametrize("unrated_as", [None, 1400])
def test_ranks_are_those_of_the_standings(codes, unrated_as):
    for event in map(random_event, range(4)):
        for after in range(event.rounds_paired + 1):
            rows = standings(event, codes.split(), after=after, unrated_as=unrated_as).rows
            found = ranks(event, codes.split(), after=after, unrated_as=unrated_as)
            assert found == {row.tpn: row.rank for row in rows}
