"""An entrant's own page keeps up to date, and a shared device can forget it."""

import re

import pytest
from django.test import Client

from tests.tournaments.registering import entrant_of, open_form, register
from tests.tournaments.views.reading import at
from tournaments.services.registration import asking, entrants, queue


@pytest.fixture
def event(make_event):
    return open_form(make_event(4), capacity=4)


def watch(client, entrant):
    page = client.get(entrants.link_path(entrant)).url
    edition = re.search(r'name="edition" content="(\w+)"', client.get(page).text)[1]
    return lambda: client.get(page, headers={"Burstein-Edition": edition})


def test_a_poll_that_finds_nothing_new_takes_one_query(client, event, django_assert_num_queries):
    poll = watch(client, entrants.renew_link(entrant_of(event, 1)))
    with django_assert_num_queries(1):
        assert poll().status_code == 204


def test_a_poll_brings_a_refusal_a_payment_and_a_revoked_link(client, event):
    entrant = entrants.renew_link(entrant_of(event, 1))
    asking.ask_for_bye(entrant, 1, "zero_bye")
    poll = watch(client, entrant)
    queue.decline(event, entrant.requests.get().pk)
    assert "Declined" in poll().text
    poll = watch(client, entrant)
    entrants.mark_paid(entrant, paid=True)
    assert "Paid" in poll().text
    poll = watch(client, entrant)
    entrants.revoke_link(entrant)
    assert poll().status_code == 404


def test_a_poll_brings_a_better_place_on_the_waiting_list(client, event):
    first, second = register(event, "Ek, Eva"), register(event, "Ek, Bo")
    poll = watch(client, second)
    asking.withdraw(first)
    assert "You are number 1 on the waiting list." in poll().text


def test_a_device_that_forgets_the_page_needs_the_link_again(client, event):
    link = entrants.link_path(entrants.renew_link(entrant_of(event, 1)))
    page = client.get(link).url
    assert client.post(page, {"do": "forget"}).cookies["entrant"]["path"] == page
    assert client.get(page).status_code == 404
    assert Client().get(link, follow=True).status_code == 200


def test_the_form_says_that_a_name_is_enough_and_it_is(client, event):
    assert "Only your name is required." in client.get(at("register", event)).text
    assert "Your private link" in client.post(at("register", event), {"last_name": "Ek"}, follow=True).text
