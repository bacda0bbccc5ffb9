"""Deletes what has expired: sessions, rate buckets, links, unused PDFs, and deleted or half-loaded tournaments."""

from django.contrib.sessions.backends.db import SessionStore

from tournaments.services import private_links, rate_limits
from tournaments.services.people import accounts, invitations, passwords
from tournaments.services.storage import invitation_pdfs
from tournaments.services.tournament import deletion


def delete_expired() -> None:
    SessionStore.clear_expired()
    while rate_limits.delete_full_buckets():
        pass
    # An entrant's link stays, so that the desk can see that it has expired.
    for purpose in (accounts.PURPOSE, invitations.PURPOSE, passwords.PURPOSE):
        private_links.forget_expired(purpose)
    deletion.erase_expired()
    invitation_pdfs.delete_expired()
