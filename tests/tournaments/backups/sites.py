"""A site with rows in every table, and independent ways to read it and to tamper with its backup."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps

from tests.tournaments.building import PASSWORD, build_event
from tournaments import models
from tournaments.models.prize_fund import Prize
from tournaments.services import private_links
from tournaments.services.backups import restoring
from tournaments.services.people import accounts, clubs
from tournaments.services.prizes import fund, overrules
from tournaments.services.rating_reports import answering, submitting
from tournaments.services.tournament import invitation

MANIFEST = "burstein-backup.json"
LEFT_OUT = {"Session", "RateBucket", "Heartbeat", "OutgoingMail", "SiteJob", "Upload", "UploadPiece"}
LEFT_OUT |= {"ContentType", "Group", "Group_permissions", "LogEntry", "Permission"}
AWKWARD = "Ğül, Ёлка 🨀 \"x\" 'y' \\N \\. %s\ttab\r\nline\u2028"


def build_site():
    """Gives the administrator."""
    admin = accounts.create_administrator(
        accounts.setup_token(), email="admin@example.org", password=PASSWORD
    )
    models.User.objects.create_user("staff@example.org", is_federation_staff=True)
    club = clubs.create("Şah Kulübü", owner=admin)
    header = {"place": "Malmö", "federation": "SWE", "start_date": "2026-03-06", "end_date": "2026-03-08"}
    event = build_event(club, admin, players=5, rounds=2, played=2, half_bye_points="0.3", **header)
    invitation.set_pdf(event, b"%PDF-1.4\n" + bytes(range(256)) + b"%%EOF", replacing="", by=admin)
    places = fund.add(event, [Prize(Decimal(100))], {}, by=admin)
    overrules.overrule(event.entries.first(), places.key, is_left_out=True, reason="A filler", by=admin)
    report = submitting.submit(event, by=admin).report
    answering.send_back(report, by=admin, seen=report.version, comment="Check the dates.")
    congress = models.Congress.objects.create(club=club, slug="easter", name="Påsk")
    gone = build_event(club, admin, players=2, rounds=1, name="Deleted Cup")
    models.Tournament.objects.filter(pk=gone.pk).update(
        deleted_at=datetime(2026, 1, 1, tzinfo=UTC), congress=congress, section_name="Cup"
    )

    def link():
        return private_links.issue("test", datetime(2099, 1, 2, 3, 4, 5, 60, tzinfo=UTC))

    event.forbidden_groups.create(name="0123").entries.set(event.entries.all()[:2])
    registration = event.registrations.create(
        name="Ek, Eva", state="pending", link=link(), birth_date="1980-02-29"
    )
    registration.requests.create(kind="details", details={"é": [AWKWARD, 1.5, 2**62, None, True], "": {}})
    models.ImportedEvent.objects.create(tournament=event, trf=AWKWARD)
    models.Invitation.objects.create(club=club, role=models.Role.ARBITER, invited_by=admin, link=link())
    models.Application.objects.create(user=admin, club_name="")
    models.PasswordReset.objects.create(user=admin, account_digest="null", link=link())
    models.SiteSettings.objects.create(backups_kept=3)
    rating_list = models.RatingList.objects.create(source="fide", state="current", file_name="players.zip")
    rating_list.pages.create(last_line=b"", lines=bytes(range(256)))
    return admin


def every_row(using="default"):
    """Without the tournaments' revisions, which a restore raises."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        if model.__name__ not in LEFT_OUT:
            found[model.__name__] = list(model._base_manager.using(using).order_by("pk").values())
    for row in found["Tournament"]:
        del row["revision"]
    return found


def restore(backup, **options):
    file = BytesIO(backup)
    with restoring.checked_backup(file, restoring.verify(file)) as source:
        return restoring.restore(source, **options)


def parts_of(backup):
    with ZipFile(BytesIO(backup)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def sealed(parts):
    """A backup with a right checksum, as docs/backups.md describes it."""
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        packed.comment = b"burstein-backup sha256 " + bytes(64)
        for name, content in parts.items():
            packed.writestr(name, content)
    return resealed(file.getvalue())


def resealed(backup):
    return backup[:-64] + sha256(backup[:-64]).hexdigest().encode()


def with_manifest(backup, change):
    parts = parts_of(backup)
    change(manifest := json.loads(parts[MANIFEST]))
    return sealed(parts | {MANIFEST: json.dumps(manifest)})


def rows_in(backup, table):
    parts = parts_of(backup)
    columns = json.loads(parts[MANIFEST])["tables"][f"tournaments_{table}"]["columns"]
    lines = parts[f"tournaments_{table}.jsonl"].splitlines()
    return [dict(zip(columns, row, strict=True)) for line in lines for row in json.loads(line)]


def with_first_row(backup, table, **values):
    rows = rows_in(backup, table)
    rows[0] |= values
    return sealed(
        parts_of(backup) | {f"tournaments_{table}.jsonl": json.dumps([[*row.values()] for row in rows])}
    )
