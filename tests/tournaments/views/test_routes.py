"""Every route of the site, asked for by every kind of visitor, against the table in routes.txt."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core import signing
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, resolve

from tests.tournaments.building import entry, open_round
from tests.tournaments.congresses import OPEN, build_congress
from tests.tournaments.registering import open_form, registration_of
from tests.tournaments.round_robins import round_robin
from tournaments.formats import offers, require
from tournaments.models import Application, RateBucket, RatingList, Role, SiteJob, User
from tournaments.services import private_links
from tournaments.services.backups import folder
from tournaments.services.people import invitations, members, passwords
from tournaments.services.places import club_table_setting
from tournaments.services.rating_reports import submitting
from tournaments.services.registration import mail_consent, registrations
from tournaments.services.state import boards
from tournaments.services.tournament import invitation

FIRST_SET_UP = "setup/<str:token>/"  # it opens only on a site without an administrator
IN, LOG_IN = "in", "log in"
VISITORS = ("anonymous", "outsider", "other helper", "helper", "arbiter", "owner", "staff", "administrator")
# fmt: off
AUDIENCES = {
    #                   anon.   outs. other helper arbit. owner staff admin.
    "anyone":          (IN,     IN,   IN,   IN,    IN,    IN,   IN,   IN),
    "any account":     (LOG_IN, IN,   IN,   IN,    IN,    IN,   IN,   IN),
    "new to the role": (200,    IN,   IN,   IN,    IN,    200,  IN,   IN),
    "private event":   (404,    404,  404,  IN,    IN,    IN,   404,  404),
    "event's helper":  (LOG_IN, 404,  404,  IN,    IN,    IN,   404,  404),
    "event's arbiter": (LOG_IN, 404,  404,  403,   IN,    IN,   404,  404),
    "event's owner":   (LOG_IN, 404,  404,  403,   403,   IN,   404,  404),
    "club's people":   (LOG_IN, 404,  IN,   IN,    IN,    IN,   404,  404),
    "club's arbiter":  (LOG_IN, 404,  404,  404,   IN,    IN,   404,  404),
    "club's owner":    (LOG_IN, 404,  404,  404,   403,   IN,   404,  404),
    "federation":      (LOG_IN, 403,  403,  403,   403,   403,  IN,   403),
    "administrator":   (LOG_IN, 403,  403,  403,   403,   403,  403,  IN),
}
# fmt: on


def table():
    """Its rows: an audience, an address, and the status that each method gives those who are let in."""
    for line in Path(__file__).with_name("routes.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            audience = line.strip("[]")
        elif line and not line.startswith("#"):
            get, post, address = line.split()
            statuses = {"GET": get, "POST": post}
            yield audience, address, {method: int(s) for method, s in statuses.items() if s != "-"}


def routes(patterns, prefix=""):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


@pytest.fixture
def lean_site(settings, tmp_path, monkeypatch):
    """Thousands of requests are made, so what has no say in who gets in is made cheap."""
    settings.DATA_DIR = tmp_path
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    for status in (403, 404):
        (tmp_path / f"{status}.html").touch()
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    monkeypatch.setattr("tournaments.sample_tournament.create", lambda club, by: club.tournaments.first())


@pytest.fixture
def world(lean_site, make_event, club, owner, outsider):
    return build_world(make_event, club, owner, outsider)


def consent_query(registration):
    registrations.set_contact(registration, {"email": "entrant@example.org"})
    return urlsplit(mail_consent.link(registration, "en")).query


def build_world(make_event, club, owner, outsider):
    """The visitors' sessions, and the values for the table's addresses."""
    event = open_form(make_event(players=4, rounds=3, played=1), registration_closes="2099-01-01 12:00+00:00")
    playing = open_round(event)
    private, finished, reported = (
        make_event(players=2, rounds=rounds, played=1, name=name, visibility="private")
        for name, rounds in (("Private", 2), ("Finished", 1), ("Reported", 1))
    )
    open_form(private, registration_closes="2099-01-01 12:00+00:00")
    scheduled = round_robin(make_event, 3, name="Scheduled")
    private_scheduled = round_robin(make_event, 2, name="Private schedule", visibility="private")
    congress, [section] = build_congress(club, owner, [OPEN], [2])
    private_congress, [private_section] = build_congress(club, owner, [OPEN], [2], visibility="private")
    for with_more in (private_scheduled, private_section):
        club_table_setting.set_players(with_more, 2, by=owner)
    invitation.set_pdf(private_scheduled, b"%PDF-1.4\n%%EOF", replacing="", by=owner)
    open_form(section)
    open_form(private_section)
    people = {"outsider": outsider, "owner": owner}
    for name in ("other helper", "helper", "arbiter", "staff", "administrator", "colleague"):
        flags = {"is_federation_staff": name == "staff", "is_superuser": name == "administrator"}
        people[name] = User.objects.create_user(f"{name.replace(' ', '.')}@example.org", **flags)
    members.set_role(club, people["arbiter"], Role.ARBITER)
    for helped in (event, private, scheduled, private_scheduled, section, private_section):
        members.set_role(club, people["helper"], Role.RESULTS, helped)
    registration = registrations.renew_link(registration_of(event, 1))
    backup = folder.new_path(folder.Origin.ASKED)
    backup.touch()
    restore = SiteJob.objects.create(kind="restore")
    values = {
        "club": club.slug,
        "event": event.slug,
        "private": private.slug,
        "finished": finished.slug,
        "round_robin": scheduled.slug,
        "round_robin_entry": entry(scheduled, 1).pk,
        "private_round_robin": private_scheduled.slug,
        "congress": congress.slug,
        "congress_id": congress.pk,
        "section": section.slug,
        "private_congress": private_congress.slug,
        "club_id": club.pk,
        "event_id": event.pk,
        "entry": entry(event, 1).pk,
        "private_entry": entry(private, 1).pk,
        "player": entry(event, 1).player_id,
        "registration": registration.pk,
        "consent_query": consent_query(registration),
        "registration_key": private_links.key_of(registration.link),
        "board": boards.sheet(playing).boards[0].id,
        "job": event.jobs.first().pk,
        "revision": event.history.filter(is_restore_point=True).first().revision,
        "report": submitting.submit(reported, by=owner).report_id,
        "user": people["colleague"].pk,
        "a_helper": members.set_role(club, people["other helper"], Role.RESULTS, finished).pk,
        "an_arbiter": members.set_role(club, people["colleague"], Role.ARBITER).pk,
        "to_help": invitations.invite(club, Role.RESULTS, event, by=owner).pk,
        "to_own": (to_own := invitations.invite(club, Role.OWNER, by=owner)).pk,
        "invitation_key": private_links.key_of(to_own.link),
        "reset_key": passwords.issue_link(people["colleague"]).split("/")[2],
        "application": Application.objects.create(user=people["colleague"], club_name="Rooks").pk,
        "rating_list": RatingList.objects.create(source="fide", state="current", file_name="list.zip").pk,
        "site_job": restore.pk,
        "restore_ticket": signing.dumps(restore.pk, salt="restore"),
        "backup": backup.name,
    }
    return {"anonymous": "", **{name: session_of(user) for name, user in people.items()}}, values


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def answer(client, session, method, address):
    """The status, and whether anything but a rate limit was written. Whatever was, is taken back."""
    writes = []

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and RateBucket._meta.db_table not in sql:
            writes.append(sql)
        return execute(sql, *rest)

    client.cookies.clear()
    client.cookies[settings.SESSION_COOKIE_NAME] = session
    client.cookies[settings.CSRF_COOKIE_NAME] = "x" * 32
    with transaction.atomic(), connection.execute_wrapper(watch):
        response = client.get(address) if method == "GET" else client.post(address, {"nothing": ""})
        if response.streaming:
            response.getvalue()
        transaction.set_rollback(True)
    is_sent_to_log_in = response.get("Location", "").startswith("/login/?next=")
    return LOG_IN if is_sent_to_log_in else response.status_code, bool(writes)


def note_lacking_features(monkeypatch):
    """A list that grows whenever a desk view is refused because the event's format lacks it."""
    lacking = []

    def noting(tournament, feature):
        if not offers(tournament, feature):
            lacking.append(feature)
        require(tournament, feature)

    monkeypatch.setattr("tournaments.views.access_checks.require", noting)
    return lacking


