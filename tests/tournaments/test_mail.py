"""The outbox, against a real SMTP server."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.mailbox import Mailbox, link_in
from tests.tournaments.building import open_round, pair_round, publish_schedule
from tests.tournaments.registering import open_form, register, registration_of
from tests.tournaments.round_robins import play
from tests.tournaments.stored import whole_database
from tests.tournaments.views.reading import at
from tournaments.jobs import mailer
from tournaments.models import OutgoingMail
from tournaments.services.participants import attendance
from tournaments.services.play import rounds, substitutes, unpairing
from tournaments.services.refusals import Refused
from tournaments.services.registration import emails, registrations


@pytest.fixture
def stopped_mailbox(settings):
    mailbox = Mailbox()
    settings.EMAIL_BACKEND = "tournaments.jobs.smtp.Backend"
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://chess.example.org"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
    return mailbox


@pytest.fixture
def mailbox(stopped_mailbox):
    with stopped_mailbox:
        yield stopped_mailbox


def delivered(mailbox):
    mailbox.received.clear()
    while mailer.send_due():
        pass
    return {sent["To"]: sent for sent in mailbox.received}


def with_addresses(event):
    for tpn in range(1, event.entries.count() + 1):
        registrations.set_contact(registration_of(event, tpn), {"email": f"{tpn}@example.org"})
    return event


def test_the_link_is_mailed_once_from_the_sites_own_address_and_is_stored_nowhere(
    client, make_event, mailbox
):
    event = open_form(make_event(2, name='<b>Åre</b> & "Open"'))
    typed = {"last_name": "O'Neil <i>\r\nBcc: x@example.org", "email": "eva@example.org"}
    client.post(at("register", event), typed, headers={"Host": "elsewhere.example"})
    stored = repr(whole_database())
    [sent] = delivered(mailbox).values()
    assert (sent["Subject"], sent["Bcc"]) == ('<b>Åre</b> & "Open": Entered', None)
    assert "O'Neil <i> Bcc: x@example.org" in sent.get_content()
    link = link_in(sent.get_content())
    assert link.startswith(f"https://chess.example.org/t/{event.slug}/me/")
    assert link.removesuffix("&lang=en")[-32:] not in stored
    assert "You are entered." in client.get(link, follow=True).text
    assert delivered(mailbox) == {}


def test_an_email_is_in_the_entrants_language(make_event, mailbox):
    event = with_addresses(make_event(2))
    registrations.set_contact(registration_of(event, 1), {"language": "sv"})
    open_round(event)
    subjects = {to: sent["Subject"] for to, sent in delivered(mailbox).items()}
    assert subjects == {"1@example.org": "Spring Open: Rond 1", "2@example.org": "Spring Open: Round 1"}


def test_registering_again_sends_the_link_only_to_the_address_that_has_it(make_event, mailbox):
    event = open_form(make_event(2))
    register(event, "Ek, Eva", "eva@example.org")
    delivered(mailbox)
    for address, sent in (("other@example.org", []), ("EVA@example.org", ["eva@example.org"])):
        with pytest.raises(Refused):
            register(event, "Ek, Eva", address)
        assert list(delivered(mailbox)) == sent


def test_a_pairing_is_mailed_when_published_and_again_only_to_those_whose_place_changed(make_event, mailbox):
    event = with_addresses(make_event(5))
    draft = pair_round(event)
    assert delivered(mailbox) == {}
    rounds.publish(draft, by=None)
    texts = {to: sent.get_content() for to, sent in delivered(mailbox).items()}
    assert "Board 1: you have White against Player 003." in texts["1@example.org"]
    assert "Board 1: you have Black against Player 001." in texts["3@example.org"]
    assert "Pairing-allocated bye" in texts["5@example.org"]
    event.records.filter(board=2).update(board=7)
    emails.announce(draft)
    assert sorted(delivered(mailbox)) == ["2@example.org", "4@example.org"]


def test_a_round_that_was_unpaired_meanwhile_is_not_mailed_nor_is_the_new_draft(make_event, mailbox):
    event = with_addresses(make_event(4))
    unpairing.unpair(open_round(event), by=None)
    pair_round(event)
    assert OutgoingMail.objects.count() == 4
    assert (delivered(mailbox), OutgoingMail.objects.count()) == ({}, 0)


def test_mail_waits_while_the_server_is_down(client, owner, make_event, stopped_mailbox):
    event = with_addresses(make_event(4))
    open_round(event)
    with pytest.raises(ConnectionRefusedError):
        mailer.send_due()
    client.force_login(owner)
    assert "4 e-mails wait" in client.get(at("desk_registration", event)).text
    with stopped_mailbox as mailbox:
        assert len(delivered(mailbox)) == 4


def test_a_refused_email_stops_no_other_and_a_deferred_one_is_tried_again(
    client, owner, make_event, mailbox, caplog
):
    event = with_addresses(make_event(4))
    mailbox.replies = {"1@example.org": "550 1@example.org is unknown", "2@example.org": "451 Later"}
    open_round(event)
    assert sorted(delivered(mailbox)) == ["3@example.org", "4@example.org"]
    mailbox.replies = {}
    assert (
        OutgoingMail.objects.filter(due_at__gt=timezone.now()).update(due_at=timezone.now() - timedelta(1))
        == 1
    )
    assert list(delivered(mailbox)) == ["2@example.org"]
    client.force_login(owner)
    assert client.get(at("desk_registration", event)).text.count("Not delivered") == 1
    logged = " ".join(record.getMessage() for record in caplog.records if record.name == mailer.__name__)
    assert "550" in logged and "@" not in logged


def test_nothing_is_sent_in_the_clear_when_tls_is_asked_for(make_event, mailbox, settings):
    settings.EMAIL_USE_TLS = True
    register(open_form(make_event(2)), "Ek, Eva", "eva@example.org")
    with pytest.raises(OSError, match="STARTTLS"):
        mailer.send_due()
    assert (mailbox.received, OutgoingMail.objects.count()) == ([], 1)


def test_without_smtp_nothing_is_queued(make_event):
    event = open_form(make_event(3))
    assert registrations.link_path(register(event, "Ek, Eva", "eva@example.org"))
    open_round(event)
    assert not OutgoingMail.objects.exists()


def test_a_schedule_is_mailed_whole_and_again_to_those_whose_games_change(make_event, mailbox):
    event = with_addresses(make_event(players=3, format="round_robin"))
    registrations.set_contact(registration_of(event, 2), {"language": "sv"})
    publish_schedule(event)
    sent = delivered(mailbox)
    assert len(sent) == 3 and "Rond 1" in sent["2@example.org"].get_content()
    assert sent["1@example.org"]["Subject"] == "Spring Open: Your games"
    lines = ["Round 1: Rests", "Round 2: White against Player 002", "Round 3: Black against Player 003"]
    assert sent["1@example.org"].get_content().splitlines()[2:5] == lines
    emails.announce(play(event, 1).rounds.get(number=2))
    assert delivered(mailbox) == {}
    attendance.withdraw(event.entries.get(tpn=2), by=None)
    substitutes.replace(event.entries.get(tpn=1), {"name": "Late, Lena"}, by=None)
    sent = {to: each.get_content() for to, each in delivered(mailbox).items()}
    assert sent.keys() == {"1@example.org", "3@example.org"}
    assert (
        "You are not entered" in sent["1@example.org"] and "White against Late, Lena" in sent["3@example.org"]
    )
