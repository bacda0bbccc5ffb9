"""A registration's state, contact details and private link."""

import re
from collections.abc import Mapping
from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import Entry, PrivateLink, Registration, Tournament
from tournaments.services import outbox, private_links, row_locks
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing

State = Registration.State

CONTACT = ("email", "phone", "language")
PURPOSE = "entrant"
SHORTEST_LIFE = timedelta(days=180)
LIFE_AFTER_EVENT = timedelta(days=30)


def of(tournament: Tournament) -> QuerySet[Registration]:
    """The tournament's registrations.

    Read them through this: the join makes `entry` None for a player whom the desk has removed.
    """
    return tournament.registrations.select_related("entry", "link")


def reread(registration: Registration) -> Registration:
    """The registration as it is now, for a caller that holds the tournament's lock."""
    tournament = registration.tournament
    if (fresh := of(tournament).filter(pk=registration.pk).first()) is None:
        raise Refused(_("This registration was moved or removed a moment ago. Look again."))
    if fresh.entry:
        fresh.entry.tournament = tournament
    return fresh


def state_of(registration: Registration) -> Registration.State:
    """The registration's real state. Its entry decides, since the desk and its undo change entries directly."""
    if registration.entry:
        is_out = registration.entry.is_withdrawn and has_left(
            registration.entry, rounds_published(registration.tournament)
        )
        return State.CANCELLED if is_out else State.ACCEPTED
    return State.DECLINED if registration.state == State.ACCEPTED else State(registration.state)


def place_in_line(registration: Registration) -> int:
    return registration.tournament.registrations.filter(state=State.WAITING, pk__lte=registration.pk).count()


def for_entry(entry: Entry) -> Registration:
    """The entry's registration. An entry that was typed in or imported has none, so one is created.

    That has no language until the player saves their details, so their mail takes the event's.
    """
    with changing(entry.tournament, None) as change:
        known = change.tournament.registrations.filter(entry=change.reload(entry)).first()
        if known is None:
            (known := new_for(entry)).save()
        return reread(known)


def new_for(entry: Entry) -> Registration:
    """An unsaved registration for an entry that has none."""
    return Registration(
        tournament=entry.tournament,
        entry=entry,
        name=entry.name,
        folded_name=entry.folded_name,
        state=State.ACCEPTED,
        language="",
    )


def mark_paid(registration: Registration, *, paid: bool) -> None:
    """Record that the whole fee has been paid, or take that mark back together with its amount."""
    rows = Registration.objects.filter(pk=registration.pk)
    with row_locks.locked(registration.tournament):
        for fee, amount in rows.exclude(paid=paid).values_list("fee", "amount_paid"):
            registration.amount_paid = max(fee or amount, amount) if paid else Decimal(0)
            rows.update(paid=paid, amount_paid=registration.amount_paid)
    registration.paid = paid


def clean_contact(typed: Mapping[str, Any]) -> dict[str, Any]:
    contact = clean(Registration, typed, CONTACT)
    if contact.get("phone") and not re.fullmatch(r"(?=.*[0-9])[0-9+()./ \-‐-–]+", contact["phone"]):
        raise Refused(_("Write the number in digits, such as +46 70 123 45 67."), "phone")
    return contact


def set_contact(registration: Registration, typed: Mapping[str, Any]) -> None:
    contact = clean_contact(typed)
    Registration.objects.filter(pk=registration.pk).update(**contact)
    vars(registration).update(contact)


def renew_link(registration: Registration) -> Registration:
    """Issue and mail a new private link. The old one stops working, also on the devices that have opened it."""
    with changing(registration.tournament, None):
        revoke_link(registration)
        link = private_links.issue(PURPOSE, _expiry(registration.tournament))
        Registration.objects.filter(pk=registration.pk).update(link=link)
        send_link(registration := reread(registration))
    return registration


def revoke_link(registration: Registration) -> None:
    with changing(registration.tournament, None):
        PrivateLink.objects.filter(pk=reread(registration).link_id or 0).delete()


def send_link(registration: Registration) -> None:
    """Mail the private link with the registration's state, which is also how a player hears of a decision."""
    if registration.email:
        outbox.post("entrant_link", [registration.pk])


def link_path(registration: Registration) -> str | None:
    """The private link's path. The key is in the query, which Django's log leaves out."""
    if registration.link is None or not private_links.is_live(registration.link):
        return None
    page = reverse("my_entry", args=[registration.tournament.slug, registration.pk])
    return f"{page}?key={private_links.key_of(registration.link)}"


def holder(slug: str, registration_id: int, key: str) -> Registration | None:
    """The registration that this key opens, or None. After a move, its link still has the former section's slug."""
    if link := private_links.find(PURPOSE, key):
        here = Q(tournament__slug=slug) | ~Q(tournament__section_name="")  # it is a section, or was one
        found = Registration.objects.filter(here, link=link, tournament__deleted_at=None)
        registration = found.select_related("tournament__club", "entry", "link").first()
        if registration and registration.pk == registration_id:
            if registration.entry:
                registration.entry.tournament = registration.tournament
            return registration
    return None


def _expiry(tournament: Tournament) -> datetime:
    earliest = timezone.now() + SHORTEST_LIFE
    day = tournament.end_date or tournament.start_date
    if day is None or day.year > earliest.year + 5:  # a mistyped year must not make a link last for ever
        return earliest
    return max(earliest, datetime.combine(day, time.max, earliest.tzinfo) + LIFE_AFTER_EVENT)
