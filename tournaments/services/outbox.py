"""Queues e-mail in the caller's transaction. `jobs.mailer` sends it, so no request waits for a mail server."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.conf import settings

from tournaments.models import OutgoingMail
from tournaments.services import rates
from tournaments.services.rates import Rate

PER_MAILBOX = Rate("mailbox", burst=40, seconds=600)
# Spent as letters go out, since a club can publish a round or renew a link any number of times.
PER_CLUB = Rate("club-mail", burst=10_000, seconds=10)
PER_CLUB_AND_MAILBOX = Rate("club-mailbox", burst=200, seconds=300)


class Letter(NamedTuple):
    to: str
    language: str
    template: str  # its first line is the subject
    context: dict[str, Any]
    club_id: int | None = None  # the club that caused it


def is_on() -> bool:
    return bool(settings.SENDS_MAIL)


def uses_of(address: str) -> list[tuple[Rate, str]]:
    """To spend wherever a visitor names an address, since nobody checks that it is theirs."""
    return [(PER_MAILBOX, address.lower())] if address and is_on() else []


def post(kind: str, about: Collection[int]) -> None:
    """A letter of this kind that is still owed about one of these rows is replaced."""
    if is_on() and about:
        OutgoingMail.objects.filter(kind=kind, about__in=about).delete()
        OutgoingMail.objects.bulk_create(OutgoingMail(kind=kind, about=pk) for pk in about)


def count_sent(letter: Letter) -> None:
    """Raises TooFast. The site's own letters are not counted, so no club can hold up a password's link."""
    if letter.club_id:
        rates.spend(
            (PER_CLUB, str(letter.club_id)), (PER_CLUB_AND_MAILBOX, f"{letter.club_id} {letter.to.lower()}")
        )


def site_address(path: str) -> str:
    """From BURSTEIN_URL and never from a request, whose Host header is the sender's to choose."""
    return f"{settings.SITE_URL}{path}"
