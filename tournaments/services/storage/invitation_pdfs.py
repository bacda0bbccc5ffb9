"""Checks and keeps the invitations' PDFs. An unused one stays for a while, so that undo can bring it back."""

import re
from datetime import timedelta
from hashlib import sha256

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import InvitationPdf, Tournament
from tournaments.services.refusals import Refused
from trf_io._internal import MEGABYTE

MAX_MEGABYTES = 5  # as Base64 it must fit one line of a save
MAX_BYTES = MAX_MEGABYTES * MEGABYTE
UNUSED_KEPT_FOR = timedelta(days=30)
MOST_UNUSED = 10  # of one club

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-[12]\.[0-9]")
_END_WITHIN = 4096  # bytes: some programs write a little after the end marker


def check(data: bytes) -> None:
    """Refuse a file that is too large, or does not begin and end as a PDF does. What lies between is never read."""
    if len(data) > MAX_BYTES:
        raise Refused(_("The file is over the limit of %(mb)d MB.") % {"mb": MAX_MEGABYTES}, "pdf")
    if not _HEADER.match(data):
        raise Refused(
            _("This is not a PDF. Export or print the document as a PDF, and choose that file."), "pdf"
        )
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_END_WITHIN:]:
        raise Refused(_("This PDF is cut short. Save or download it again."), "pdf")


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def keep(club_id: int, data: bytes) -> bool:
    """Store a checked file, unless the club has it already. Return whether it is new."""
    defaults = {"size": len(data), "data": data}
    kept = InvitationPdf.objects.defer("data")
    return kept.get_or_create(club_id=club_id, digest=digest_of(data), defaults=defaults)[1]


def of(tournament: Tournament) -> QuerySet[InvitationPdf]:
    """The tournament's one row, or none. Only `data_of` reads the file itself."""
    rows = InvitationPdf.objects.filter(club=tournament.club_id, digest=tournament.invitation_pdf)
    return rows.defer("data") if tournament.invitation_pdf else rows.none()


def data_of(tournament: Tournament) -> bytes | None:
    data = of(tournament).values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def mark_used(tournament: Tournament) -> None:
    of(tournament).update(last_used_at=timezone.now())


def unused() -> QuerySet[InvitationPdf]:
    """Those that no tournament names, not even a deleted one."""
    users = Tournament.with_deleted.filter(club=OuterRef("club"), invitation_pdf=OuterRef("digest"))
    return InvitationPdf.objects.filter(~Exists(users)).defer("data")


def delete_surplus(club_id: int) -> None:
    """Delete the club's unused files but for the latest, so that repeated uploads cannot fill the database."""
    latest_first = unused().filter(club=club_id).order_by("-last_used_at").values_list("pk", flat=True)
    unused().filter(pk__in=list(latest_first[MOST_UNUSED:])).delete()


def delete_expired() -> None:
    unused().filter(last_used_at__lt=timezone.now() - UNUSED_KEPT_FOR).delete()
