"""Deletes what has run out: sessions, counts, links, and deleted or half-loaded tournaments."""

from django.contrib.sessions.backends.db import SessionStore

from tournaments.services import links, rates
from tournaments.services.event import deletion
from tournaments.services.people import accounts, invitations, passwords


def sweep() -> None:
    SessionStore.clear_expired()
    while rates.forget_restored():
        pass
    # An entrant's link stays, so that the desk can see that it has expired.
    for purpose in (accounts.PURPOSE, invitations.PURPOSE, passwords.PURPOSE):
        links.forget_expired(purpose)
    deletion.erase_expired()
