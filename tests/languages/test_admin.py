"""The admin comes wholly in the reader's language, and so does what its jobs have stored."""

import errno
import re
import smtplib
from datetime import date, timedelta

import pytest
from django.contrib import admin
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.languages import pseudo
from tests.languages.latin import latin_words
from tests.languages.sample_pages import CLUB, NAMES
from tests.tournaments.admin.admin_requests import at, press, tick
from tests.tournaments.building import build_event, queue_round, run_job
from tests.tournaments.rating_list_loading import load_list
from tournaments.jobs import leases, site_jobs, smtp
from tournaments.messages import backups as backup_messages
from tournaments.models import Application, Club, OutgoingMail, PairingJob, SiteJob, Tournament, User
from tournaments.services.backups import creating, folder
from tournaments.services.congress import making
from tournaments.services.participants import entries
from tournaments.services.people import administration, clubs
from tournaments.services.rating_reports import answering, submitting

# Addresses, file names, an error's class, a column of the list below, and the program's name.
DATA = re.compile(r"\S+@\S+|/\S+|\S+\.(backup|txt)|SMTP\w+|\bclub-\d|“Rating”|Burstein")
RATINGS = "ID;Name;Rating\n1;Орлов, Пётр;1500\n1;Жуков, Илья;1600\n2;Ли, Ян;1700\n3;Ким, Ян;1800\n".encode()


