"""Adds, replaces and removes the invitation's PDF. The invitation's texts are ordinary settings."""

from django.utils.translation import gettext as _

from tournaments.messages import invitation as summaries
from tournaments.models import Tournament, User
from tournaments.services.refusals import Refused
from tournaments.services.storage import invitation_pdfs
from tournaments.services.storage.writer import changing


def set_pdf(tournament: Tournament, data: bytes | None, *, replacing: str, by: User | None) -> None:
    """Make this file the PDF, or with None remove it. `replacing` is the digest of the one that the page showed."""
    if data is not None:
        invitation_pdfs.check(data)
    digest = "" if data is None else invitation_pdfs.digest_of(data)
    with changing(tournament, by) as change:
        if tournament.invitation_pdf == digest:
            return
        if tournament.invitation_pdf != replacing:
            raise Refused(_("Someone else has just changed the PDF. Look at it, and then try again."), "pdf")
        if data is None:
            summary = summaries.PDF_REMOVED()
        else:
            summary = summaries.PDF_REPLACED() if replacing else summaries.PDF_ADDED()
            invitation_pdfs.keep(tournament.club_id, data)
        invitation_pdfs.mark_used(tournament)  # the old one's time runs from now
        tournament.invitation_pdf = digest
        tournament.save(update_fields=["invitation_pdf"])
        change.note("invitation.pdf", summary)
    invitation_pdfs.delete_surplus(tournament.club_id)
