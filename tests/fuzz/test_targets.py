"""The fuzzer's targets, without the fuzzer."""

from random import Random

import pytest

from tests.fuzz import changes, targets

MARKS = {"saves": pytest.mark.django_db, "backups": pytest.mark.django_db(transaction=True)}


@pytest.mark.parametrize(
    "reader", [pytest.param(each, marks=MARKS.get(each, ())) for each in targets.READERS]
)
def test_a_reader_accepts_its_seeds_and_survives_changes_to_them(reader, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    target, chance = targets.load(reader), Random(1)
    assert all(any(targets.ROOT.glob(pattern)) for pattern in target.SOURCES)
    seeds = target.prepare()
    for seed in seeds:
        target.read(seed)
        varied = target.vary(seed, chance, lambda content: changes.edited(content, chance, ["word"]))
        targets.accepts(target, varied)
    assert targets.accepts(target, seeds[0])
    assert not targets.accepts(target, b"\n" * 2**18 + b"001" if reader == "trf" else b"PK\3\4")
