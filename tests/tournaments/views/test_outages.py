"""The page for an outage, and values that no database holds. tests/faults brings the outages about."""

import errno
from urllib.parse import urlencode

import pytest
from django.db import OperationalError, connection
from django.test import Client, override_settings

FORM = "application/x-www-form-urlencoded"


def without_a_database():
    def refuse(*_):
        raise OperationalError("connection refused")

    return connection.execute_wrapper(refuse)


def test_the_page_keeps_what_was_typed_as_text_but_never_a_password(client, owner, make_event):
    address = f"/t/{make_event().slug}/desk/settings/"
    client.force_login(owner)
    client.raise_request_exception = False
    with without_a_database():
        form = client.post(address, urlencode({"name": '"><b>Öppet', "tick": [1, 2]}, doseq=True), FORM)
        log_in = client.post(
            "/login/", urlencode({"username": "a@example.org", "password": "en passant"}), FORM
        )
    assert (form.status_code, log_in.status_code) == (503, 503)
    assert 'name="name" value="&quot;&gt;&lt;b&gt;Öppet"' in form.text
    assert form.text.count('name="tick"') == 2
    assert "first look in another tab" in form.text
    assert "en passant" not in log_in.text
    assert "Reload this page to send it again." in log_in.text


def test_a_desk_that_keeps_trying_is_told_only_the_cause(client, owner, make_event):
    address = f"/t/{make_event().slug}/desk/boards/1/"
    client.force_login(owner)
    client.raise_request_exception = False
    with without_a_database():
        answer = client.post(address, headers={"HX-Request": "true", "Burstein-Retries": "1"})
    assert (answer.status_code, answer.text) == (503, "The site cannot reach its database just now.")


def test_an_upload_that_finds_no_room_is_told_so(db, monkeypatch, tmp_path):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("django.core.files.uploadhandler.TemporaryUploadedFile", no_room)
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    browser.get("/login/")
    (tmp_path / "event.trf").write_text("012 Spring Open")
    with override_settings(FILE_UPLOAD_MAX_MEMORY_SIZE=0), (tmp_path / "event.trf").open() as file:
        answer = browser.post("/login/", {"file": file})
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)


def test_a_script_is_told_of_an_expired_log_in_and_not_led_to_its_page(client, club):
    answer = client.get(f"/clubs/{club.slug}/players/", headers={"HX-Request": "true"})
    assert (answer.status_code, answer.text) == (403, "You have been logged out. Log in again.")


@pytest.mark.parametrize(
    "address",
    [
        "/?q=a%00b",
        "/t/{event}/find/?q=a%00b",
        "/t/{event}/desk/players/?q=a%00b",
        "/clubs/{club}/players/?q=a%00b",
        "/t/{event}/players/99999999999999999999999/",
        "/t/{event}/rounds/99999999999999999999999/",
    ],
)
def test_a_nul_or_a_vast_number_in_an_address_is_no_server_error(client, owner, make_event, address):
    event = make_event()
    client.force_login(owner)
    assert client.get(address.format(event=event.slug, club=event.club.slug)).status_code in (200, 400, 404)
