"""The event under load. `prepare` and `stored_results` run in a process with the site's own settings."""

import json
import sys
from typing import NamedTuple


class Event(NamedTuple):
    home: str
    round: int  # the next to be paired
    entries: list[int]
    sessions: list[str]  # one for each desk


def prepare(players: int, played: int, desks: int) -> None:
    from django.test import Client

    from benchmarks.fields import imported, played_trf
    from tournaments.models import Membership, Role, User
    from tournaments.services.people import clubs

    arbiters = [
        User.objects.create_user(f"desk{n}@example.org", None, name=f"Desk {n}") for n in range(desks)
    ]
    club = clubs.create("Benchmark", owner=arbiters[0])
    Membership.objects.bulk_create(
        Membership(club=club, user=user, role=Role.ARBITER) for user in arbiters[1:]
    )
    tournament = imported(club, arbiters[0], played_trf(players, played, rounds=played + 2))
    sessions = []
    for arbiter in arbiters:
        browser = Client()
        browser.force_login(arbiter)
        sessions.append(browser.session.session_key or "")
    entries = list(tournament.entries.values_list("pk", flat=True))
    json.dump(Event(tournament.get_absolute_url(), played + 1, entries, sessions), sys.stdout)


def stored_results() -> None:
    """Each board's result, under the id of White's record."""
    from tournaments.models import Record

    seats = {(r.entry_id, r.round_number): r for r in Record.objects.exclude(opponent=None)}
    stored = {r.pk: f"{r.result}:{seats[r.opponent_id or 0, r.round_number].result}" for r in seats.values()}
    json.dump(stored, sys.stdout)
