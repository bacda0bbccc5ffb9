"""Queues e-mail in the caller's transaction. `jobs.mailer` sends it, so no request waits for a mail server."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.models import OutgoingMail
from tournaments.services import rate_limits
from tournaments.services.rate_limits import Rate

PER_MAILBOX = Rate("mailbox", burst=40, seconds=600)
# These two are counted as e-mails are sent, since a club can publish a round or renew a link any number of times.
PER_CLUB = Rate("club-mail", burst=10_000, seconds=10)
PER_CLUB_AND_MAILBOX = Rate("club-mailbox", burst=200, seconds=300)

GIVE_UP_AFTER = timedelta(days=2)
LATE_AFTER = timedelta(minutes=5)


class Delivery(StrEnum):
    WAITING = "waiting"
    HELD_UP = "held_up"
    GIVEN_UP = "given_up"
    SENT = "sent"  # a sent e-mail's row is deleted, so only a caller that saw it waiting can report this


class Email(NamedTuple):
    to: str
    language: str  # the reader's. Empty for the site's
    template: str  # its first line is the subject
    context: dict[str, Any]
    club_id: int | None = None  # the club that caused it
    time_zone: str = ""  # its event's. Empty for the site's
    stop_link: str = ""  # a POST to it stops e-mails of this kind


def is_on() -> bool:
    return bool(settings.SENDS_MAIL)


def mailbox_limit(address: str) -> list[tuple[Rate, str]]:
    """The per-mailbox rate limit to spend when a visitor gives an address, since nobody checks that it is theirs."""
    return [(PER_MAILBOX, address.lower())] if address and is_on() else []


def post(kind: str, about: Collection[int], item: str = "") -> None:
    """Queue an e-mail of this kind about each of these rows, in place of any that is still unsent."""
    if is_on() and about:
        OutgoingMail.objects.filter(kind=kind, about__in=about, item=item).delete()
        OutgoingMail.objects.bulk_create(OutgoingMail(kind=kind, about=pk, item=item) for pk in about)


def given_up() -> QuerySet[OutgoingMail]:
    """The e-mails that will not be tried again. One expires even while nothing is sending mail."""
    return OutgoingMail.objects.filter(Q(due_at=None) | Q(queued_at__lt=timezone.now() - GIVE_UP_AFTER))


def held_up() -> QuerySet[OutgoingMail]:
    """The unsent e-mails that have met a problem, or have not been tried in time."""
    late = ~Q(problem="") | Q(due_at__lt=timezone.now() - LATE_AFTER)
    return OutgoingMail.objects.filter(late).exclude(pk__in=given_up())


def deliveries(kinds: Collection[str], about: Any) -> dict[int, Delivery]:
    """The worst state of the unsent e-mails about each of these rows, given as ids or as a query for them."""
    unsent = {
        Delivery.WAITING: OutgoingMail.objects.all(),
        Delivery.HELD_UP: held_up(),
        Delivery.GIVEN_UP: given_up(),
    }
    return {
        pk: delivery
        for delivery, mail in (unsent.items() if is_on() else ())
        for pk in mail.filter(kind__in=kinds, about__in=about).values_list("about", flat=True)
    }


@contextmanager
def within_club_limits(email: Email) -> Iterator[None]:
    """Count an e-mail against its club's limits, unless sending it fails. Raises TooFast.

    The site's own e-mails are not counted, so no club can delay a password reset.
    """
    club = email.club_id
    uses = [(PER_CLUB, str(club)), (PER_CLUB_AND_MAILBOX, f"{club} {email.to.lower()}")] if club else []
    rate_limits.spend(*uses)
    try:
        yield
    except Exception:
        rate_limits.give_back(*uses)
        raise


def site_address(path: str) -> str:
    """The full address of a path.

    It comes from BURSTEIN_URL and never from a request, whose Host header the client controls.
    """
    return f"{settings.SITE_URL}{path}"
