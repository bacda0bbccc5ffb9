"""Messages to all entrants. They stand on the tournament's pages, and are mailed to those who have asked for them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.messages import fees as summaries
from tournaments.models import Registration, Tournament, User
from tournaments.models.announcement import LONGEST_ANNOUNCEMENT, MAX_ANNOUNCEMENTS, Announcement
from tournaments.services import outbox, rate_limits
from tournaments.services.rate_limits import Rate, TooFast
from tournaments.services.refusals import Refused
from tournaments.services.registration import mail_consent, payments
from tournaments.services.storage.writer import changing
from trf_io._internal import has_stacked_accents, tidy

KIND = "entrant_message"
# These count only messages that are mailed. A congress is one event.
PER_EVENT = Rate("announce-event", burst=6, seconds=4 * 3600)
PER_CLUB = Rate("announce-club", burst=24, seconds=3600)

_GONE = (Registration.State.CANCELLED, Registration.State.DECLINED)


class Audience(NamedTuple):
    """Who would be mailed a message, and how many entrants would not, by the reason."""

    recipients: list[int]  # one registration's id for each address
    sharing: int  # their address is another entrant's too
    unconfirmed: int
    stopped: int
    without_address: int


class Posted(NamedTuple):
    announcement: Announcement
    only_in: list[Tournament]  # empty if it stands in all the sections asked about


def of(tournament: Tournament) -> list[Announcement]:
    """The newest first."""
    return [Announcement.from_json(stored) for stored in tournament.announcements]


def across(sections: Sequence[Tournament]) -> list[Posted]:
    """The messages of these sections, each once, the newest first."""
    found: dict[Announcement, list[Tournament]] = {}
    for section in sections:
        for announcement in of(section):
            found.setdefault(announcement, []).append(section)
    posted = (Posted(each, where if len(where) < len(sections) else []) for each, where in found.items())
    return sorted(posted, key=lambda each: each.announcement.posted_at, reverse=True)


def entrants(section: Tournament) -> list[Registration]:
    """Those who are entered or wait. A player who was typed in may have an unsaved registration."""
    return [payer.registration for payer in payments.payers(section) if payer.state not in _GONE]


def audience(people: Iterable[Registration], answers: dict[str, bool]) -> Audience:
    """`answers` is from `mail_consent.answers`."""
    recipients: dict[str, int] = {}
    others: Counter[str] = Counter()
    for person in people:
        if not (address := person.email.lower()):
            others["without_address"] += 1
        elif not answers.get(address):
            others["stopped" if address in answers else "unconfirmed"] += 1
        elif recipients.setdefault(address, person.pk) != person.pk:
            others["sharing"] += 1
    return Audience(list(recipients.values()), *(others[reason] for reason in Audience._fields[1:]))


@transaction.atomic
def post(
    sections: Sequence[Tournament], typed: str, *, token: str, by: User | None, by_mail: bool = True
) -> int | None:
    """Post a message in these sections of one event, and return to how many addresses it is mailed.

    `token` has 32 hexadecimal digits and identifies the form. If it was posted already, the answer is None.
    """
    new = Announcement(token, timezone.now(), _checked(typed))
    if not re.fullmatch("[0-9a-f]{32}", token):
        raise Refused(_("That was not saved."))
    for section in sections:
        with changing(section, by) as change:
            if same := [each for each in of(section) if each.id == token]:
                if same[0].text == new.text and section is sections[0]:
                    return None
                raise Refused(_("This page has posted a message already. Post again to add this one."))
            _store(section, [new, *of(section)][:MAX_ANNOUNCEMENTS])
            change.note("announcement.post", summaries.ANNOUNCED())
    if not (by_mail and outbox.is_on()):
        return 0
    people = (person for section in sections for person in entrants(section))
    if recipients := audience(people, mail_consent.answers(sections[0].club_id)).recipients:
        _count_against_limits(sections[0])
        outbox.post(KIND, recipients, item=token)
    return len(recipients)


@transaction.atomic
def remove(sections: Sequence[Tournament], announcement_id: str, *, by: User | None) -> None:
    """Take a message off the pages. Its e-mails that have not left yet are not sent."""
    for section in sections:
        with changing(section, by) as change:
            if (kept := [each for each in of(section) if each.id != announcement_id]) != of(section):
                _store(section, kept)
                change.note("announcement.remove", summaries.ANNOUNCEMENT_REMOVED())


def _store(tournament: Tournament, posted: list[Announcement]) -> None:
    tournament.announcements = [each.to_json() for each in posted]
    tournament.save(update_fields=["announcements"])


def _checked(typed: str) -> str:
    if len(typed.replace("\r\n", "\n")) > LONGEST_ANNOUNCEMENT:
        raise _too_long()
    text = re.sub("\n{3,}", "\n\n", "\n".join(map(tidy, typed.splitlines()))).strip()
    if len(text) > LONGEST_ANNOUNCEMENT:  # tidying can take a character apart
        raise _too_long()
    if not text:
        raise Refused(_("Write a message."), "text")
    if has_stacked_accents(text):
        raise Refused(_("A letter has too many accents."), "text")
    return text


def _too_long() -> Refused:
    limit = LONGEST_ANNOUNCEMENT
    message = ngettext("Use at most %(limit)d character.", "Use at most %(limit)d characters.", limit)
    return Refused(message % {"limit": limit}, "text")


def _count_against_limits(tournament: Tournament) -> None:
    event = f"c{tournament.congress_id}" if tournament.congress_id else f"t{tournament.pk}"
    try:
        rate_limits.spend((PER_EVENT, event), (PER_CLUB, str(tournament.club_id)))
    except TooFast as refusal:
        message = ngettext(
            "Too many messages have been mailed. Post this one without e-mail, or wait %(count)d minute.",
            "Too many messages have been mailed. Post this one without e-mail, or wait %(count)d minutes.",
            minutes := ceil(refusal.seconds / 60),
        )
        raise Refused(message % {"count": minutes}, "by_mail") from None
