"""Paging and searching the history, and telling what is undone without reading all of it."""

import random
from datetime import date

import pytest
from django.db.models.signals import post_init
from django.utils import translation

from tests.tournaments.building import entry, open_round
from tests.tournaments.long_history import lengthen
from tournaments.messages import in_words
from tournaments.models import HistoryEntry
from tournaments.services import history
from tournaments.services.history import paging, search
from tournaments.services.participants import entries
from tournaments.services.play import results
from tournaments.services.state import board_outcomes, boards
from trf_io._internal import fold


@pytest.fixture
def varied(make_event, owner):
    """An event whose history has names, numbers, lists, a date, a time and quotations."""
    event = make_event(players=4)
    entries.edit(entry(event, 1), {"name": "Işık-Østby, Zoë", "rating": 2500}, by=owner)
    entries.edit(entry(event, 2), {"name": "Erased player 7"}, by=None)
    entries.edit(entry(event, 3), {"name": "Ёлкин, Пётр"}, by=None)
    board = boards.of_round(open_round(event))[0]
    until = date(2099, 3, 14)
    results.record(event, board.id, board_outcomes.POSTPONED, replacing=board.outcome, by=None, until=until)
    history.undo(event, event.history.first().revision, by=None)
    for _ in range(2):
        history.restore(event, event.history.filter(is_restore_point=True).first().revision, by=None)
    return event


@pytest.mark.parametrize("language", ["en", "sv", "tr", "ru"])
def test_a_search_finds_just_the_entries_that_show_its_words(varied, language):
    everything = varied.history.all()
    with translation.override(language):
        shown = {each: fold(f"{in_words(each.summary)} {each.user_name}") for each in everything}
        words = {word for text in shown.values() for word in text.split()}
        for query in (*words, *(word[1:-1] for word in words), "ZOE olga", "nobody", "%", "history"):
            expected = [each for each, text in shown.items() if all(w in text for w in fold(query).split())]
            assert list(search.matching(everything, query)) == expected, query


@pytest.mark.parametrize("language", ["en", "sv", "tr", "ru"])
def test_a_search_for_a_name_reads_only_what_it_finds(make_event, language):
    event, read = make_event(players=2), []
    lengthen(event, 100)
    entries.edit(entry(event, 1), {"name": "Żukowski, Jan"}, by=None)
    post_init.connect(note := lambda instance, **_: read.append(instance), HistoryEntry)
    with translation.override(language):
        found = list(search.matching(event.history.all(), "zukow"))
    post_init.disconnect(note, HistoryEntry)
    assert found == read == [event.history.first()]


@pytest.mark.parametrize("query", ["", "oberg"])
def test_older_and_newer_pages_list_each_entry_once(make_event, monkeypatch, query):
    monkeypatch.setattr(search, "_BATCH", 4)
    event = make_event(players=2)
    lengthen(event, 23)
    listed = event.history.all()
    pages = [paging.page(listed, query, 5)]
    while pages[-1].has_older:
        pages.append(paging.page(listed, query, 5, before=pages[-1].entries[-1].revision))
    assert [each for page in pages for each in page.entries] == [e for e in listed if query in fold(str(e))]
    assert [paging.page(listed, query, 5, after=page.entries[0].revision) for page in pages[1:]] == pages[:-1]
    assert paging.page(listed, query, 5, skip=10) == pages[2]
    assert paging.page(listed, query, 5, skip=500) == paging.page(listed, query, 5, before=1) == pages[0]


@pytest.mark.parametrize("seed", range(5))
def test_what_is_undone_follows_from_the_undos_that_concern_it(make_event, seed):
    event, chance = make_event(players=2), random.Random(seed)
    made, undone = [], set()
    for revision in range(1, 41):
        first = chance.randrange(max(1, revision - 6), revision) if revision > 1 else None
        first, last = chance.choice([(None, None), (first, first), (first, first and revision - 1)])
        made.append(
            HistoryEntry(tournament=event, revision=revision, summary="", undoes_from=first, undoes_to=last)
        )
        made[-1].action = "history.undo" if first == last else "history.restore"
    for each in reversed(HistoryEntry.objects.bulk_create(made)):
        if each.undoes_from and each.revision not in undone:
            undone.update(range(each.undoes_from, each.undoes_to + 1))
    assert undone == {revision for revision in range(1, 41) if history.undone_among(event, [revision])}
    assert undone == history.undone_among(event, range(1, 41))
