"""What the caches keep and drop, and whether they know their size."""

import gc
import tracemalloc
import weakref

import pytest

from benchmarks.live_events import stored_event
from tests.tournaments.building import finish_round, open_round
from tournaments.services.sized_cache import SizedCache
from tournaments.services.state import round_ranks, tournament_cache
from tournaments.views.public.page_cache import CachedPage, PageCache


def use_every_part(event):
    event.refresh_from_db()
    cache = tournament_cache.of(event)
    assert all(cache.sheet(round).boards for round in cache.rounds[-2:])
    assert cache.entries and cache.ranking().by_tpn and cache.places_by_round(1)
    return cache


def test_the_least_recently_used_goes_when_another_value_grows():
    cache = SizedCache(100)
    for key in "a", "b", "c":
        cache.put(key, key, 30)
    cache.get("a")
    cache.resize("c", "c", 60)
    cache.resize("b", "b", 10)
    assert (cache.values(), cache.used) == (["a", "c"], 90)
    cache.put("d", "d", 101)
    assert cache.values() == ["d"]


@pytest.mark.parametrize(
    ("players", "closed", "publishes"), [(40, 2, False), (100, 6, True), (60, 25, False)]
)
def test_the_estimate_is_near_the_real_size(club, owner, players, closed, publishes):
    event = stored_event(club, owner, players, closed, in_play=not publishes)
    use_every_part(event)  # loads the code
    tournament_cache.forget()
    tracemalloc.start()
    try:
        if publishes:
            use_every_part(event)
            open_round(event)
        estimate = use_every_part(event).size
        assert tournament_cache._CACHES.used == estimate
        gc.collect()
        with_cache = tracemalloc.get_traced_memory()[0]
        tournament_cache.forget()
        gc.collect()
        real = with_cache - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert 0.8 < estimate / real < 1.5


def test_two_hundred_events_of_a_hundred_players_fit(club, owner):
    assert 200 * use_every_part(stored_event(club, owner, 100, 8)).size < tournament_cache.CAPACITY


def test_a_tournament_in_use_outlasts_newer_ones(club, owner, monkeypatch):
    first, *others = (stored_event(club, owner, 10, 2) for _ in range(5))
    kept = use_every_part(first)
    monkeypatch.setattr(tournament_cache._CACHES, "capacity", 2.5 * kept.size)
    for other in others:
        newest = use_every_part(other)
        assert tournament_cache.of(first) is kept
    assert tournament_cache._CACHES.values() == [newest, kept]


def test_earlier_rounds_have_a_bound_of_their_own(club, owner, monkeypatch):
    monkeypatch.setattr(tournament_cache, "CAPACITY_FOR_EARLIER_ROUNDS", 50_000)
    cache = use_every_part(stored_event(club, owner, 20, 9))
    before, state = cache.size, cache.state
    rankings = [cache.ranking(number) for number in range(1, 9)]
    assert cache.size < before + 50_000
    assert cache.ranking(8) is rankings[-1] and cache.ranking(1) is not rankings[0] and cache.state is state


def test_a_dropped_cache_is_freed_without_the_garbage_collector(club, owner):
    cache = use_every_part(stored_event(club, owner, 10, 2))
    parts = [
        weakref.ref(part) for part in (cache, cache.state.event, cache.ranking(), *cache.entries.values())
    ]
    gc.disable()
    try:
        del cache
        tournament_cache.forget()
        assert not any(part() for part in parts)
    finally:
        gc.enable()


def test_a_closed_round_is_the_only_one_to_be_ranked(club, owner, monkeypatch):
    event, ranked, usual = stored_event(club, owner, 10, 3), [], round_ranks._ranks_after
    use_every_part(event)
    monkeypatch.setattr(
        round_ranks, "_ranks_after", lambda state, n, *more: ranked.append(n) or usual(state, n, *more)
    )
    finish_round(event.rounds.get(number=4))
    use_every_part(event)
    assert ranked == [4]


def test_what_is_made_together_expires_over_minutes():
    lifetimes = [CachedPage(b"", {}, "", "").lifetime for _ in range(100)]
    assert min(lifetimes) + 100 < max(lifetimes) <= tournament_cache.SECONDS_KEPT


def test_the_last_copy_of_a_page_lacks_only_results():
    pages = PageCache(10_000)
    pages.put("page", copy := CachedPage(b"", {}, "version", "base", made_at=-1000))
    assert pages.last_copy("page", "base") is copy
    assert pages.last_copy("page", "after an erasure") is None
