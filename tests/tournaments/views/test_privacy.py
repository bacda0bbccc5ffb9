"""Every address that needs no log-in, asked for what it must never give away."""

import re
from decimal import Decimal

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from tests.tournaments.building import (
    entry,
    finish_round,
    open_round,
    pair_round,
    play_round,
    publish_schedule,
)
from tests.tournaments.congresses import MINOR, OPEN, build_congress
from tests.tournaments.registering import open_form, registration_of
from tests.tournaments.views.test_routes import table
from tournaments import urls
from tournaments.formats import Feature, offers
from tournaments.models import Tournament
from tournaments.models.prize_fund import Prize
from tournaments.services.participants import entries
from tournaments.services.places import club_table_setting, expulsions
from tournaments.services.play import rounds, substitutes, unpairing
from tournaments.services.prizes import fund, overrules
from tournaments.services.registration import admission, payments
from tournaments.services.state import tournament_cache
from tournaments.services.tournament import deletion, invitation, settings
from tournaments.views.public.page_cache import PAGES

# Each route's arguments, and the queries that make it show something else.
SITE_ROUTES = {
    "front": ("", "q=open", "stage=current"),
    "about": ("",),
    "club": ("club", "q=open"),
    "player_page": ("club player",),
}
ROUTES = {
    "event": ("event",),
    "round": ("event round",),
    "round_by_name": ("event round",),
    "schedule": ("event",),
    "standings": ("event", "round={round}", "age=u20"),
    "crosstable": ("event", "round={round}"),
    "player": ("event entry",),
    "find_me": ("event", "q=player"),
    "my_place": ("event entry",),
    "hall": ("event", "show=names,players", "round={round}"),
    "embed": ("event", "show=pairings,names,players", "round={round}"),
    "standings_json": ("event", "round={round}"),
    "pairings_json": ("event", "round={round}"),
    "why": ("event round board",),
    "why_bye": ("event round",),
    "round_log": ("event round",),
    "round_log_text": ("event round",),
    "round_input": ("event round",),
    "register": ("event",),
    "prizes": ("event",),
    "round_calendar": ("event",),
}
# These answer only for a section of a congress that has a table of clubs and a PDF.
SECTION_ROUTES = {
    "congress": ("congress",),
    "congress_register": ("congress",),
    "congress_section_choice": ("congress", "rating=1500"),
    "congress_find": ("congress", "q=player"),
    "congress_hall": ("congress", "show=names,players,standings"),
    "club_table": ("event", "show=federations"),
    "invitation_pdf": ("event",),
}
# The routes that a format has only if it offers the feature.
FEATURES = {
    "schedule": Feature.SCHEDULE,
    **dict.fromkeys(("why", "why_bye", "round_log", "round_log_text", "round_input"), Feature.SEARCH),
}
# These show no tournament, or only to those who hold a secret. Their own tests try that.
NOT_FOR_EVERYONE = {
    "healthz",
    "help",
    "help_page",
    "backup_outcome",
    "my_entry",
    "mail_consent",
    "rating_search",
    "player_events",
    "latest_round",
    *(route.name for route in urls.account.urlpatterns),
}

MARKUP = '<img src=x> & "Sons"'
SECRETS = ("1987", "NID-", "example.org", "555 01")


@pytest.fixture
def make_event(make_event, owner):
    """With its registration form open, so that every route has something to show."""

    def make(**options):
        event = make_event(**options)
        admission.set_terms(
            event, {"registration": "manual", "registration_closes": "2099-01-01 12:00+00:00"}, by=owner
        )
        return event

    return make


@pytest.fixture(params=Tournament.Format.values)
def after_round_one(request, make_event):
    """Makes an event of each format in turn."""

    def make(**options):
        event = make_event(format=request.param, **options)
        if offers(event, Feature.SCHEDULE):
            finish_round(publish_schedule(event).rounds.first())
        else:
            play_round(event)
        return event

    return make


def field(size, name="Player"):
    return [
        {"name": f"{name} {n}", "rating": 2400 - n, "birth_date": "1987-06-05", "national_id": f"NID-{n}"}
        for n in range(1, size + 1)
    ]


def addresses(event, round=1, routes=SITE_ROUTES | ROUTES):
    known = {
        "event": event.slug,
        "congress": event.congress and event.congress.slug,
        "club": event.club.slug,
        "entry": entry(event, 1).pk,
        "player": entry(event, 1).player_id,
        "round": round,
        "board": 1,
    }
    found = []
    for route, (keys, *queries) in routes.items():
        if route in FEATURES and not offers(event, FEATURES[route]):
            continue
        path = reverse(route, args=[known[key] for key in keys.split()])
        found += [path, *(f"{path}?{query.format(round=round)}" for query in queries)]
    return found


