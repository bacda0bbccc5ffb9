"""Each limit refuses quickly, and the table in docs/security.md is true to the code."""

import io
import re
import subprocess
import sys
from datetime import timedelta
from importlib import import_module

import pytest
from django.conf import settings as site
from django.test import Client
from django.utils import timezone

from tests.site.programs import ROOT, environment
from tests.tournaments.registering import registration_of
from tests.tournaments.views.reading import at, words
from tournaments import size_limits
from tournaments.admin import rating_lists
from tournaments.jobs import mailer
from tournaments.models import (
    Club,
    Entry,
    OutgoingMail,
    Registration,
    Tournament,
    User,
    announcement,
    fee_class,
    rating_report,
)
from tournaments.services import outbox, saves
from tournaments.services.backups import file_format
from tournaments.services.imports import round_checks
from tournaments.services.people import clubs, invitations, passwords
from tournaments.services.play import corrections, hand_pairing
from tournaments.services.registration import admission, registrations
from tournaments.views import cpu_throttle, request_limits
from tournaments.views.desk import pairing_explanations
from trf_io._decoding import MAX_UPLOAD_BYTES, MEGABYTE
from trf_io._rating_lists import rows, unpacking

RATES = {
    "login-guesser": "Wrong passwords for one account from one address",
    "login-account": "Wrong passwords for one account from anywhere",
    "login-address": "Log-ins from one address",
    "login-known": "Log-ins to one account from its known browsers",
    "sign-up": "New accounts from one address, invited or not",
    "reset-mailbox": "Reset links for one e-mail address",
    "reset-visitor": "Reset links asked for from one address",
    "password-check": "Changes of one account's password",
    "founder": "New clubs by one account",
    "new-tournament": "New, imported or loaded tournaments by one account",
    "inviter": "Invitations by one account",
    "register-browser": "Registrations from one browser",
    "register-address": "Registrations from one address",
    "entrant": "Changes through one private link",
    "rating-search-browser": "Public rating searches from one browser, in each web process",
    "rating-search-address": "Public rating searches from one address, in each web process",
    "mailbox": "Forms that give one e-mail address",
    "announce-event": "Mailed messages of one tournament or congress",
    "announce-club": "Mailed messages of one club",
    "club-mail": "E-mails from one club",
    "club-mailbox": "E-mails from one club to one e-mail address",
}


def every_rate():
    for path in (ROOT / "tournaments").rglob("*.py"):
        for name in re.findall(r"^(\w+) = (?:rates\.)?Rate\(", path.read_text(), re.MULTILINE):
            yield getattr(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)), name)


def in_words(rate):
    size, unit = next(each for each in ((3600, "h"), (60, "min"), (1, "s")) if rate.seconds % each[0] == 0)
    return f"{rate.burst:,} at once, then one every {rate.seconds // size} {unit}"


def mb(size):
    return f"{size // MEGABYTE:,} MB"


def longest(model, *names):
    [length] = {model._meta.get_field(name).max_length for name in names}
    return f"{length:,} characters"


