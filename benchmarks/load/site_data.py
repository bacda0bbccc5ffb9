"""Fills the site's database before a run, and reads it afterwards. `Site.call` runs these with the site's settings."""

import json
import secrets
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from benchmarks.fields import imported, played_trf
from benchmarks.load.event import Account, Event
from benchmarks.load.pages import digest
from pairing import Result
from tournaments.models import Club, Membership, Record, Role, Round, Tournament, User
from tournaments.services.people import clubs
from tournaments.views import visitor_cookie

EVENTS_PER_CLUB = 5


def serve_call(function: Callable[..., Any]) -> None:
    json.dump(function(*json.load(sys.stdin)), sys.stdout)


def make_events(plans: list[tuple[int, int, int, int]], desks: int) -> tuple[list[Any], list[Account]]:
    """Make the events, and an arbiter of all their clubs for each desk.

    A plan is the number of players, of rounds published, of rounds in all, and of games still in play.
    """
    arbiters = _new_users([""] * desks)
    events = []
    for index, (players, published, rounds, playing) in enumerate(plans):
        if index % EVENTS_PER_CLUB == 0:
            club = _new_club(arbiters)
        tournament = imported(club, arbiters[0], played_trf(players, published, rounds))
        if playing:
            _take_back_results(tournament, published, after_board=players // 2 - playing)
        entries = list(tournament.entries.values_list("pk", flat=True))
        events.append(asdict(Event(tournament.get_absolute_url(), published, rounds, entries)))
    return events, _logged_in(arbiters)


def make_accounts(plans: list[tuple[str, str]]) -> list[Account]:
    """A plan is the account's language, and the home of an event in whose club it has a role. Either may be empty."""
    users = _new_users([language for language, _home in plans])
    club_of = {each.get_absolute_url(): each.club_id for each in Tournament.objects.all()}
    Membership.objects.bulk_create(
        Membership(club_id=club_of[home], user=user, role=Role.ARBITER)
        for user, (_language, home) in zip(users, plans, strict=True)
        if home
    )
    accounts = _logged_in(users)
    if (
        connection.vendor == "postgresql"
    ):  # as it would have done by itself, had the rows not come all at once
        connection.cursor().execute("ANALYZE")
    return accounts


def stored_results() -> dict[int, str]:
    """Each board's result, under the id of White's record."""
    seats = {(r.entry_id, r.round_number): r for r in Record.objects.exclude(opponent=None)}
    return {r.pk: f"{r.result}:{seats[r.opponent_id or 0, r.round_number].result}" for r in seats.values()}


def current_digests(host: str, addresses: list[str]) -> list[str]:
    """The digests of these pages as the database has them now. This process is new, so it has nothing cached."""
    browser = Client(headers={"Host": host, "HX-Request": "true"})
    return [digest(browser.get(address).content) for address in addresses]


def _new_users(languages: list[str]) -> list[User]:
    return User.objects.bulk_create(
        User(email=f"user{n}@example.org", name=f"User {n}", language=language, password=make_password(None))
        for n, language in enumerate(languages, User.objects.count())
    )


def _new_club(arbiters: list[User]) -> Club:
    club = clubs.create(f"Club {Club.objects.count() + 1}", owner=arbiters[0])
    Membership.objects.bulk_create(
        Membership(club=club, user=user, role=Role.ARBITER) for user in arbiters[1:]
    )
    return club


def _take_back_results(tournament: Tournament, number: int, after_board: int) -> None:
    """Put a round back in play. No process has read the tournament yet, so the writer is not needed."""
    tournament.records.filter(round_number=number, board__gt=after_board).update(result=Result.PLAYING.value)
    tournament.rounds.filter(number=number).update(state=Round.State.PUBLISHED)


def _logged_in(users: list[User]) -> list[Account]:
    """The sessions and cookies that logging in would leave, made in bulk."""
    store, [backend] = SessionStore(), settings.AUTHENTICATION_BACKENDS
    accounts, sessions = [], []
    for user in users:
        login = {
            auth.SESSION_KEY: str(user.pk),
            auth.BACKEND_SESSION_KEY: backend,
            auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
        key = secrets.token_hex(16)
        sessions.append(Session(key, store.encode(login), store.get_expiry_date()))
        cookies = {
            settings.SESSION_COOKIE_NAME: key,
            settings.CSRF_COOKIE_NAME: secrets.token_hex(16),
            visitor_cookie.NAME: user.language or visitor_cookie.NO_LANGUAGE,
        }
        accounts.append(Account(cookies, user.language))
    Session.objects.bulk_create(sessions)
    return accounts