def walk(client, pages):
    """A page with an ETag was cached, so its copy is read too."""
    found = {page: client.get(page) for page in pages}
    for page, first in found.items():
        assert "ETag" not in first or client.get(page).content == first.content, page
    return found


def contents(responses):
    changing = r'name="(edition|csrfmiddlewaretoken|form_token)" (content|value)="[\w-]+"'
    return {page: (found.status_code, re.sub(changing, "", found.text)) for page, found in responses.items()}


def statuses(responses):
    return {response.status_code for response in responses.values()}


def test_every_public_route_is_walked():
    public = [
        re.sub(r"\{\w+\}", "1", address).partition("?")[0] for who, address, _ in table() if who == "anyone"
    ]
    names = {resolve(address).url_name for address in public}
    assert names - NOT_FOR_EVERYONE == {*SITE_ROUTES, *ROUTES, *SECTION_ROUTES}


def test_a_draft_changes_nothing_public(client, desk, make_event):
    event = make_event(players=7, played=1)
    pages = sorted({*addresses(event), *addresses(event, round=2)})
    before = contents(walk(client, pages))
    draft = pair_round(event)
    PAGES.clear()  # a draft makes no new page version, but another process may make these pages only now
    tournament_cache.forget()
    walk(desk, addresses(event, 2, ROUTES))
    assert contents(walk(client, pages)) == before
    rounds.publish(draft, by=None)
    assert contents(walk(client, pages)) != before
    unpairing.unpair(draft, by=None)
    assert contents(walk(client, pages)) == before


def test_an_event_made_private_or_deleted_is_gone_from_every_address(
    client, desk, owner, outsider, after_round_one
):
    event = after_round_one(players=4)
    own, lists = addresses(event, routes=ROUTES), addresses(event, routes=SITE_ROUTES)
    assert statuses(walk(client, own + lists)) == {200}
    stranger = Client()
    stranger.force_login(outsider)

    def is_gone():
        for visitor in (client, stranger):
            seen = walk(visitor, own + lists)
            assert {seen[page].status_code for page in own} == {404}
            assert not [page for page, found in seen.items() if event.name in found.text]

    settings.update(event, {"visibility": "private"}, by=owner)
    for page, found in walk(desk, own).items():
        assert found.status_code == 200, page
        assert "no-store" in found["Cache-Control"], page
        assert "Access-Control-Allow-Origin" not in found
    is_gone()
    settings.update(event, {"visibility": "public"}, by=owner)
    assert statuses(walk(client, own)) == {200}
    deletion.delete(event, by=owner)
    is_gone()


def test_an_unlisted_event_is_in_no_list_and_no_search_engine(client, after_round_one):
    event = after_round_one(players=4, visibility="unlisted")
    assert not [
        r for r in walk(client, addresses(event, routes=SITE_ROUTES)).values() if event.slug in r.text
    ]
    for page, found in walk(client, addresses(event, routes=ROUTES)).items():
        assert found.status_code == 200, page
        assert "noindex" in found.get("X-Robots-Tag", "") or '"noindex"' in found.text, page


def test_no_personal_detail_and_no_log_in_reaches_a_visitor(client, desk, after_round_one):
    event = after_round_one(players=field(5))
    contact = {"email": "late@example.org", "phone": "555 0123"}
    late = {"name": "Player 6", "birth_date": "1987-06-05"}
    if offers(event, Feature.SCHEDULE):  # its form has closed
        substitutes.fill_free_number(event, late, by=None)
        registration = registration_of(event, 6)
        assert event.registrations.filter(pk=registration.pk).update(**contact)
    else:
        registration = admission.register(event, late, contact)
        admission.accept(registration, by=None)
        open_round(event)
    without_its_key = reverse("my_entry", args=[event.slug, registration.pk])
    pages = sorted({*addresses(event), *addresses(event, round=2), without_its_key})
    assert "/desk/" in desk.get(reverse("account_menu"), {"event": event.slug}).text
    walk(desk, pages)
    for page, (_, text) in contents(walk(client, pages)).items():
        assert not [word for word in (*SECRETS, "Log out", "/desk/", "Olga") if word in text], page
    assert "Player 1" not in client.get(reverse("find_me", args=[event.slug]), {"q": "NID-1"}).text


