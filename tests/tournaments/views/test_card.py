"""The player's card, on C.07's kinds of unplayed round."""

import html
import re
from dataclasses import replace

import pytest

from pairing._standings import format_value
from tests.pairing.test_standings import UNPLAYED
from tests.tournaments.building import entry, open_round
from tests.tournaments.views.importing import import_event
from tests.tournaments.views.reading import at, rows, words
from tournaments.services.participants import entries
from tournaments.services.state.standings import standings
from tournaments.services.state.tiebreak_names import WORDS
from tournaments.services.tournament import settings, tiebreak_order
from trf_io import Header, Report, write_trf


@pytest.fixture
def event(desk, club):
    players = tuple(replace(p, name="ABCDEF"[p.tpn - 1], rating=2100 - 100 * p.tpn) for p in UNPLAYED.players)
    text = write_trf(Report(replace(UNPLAYED, players=players), Header(name="Spring Open")))
    tournament = import_event(desk, club, text)
    settings.update(
        tournament, {"visibility": "public", "fide_rated": False, "start_date": "2026-05-01"}, by=None
    )
    return tournament


def card(client, event, tpn, **query):
    return client.get(at("player", event, entry(event, tpn).pk), query)


def part(page, name):
    """A page of which only that <details> is left."""
    page.text = re.search(rf'<details id="{name}".*?</details>', page.content.decode(), re.DOTALL)[0]
    return page


def test_a_tiebreak_is_worked_out_round_by_round_with_the_unplayed_ones(client, event):
    page = card(client, event, 6)
    assert rows(part(page, "tiebreak-1")) == [
        ["1", "C", "½", "3"],
        ["2", "D", "1", "0.5"],
        ["3", "A A round that the player missed is the first to be left out.", "−", "1.5 left out"],
        [
            "4",
            "Did not play No game: the player’s own points count, but no more than a draw for every round.",
            "0",
            "1.5",
        ],
    ]
    assert rows(part(card(client, event, 6), "tiebreak-2"))[2][1].endswith("but no more than the opponent’s.")
    assert words(page).startswith("Buchholz cut 1 5 ")
    page = part(card(client, event, 3), "tiebreak-3")
    assert [row[3] for row in rows(page)] == ["2 × 0.5 = 1", "2 × 0.5 = 1", "2.5 × 1 = 2.5", "2 × 1 = 2"]
    assert "points: 1½. Rounds that they missed at the end count as draws." in rows(page)[0][1]


def test_sonneborn_berger_can_be_added_up_from_every_card(client, event):
    """With a forfeit from both sides, and three kinds of bye."""
    for tpn, total in enumerate((5.25, 3.75, 6.5, 0.75, 1.75, 2), 1):
        shown = rows(part(card(client, event, tpn), "tiebreak-3"))
        sums = [list(map(float, re.split(" [×=] ", row[3]))) for row in shown]
        assert [value * points for value, points, _ in sums] == [product for *_, product in sums]
        assert (len(sums), sum(product for *_, product in sums)) == (4, total)


def test_standard_points_show_what_each_round_is_compared_with(client, event):
    tiebreak_order.choose(event, ["STD"], replacing=event.tiebreaks, by=None)
    shown = rows(part(card(client, event, 3), "tiebreak-1"))
    assert [row[3] for row in shown] == ["0.5", "0.5", "1", "1"]
    assert shown[2][1] == "B The player’s points in this round: 1. The opponent’s: 0."
    assert shown[3][1].endswith("this round: 1. With no opponent, they are compared with a draw: ½.")


def test_an_import_stores_each_tiebreak_once_and_in_its_usual_spelling(desk, club):
    header = Header(name="Spring Open", tiebreaks=("BH-C1", "KS/L1", "BH/C1"))
    players = tuple(replace(p, name="ABCDEF"[p.tpn - 1]) for p in UNPLAYED.players)
    text = write_trf(Report(replace(UNPLAYED, players=players), header))
    assert import_event(desk, club, text).tiebreaks == ["BH/C1", "KS/L+1"]


@pytest.mark.parametrize(
    "codes", [list(WORDS)[::2], list(WORDS)[1::2]]
)  # all would be too many for one event
def test_every_tiebreak_shows_the_value_of_the_standings(client, event, codes):
    tiebreak_order.choose(event, codes, replacing=event.tiebreaks, by=None)
    table = standings(event)
    for row in table.rows[::2]:
        shown = re.findall(r"<summary>(.*?)</summary>", card(client, event, row.entry.tpn).text)[
            : len(table.tiebreaks)
        ]
        named = zip(table.tiebreak_names, row.tiebreaks, strict=True)
        assert list(map(words, shown)) == [f"{name} {format_value(value) or '–'}" for name, value in named]


def test_performance_and_rating_change_leave_out_a_forfeit(client, event):
    page = card(client, event, 1)
    # 2½ of 3 against 1700, 1900 and 1600.
    assert "Performance rating2006 Estimated rating change+1.8" in words(page)
    assert "Games with White: 1. With Black: 2." in words(page)
    assert [row[2:] for row in rows(part(page, "rating-change"))] == [
        ["1 − 0.85", "+3"],
        ["½ − 0.64", "−2.8"],
        ["1 − 0.92", "+1.6"],
    ]


def test_k_is_guessed_from_the_age_group_and_can_be_chosen(client, event):
    entries.edit(entry(event, 1), {"birth_date": "2008-01-01"}, by=None)
    asked = [words(part(card(client, event, 1, k=k), "rating-change")) for k in ("", "10", "7")]
    assert [text.split()[3] for text in asked] == ["+3.6", "+0.9", "+3.6"]


