"""A tournament's public pages are the same for everyone, and what is personal comes from the account menu."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.tournaments.building import PASSWORD, enter, open_round
from tests.tournaments.congresses import build_congress
from tests.tournaments.views.reading import at
from tests.tournaments.views.test_cached_views import holding
from tournaments.models import Role, Tournament, User
from tournaments.services.people import accounts, members
from tournaments.services.state import board_outcomes, boards
from tournaments.urls import urlpatterns
from tournaments.views.public import cached_views, page_cache, tournament_pages

SCRIPT = {"HX-Request": "true"}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def menu(client, event):
    return client.get(reverse("account_menu"), {"event": event.slug, "lang": "en"}, headers=SCRIPT)


def test_every_cached_route_is_made_with_the_same_bytes_for_everyone(desk, outsider, make_event):
    event = make_event(players=5, played=1)
    Tournament.objects.update(round_dates=["2030-04-19"], club_table_players=2)
    open_round(event)
    keys = {"slug": None, "number": 1, "board": 1, "entry_id": event.entries.first().pk}
    held, (*_swisses, scheduled) = build_congress(event.club, None, players=(2, 2, 2))
    slugs = {"schedule": scheduled.slug} | dict.fromkeys(
        ("congress", "congress_find", "congress_hall"), held.slug
    )
    pages = [
        reverse(
            route.name,
            kwargs={name: keys[name] for name in route.pattern.converters}
            | {"slug": slugs.get(route.name, event.slug)},
        )
        for route in urlpatterns
        if route.callback in cached_views.VIEWS
    ]
    assert len(pages) == len(cached_views.VIEWS)
    administrator = User.objects.create_user("admin@example.org", is_superuser=True, is_federation_staff=True)
    desk.post(reverse("account"), {"do": "language", "language": "en"})  # leaves a message waiting

    def made_for(client):
        page_cache.PAGES.clear()
        answers = {page: client.get(page) for page in pages}
        assert [
            page for page, each in answers.items() if (each.status_code, "ETag" in each) != (200, True)
        ] == []
        return {page: answer.content for page, answer in answers.items()}

    expected = made_for(Client())
    for client in (desk, browser_of(outsider), browser_of(administrator)):
        assert made_for(client) == expected
    assert "Your language is saved." in menu(desk, event).text


def test_a_view_is_told_nothing_of_who_asks(desk, make_event, monkeypatch):
    def show_request(request, *_arguments, **_context):
        return HttpResponse(repr([request.COOKIES, request.META, dir(request)]))

    monkeypatch.setattr(tournament_pages, "event_page", show_request)
    seen = desk.get(at("event", make_event(players=2)), headers={"User-Agent": "Olga's"}).text
    private = (desk.session.session_key, "Olga", "127.0.0.1", "'user'", "'session'", "'_messages'")
    assert "PATH_INFO" in seen and not [word for word in private if word in seen]


def test_a_page_with_a_form_token_is_refused(client, make_event, monkeypatch):
    monkeypatch.setattr(
        tournament_pages, "event_page", lambda request, *_, **__: HttpResponse(get_token(request))
    )
    with pytest.raises(ImproperlyConfigured, match="form token"):
        client.get(at("event", make_event(players=2)))


def test_a_poll_reads_no_session_or_user_even_if_it_makes_the_page(desk, make_event):
    event = make_event(players=4)
    board = boards.of_round(open_round(event))[0]
    shown = holding(desk.get(at("round", event, 1)))
    enter(event, board, board_outcomes.DRAW)
    with CaptureQueriesContext(connection) as queries:
        assert "½-½" in desk.get(at("round", event, 1), {"lang": "en"}, headers=SCRIPT | shown).text
        assert "Draw" in desk.get(at("my_place", event, board.white.pk), {"lang": "en"}, headers=SCRIPT).text
    assert not [q for q in queries if "django_session" in q["sql"] or 'FROM "tournaments_user"' in q["sql"]]


def test_a_private_page_is_checked_for_each_visitor_and_never_kept(client, desk, outsider, make_event):
    page = at("event", make_event(players=2, visibility="private"))
    answer = desk.get(page)
    assert (answer.status_code, answer["Cache-Control"], "ETag" in answer) == (
        200,
        "private, no-store",
        False,
    )
    for other in (client, browser_of(outsider)):
        assert [other.get(page, headers=sent).status_code for sent in ({}, {}, SCRIPT)] == [404] * 3


def test_the_menu_links_to_the_desk_only_for_those_who_may_open_it(client, desk, club, outsider, make_event):
    event, other = (make_event(players=2, name=name) for name in ("Open", "Other"))
    helper = User.objects.create_user("helper@example.org")
    members.set_role(club, helper, Role.RESULTS, event)
    administrator = browser_of(User.objects.create_user("admin@example.org", is_superuser=True))
    visitors = (desk, browser_of(helper), browser_of(outsider), administrator, client)
    assert [at("desk", event) in menu(each, event).text for each in visitors] == [True, True, *[False] * 3]
    assert [at("desk", other) in menu(each, other).text for each in visitors] == [True, *[False] * 4]
    assert ["Log out" in menu(each, event).text for each in visitors] == [*[True] * 4, False]


def test_a_browser_may_keep_the_menu_only_for_the_same_cookies_and_with_no_message(client, desk, make_event):
    event = make_event(players=2)

    def is_kept(browser):
        answer = menu(browser, event)
        if "no-store" in answer["Cache-Control"]:
            return False
        assert answer["Cache-Control"] == "private, max-age=120" and "Cookie" in answer["Vary"]
        return True

    assert [is_kept(client), is_kept(desk), is_kept(desk)] == [False, False, True]
    for cookie in ("csrftoken", "visitor"):
        del desk.cookies[cookie]
        assert [is_kept(desk), is_kept(desk)] == [False, True]
    desk.post(reverse("account"), {"do": "language", "language": "en"})  # leaves a message waiting
    assert [is_kept(desk), is_kept(desk)] == [False, True]


def test_a_players_menu_takes_three_queries(make_event, django_assert_num_queries):
    event, player = make_event(players=2), browser_of(User.objects.create_user("player@example.org"))
    with django_assert_num_queries(3):  # the session, the user, and whether they have any role
        assert "Log out" in menu(player, event).text


def test_the_cookie_lasts_from_logging_in_to_logging_out(client, owner, make_event):
    assert not client.get(at("event", make_event(players=2))).cookies
    cookie = client.post(reverse("login"), {"username": owner.email, "password": PASSWORD}).cookies["visitor"]
    assert cookie.value and not cookie["httponly"]
    assert "visitor" not in client.get(reverse("my_clubs")).cookies
    assert client.post(reverse("logout")).cookies["visitor"]["max-age"] == 0


def test_the_menu_drops_the_cookie_of_a_log_in_that_has_ended_elsewhere(desk, owner, make_event):
    event = make_event(players=2)
    desk.get(at("event", event))
    owner.set_password("another one")
    owner.save()
    answer = menu(desk, event)
    assert "Log out" not in answer.text and answer.cookies["visitor"]["max-age"] == 0


def test_a_message_waits_in_the_menu_for_someone_who_is_no_longer_logged_in(desk, make_event):
    event = make_event(players=2)
    desk.post(reverse("account"), {"do": "language", "language": "en"})
    del desk.cookies["sessionid"], desk.cookies["visitor"]
    assert desk.get(at("event", event)).cookies["visitor"].value == "1"
    answer = menu(desk, event)
    assert "Your language is saved." in answer.text and answer.cookies["visitor"]["max-age"] == 0


def test_the_accounts_language_holds_and_follows_a_change_elsewhere(
    client, desk, owner, make_event, django_assert_num_queries
):
    page = at("event", event := make_event(players=2))
    for code in ("en", "sv", "tr", "ru"):
        client.get(page, headers={"Accept-Language": code})
    accounts.set_language(owner, "sv")
    assert desk.get(page)["Content-Language"] == "sv"
    accounts.set_language(owner, "tr")
    menu(desk, event)
    with django_assert_num_queries(1):
        assert '<html lang="tr"' in desk.get(page).text
    desk.get(page, {"lang": "ru"})
    with django_assert_num_queries(1):
        assert '<html lang="ru"' in desk.get(page).text
