"""Starting a club under each sign-up setting, its own pages, and copying an event's settings."""

from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.building import PASSWORD
from tests.tournaments.registering import open_form
from tests.tournaments.test_mail import delivered, mailbox, stopped_mailbox  # noqa: F401
from tests.tournaments.views.reading import at, words
from tournaments.models import Club, SiteSettings, Tournament, User
from tournaments.services.people import accounts, applications
from tournaments.services.play import early_finish
from tournaments.services.refusals import Refused
from tournaments.services.tournament import copying, settings

pytestmark = pytest.mark.django_db
ANN = {"name": "Ann", "email": "ann@example.org", "password": PASSWORD, "club_name": "Castle Club"}


def test_a_club_waits_for_approval_and_both_sides_are_told(client, mailbox):  # noqa: F811
    SiteSettings(sign_up="approved").save()
    User.objects.create_superuser("admin@example.org")
    assert list(client.post("/signup/", ANN | {"club_name": ""}).context["form"].errors) == ["club_name"]
    page = words(client.post("/signup/", ANN, follow=True))
    assert "Castle Club is waiting for approval" in page and "Add a club" not in page
    assert not Club.objects.exists()
    assert delivered(mailbox)["admin@example.org"]["Subject"] == "1 club is waiting for approval"
    application = applications.waiting().get()
    club = applications.approve(application)
    assert delivered(mailbox)["ann@example.org"]["Subject"] == "Castle Club is approved"
    assert client.get(at("new_tournament", club)).status_code == 200
    with pytest.raises(Refused, match="has been answered"):
        applications.approve(application)


def test_a_refusal_is_told_and_an_old_account_must_apply_too(desk, owner, mailbox):  # noqa: F811
    SiteSettings(sign_up="approved").save()
    desk.post("/clubs/", {"name": "Second"})
    first = applications.waiting().get()
    applications.refuse(first)
    assert "Second was not approved" in words(desk.get("/clubs/"))
    assert delivered(mailbox)[owner.email]["Subject"] == "Second was not approved"
    desk.post("/clubs/", {"name": "Third"})
    with pytest.raises(Refused):
        applications.approve(first)
    assert applications.waiting().get().club_name == "Third"
    desk.post("/clubs/", {"withdraw": ""})
    assert not applications.waiting() and not Club.objects.exists()


def test_on_a_closed_site_only_the_administrator_starts_a_club(client, desk):
    SiteSettings(sign_up="closed").save()
    assert "Sign-up is closed" in words(client.post("/signup/", ANN))
    assert "/signup/" not in client.get("/login/").text
    with pytest.raises(Refused, match="closed"):
        accounts.sign_up(**ANN | {"club_name": ""})
    assert "only the administrator adds clubs" in words(desk.post("/clubs/", {"name": "Second"}))
    assert (User.objects.count(), Club.objects.count()) == (1, 0)
    User.objects.update(is_superuser=True)
    assert desk.post("/clubs/", {"name": "Second"}).url == "/clubs/second/tournaments/"


def test_a_renamed_club_keeps_its_address_and_cached_pages_follow(client, desk, club, make_event):
    page = make_event(players=0).get_absolute_url()
    assert "Harbour Chess Club" in client.get(page).text
    assert list(desk.post(at("club_settings", club), {"name": " "}).context["form"].errors) == ["name"]
    desk.post(at("club_settings", club), {"name": "Quay Knights"})
    assert "Quay Knights" in client.get(page).text
    assert "Quay Knights" in client.get("/clubs/harbour-chess-club/").text


def test_a_large_clubs_lists_are_paged_and_cost_no_more_queries(desk, club):
    def add(numbers):
        Tournament.objects.bulk_create(
            Tournament(club=club, name=f"Cup {n}", slug=f"cup-{n}", visibility="private") for n in numbers
        )
        with CaptureQueriesContext(connection) as queries:
            pages = [desk.get(page) for page in ("/clubs/", at("club_tournaments", club))]
        return len(queries), [page.text.count("/desk/") for page in pages]

    queries, shown = add(range(2))
    assert shown == [2, 2]
    assert add(range(2, 40)) == (queries, [6, 12])
    assert desk.get(at("club_tournaments", club), {"stage": "coming", "page": 2}).text.count("/desk/") == 10


def test_a_new_event_copies_the_settings_and_nothing_that_happened(desk, club, owner, make_event):
    chosen = {"system": "dutch", "win_points": 3, "draw_points": 1, "bye_limit": 2, "place": "Quay"}
    earlier = make_event(players=4, played=1, name="Open 2025", start_date="2025-05-01", **chosen)
    settings.update(earlier, {"round_date_1": "2025-05-01"}, by=owner)
    open_form(earlier, "manual", capacity=40, registration_closes="2025-04-01 12:00+00:00")
    early_finish.finish_early(earlier, by=owner)
    Tournament.objects.update(tiebreaks=["SB", "WIN"], stand_in_rating=1400)
    page = f"{at('new_tournament', club)}?like={earlier.slug}"
    offered = desk.get(page).context["form"].initial
    assert offered == {
        "name": "Open 2026",
        "format": "swiss",
        "planned_rounds": 5,
        "system": "dutch",
        "cycles": 1,
    }
    assert "Registration is open" in words(desk.post(page, offered | {"planned_rounds": 7}, follow=True))

    old, new = Tournament.objects.order_by("pk").values()
    assert (new["tiebreaks"], new["capacity"], new["win_points"]) == (["SB", "WIN"], 40, Decimal(3))
    assert {name for name in old if old[name] != new[name]} == {
        *("id", "slug", "name", "revision", "created_at", "planned_rounds", "start_date", "round_dates"),
        *("registration_closes", "final_round", "initial_colour", "start_list_digest", "part_revisions"),
        "lot_seed",
    }
    copy = Tournament.objects.get(pk=new["id"])
    assert not (copy.entries.exists() or copy.rounds.exists() or copy.records.exists())


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Open 2025", "Open 2026"),
        ("League 2025/26", "League 2026/27"),
        ("League 2024–2025", "League 2025–2026"),
        ("Under 2000 Cup 2025", "Under 2000 Cup 2026"),
        ("Blitz", "Blitz"),
    ],
)
def test_the_offered_name_moves_on_a_year(name, following):
    assert copying.next_name(Tournament(name=name, start_date=date(2025, 5, 1))) == following
