"""Whatever happens to a tournament, and however seldom a process looks, its cache equals a fresh one."""

import random
from contextlib import suppress

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.building import enter, entry, finish_round, open_round, pair_round
from tournaments.models import Tournament
from tournaments.models.tournament import next_revision
from tournaments.services import history
from tournaments.services.participants import attendance, entries
from tournaments.services.play import results, rounds, unpairing
from tournaments.services.refusals import Refused
from tournaments.services.sized_cache import SizedCache
from tournaments.services.state import board_outcomes, boards, tournament_cache
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.tournament_cache import TournamentCache
from tournaments.services.storage.revisions import Revisions, Touched
from tournaments.services.storage.writer import changing


def parts_of(cache):
    """What pages show, each part with the revision at which the cache says that it last changed."""
    ranks = [cache.places_by_round(each.tpn) for each in cache.entries.values()]
    names = [each.name for each in cache.entries.values()]
    states = [(round.pk, round.state) for round in cache.rounds]
    parts = {"standings": (cache.revisions.base, (cache.ranking(), ranks, names, states))}
    for round in cache.rounds:
        sheet = cache.sheet(round)
        parts["round", round.number] = (
            cache.revisions.of_round(round.number),
            (sheet.boards, sheet.sitting_out),
        )
    for pk, each in cache.entries.items():
        cards = [state.event.players for state in cache.player_snapshots(each)]
        parts["player", pk] = cache.revisions.of_entry(pk, len(cache.rounds)), cards
    return parts


def change_at_random(event, chance):
    published = rounds_of(event)
    draft = event.rounds.filter(state="draft").first()
    latest, someone = published[-1], chance.choice(event.entries.all())
    board = chance.choice(boards.of_round(chance.choice([latest, *published[-2:]])))
    outcome = chance.choice(sorted(board_outcomes.ENTERABLE, key=lambda each: each.code))

    def advance():
        if draft:
            rounds.publish(draft, by=None)
        elif not latest.is_closed:
            finish_round(latest)
        else:
            rounds.check_ready(event, latest.number + 1)
            pair_round(event)

    def go_back():
        point = event.history.filter(is_restore_point=True).first()
        history.restore(event, point.revision, by=None)

    def as_a_site_restore():
        event.entries.filter(pk=someone.pk).update(name=f"Restored {chance.random()}")
        Tournament.objects.update(revision=next_revision())

    weights = {
        lambda: enter(event, board, outcome): 8,
        lambda: results.check(event, board.id, board.outcome, by=None): 5,
        advance: 6,
        lambda: rounds.discard(draft or latest, by=None): 1,
        lambda: entries.edit(someone, {"name": f"Renamed {chance.randrange(10**6)}"}, by=None): 1,
        lambda: attendance.book_bye(someone, latest.number + 1, "half_bye", by=None): 1,
        lambda: history.undo(event, event.history.first().revision, by=None): 1,
        lambda: unpairing.unpair(latest, by=None): 0.5,
        go_back: 0.5,
        as_a_site_restore: 0.5,
    }
    if len(published) < 3:  # so that there is always a round to look at
        weights = dict(list(weights.items())[:3])
    with suppress(Refused):
        chance.choices(list(weights), list(weights.values()))[0]()


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_cache_equals_a_fresh_one(make_event, monkeypatch, seed):
    event, chance = make_event(players=13, rounds=7, played=2), random.Random(seed)
    processes = {1: SizedCache(10**7), 0.3: SizedCache(10**7)}  # their caches, by how often they look
    shown = {}
    for _ in range(40):
        change_at_random(event, chance)
        event.refresh_from_db()
        fresh = parts_of(TournamentCache(event.pk))
        for how_often, caches in processes.items():
            if chance.random() < how_often:
                monkeypatch.setattr(tournament_cache, "_CACHES", caches)
                assert parts_of(tournament_cache.of(event)) == fresh
        for part, (revision, content) in fresh.items():
            assert shown.setdefault((part, revision), content) == content, (
                f"{part} changed, and did not say so"
            )


def test_no_cache_reads_the_history(make_event):
    event = make_event(played=1)
    for change in (
        lambda: open_round(event),
        lambda: enter(event, boards.of_round(rounds_of(event)[-1])[0], board_outcomes.DRAW),
    ):
        change()
        event.refresh_from_db()
        with CaptureQueriesContext(connection) as queries:
            parts_of(tournament_cache.of(event))
        assert queries and not [query for query in queries if "historyentry" in query["sql"]]


def test_a_narrow_note_does_not_hide_a_nested_change(make_event):
    event = make_event()
    before = Revisions.of(event)
    with changing(event, None) as change:
        entries.edit(entry(Tournament.objects.get(), 1), {"name": "Renamed"}, by=None)
        change.note("test", "Nothing public", Touched.NOTHING_PUBLIC)
    assert before.base < Revisions.read(event.pk).base < event.revision


def test_a_narrow_note_does_not_speak_for_what_is_written_after_it(make_event):
    event = make_event()
    with changing(event, None) as change:
        change.note("test", "Nothing public", Touched.NOTHING_PUBLIC)
        event.entries.update(club_name="Another")
    assert Revisions.read(event.pk).base == event.revision


@pytest.mark.parametrize("stored", [{}, [], None, {"latest": 4, "base": 2, "standings": 1, "boards": {}}])
def test_a_revision_that_the_writer_did_not_make_has_changed_everything(stored):
    assert Revisions.from_columns(5, stored) == Revisions(5, 5, 5)