def test_every_route_answers_every_visitor_as_the_table_says(client, world, monkeypatch):
    client.raise_request_exception = False  # a crash is one more wrong answer
    sessions, values = world
    rows = [(audience, address.format(**values), statuses) for audience, address, statuses in table()]
    listed = {(resolve(urlsplit(address).path).route, m) for _, address, statuses in rows for m in statuses}
    existing = {(route, m) for route in routes(get_resolver().url_patterns) for m in ("GET", "POST")}
    assert sorted(existing - listed) == [], "Say in routes.txt who may open these"

    wrong, opened, lacking = [], set(), note_lacking_features(monkeypatch)
    for audience, address, statuses in rows:
        lacking.clear()
        for visitor, treatment in zip(VISITORS, AUDIENCES[audience], strict=True):
            for method, status in statuses.items():
                got, wrote = answer(client, sessions[visitor], method, address)
                expected = status if treatment == IN else treatment
                # A method that nobody may use can be turned down before anyone is asked who they are.
                if got != expected and not got == status == 405:
                    wrong.append(f"{method} {address} as {visitor}: {got}, not {expected}")
                if wrote and not (method == "POST" and treatment == IN):
                    wrong.append(f"{method} {address} as {visitor}: wrote to the database")
        if {200, 302} & set(statuses.values()) and not lacking:
            opened.add(resolve(urlsplit(address).path).route)
    assert not wrong, "\n".join(wrong)
    only_refused = {route for route, _method in existing} - opened
    assert only_refused == {FIRST_SET_UP}, "Give these a row on an event that has them"