def test_a_fide_rated_event_estimates_from_fide_ratings_only(client, event):
    settings.update(event, {"fide_rated": True}, by=None)
    entries.edit(entry(event, 2), {"fide_rating": ""}, by=None)
    assert [row[0] for row in rows(part(card(client, event, 1), "rating-change"))] == ["1", "4"]
    assert "Estimated" not in card(client, event, 2).text


def test_the_chart_says_in_words_what_it_draws(client, event):
    page = card(client, event, 3).text
    places = [next(r.rank for r in standings(event, n).rows if r.entry.tpn == 3) for n in (1, 2, 3, 4)]
    assert re.findall(r"Round \d: place (\d)\.", page) == list(map(str, places))
    heights = dict(zip(places, map(int, re.findall(r'cy="(\d+)"', page)), strict=True))
    assert len(heights) > 1
    assert sorted(heights, key=heights.get) == sorted(heights)


def test_before_any_result_a_card_has_only_the_board(client, make_event):
    event = make_event(players=[{"name": "A"}, {"name": "B"}])
    assert "once round 1 is published" in words(card(client, event, 1))
    open_round(event)
    page = card(client, event, 1)
    assert rows(page)[0] == ["1", "", "B", "Board 1", "0"]
    assert at("why", event, 1, 1) in page.text
    assert "Buchholz" not in page.text


def choose(event, *codes):
    tiebreak_order.choose(event, list(codes), replacing=event.tiebreaks, by=None)


def link_to(page, name):
    return html.unescape(re.search(rf'href="([^"]+)">{name}</a>', page.text)[1])


@pytest.mark.parametrize("route", ["standings", "crosstable", "desk_standings"])
def test_a_name_leads_to_the_card_of_the_round_that_is_shown(desk, event, route):
    page = desk.get(link_to(desk.get(at(route, event), {"round": 2}), "C"))
    row = next(row for row in standings(event, 2).rows if row.entry.name == "C")
    assert "Place and points are after round 2." in words(page)
    assert len(rows(page)) == page.text.count("<circle") == 2
    assert list(map(words, re.findall(r"<summary>.*?<b>(.*?)</b>", page.text)))[:3] == [
        *map(format_value, row.tiebreaks)
    ]
    assert len(rows(part(page, "tiebreak-1"))) == 2


def test_all_of_an_earlier_card_is_of_that_round(client, event):
    page = card(client, event, 1, round=2)
    # 1½ of 2 against 1700 and 1900.
    assert "Performance rating1993 Estimated rating change+0.2" in words(page)
    assert link_to(page, "B") == f"{at('player', event, entry(event, 2).pk)}?round=2"
    assert link_to(page, "40") == "?round=2&k=40#rating-change"
    assert "after round 4" in words(client.get(link_to(page, "Show all rounds")))
    assert "Why this opponent?" not in page.text
    assert [card(client, event, 1, round=asked).status_code for asked in (5, 0, "x")] == [404] * 3


def test_performance_shows_its_steps(client, event):
    choose(event, "TPR", "PTP")
    # 2½ of 3 against 1700, 1900 and 1600.
    steps = words(part(card(client, event, 1), "tiebreak-1"))
    assert "average rating is 5200 ÷ 3, rounded to 1733." in steps
    assert "2½ of 3, or 83%, for which FIDE’s table gives +273." in steps
    assert "1733 + 273 = 2006" in steps
    # ½ of 4 against 2000, 1500, 1600 and 1900.
    assert "1750 − 322 = 1428" in words(part(card(client, event, 4), "tiebreak-1"))


def test_perfect_performance_shows_that_no_lower_rating_would_do(client, event):
    choose(event, "PTP")
    page = part(card(client, event, 1), "tiebreak-1")
    value = int(words(page).split()[2])
    expected = [float(number) for number in re.findall(r"Expected score: (\d\.\d+)\.", words(page))]
    enough, short = re.search(
        rf"A rating of {value} expects ([\d.]+) .* {value - 1} expects only ([\d.]+)\.", words(page)
    ).groups()
    assert len(expected) == 3
    assert sum(expected) == pytest.approx(float(enough))
    assert float(short) < 2.5 <= float(enough)


@pytest.mark.parametrize(
    ("code", "tpn", "reasons"),
    [
        ("BH/C1", 1, {1: "The lowest value"}),
        ("BH/M1", 6, {1: "The highest value", 3: "A round that the player missed"}),
        ("BH/M1", 2, {2: "The highest value", 4: "The lowest value"}),
        ("SB/C1", 6, {2: "only if it adds at least as much"}),
        ("SB/C1", 2, {4: "The opponent with the fewest points"}),
        ("ARO/M1", 1, {2: "The highest value", 4: "The lowest value"}),
        ("PS/C1", 1, {1: "The first rounds"}),
    ],
)
def test_a_cut_says_why_it_took_that_value(client, event, code, tpn, reasons):
    choose(event, code)
    cut = {
        int(row[0]): row[1]
        for row in rows(part(card(client, event, tpn), "tiebreak-1"))
        if "left out" in row[3]
    }
    assert cut.keys() == reasons.keys()
    assert all(reasons[number] in cut[number] for number in cut), cut


def test_the_card_of_whoever_has_the_bye_leads_to_its_reasons(client, make_event):
    open_round(event := make_event(players=3))
    assert at("why_bye", event, 1) in card(client, event, 3).text
    assert at("why_bye", event, 1) not in card(client, event, 1).text
