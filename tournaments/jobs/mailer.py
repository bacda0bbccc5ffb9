"""Sends the outbox from a thread of `burstein serve`, so that mail never occupies a worker that searches need.

An e-mail is claimed by a conditional update, so several servers can share one outbox. If a server is killed while
sending an e-mail, it is sent again: twice is better than never.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from email.utils import make_msgid

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import connection
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tournaments import languages, time_zones
from tournaments.jobs import smtp
from tournaments.messages import mail_problems
from tournaments.models import OutgoingMail
from tournaments.services import outbox
from tournaments.services.people import applications, invitations, passwords
from tournaments.services.rate_limits import TooFast
from tournaments.services.rating_reports import emails as about_reports
from tournaments.services.registration import emails as to_registrations

logger = logging.getLogger(__name__)

POLL = 1.0
PAUSE_AFTER_ERROR = 15.0
LEASE = timedelta(minutes=5)
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(hours=1)
EMAILS_PER_CONNECTION = 50

# By `OutgoingMail.kind`. Each takes `OutgoingMail.about`, and its `item` if it has one, and returns the e-mail, or
# None if it is no longer needed.
COMPOSERS: dict[str, Callable[..., outbox.Email | None]] = {
    "entrant_link": to_registrations.about_entry,
    "entrant_pairing": to_registrations.about_pairing,
    "entrant_message": to_registrations.about_announcement,
    "report_answer": about_reports.about_answer,
    "report_corrections": about_reports.about_corrections,
    "invitation": invitations.compose_email,
    "password": passwords.compose_email,
    "applications": applications.email_to_administrator,
    "club_approved": applications.approval_email,
    "club_refused": applications.refusal_email,
}


def run(stop: threading.Event) -> None:
    pause = 0.0
    while not stop.wait(pause):
        try:
            pause = 0.0 if send_due(stop) else POLL
        except OSError as error:
            logger.warning("Mail waits for the server in BURSTEIN_SMTP_URL: %s", smtp.error_summary(error))
            pause = PAUSE_AFTER_ERROR
        except Exception:
            logger.exception("Could not look for mail to send")
            connection.close()
            pause = PAUSE_AFTER_ERROR
    connection.close()


def send_due(stop: threading.Event | None = None) -> int:
    """Send a batch of the e-mails that are due, and return its size.

    Raises OSError if the mail server cannot be used at all.
    """
    due = list(_due().order_by("due_at", "pk")[:EMAILS_PER_CONNECTION])
    if not due:
        return 0
    server = get_connection()
    try:
        server.open()
        for mail in due:
            if stop and stop.is_set():
                break
            unclaimed = OutgoingMail.objects.filter(pk=mail.pk, due_at=mail.due_at)
            if unclaimed.update(due_at=timezone.now() + LEASE) and not _send(mail, server):
                break  # the connection may be broken, so the rest get a new one
    except OSError as error:
        _due().update(problem=smtp.problem_of(error))
        raise
    finally:
        with suppress(OSError):
            server.close()
    return len(due)


def _due() -> QuerySet[OutgoingMail]:
    now = timezone.now()
    return OutgoingMail.objects.filter(due_at__lte=now, queued_at__gte=now - outbox.GIVE_UP_AFTER)


def _send(mail: OutgoingMail, server: BaseEmailBackend) -> bool:
    row = OutgoingMail.objects.filter(pk=mail.pk)
    try:
        if email := COMPOSERS[mail.kind](mail.about, *filter(None, [mail.item])):
            with outbox.within_club_limits(email):
                server.send_messages([_message(email)])
    except TooFast:
        row.update(problem=mail_problems.OVER_THE_LIMIT(), due_at=timezone.now() + LONGEST_RETRY)
        return True
    except Exception as error:  # one bad e-mail must not stop the others
        now, problem = timezone.now(), smtp.problem_of(error)
        if smtp.is_site_rejected(error):
            # Move it to the end of the queue, in case the server rejects only this address.
            row.update(due_at=now)
            raise
        logger.warning("E-mail %d (%s) was not sent: %s", mail.pk, mail.kind, smtp.error_summary(error))
        is_permanent = smtp.is_permanent_failure(error)
        pause = min(FIRST_RETRY * 2 ** min(mail.attempts, 10), LONGEST_RETRY)
        row.update(attempts=mail.attempts + 1, problem=problem, due_at=None if is_permanent else now + pause)
        return False
    row.delete()
    return True


def _message(email: outbox.Email) -> EmailMessage:
    language, zone = languages.or_default(email.language), time_zones.or_default(email.time_zone)
    with translation.override(language), timezone.override(zone):
        subject, _, body = render_to_string(email.template, email.context).strip().partition("\n")
    headers = {
        "Auto-Submitted": "auto-generated",
        "Content-Language": language,
        "Message-ID": make_msgid(domain=smtp.site_host()),
    }
    if email.stop_link:
        headers |= {
            "List-Unsubscribe": f"<{email.stop_link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }
    return EmailMessage(" ".join(subject.split()), f"{body.strip()}\n", to=[email.to], headers=headers)
