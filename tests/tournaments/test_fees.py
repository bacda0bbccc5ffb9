"""Fee classes and payments, from the entry form to the treasurer's list."""

import csv
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from tests.tournaments.congresses import build_congress
from tests.tournaments.registering import open_form, register, registration_of
from tournaments.models import Registration
from tournaments.models.fee_class import FeeClass
from tournaments.services import history
from tournaments.services.congress import groups, move_plans
from tournaments.services.participants import entries
from tournaments.services.registration import (
    admission,
    fee_classes,
    payments,
    registrations,
)
from tournaments.services.sections import sections_of
from tournaments.services.tournament import copying

CLASSES = [FeeClass("Standard", Decimal(30), Decimal(40)), FeeClass("Junior", Decimal("12.5"))]
TERMS = {
    "currency": "EUR",
    "payment_instructions": "Account 12-34",
    "payment_link": "https://pay.example.org/",
}


@pytest.fixture
def event(make_event):
    event = open_form(make_event(players=2))
    fee_classes.update(event, CLASSES, TERMS, by=None)
    return event


@pytest.fixture
def desk(client, owner):
    client.force_login(owner)
    return client


def payer(event, name):
    return next(each for each in payments.payers(event) if each.name == name)


def amounts(event, name):
    own = payer(event, name).registration
    return own.fee_class, own.fee, own.amount_paid, own.paid


def test_an_entrant_chooses_a_class_and_keeps_its_price(event, client):
    assert "Junior: €12.50" in client.get(f"/t/{event.slug}/register/").text
    refused = client.post(f"/t/{event.slug}/register/", {"last_name": "Ek", "fee_class": "Free"})
    assert "Choose one of these fees: Standard, Junior." in refused.text
    page = client.post(f"/t/{event.slug}/register/", {"last_name": "Ek", "fee_class": "Junior"})["Location"]
    fee_classes.update(event, [FeeClass("Junior", Decimal(99))], {}, by=None)
    own = client.get(page).text
    assert all(words in own for words in ("Left to pay", "€12.50", "Account 12-34", "takes no money"))
    assert "€99" in client.get(event.get_absolute_url()).text
    registrations.mark_paid(payer(event, "Ek").registration, paid=True)
    assert "Left to pay" not in client.get(page).text
    assert amounts(event, "Ek") == ("Junior", Decimal("12.5"), Decimal("12.5"), True)


def test_a_tournament_without_fees_shows_none(make_event, desk):
    event = open_form(make_event(players=2))
    page = desk.post(f"/t/{event.slug}/register/", {"last_name": "Ek"})["Location"]
    for path in (page, event.get_absolute_url(), f"/t/{event.slug}/register/"):
        assert "Entry fee" not in desk.get(path).text
    assert "/desk/fees/" not in desk.get(f"/t/{event.slug}/desk/players/").text


@pytest.mark.parametrize(("days", "fee"), [(1, 30), (0, 40)])
def test_the_late_price_applies_from_its_day_and_not_in_next_years_copy(event, days, fee):
    day = timezone.localdate(timezone=event.zone) + timedelta(days)
    fee_classes.update(event, CLASSES, {"late_fees_from": day}, by=None)
    assert register(event, "Ek").fee == fee
    assert register(copying.create(event, {"name": "Next"}, by=None), "Ek").fee == 30


def test_an_earlier_mark_covers_the_first_fee_but_not_a_dearer_class(event, desk):
    registrations.mark_paid(first := registration_of(event, 1), paid=True)
    url = f"/t/{event.slug}/desk/fees/"
    for fee in ("0", ""):
        shown = payer(event, first.name)
        desk.post(f"{url}{shown.key}/", {"seen": shown.seen, "fee": fee})
    assert amounts(event, first.name) == ("", None, 0, True)
    desk.post(url, {"do": "rest", "fee_class": "normal:Standard"})
    assert amounts(event, first.name) == ("Standard", 30, 30, True)
    assert amounts(event, event.entries.get(tpn=2).name) == ("Standard", 30, 0, False)
    desk.post(url, {"do": "ticked", "payer": payer(event, first.name).seen, "fee_class": "late:Standard"})
    assert amounts(event, first.name) == ("Standard", 40, 30, False)
    assert payments.total("", payments.payers(event))[1:] == (2, 70, 30, 40, 0)


def test_a_mark_is_refused_if_the_fee_has_changed_at_another_desk(event, desk):
    register(event, "Ek")
    url, shown = f"/t/{event.slug}/desk/fees/", payer(event, "Ek")
    desk.post(f"{url}{shown.key}/", {"seen": shown.seen, "fee": "25,5", "amount_paid": "10"})
    assert "another desk" in desk.post(url, {"do": f"paid:{shown.seen}"}, follow=True).text
    assert "another desk" in desk.post(f"{url}{shown.key}/", {"seen": shown.seen, "fee": "1"}).text
    assert amounts(event, "Ek") == ("Standard", Decimal("25.5"), 10, False)
    assert "Ek</label>" in desk.get(f"{url}?unpaid").text
    desk.post(url, {"do": f"paid:{payer(event, 'Ek').seen}"})
    assert "Ek</label>" not in desk.get(f"{url}?unpaid").text