@pytest.fixture
def administrator(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return User.objects.create_superuser("admin@example.org", name="Ольга", is_federation_staff=True)


@pytest.fixture
def office(administrator, pseudo_language):
    return browser(administrator, pseudo_language)


def browser(user, language):
    client = Client(headers={"Accept-Language": language})
    client.force_login(user)
    return client


def run_site_job(kind, **arguments):
    site_jobs.run((job := site_jobs.queue(kind, by=None, **arguments)).pk)
    return job


def event_of(club, players, **values):
    details = [{"name": name, "rating": 2000 - n} for n, name in enumerate(NAMES[:players])]
    header = {"name": "Кубок", "place": "Казань", "chief_arbiter": "Белова", "start_date": date(2026, 3, 6)}
    return build_event(club, None, details, **header | values)


def add_pairing_jobs(club):
    """One that finds no pairing, one that is overtaken by a change, and one in each other state."""
    run_job(queue_round(event_of(club, 2, played=1)))
    overtaken = queue_round(event := event_of(club, 2))
    entries.add_many(event, [{"name": NAMES[5]}], by=None)
    run_job(overtaken)
    for columns in ({"created_at": timezone.now() - timedelta(1)}, {"state": "cancelled"}, {}):
        event_of(club, 2).jobs.create(round_number=1, time_limit=1.5, node_limit=1, **columns)
    crashing = event_of(club, 2).jobs.create(round_number=1, time_limit=1, node_limit=1, max_crashes=1)
    leases.retry(leases.claim(PairingJob, crashing.pk))


def add_site_jobs(monkeypatch):
    load_list(RATINGS)
    load_list(RATINGS[:15])
    run_site_job("backup", scheduled=True)
    run_site_job("restore", name="gone.backup")
    (damaged := folder.new_path(folder.Origin.UPLOADED)).write_bytes(b"?")
    run_site_job("restore", name=damaged.name)

    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(creating, "make", no_room)
    run_site_job("backup")
    site_jobs.cancel(site_jobs.queue("backup", by=None))
    running = leases.claim(SiteJob, site_jobs.queue("restore", by=None, name="running").pk)
    leases.renew(running, 1, 3, stage=backup_messages.CHECKING())
    site_jobs.queue("restore", by=None, name="waiting")


@pytest.fixture
def full_site(administrator, monkeypatch):
    club = clubs.create(CLUB, owner=administrator)
    administration.found_club("Ладья", owner_email="new@example.org", by=administrator)
    for each in Club.objects.all():
        Club.objects.filter(pk=each.pk).update(slug=f"club-{each.pk % 10}")
    Application.objects.create(user=User.objects.create_user("ян@example.org"), club_name="Дебют")
    User.objects.create_user("gone@example.org", is_active=False)
    report = submitting.submit(event_of(club, 2, rounds=1, played=1), by=administrator).report
    answering.send_back(report, by=administrator, seen=report.version, comment="Даты")
    Tournament.objects.filter(pk=event_of(club, 2).pk).update(deleted_at=timezone.now())
    making.create(club, "2026", [{"section_name": "Юноши", "planned_rounds": 3}], {}, by=administrator)
    add_pairing_jobs(club)
    add_site_jobs(monkeypatch)
    refused = smtp.problem_of(smtplib.SMTPAuthenticationError(535, b""))
    OutgoingMail.objects.create(kind="password", about=1, problem=refused)
    OutgoingMail.objects.create(kind="password", about=2, due_at=None)


def every_page(office, monkeypatch):
    club, user = Club.objects.first(), User.objects.get(name="", is_active=True)
    for name in ("index", "backups", "settings", "tournaments_club_new", "tournaments_tournament_import"):
        yield office.get(reverse(f"admin:{name}"))
    yield office.get(at(Club, "rename", club.pk))
    yield office.post(at(Club, "appoint", club.pk), {"email": "?"})
    yield office.get(at(User, "edit", user.pk))
    yield office.post(at(User, "reset_link", user.pk))
    yield office.post(
        reverse("admin:tournaments_ratinglist_load"), {"file": SimpleUploadedFile("a.txt", b"?")}
    )
    for backup in folder.stored_backups():
        for name in ("backup_delete", "backup_restore"):
            yield office.get(reverse(f"admin:{name}", args=[backup.path.name]), follow=True)
    for restore in SiteJob.objects.filter(kind="restore"):
        yield office.get(reverse("admin:backup_outcome", args=[signing.dumps(restore.pk, salt="restore")]))
    for model, pages in admin.site._registry.items():
        if model._meta.app_label != "tournaments":
            continue
        yield (listing := office.get(at(model)))
        rows = list(listing.context["cl"].result_list)
        assert rows, model
        yield from (office.get(at(model, "change", row.pk)) for row in rows)
        for operation in pages.operations:
            if operation.warning and (row := next(filter(operation.applies, rows), None)):
                yield press(office, row, operation.name, confirmed=False)
        monkeypatch.setattr(pages, "list_per_page", 1)
        yield office.get(at(model))
    yield office.get(at(User), {"q": "Ольга"})
    yield office.get(at(User), {"q": "Никто"})
    yield tick(office, list(Tournament.with_deleted.all()), "delete")


@pytest.mark.usefixtures("full_site")
def test_no_page_has_a_word_that_was_not_translated(office, monkeypatch):
    assert {job.failure for job in PairingJob.objects.all()} >= {"no_pairing", "invalid", "lapsed", "crashed"}
    assert {job.state for job in SiteJob.objects.all()} == set(SiteJob.State.values)
    leftovers = {}
    for page in every_page(office, monkeypatch):
        address = page.request["PATH_INFO"]
        assert page.status_code == 200, address
        assert ('href="?lang=en"' in page.text) != address.endswith("/reset-link/"), address
        if words := latin_words(page, pseudo.CODE, DATA):
            leftovers[address] = words
    assert leftovers == {}


def test_two_administrators_read_one_job_each_in_their_own_language(administrator, office):
    job = run_site_job("backup")
    old = SiteJob.objects.create(kind="backup", state="done", message="A sentence of 0.1.0.")
    english = browser(administrator, "en")
    assert "has been made" in english.get(at(SiteJob, "change", job.pk)).text
    assert "ηασ βεεν μαδε" in office.get(at(SiteJob, "change", job.pk)).text
    assert old.message in office.get(at(SiteJob, "change", old.pk)).text
