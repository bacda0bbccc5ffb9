"""From an empty installation to the rating report, as an organiser does it."""

import random
import re
from collections import Counter
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.organiser import Organiser
from tests.trf_io.gacrux_programs import gacrux_tournament

PLAYERS = """\
"Lindqvist, Maja", 2412, IM
"Okafor, Daniel", 2488, GM
"Aydın, Selin", 2305, WGM
"Berg, Åsa", 2305, FM
"Соколов, Илья", 2260, FM
"Novak, Petra", 2214, WIM
"Haddad, Karim", 2190, CM
"Moreau, Élise", 2143, WFM
"Tanaka, Ren", 2101
"O'Neill, Ciara", 2066
"Silva, Mateus", 2020
"Kowalski, Jan", 1984
"Rao, Anika", 1950
"Virtanen, Eero", 1911
"Costa, Inês", 1873
"Müller, Jonas", 1820
"Chen, Wei", 1777
"Dahl, Ingrid", 1702
"Farah, Yusuf", 1655
"Reed, Tom", 1540
"Young, Ada\""""
WITHDRAWS = "Reed, Tom"
WORTH = {"1": (1, 0), "5": (Decimal("0.5"), Decimal("0.5")), "0": (0, 1), "+": (1, 0)}


@pytest.fixture
def site(empty_site):
    return empty_site


def test_21_players_play_nine_rounds_to_final_standings_and_a_trf(site, new_page):
    phone = new_page(375, 740)
    phone.goto("/")
    expect(phone.get_by_text("one-time link")).to_be_visible()

    desk = Organiser(page := new_page())
    desk.make_account(site.setup_path, "administrator@example.org")
    desk.create("Harbour Open", rounds=9)
    desk.paste(PLAYERS)
    assert [row[:4] for row in desk.table(".roster")[:4]] == [
        ["1", "Okafor, Daniel", "2488", "GM"],
        ["2", "Lindqvist, Maja", "2412", "IM"],
        ["3", "Aydın, Selin", "2305", "WGM"],
        ["4", "Berg, Åsa", "2305", "FM"],
    ]
    desk.check_start_list("Draw by lot")

    chance, scores, met = random.Random(2026), Counter(), []
    for number in range(1, 10):
        if number == 6:
            desk.tab("Players")
            page.get_by_label(f"{WITHDRAWS} in round 6").select_option("Withdrawn")
            expect(page.get_by_text("Out from round 6")).to_be_visible()
        desk.pair_and_publish(number)
        expect(page.get_by_role("heading", level=2)).to_contain_text(
            "Dutch system" if number <= 4 else "Burstein system"
        )
        boards, byes = desk.boards(), page.locator("tr.bye .name a").all_inner_texts()
        assert (len(boards), len(byes)) == (10, number < 6)
        assert number < 6 or all(WITHDRAWS not in board for board in boards)

        keys = [chance.choice("150") for _ in boards]
        if number == 2:
            keys[3] = "+"
        page.keyboard.type("".join(keys))
        expect(desk.next_step).to_contain_text(f"Pair round {number + 1}" if number < 9 else "rating report")
        for board, key in zip(boards, keys, strict=True):
            scores.update(dict(zip(board, WORTH[key], strict=True)))
            met += [frozenset(board)] * (key != "+")
        scores.update(without_title(name) for name in byes)
    assert len(met) == len(set(met)) == 89

    desk.tab("Rounds")
    assert [row[1] for row in desk.table("main")] == ["Dutch"] * 4 + ["Burstein"] * 5
    desk.tab("Standings")
    expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
    standings = desk.table(".standings")
    shown = {without_title(row[1]): Decimal(row[3].replace("½", ".5")) for row in standings}
    assert shown == dict(scores)
    order = [(shown[without_title(row[1])], *map(Decimal, row[4:])) for row in standings]
    assert order == sorted(order, reverse=True)

    desk.follow("Open the checklist")
    page.get_by_role("link", name="no chief arbiter").click()
    desk.fill("Chief arbiter", "Ek, Eva")
    expect(page.locator("#save-state")).to_have_text("Saved")
    with page.expect_download() as download:
        desk.follow("Download the TRF")
    assert download.value.suggested_filename == "harbour-open-final.trf"
    report = gacrux_tournament(download.value.path().read_text())
    assert sorted(player["gamePoints"] for player in report["competitors"]) == sorted(scores.values())
    games = [game for game in report["gameList"] if game["black"]]
    assert Counter(game["played"] for game in games) == {True: 89, False: 1}

    for path in ("", "rounds/9/", "standings/", "crosstable/"):
        phone.goto(desk.public_path + path)
        assert phone.evaluate("document.documentElement.scrollWidth") == 375
    phone.goto(desk.public_path + "standings/")
    points = phone.locator("tbody td.strong").first
    assert points.inner_text() == standings[0][3]
    assert points.bounding_box()["x"] + points.bounding_box()["width"] < 375


def without_title(name):
    return re.sub(r"^W?[GIFC]M | Withdrawn$", "", name)
