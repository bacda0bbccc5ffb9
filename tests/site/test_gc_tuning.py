"""When the garbage collector scans all objects."""

import gc

import pytest

from burstein_site import gc_tuning


@pytest.mark.parametrize(
    ("is_idle", "in_caches", "collects"), [(True, 10**6, 1), (False, 10**6, 0), (False, 0, 1)]
)
def test_all_objects_are_scanned_once_after_growth_if_idle_or_too_large(
    monkeypatch, is_idle, in_caches, collects
):
    monkeypatch.setattr(gc_tuning, "BLOCKS_WORTH_COLLECTING", 20_000)
    monkeypatch.setattr(gc_tuning, "BLOCKS_IN_FULL_CACHES", in_caches)
    gc.collect()
    collector, grown = gc_tuning.FullCollector(), [object() for _ in range(40_000)]
    before = gc.get_stats()[2]["collections"]
    for _ in range(20):
        collector.look(is_idle=is_idle)
    assert gc.get_stats()[2]["collections"] - before == collects
    del grown
