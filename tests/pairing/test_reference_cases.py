import csv
import gzip
import json

import pytest

from burstein_site.cli import main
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


def test_every_round_robin_gets_its_values_ranks_and_rounds(run, tmp_path):
    with gzip.open(CASES / "round-robin-tiebreaks.jsonl.gz", "rt") as lines:
        cases = [json.loads(line) for line in lines]
    assert len(cases) >= 40
    path = tmp_path / "case.trf"

    def columns(case, codes):
        withdrawn = ",".join(map(str, case["withdrawn"]))
        status, text, _ = run(
            main, "standings", path, "--tiebreaks", ",".join(codes), "--withdrawn", withdrawn
        )
        assert status == 0, case["name"]
        rows = sorted(list(csv.reader(text.splitlines()))[1:], key=lambda row: int(row[1]))
        return [[float(row[at]) if row[at] else None for row in rows] for at in (0, *range(3, len(rows[0])))]

    for case in cases:
        path.write_text(case["trf"])
        assert dict(zip(case["values"], columns(case, case["values"])[1:], strict=True)) == case["values"], (
            case["name"]
        )
        for ranking in case["rankings"]:
            assert columns(case, ranking["order"])[0] == ranking["ranks"], (case["name"], ranking["order"])
        assert run(main, "check", path)[0] == 0, case["name"]


@pytest.mark.parametrize("folder", ["large", "hard"])
def test_the_large_positions_are_exact_within_the_default_limits(folder):
    paths = sorted((CASES / folder).glob("*.trf"))
    assert paths
    for path in paths:
        expected = [
            tuple(map(int, line.split())) for line in path.with_suffix(".pairs").read_text().splitlines()[1:]
        ]
        assert boards_of(read_trf(path.read_bytes()).event(path.name.split("_")[0])) == expected, path.name
