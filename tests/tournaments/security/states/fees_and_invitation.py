"""A congress that takes entries: its invitation, round times, fees, payments and messages."""

from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.building import entry
from tests.tournaments.registering import open_form, registration_of
from tests.tournaments.security.awkward_site import FAR_OFF, KEPT, State, marked
from tests.tournaments.security.crawling import FilledIn
from tests.tournaments.security.states.congress import SWISS, make_congress
from tests.tournaments.security.states.places_and_prizes import add_fund
from tournaments.models.fee_class import FeeClass
from tournaments.services.registration import (
    admission,
    announcements,
    fee_classes,
    mail_consent,
    payments,
    player_requests,
    registrations,
)
from tournaments.services.tournament import invitation, round_dates

CLASS = marked("FeeClass.name")
_LISTS = tuple(
    f"/{desk}/desk/fees/list.{kind}" for desk in ("t/{event}", "c/{congress}") for kind in ("csv", "xlsx")
)


def add_events(_make_event, owner):
    event, other = make_congress(owner, (2, SWISS), (1, SWISS), start_date="2098-03-02")
    round_dates.fill(event, "weekly", times=["19:00"], by=owner)
    invitation.set_pdf(event, b"%PDF-1.4\n%%EOF\n", replacing="", by=owner)
    add_fund(event, owner)
    open_form(event, registration_closes=FAR_OFF, capacity=3)
    _charge_fees(event, other, owner)
    player_requests.ask_for_bye(registrations.renew_link(registration_of(event, 2)), 2, "half_bye")
    for token, sections in (("a", [event, other]), ("b", [event])):
        text = f"{marked('Announcement.text')}\n{KEPT}"
        announcements.post(sections, text, token=token * 32, by=owner, by_mail=False)
    return {
        "open": State(
            event,
            r"/t/[^/]+/(standings/|desk/(history|registration|requests|settings|standings/prizes)/)$",
            r"/(fees|messages)/|/[ct]/[^/]+/(|register/|prizes/|rounds\.ics|desk/settings/invitation/)$",
            _LISTS,
        )
    }


def requests(ask, events):
    event = events["open"]
    desk, payer = f"/t/{event.slug}/desk", registration_of(event, 1)
    yield ask("anonymous", f"/t/{event.slug}/invitation.pdf")
    yield ask("anonymous", mail_consent.link(payer, "").removeprefix("https://chess.example.org"))
    for content in (b"%PDF-1.5\n%%EOF\n", b"<zz>"):
        sent = {"pdf": SimpleUploadedFile("<zz>.pdf", content), "seen_pdf": event.invitation_pdf}
        yield ask("owner", f"{desk}/settings/invitation/", "post", sent)
    yield ask("owner", f"{desk}/settings/invitation/", "post", {"venue": "ж" * 200}, True)
    for data in ({"fee": "1"}, FilledIn(fee="1")):  # from a page that is out of date, and from a fresh one
        yield ask("owner", f"{desk}/fees/e{entry(event, 1).pk}/", "post", data)
    yield ask("owner", f"{desk}/fees/prices/", "post", FilledIn(name_2="<zz> 2", amount_2="5"))
    entrant = FilledIn(name=f"Ещё {KEPT}", section=event.slug, fee_class=CLASS)
    yield ask("anonymous", f"/c/{event.congress.slug}/register/", "post", entrant)


def _charge_fees(event, other, owner):
    """One has paid too much, one a part, and one waits for a place."""
    terms = {"currency": "EUR", "late_fees_from": "2098-01-01"}
    classes = [FeeClass(CLASS, Decimal(10), Decimal(15)), FeeClass("<zz>", Decimal(0))]
    fee_classes.update(event, classes, terms, by=owner)
    other.refresh_from_db()
    fee_classes.update(other, classes[:1], {}, by=owner)
    for name in ("Третий", "Ожидающий"):
        contact = {"email": "entrant@example.org"}
        last = admission.register(event, {"name": f"{name} {KEPT}"}, contact, fee_class=CLASS)
    mail_consent.record(last, is_wanted=True)
    for tpn, paid in ((1, 12), (2, 4)):
        own = registrations.renew_link(registration_of(event, tpn))
        payments.set_amounts(payments.Payer.of(own), Decimal(10), Decimal(paid))
    registrations.renew_link(registration_of(event, 3))
