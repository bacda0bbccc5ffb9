"""The prize fund and the prize list: at the desk, in public, on paper, and in saves and undo."""

from decimal import Decimal
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from tests.tournaments.building import entry, play_round
from tests.tournaments.congresses import MINOR, OPEN, build_congress
from tests.tournaments.printing.reading import lines, pages, text_stays_on_the_paper
from tests.tournaments.views.reading import at, rows, words
from tournaments.forms.prize_fund import read_prizes, written_prizes
from tournaments.models import Tournament
from tournaments.models.prize_fund import Prize
from tournaments.services import history, saves
from tournaments.services.participants import entries
from tournaments.services.prizes import categories, fund, overrules
from tournaments.services.saves.columns import checked_value
from tournaments.services.state.board_outcomes import DRAW, WHITE_WINS
from tournaments.services.tournament import copying, settings
from tournaments.views.present_prizes import present_prizes

FIELD = [
    {"name": "Ann", "rating": 2100, "sex": "w", "birth_date": "2012-03-04", "club_name": "Rooks"},
    {"name": "Bo", "rating": 1800, "sex": "m", "birth_date": "1950", "federation": "NOR"},
    {"name": "Cia", "rating": 1799, "sex": "w", "birth_date": "2011"},
    {"name": "Dan", "sex": "m"},
]


@pytest.fixture
def event(make_event):
    """Ann wins, Bo and Dan share second place, and Cia is last. Eve comes too late to play."""
    event = make_event(FIELD, rounds=3, start_date="2026-05-01", currency="EUR")
    play_round(event, WHITE_WINS, DRAW)
    entries.add(event, {"name": "Eve", "sex": "w", "birth_date": "2013"}, by=None)
    return event


def add(event, prizes, **typed):
    return fund.add(event, read_prizes(prizes, event.currency), typed, by=None)


def won(event):
    event.refresh_from_db()
    given = (line for winners in present_prizes(event).winners for line in winners.given)
    return [f"{line.row.entry.name} {categories.prize_in_words(line.prize, event)}".strip() for line in given]


def overrule(desk, event, tpn, **typed):
    address = f"{at('desk_overrule_prize', event)}?category=1&entry={entry(event, tpn).pk}"
    return words(desk.post(address, typed, follow=True))


def test_with_no_fund_the_first_places_are_listed_and_nothing_speaks_of_money(desk, client, event):
    assert won(event) == ["Ann", "Bo", "Dan", "Cia"]
    assert "Payout" not in desk.get(at("desk_prizes", event)).text + desk.get(at("desk_print", event)).text
    assert at("prizes", event) not in client.get(at("standings", event)).text
    add(event, "Cup")
    assert at("prizes", event) in client.get(at("standings", event)).text


@pytest.mark.parametrize(
    ("limits", "names"),
    [
        ({"max_rating": "1799"}, "Dan Cia"),
        ({"max_rating": "1799", "unrated": "excluded"}, "Cia"),
        ({"unrated": "only"}, "Dan"),
        ({"only_sex": "w"}, "Ann Cia"),
        ({"max_age": "14"}, "Ann"),
        ({"min_age": "65"}, "Bo"),
        ({"club_name": "ROOKS"}, "Ann"),
        ({"federation": "nor"}, "Bo"),
    ],
)
def test_who_qualifies(desk, event, limits, names):
    desk.post(at("desk_prize_fund", event), {"prizes": "5 x Medal", **limits})
    assert won(event) == [f"{name} Medal" for name in names.split()]
    has_doubt = "in no age group: 1." in words(desk.get(at("desk_prizes", event)))
    assert has_doubt == bool(limits.keys() & {"min_age", "max_age"})


