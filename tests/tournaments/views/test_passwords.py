import re

import pytest
from django.contrib.auth import authenticate
from django.test import Client
from django.utils import timezone

from tests.tournaments.building import PASSWORD
from tests.tournaments.stored import whole_database
from tests.tournaments.test_mail import delivered, mailbox, stopped_mailbox  # noqa: F401
from tests.tournaments.views.reading import words
from tournaments.models import PrivateLink, User
from tournaments.services.people import passwords

NEW = "bishop pair wins 7"


def test_a_mailed_link_sets_a_password_once_and_logs_out_everywhere(client, desk, owner, mailbox):  # noqa: F811
    client.post("/reset/", {"email": " Owner@Example.org"}, headers={"Host": "elsewhere.example"})
    text = delivered(mailbox)[owner.email].get_content()
    link, key = re.search(r"https://chess\.example\.org(/reset/(\w+)/)", text).groups()
    assert key not in str(whole_database())
    assert owner.email in words(client.get(link))
    assert "too common" in words(client.post(link, {"password": "password"}))
    assert "My clubs" in words(client.post(link, {"password": NEW}, follow=True))
    assert authenticate(username=owner.email, password=NEW) == owner
    assert desk.get("/clubs/").status_code == 302
    assert Client().post(link, {"password": PASSWORD}).status_code == 404


def test_the_answers_and_the_limit_are_the_same_without_an_account(owner, mailbox):  # noqa: F811
    def answers(email):
        asked = [Client().post("/reset/", {"email": email}, follow=True) for _ in range(4)]
        return [(one.status_code, re.sub(rf"{email}|\d+", "", words(one))) for one in asked]

    known = answers(owner.email)
    assert known == answers("nobody@example.org")
    assert [status for status, _text in known] == [200, 200, 200, 429]
    assert list(delivered(mailbox)) == [owner.email]


def test_one_visitor_cannot_ask_for_many_addresses(client, db, settings):
    settings.SENDS_MAIL = True
    statuses = [client.post("/reset/", {"email": f"{n}@example.org"}).status_code for n in range(21)]
    assert statuses == [302] * 20 + [429]


def test_without_mail_the_administrator_hands_over_a_link(client, owner):
    assert "Ask its administrator for a link" in words(client.post("/reset/", {"email": owner.email}))
    assert not PrivateLink.objects.exists()
    client.post(passwords.issue_link(owner), {"password": NEW})
    assert authenticate(username=owner.email, password=NEW) == owner


ENDINGS = {
    "revoked": passwords.revoke_links,
    "replaced": passwords.issue_link,
    "expired": lambda user: PrivateLink.objects.update(expires_at=timezone.now()),
    "another password": lambda user: passwords.change(user, current=PASSWORD, password=NEW),
    "another address": lambda user: User.objects.update(email="new@example.org"),
    "deactivated": lambda user: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_ends(client, owner, ending):
    link = passwords.issue_link(owner)
    assert client.get(link).status_code == 200
    ENDINGS[ending](owner)
    assert client.post(link, {"password": NEW}).status_code == 404


def test_the_account_page_changes_the_name_and_the_password(client, desk, owner):
    client.force_login(owner)
    desk.post("/account/", {"do": "name", "name": " Olga  Öberg "})
    assert User.objects.get().name == "Olga Öberg"
    change = {"do": "password", "current": PASSWORD, "password": NEW}
    for field in ("current", "password"):
        assert list(desk.post("/account/", change | {field: "1234"}).context["password_form"].errors) == [
            field
        ]
    assert "Your password is changed" in words(desk.post("/account/", change, follow=True))
    assert (desk.get("/account/").status_code, client.get("/account/").status_code) == (200, 302)
    assert authenticate(username=owner.email, password=NEW) == owner
