"""The migration that turns the columns of sentences into columns of messages, on a database that has rows."""

import pytest
from django.core.management import call_command
from django.db import connection

from tournaments.models import HistoryEntry
from tournaments.services.history import search

SENTENCES = ["", "null", "12", '{"code": "x"}', 'A "quote" \\ \n Ёж %s']


@pytest.mark.django_db(transaction=True)
def test_every_old_sentence_stays_as_it_is(make_event):
    event = make_event(played=1)
    event.history.filter(pk=event.history.first().pk).update(data={"token": "sent"})
    ids = sorted(event.history.values_list("pk", flat=True))[: len(SENTENCES)]
    call_command("migrate", "tournaments", "0008", verbosity=0)
    try:
        with connection.cursor() as cursor:
            update = "UPDATE tournaments_historyentry SET summary = %s WHERE id = %s"
            cursor.executemany(update, list(zip(SENTENCES, ids, strict=True)))
    finally:
        call_command("migrate", verbosity=0)
    assert [HistoryEntry.objects.get(pk=pk).summary for pk in ids] == SENTENCES
    # The later migrations give old entries their token and search text.
    assert list(event.history.exclude(token=None).values_list("token", flat=True)) == ["sent"]
    assert [entry.pk for entry in search.matching(event.history.all(), "еж")] == ids[-1:]