def test_a_row_of_prizes_is_read_as_typed_and_shown_so_that_it_reads_the_same():
    row = read_prizes("€1 000 + U12 cup; 12.50 EUR, 3x5, Medal,", "EUR")
    assert row == [(1000, "U12 cup"), (Decimal("12.5"), ""), *[(5, "")] * 3, (0, "Medal")]
    assert read_prizes(written_prizes(row, "EUR"), "EUR") == row


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"prizes": "100,50"}, "Put a space after each comma"),
        ({"prizes": "5oo, 300"}, "“5oo” is not clear"),
        ({"prizes": "-5"}, "Write an amount in digits"),
        ({"prizes": "1.0051"}, "The smallest step"),
        ({"prizes": "300, 500"}, "Begin with the first prize"),
        ({"prizes": ""}, "Give each prize an amount or a trophy"),
        ({"prizes": "9999 x 5"}, "The limit for prizes is 200"),
        ({"prizes": "5", "min_age": "9", "max_age": "8"}, "cannot be below the lowest"),
        ({"prizes": "5", "combines": "some"}, "Choose one from the list"),
    ],
)
def test_a_mistyped_category_is_refused_and_kept_in_the_form(desk, make_event, typed, said):
    event = make_event(0)
    page = desk.post(at("desk_prize_fund", event), typed)
    assert said in words(page) and page.context["form"]["prizes"].value() == typed["prizes"]
    assert not Tournament.objects.get(pk=event.pk).prize_fund


def test_the_desk_shows_the_working_and_the_public_no_birth_date(desk, client, event):
    add(event, "500 + Cup, 100.01 + Plate")
    add(event, "50, 20", name="<Girls>", only_sex="w", max_age=18)
    assert won(event) == ["Ann €500 + Cup", "Bo €50.01 + Plate", "Dan €50", "Cia €50"]
    shown = desk.get(at("desk_prizes", event))
    assert "Overall: €100.01 (prize 2)" in words(shown)
    assert "€100.01 among 2 level players is €50.005 each." in words(shown)
    assert words(shown).count("The odd €0.01 is added by rank.") == 1
    assert "too few qualify -€20" in words(shown)
    assert [each.name for each in shown.context["prizes"].tied_for_trophies] == ["Bo"]
    public = client.get(at("prizes", event))
    assert "Provisional prize winners" in words(public) and "Born in 2008 or later" in words(public)
    assert "2012" not in words(public) and "<Girls>" not in public.text


def test_the_currencys_decimals_count_and_a_change_of_currency_loses_nothing(event):
    places = add(event, "500, 101")
    settings.update(event, {"currency": "JPY"}, by=None)
    assert won(event) == ["Ann ¥500", "Bo ¥51", "Dan ¥50"]
    fund.edit(event, 1, [Prize(Decimal("10.5"))], {}, seen=fund.fingerprint(places), by=None)
    assert won(event) == ["Ann ¥10.5"]


def test_an_overrule_needs_a_reason_shows_in_the_totals_and_can_be_undone(desk, client, event):
    add(event, "500, 100")
    assert "Give a reason" in overrule(desk, event, 3, amount="30")
    page = overrule(desk, event, 3, amount="30", trophy="Book", reason="Best game")
    assert "Overruled Best game" in page and "Added by overruling €30" in page and "To pay €630" in page
    assert "changed at another desk" in overrule(desk, event, 3, amount="40", reason="A stale page")
    public = words(client.get(at("prizes", event)))
    assert "€30 + Book Organiser’s decision" in public and "Best game" not in public
    history.undo(event, event.history.first().revision, by=None)
    assert won(event) == ["Ann €500", "Bo €50", "Dan €50"]


def test_a_player_who_is_left_out_passes_the_prize_on_until_that_is_lifted(desk, event):
    add(event, "500, 100")
    overrule(desk, event, 1, is_left_out="on", reason="A filler")
    assert won(event) == ["Bo €300", "Dan €300"]
    overrule(desk, event, 1, lift="1", seen=event.prize_overrules.get().pk)
    assert won(event) == ["Ann €500", "Bo €50", "Dan €50"]


def test_a_stale_or_repeated_form_changes_no_category(desk, event):
    seen, address = fund.fingerprint(add(event, "500")), at("desk_prize_fund", event)
    assert "already has this category" in words(desk.post(address, {"prizes": "500"}))
    desk.post(f"{address}?category=1", {"prizes": "400", "seen": seen})
    assert "at another desk" in words(desk.post(f"{address}?category=1", {"prizes": "300", "seen": seen}))
    desk.post(at("desk_arrange_prizes", event), {"category": 1, "seen": seen})
    assert won(event) == ["Ann €400"]