def test_the_treasurer_keeps_everyone_who_has_paid(event, desk):
    removed = registrations.reread(register(event, "Removed"))
    open_form(event, capacity=1)
    waiting, left, never_paid = (register(event, name) for name in ("=Waiting", "Left", "Never paid"))
    for each in (removed, waiting, left):
        registrations.mark_paid(each, paid=True)
    for each in (left, never_paid):
        admission.turn_away(each, Registration.State.CANCELLED)
    entries.remove(removed.entry, by=None)
    text = desk.get(f"/t/{event.slug}/desk/fees/list.csv").content.decode("utf-8-sig")
    paid = {
        row["Name"]: (row["Owed"], row["Overpaid"]) for row in csv.DictReader(text.splitlines()) if row["Fee"]
    }
    assert paid == dict.fromkeys(("Removed", "'=Waiting", "Left"), ("0", "30"))
    assert desk.get(f"/t/{event.slug}/desk/fees/list.xlsx").content.startswith(b"PK")


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"payment_link": "javascript:alert(1)"}, "payment_link"),
        ({"payment_link": "ftp://example.org/"}, "payment_link"),
        ({"currency": "EURO"}, "currency"),
        ({"name_2": "a", "amount_2": "1"}, "name_2"),
        ({"amount_2": "1"}, "name_2"),
        ({"name_2": "B"}, "amount_2"),
        ({"currency": "JPY", "amount_0": "1.5"}, "amount_0"),
        ({"seen": "stale"}, "__all__"),
    ],
)
def test_bad_prices_are_refused_beside_their_field(event, desk, typed, field):
    values = {"seen": fee_classes.digest(event), "name_0": "A", "amount_0": "5", "name_2": ""}
    assert list(desk.post(f"/t/{event.slug}/desk/fees/prices/", values | typed).context["form"].errors) == [
        field
    ]
    event.refresh_from_db()
    assert fee_classes.of(event) == CLASSES


def test_a_change_of_prices_can_be_undone(event):
    fee_classes.update(event, [], {}, by=None)
    history.undo(event, event.revision, by=None)
    event.refresh_from_db()
    assert fee_classes.of(event) == CLASSES


def test_a_congress_has_own_prices_shared_instructions_and_one_list(club, owner, desk):
    congress, (first, *_others) = build_congress(club, owner, players=(2, 1, 1))
    fee_classes.update(first, CLASSES, TERMS, by=None)
    assert [(len(s.fee_classes), s.currency) for s in sections_of(congress)] == [
        (2, "EUR"),
        (0, "EUR"),
        (0, "EUR"),
    ]
    url, give = f"/c/{congress.slug}/desk/fees/", {"do": "rest", "fee_class": "normal:Open"}
    fee_classes.update(first, [FeeClass("Open", Decimal(20))], {}, by=None)
    assert "U1500 has no fee class" in desk.post(url, give, follow=True).text
    assert not Registration.objects.exists()
    typed = {"seen": fee_classes.digest(first), "name_0": "Open", "amount_0": "20", "for_all": "yes", **TERMS}
    assert desk.post(f"/t/{first.slug}/desk/fees/prices/?congress", typed)["Location"] == url
    totals = desk.post(url, give, follow=True).context["by_section"]
    assert [(each.label, each.outstanding) for each in totals] == [
        ("Open", 40),
        ("U1500", 20),
        ("Masters", 20),
    ]


def test_new_groups_cost_what_their_players_section_did(club, owner):
    congress, (top, *_others) = build_congress(club, owner, players=(6,))
    fee_classes.update(top, CLASSES, TERMS, by=None)
    assert [fee_classes.of(group) for group in groups.regroup(congress, [top], 3, by=None)] == [CLASSES] * 2


def test_a_move_says_where_the_fee_is_not_that_sections(club, owner):
    _congress, sections = build_congress(club, owner, players=(0, 1))
    top, minor, _masters = sections

    def said():
        return move_plans.plan(minor.entries.get(), top, sections).effects

    fee_classes.update(top, CLASSES, TERMS, by=None)
    assert said() == ["They have no fee, though that section charges one. Set it under Fees."]
    fee_classes.update(minor, [FeeClass("Standard", Decimal(20)), CLASSES[1]], {}, by=None)
    payments.give_class(minor, payments.payers(minor), "Standard")
    assert said() == ["Their fee stays €20, though that section’s prices differ. Change it under Fees."]
    payments.give_class(minor, payments.payers(minor), "Junior")
    assert said() == []