def sizes():
    save = saves.FORMAT
    return {
        "A query string": f"{request_limits.MAX_QUERY_BYTES // 1024} KB",
        "A request from someone not logged in": f"{request_limits.MAX_ANONYMOUS_BYTES // 1024} KB",
        "A form": f"{mb(site.DATA_UPLOAD_MAX_MEMORY_SIZE)} and {site.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields",
        "A TRF or an entry list": mb(MAX_UPLOAD_BYTES),
        "A save, of a tournament or of a whole congress": f"{mb(save.max_bytes)}; "
        f"unpacked {mb(save.max_unpacked_bytes)}, {save.max_lines:,} lines, "
        f"{mb(save.max_line_bytes)} to a line",
        "A rating list": f"{mb(rating_lists.MAX_UPLOAD)}; unpacked {mb(unpacking.MAX_BYTES)}, "
        f"{rows.MAX_PLAYERS:,} players",
        "A backup": f"{mb(file_format.MAX_BYTES)}; unpacked {mb(file_format.MAX_UNPACKED_BYTES)}, "
        f"{mb(file_format.MAX_LINE_BYTES)} to a line",
        "A tournament": f"{size_limits.MAX_ENTRIES:,} players and {size_limits.MAX_ROUNDS} rounds",
        "Registrations waiting in one event": f"{admission.MOST_IN_LINE:,}",
        "A club's open invitations": f"{invitations.MOST_OPEN}",
        "A player's name or club": longest(Entry, "name", "latin_name", "club_name"),
        "A national ID": longest(Entry, "national_id"),
        "A telephone number": longest(Registration, "phone"),
        "An account's name": longest(User, "name"),
        "An e-mail address": longest(User, "email"),
        "A password": f"{passwords.LONGEST:,} characters",
        "A club's name": longest(Club, "name"),
        "An event's name, place or chief arbiter": longest(Tournament, "name", "place", "chief_arbiter"),
        "A time control": longest(Tournament, "time_control"),
        "Deputy arbiters, or the note to entrants": longest(
            Tournament, "deputy_arbiters", "registration_note"
        ),
        "The instructions for paying": longest(Tournament, "payment_instructions"),
        "A message to entrants": f"{announcement.LONGEST_ANNOUNCEMENT:,} characters",
        "Messages that stand in one tournament": f"{announcement.MAX_ANNOUNCEMENTS}",
        "Fee classes of one tournament": f"{fee_class.MAX_FEE_CLASSES}",
        "A correction's reason": f"{corrections.MAX_REASON} characters",
        "The reason for pairing by hand": f"{hand_pairing.MAX_REASON} characters",
        "A comment on a report": f"{rating_report.MAX_COMMENT:,} characters",
        "One “Why not…?”": f"{pairing_explanations.WHY_NOT_LIMITS.seconds} s",
        "Checking one imported round": f"{round_checks.CHECK_LIMITS.seconds} s",
        "Costly pages for one address or account": f"{cpu_throttle.BURST_SECONDS} CPU-seconds at once, then "
        f"{cpu_throttle.SHARE:.0%} of the time, in each web process",
    }


def test_the_table_of_limits_is_true_and_holds_every_rate():
    section = (ROOT / "docs/security.md").read_text().partition("## Limits\n\n")[2].partition("\n\n")[0]
    documented = dict(re.findall(r"^\| (.+?) \| (.+?) \|$", section, re.MULTILINE)[1:])
    assert documented == sizes() | {RATES[rate.name]: in_words(rate) for rate in every_rate()}


def test_check_deploy_finds_only_the_two_choices_that_are_the_domain_owners(tmp_path):
    script = (
        "from django.core.checks import run_checks\n"
        "print(*sorted((m.id, m.is_silenced()) for m in run_checks(include_deployment_checks=True)))"
    )
    production = environment(BURSTEIN_DATA=tmp_path, BURSTEIN_URL="https://chess.example.org")
    command = [sys.executable, "manage.py", "shell", "-v0", "-c", script]
    result = subprocess.run(command, cwd=ROOT, env=production, capture_output=True, text=True)
    assert result.stdout.strip() == "('security.W005', True) ('security.W021', True)", result.stderr


def send(client, address, length, kind="multipart/form-data; boundary=x", **more):
    """The answer, and whether any of the body was read."""
    client.handler.enforce_csrf_checks = True
    client.cookies[site.CSRF_COOKIE_NAME] = "x" * 32
    body = io.BytesIO(b"--x--")
    more |= {"wsgi.input": body, "CONTENT_LENGTH": str(length), "CONTENT_TYPE": kind}
    return client.generic("POST", address, **more), body.tell() > 0


@pytest.mark.parametrize(
    ("who", "address", "length", "said"),
    [
        ("anonymous", "/login/", 65 * 1024, "Only someone who is logged in"),
        ("anonymous", "/admin/backups/", MEGABYTE, "Only someone who is logged in"),
        ("organiser", "/admin/backups/", 6 * MEGABYTE, "limit of 5 MB"),
        ("organiser", "/admin/ratinglists/load/", 6 * MEGABYTE, "limit of 5 MB"),
        ("administrator", "/admin/ratinglists/load/", 401 * MEGABYTE, "limit of 400 MB"),
    ],
)
def test_a_large_upload_is_refused_unread_unless_the_sender_may_make_it(desk, who, address, length, said):
    User.objects.update(is_superuser=who == "administrator")
    response, was_read = send(Client() if who == "anonymous" else desk, address, length)
    assert (response.status_code, was_read) == (413, False)
    assert said in words(response)


def test_an_oversized_form_a_chunked_body_and_an_overlong_query_are_refused_unread(desk):
    response, was_read = send(desk, "/clubs/", 17 * MEGABYTE, "application/x-www-form-urlencoded")
    assert (response.status_code, was_read, "limit of 16 MB" in words(response)) == (413, False, True)
    response, was_read = send(desk, "/clubs/", "", HTTP_TRANSFER_ENCODING="chunked")
    assert (response.status_code, was_read) == (411, False)
    assert desk.get("/", {"q": "a" * request_limits.MAX_QUERY_BYTES}).status_code == 414