def test_the_order_of_categories_decides_between_equal_prizes(desk, event):
    add(event, "Cup")
    add(event, "Vase", only_sex="w")
    assert won(event) == ["Ann Cup", "Cia Vase"]
    desk.post(at("desk_arrange_prizes", event), {"category": 2, "before": 1})
    assert won(event) == ["Ann Vase", "Bo Cup"]


def test_saves_copies_and_undo_keep_the_fund(club, event):
    places = add(event, "500 + Cup, 100", max_rating=2200)
    overrules.overrule(entry(event, 2), places.key, amount=Decimal(7), reason="Late", by=None)
    before = won(event)
    assert won(saves.load(club, BytesIO(saves.save(event)), by=None)) == before
    assert categories.fund_of(copying.create(event, {"name": "Next"}, by=None)) == [places]
    fund.remove(event, places.key, seen=fund.fingerprint(places), by=None)
    assert not event.prize_overrules.exists()
    history.undo(event, event.history.first().revision, by=None)
    assert won(event) == before


@pytest.mark.parametrize(
    "wrong",
    [
        {"prizes": [["NaN", ""]]},
        {"prizes": [["1e-9999", ""]]},
        {"prizes": [["1", ""]] * 201},
        {"prizes": [["1", 5]]},
        {"key": "1"},
        {"max_age": "12"},
        {"max_age": True},
        {"name": ["x"]},
        {"other": 1},
    ],
)
def test_a_save_cannot_bring_a_fund_that_the_desk_could_not_make(wrong):
    column, good = Tournament._meta.get_field("prize_fund"), {"key": 1, "prizes": [["5", "Cup"]]}
    checked_value("tournament.prize_fund", column, [good])
    with pytest.raises(ValidationError):
        checked_value("tournament.prize_fund", column, [good | wrong])


def test_the_printouts(desk, event):
    add(event, "500 + Cup, 100")
    add(event, "50", name="Women", only_sex="w", combines="all")
    read_out, payout, diplomas = (
        desk.get(at("desk_pdf", event, p)) for p in ("prizes", "payout", "diplomas")
    )
    assert lines(read_out)[3:7] == [
        "Women 1 Ann €50 Rooks 1 1",
        "Overall Dan €50 ½ =2 Shared",
        "Overall 2 Bo €50 ½ =2 Shared",
        "Overall 1 Ann €500 + Cup Rooks 1 1",
    ]
    assert "Total Paid out by €650" in lines(payout)
    assert ["Ann", "Overall, prize 1; Women, prize 1", "€550", ""] in rows(
        desk.get(at("desk_printout", event, "payout"))
    )
    assert [page[3] for page in pages(diplomas)] == ["Ann", "Dan", "Bo", "Ann"]
    assert all(map(text_stays_on_the_paper, (read_out, payout, diplomas)))
    assert "Women, prize 1" in words(desk.get(at("desk_printout", event, "diplomas")))


def test_a_congress_has_one_pdf_of_each_kind(desk, club, owner):
    congress, sections = build_congress(club, owner, (OPEN, MINOR), (2, 2), currency="EUR")

    def printed(part):
        return desk.get(reverse("congress_prize_pdf", args=[congress.slug, part]), follow=True)

    assert "Nobody has won a prize yet." in words(printed("diplomas"))
    for section, prizes in zip(sections, ("100, 50", "30"), strict=True):
        add(section, prizes)
        play_round(section, WHITE_WINS)
    assert ["Total", "€180", "€180", ""] in rows(desk.get(reverse("congress_prizes", args=[congress.slug])))
    assert [page[1].split()[0] for page in pages(printed("prizes"))] == ["U1500", "Open"]
    assert "Total €180 €0 €180" in pages(printed("payout"))[2]
    assert [page[3] for page in pages(printed("diplomas"))] == ["U1500 01", "Open 02", "Open 01"]


def test_those_who_share_a_place_get_the_same_words_on_their_diplomas(desk, event):
    add(event, "400, 300, 200, 100")
    text = words(desk.get(at("desk_printout", event, "diplomas")))
    assert [text.count(f"Overall, prize {number}") for number in (1, 2, 3, 4)] == [1, 2, 0, 1]
    assert text.count("Overall, prize 2 (Shared)") == text.count("(Shared)") == 2
