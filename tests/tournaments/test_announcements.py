"""Messages to entrants: where they stand, and who is mailed them, against a real SMTP server."""

import re
import secrets
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import open_round
from tests.tournaments.congresses import build_congress
from tests.tournaments.registering import open_form, register
from tests.tournaments.test_mail import delivered, mailbox, stopped_mailbox  # noqa: F401
from tournaments.models import Tournament
from tournaments.models.fee_class import FeeClass
from tournaments.services import history
from tournaments.services.refusals import Refused
from tournaments.services.registration import announcements, fee_classes, mail_consent, registrations
from tournaments.services.saves.columns import checked_value
from tournaments.services.sections import sections_of
from tournaments.services.tournament import copying


@pytest.fixture
def event(make_event):
    return open_form(make_event(players=2))


@pytest.fixture
def inbox(mailbox):  # noqa: F811
    """Sends the outbox, and gives each e-mail as its address and text."""

    def fetch():
        delivered(mailbox)
        return [(sent["To"], sent.get_content()) for sent in mailbox.received]

    return fetch


def post(sections, text="Round 2 is at noon.", **options):
    return announcements.post(sections, text, token=secrets.token_hex(16), by=None, **options)


def subscriber(event, name, email):
    mail_consent.record(registration := register(event, name, email), is_wanted=True)
    return registration


def consent_path(text):
    return re.search(r"/mail/\S+", text)[0]


def test_a_message_stands_on_the_pages_until_it_is_removed(event, client):
    own = client.get(registrations.link_path(register(event, "Ek")))["Location"]
    open_round(event)
    pages = [
        own,
        event.get_absolute_url(),
        reverse("round", args=[event.slug, 1]),
        f"/t/{event.slug}/standings/",
    ]

    def shown():
        return ["&lt;b&gt;Noon" in client.get(page).text for page in pages]

    assert shown() == [False] * 4
    post([event], "<b>Noon")
    assert shown() == [True] * 4
    assert copying.create(event, {"name": "Next"}, by=None).announcements == []
    announcements.remove([event], event.announcements[0]["id"], by=None)
    assert shown() == [False] * 4
    history.undo(event, event.revision, by=None)
    assert shown() == [True] * 4


def test_only_a_press_behind_the_mailed_link_starts_the_messages(event, inbox, client, owner):
    registration = register(event, "Ek", "ek@example.org")
    [(_to, letter)] = inbox()
    client.force_login(owner)
    for page in (
        registrations.link_path(registration),
        f"/t/{event.slug}/desk/registration/{registration.entry.pk}/",
    ):
        assert "/mail/" not in client.get(page, follow=True).text
    assert "use the last link" in client.get(registrations.link_path(registration), follow=True).text
    private_key = registrations.link_path(registration).partition("?")[2]
    assert client.post(f"/mail/{registration.pk}/?{private_key}", {"do": "start"}).status_code == 404
    assert client.get(consent_path(letter)).status_code == 200
    assert (post([event]), inbox()) == (0, [])
    assert "1 entrant has not asked for messages." in client.get(f"/t/{event.slug}/desk/messages/").text

    client.post(consent_path(letter), {"do": "start"})
    assert (post([event], "First"), post([event], "Second")) == (1, 1)
    first, second = (text for _to, text in inbox())
    assert first.startswith("First") and second.startswith("Second")

    post([event], "Queued before the stop")
    Client(enforce_csrf_checks=True).post(consent_path(first), {"List-Unsubscribe": "One-Click"})
    assert (post([event]), inbox()) == (0, [])


def test_consent_is_for_one_address_and_does_not_follow_a_change_of_it(event, inbox, client):
    registration = subscriber(event, "Ek", "ek@example.org")
    link = mail_consent.link(registration, "en")
    inbox()
    post([event])
    registrations.set_contact(registration, {"email": "stranger@example.org"})
    assert (post([event]), inbox()) == (0, [])
    assert client.post(consent_path(link), {"do": "start"}).status_code == 404


def test_a_congress_mails_each_address_once_and_a_section_only_its_own(club, owner, inbox, client):
    congress, sections = build_congress(club, owner, players=())
    first, second = open_form(sections[0]), sections_of(congress)[1]
    subscriber(first, "Parent", "home@example.org")
    register(second, "Child", "Home@example.org")
    subscriber(first, "Other", "other@example.org")
    inbox()
    client.force_login(owner)
    url, typed = f"/c/{congress.slug}/desk/messages/", {"token": "a" * 32, "text": "To all", "by_mail": "on"}
    for _double_click in range(2):
        client.post(url, typed)
    assert sorted(to for to, _text in inbox()) == ["home@example.org", "other@example.org"]
    client.post(url, typed | {"token": "b" * 32, "text": "To one", "section": second.slug})
    assert [to for to, _text in inbox()] == ["Home@example.org"]
    assert [len(each.announcements) for each in sections_of(congress)] == [1, 2, 1]


def test_past_its_limit_an_event_can_only_post_without_mail(event, inbox):
    subscriber(event, "Ek", "ek@example.org")
    inbox()
    for _ in range(announcements.PER_EVENT.burst):
        post([event])
        announcements.remove([event], event.announcements[0]["id"], by=None)
    assert inbox() == []
    with pytest.raises(Refused, match="without e-mail"):
        post([event])
    assert (post([event], by_mail=False), len(event.announcements)) == (0, 1)


def test_a_new_event_does_not_lift_the_clubs_limit(event, make_event, inbox, monkeypatch):
    monkeypatch.setattr(announcements, "PER_CLUB", announcements.PER_CLUB._replace(burst=1))
    subscriber(event, "Ek", "ek@example.org")
    register(other := open_form(make_event(players=2)), "Ek", "ek@example.org")
    post([event])
    with pytest.raises(Refused, match="without e-mail"):
        post([other])


@pytest.mark.parametrize("text", [" \n", "x" * 1001])
def test_an_empty_or_long_message_is_refused(event, text):
    with pytest.raises(Refused):
        post([event], text)


def test_the_letter_says_what_is_owed_and_to_a_confirmed_address_how_to_pay(event, inbox):
    terms = {"currency": "EUR", "payment_instructions": "Account 12 & 34"}
    fee_classes.update(event, [FeeClass("Standard", Decimal(30))], terms, by=None)
    registration = register(event, "Ek", "ek@example.org")
    assert "€30. Your private link shows how to pay. You pay" in " ".join(inbox()[0][1].split())
    mail_consent.record(registration, is_wanted=True)
    registrations.send_link(registration)
    assert "Left to pay: €30. Account 12 & 34 You pay the organiser." in " ".join(inbox()[0][1].split())


@pytest.mark.parametrize(
    ("column", "damage"),
    [
        *(
            ("announcements", each)
            for each in ({"text": 1}, {"posted_at": "2026-01-01T00:00:00"}, {"id": "x"})
        ),
        *(("fee_classes", each) for each in ({"amount": "NaN"}, {"amount": None}, {"name": ""}, {"more": 1})),
    ],
)
def test_a_save_may_hold_only_what_the_site_could_have_stored(event, column, damage):
    post([event], "One\r\n\r\nTwo")
    fee_classes.update(event, [FeeClass("Standard", Decimal("30.00"), Decimal("0.50"))], {}, by=None)
    field, stored = Tournament._meta.get_field(column), getattr(event, column)
    assert checked_value(f"tournament.{column}", field, stored) == stored
    with pytest.raises(ValidationError):
        checked_value(f"tournament.{column}", field, [stored[0] | damage])