def test_the_senders_charset_cannot_bring_in_a_lone_surrogate(client, make_event):
    make_event(players=2)
    response = client.get("/?q=%2B2AA-", CONTENT_TYPE="text/plain; charset=utf-7")
    assert 'value="+2AA-"' in response.text


def test_an_address_past_its_share_still_gets_the_main_pages(client, desk, make_event, monkeypatch, settings):
    event = make_event(players=4, rounds=3, played=1)
    monkeypatch.setattr(cpu_throttle, "METER", cpu_throttle.Meter())
    monkeypatch.setattr(cpu_throttle, "BURST_SECONDS", 0)
    monkeypatch.setattr(cpu_throttle, "SHARE", 1e-7)
    find = at("find_me", event)
    assert client.get(find, {"q": "001"}).status_code == 200

    refused = client.get(find, {"q": "002"})
    assert (refused.status_code, f"in {refused['Retry-After']} seconds" in words(refused)) == (429, True)
    assert [client.get(path).status_code for path in ("/", at("standings", event) + "?club=x")] == [429, 429]
    served = [at("round", event, 1), at("standings", event) + "?fbclid=1", f"{find}?q=001"]
    assert [client.get(path).status_code for path in served] == [200] * 3
    assert client.get(find, {"q": "002"}, REMOTE_ADDR="192.0.2.1").status_code == 200
    assert [desk.get(find, {"q": typed}).status_code for typed in ("003", "004")] == [200, 429]
    assert desk.get(served[0]).status_code == 200
    assert desk.get(f"/t/{event.slug}/desk/rounds/1/").status_code == 200

    settings.SITE_URL, table = "http://testserver", at("crosstable", event)
    assert client.get(f"/t/{event.slug}/rounds/01/").status_code == 429
    assert [client.get(table, HTTP_HOST=host).status_code for host in ("testserver:1", "testserver")] == [
        429,
        200,
    ]


def test_the_meter_lets_a_burst_through_and_holds_a_bounded_number_of_visitors(monkeypatch):
    monkeypatch.setattr(cpu_throttle, "_MAX_VISITORS", 2)
    meter = cpu_throttle.Meter()
    meter.charge("a", cpu_throttle.BURST_SECONDS - 1)
    assert meter.wait("a") == 0
    meter.charge("a", 101)
    assert 100 < meter.wait("a") <= 200
    meter.charge("b", 1)
    meter.charge("c", 1)
    assert meter.wait("a") == 0


def test_every_way_to_a_new_tournament_draws_on_one_rate_limit(desk, club, make_event, monkeypatch):
    event = make_event(players=2)
    save, trf = (
        io.BytesIO(saves.save(event)),
        io.BytesIO(desk.get(f"/t/{event.slug}/desk/report/trf26/").content),
    )
    monkeypatch.setattr(clubs, "NEW_TOURNAMENTS", clubs.NEW_TOURNAMENTS._replace(burst=1))
    typed = {"name": "Next Open", "planned_rounds": "5", "system": "dutch"}
    assert desk.post(at("new_tournament", club), typed).status_code == 302
    ways = {"new/": typed, "sample/": {}, "load/": {"file": save}, "import/": {"file": trf, "confirm": ""}}
    for way, data in ways.items():
        assert "Too many attempts" in words(desk.post(f"/clubs/{club.slug}/{way}", data, follow=True)), way
    assert club.tournaments.count() == 2


@pytest.mark.parametrize("rate", ["PER_CLUB", "PER_CLUB_AND_MAILBOX"])
def test_a_clubs_surplus_mail_waits_and_holds_up_no_reset_link(
    make_event, owner, settings, mailoutbox, monkeypatch, rate
):
    settings.SENDS_MAIL = True
    monkeypatch.setattr(outbox, rate, getattr(outbox, rate)._replace(burst=2, seconds=600))
    registration = registration_of(make_event(players=2), 1)
    registrations.set_contact(registration, {"email": owner.email})
    for _ in range(4):
        registrations.renew_link(registration)
        mailer.send_due()
    assert len(mailoutbox) == 2
    assert OutgoingMail.objects.get().due_at > timezone.now() + timedelta(minutes=30)
    passwords.mail_link(owner.email, visitor="")
    mailer.send_due()
    assert mailoutbox[-1].subject == "Choose a new password"
