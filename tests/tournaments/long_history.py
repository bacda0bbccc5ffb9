"""Gives a tournament a long past at little cost, for the tests and benchmarks of what must not grow with it."""

from datetime import timedelta

from django.db import connection

from tournaments.messages import summaries
from tournaments.models import HistoryEntry, PairingJob

_RESULT = [["record", 0, "changed", {"result": "playing"}]]


def lengthen(tournament, entries, jobs=0):
    """Put that many entries before the history's first: results, with an undo and a restore point in every 20."""
    first = tournament.history.last()
    long_ago = first.at - timedelta(days=30)

    def entry(revision):
        names = {"white": f"Öberg {revision % 1009}", "black": f"Şahin {revision % 997}"}
        summary = summaries.RESULT(round=1 + revision % 9, board=1 + revision % 150, result="1-0", **names)
        made = HistoryEntry(
            tournament=tournament, revision=revision, at=long_ago, user_name="Arbiter", changes=_RESULT
        )
        if revision % 20 == 0:
            made.action, made.summary = "history.undo", summaries.UNDID(action=summary)
            made.undoes_from = made.undoes_to = revision - 1
        else:
            made.action, made.summary, made.token = "result.record", summary, f"old{revision}"
            made.data = {"token": made.token, "amended": 0}
            made.is_restore_point = revision % 20 == 10
        return made

    HistoryEntry.objects.bulk_create(map(entry, range(first.revision - entries, first.revision)), 500)
    ended = {"state": "done", "created_at": long_ago, "started_at": long_ago, "finished_at": long_ago}
    PairingJob.objects.bulk_create(
        PairingJob(tournament=tournament, round_number=1, time_limit=1, node_limit=1, **ended)
        for _ in range(jobs)
    )
    update_statistics()


def update_statistics():
    """Do what PostgreSQL's autovacuum would after so many writes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {HistoryEntry._meta.db_table}, {PairingJob._meta.db_table}")
