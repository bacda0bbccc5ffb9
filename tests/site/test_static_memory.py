"""Static files, as the application repeats them from memory."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.templatetags.static import static
from django.test import RequestFactory

from burstein_site.application import Application, client_of


@pytest.fixture
def ask(monkeypatch):
    application, handled = Application(), []
    usual = application.get_response
    monkeypatch.setattr(application, "get_response", lambda request: handled.append(1) or usual(request))

    def ask(address, **headers):
        """The status, the headers, the body, and whether Django made them."""
        head, before = [], len(handled)
        environ = RequestFactory().get(address, headers=headers).environ | {"wsgi.input": BytesIO()}
        with ThreadPoolExecutor(1) as thread:  # a request's slot replaces its thread's connection
            body = thread.submit(
                lambda: b"".join(application(environ, lambda *sent: head.extend(sent)))
            ).result()
        return head[0], dict(head[1]), body, len(handled) > before

    return ask


def test_a_file_is_repeated_with_all_its_headers(ask):
    *first, was_made = ask(static("css/site.css"))
    assert was_made and first[0] == "200 OK" and first[1]["X-Content-Type-Options"] == "nosniff"
    assert int(first[1]["Content-Length"]) == len(first[2]) > 1000
    assert ask(static("css/site.css")) == (*first, False)
    assert ask(static("css/print.css"))[2] != first[2]


def test_a_condition_or_another_host_gets_its_own_answer(ask, settings):
    address = static("css/site.css")
    _, headers, body, _ = ask(address)
    assert ask(address, Range="bytes=0-9")[2] == body[:10]
    assert ask(address, **{"If-None-Match": headers["ETag"]})[0].startswith("304")
    assert ask(address, Host="localhost")[3]
    settings.DEBUG = True
    assert ask(address)[3]


def test_a_file_is_never_refused_as_busy():
    """A browser does not ask twice for a style sheet, and would show the page without it."""
    assert not client_of(RequestFactory().get(static("css/site.css"))).may_be_refused
    assert client_of(RequestFactory().get("/about/")).may_be_refused