@pytest.fixture
def section(club, owner):
    """After round 1, with a payment, an overruled prize, an expulsion, and someone who waits for a place."""
    _congress, (event, _minor) = build_congress(club, owner, [OPEN, MINOR], players=())
    entries.add_many(event, [details | {"club_name": "Rooks"} for details in field(5)], by=owner)
    open_form(event, "manual", registration_closes="2099-01-01 12:00+00:00")
    invitation.set_pdf(event, b"%PDF-1.4\n%%EOF\n", replacing="", by=owner)
    club_table_setting.set_players(event, 2, by=owner)
    play_round(event)
    contact = {"email": "late@example.org", "phone": "555 0123"}
    admission.register(event, {"name": "Waiting, Wendy", "birth_date": "1987-06-05"}, contact)
    payments.set_amounts(payments.Payer.of(registration_of(event, 1)), Decimal("73.21"), Decimal("41.17"))
    places = fund.add(event, [Prize(Decimal(100))], {"min_age": 18}, by=owner)
    overrules.overrule(entry(event, 1), places.key, amount=Decimal(5), reason="Hardship", by=owner)
    expulsions.expel(entry(event, 2), "Cheating", by=owner)
    return event


def test_no_personal_detail_payment_or_reason_in_a_congress_reaches_a_visitor(client, desk, section):
    kept_back = ("Wendy", "73.21", "41.17", "32.04", "Hardship", "Cheating")
    parts = ("fees", "standings/prizes", "players/expulsions")
    at_the_desk = "".join(desk.get(f"/t/{section.slug}/desk/{part}/").text for part in parts)
    assert [word for word in kept_back if word not in at_the_desk] == []
    pages = addresses(section, routes=SITE_ROUTES | ROUTES | SECTION_ROUTES)
    pages.append(reverse("player", args=[section.slug, entry(section, 2).pk]))
    assert statuses(walk(desk, pages)) == {200}
    for page, (_, text) in contents(walk(client, pages)).items():
        secrets = (*SECRETS, *kept_back, section.lot_seed, entry(section, 1).lot_key, "/desk/", "Olga")
        assert not [word for word in secrets if word in text], page


def test_a_congress_made_private_is_gone_from_every_address(client, desk, owner, section):
    own, lists = addresses(section, routes=SECTION_ROUTES), addresses(section, routes=SITE_ROUTES)
    assert statuses(walk(client, own + lists)) == {200}
    settings.update(section, {"visibility": "private"}, by=owner)
    for page, found in walk(desk, own).items():
        assert (found.status_code, "no-store" in found["Cache-Control"]) == (200, True), page
    assert statuses(walk(client, own)) == {404}
    assert not [page for page, found in walk(client, own + lists).items() if "Easter" in found.text]


def test_markup_stays_text_at_every_address(client, after_round_one):
    players = [{**details, "club_name": MARKUP} for details in field(5, f"Player {MARKUP}")]
    texts = dict.fromkeys(("name", "place", "chief_arbiter", "time_control"), f"Open {MARKUP}")
    event = after_round_one(players=players, **texts)
    event.club.name = MARKUP
    event.club.save()
    pages = [*addresses(event), f"/?q={MARKUP}", f"{event.get_absolute_url()}find/?q={MARKUP}"]
    for page, found in walk(client, pages).items():
        assert found["X-Content-Type-Options"] == "nosniff"
        if "html" in found["Content-Type"]:
            assert "<img src=x" not in found.text, page
            assert "&lt;img src=x&gt;" in found.text or page == "/about/", page


def test_only_the_embedded_table_may_be_framed(client, after_round_one):
    for page, found in walk(client, addresses(after_round_one(players=4))).items():
        ancestors = re.search(r"frame-ancestors ([^;]+)", found["Content-Security-Policy"])[1]
        expected = ("*", None) if "/embed/" in page else ("'none'", "DENY")
        assert (ancestors, found.get("X-Frame-Options")) == expected, page
        assert "/embed/" not in page or "<form" not in found.text


def test_no_pages_queries_grow_with_the_field(client, after_round_one):
    def queries(page):
        PAGES.clear()
        tournament_cache.forget()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(page).status_code == 200, page
        return len(captured)

    small = list(map(queries, addresses(after_round_one(players=5))))
    pages = addresses(after_round_one(players=21))
    assert dict(zip(pages, map(queries, pages), strict=True)) == dict(zip(pages, small, strict=True))
