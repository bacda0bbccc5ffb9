import gzip
import json

import pytest

from tests.pairing.positions import boards_of
from tests.reference_files import SHARED, needs_shared
from trf_io import read_trf

pytestmark = needs_shared

CASES = SHARED / "cases"


@pytest.mark.parametrize("system", ["dutch", "burstein"])
def test_every_position_gets_its_pairs_colours_and_board_order(system):
    with gzip.open(CASES / f"{system}.jsonl.gz", "rt") as lines:
        cases = [json.loads(line) for line in lines]
    wrong = [
        case["name"]
        for case in cases
        if boards_of(read_trf(case["trf"]).event(system))
        != (case["pairs"] and list(map(tuple, case["pairs"])))
    ]
    assert len(cases) > 1000
    assert wrong == []


@pytest.mark.parametrize("folder", ["large", "hard"])
def test_the_large_positions_are_exact_within_the_default_limits(folder):
    paths = sorted((CASES / folder).glob("*.trf"))
    assert paths
    for path in paths:
        expected = [
            tuple(map(int, line.split())) for line in path.with_suffix(".pairs").read_text().splitlines()[1:]
        ]
        assert boards_of(read_trf(path.read_bytes()).event(path.name.split("_")[0])) == expected, path.name
