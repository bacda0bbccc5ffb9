"""A congress of two Swiss sections and a round robin, from its one form to the payout sheet."""

import re
from collections import Counter
from decimal import Decimal

from playwright.sync_api import expect

from tests.browser.congress_desk import CongressDesk

SECTIONS = [
    {"Name of the section": "Open", "Rounds": "3"},
    {"Name of the section": "U1500", "Rounds": "3", "Highest rating": "1499", "Places": "8"},
    {"Name of the section": "Masters", "Format": "Round robin", "Lowest rating": "2200"},
]
LISTED = {
    "Open": {"Olsen": 2199, "Okafor": 2000, "Orlov": 1900, "Ortiz": 1800, "Owen": 1700, "Oz": 1500},
    "U1500": {
        "Ulm": 1499,
        "Umar": 1440,
        "Unger": 1400,
        "Upton": 1350,
        "Urban": 1300,
        "Usher": 1250,
        "Uys": 1200,
    },
    "Masters": {"Marin": 2350, "Meyer": 2300, "Mori": 2200},
}
STAR, MOVER, WAITER = "Stark, Sara", "Moberg, Mia", "Wahl, Wim"
# They win in these rounds, and every other game is drawn. So however the U1500 is paired, its winner has 2½ points,
# two players have 1, and five have 1½.
WINS = {"Olsen, Kim": (1, 2, 3), "Ulm, Kim": (1, 2), STAR: (1, 2, 3)}
POINTS = {"1-0": (1, 0), "½-½": (0.5, 0.5), "0-1": (0, 1)}
PRIZES = {"Open": "300", "U1500": "200, 120.50, 80.03", "Masters": "400 + Cup"}


def test_a_congress_goes_from_one_form_to_the_payout_sheet(organiser, new_page):
    desk = CongressDesk(organiser)
    desk.create("Easter Congress", SECTIONS)
    paste_one_list(desk)
    open_registration(desk)

    phone = new_page(375, 700)
    register_above_a_limit(phone, desk)
    movers_link = register_and_ask_for_a_bye(phone, desk)
    waiters_link = join_the_waiting_list(phone, desk)
    move_after_payment_and_bye(desk)
    phone.goto(waiters_link)
    expect(phone.get_by_text("You are entered.")).to_be_visible()
    phone.context.clear_cookies()
    phone.goto(movers_link)
    expect(phone.get_by_role("link", name="Easter Congress, Open").first).to_be_visible()
    expect(phone.get_by_text("Paid", exact=True)).to_be_visible()
    expect(phone.get_by_role("main")).to_contain_text("Half-point bye")
    phone.close()

    points = play_three_rounds(desk)
    assert set(points["U1500"]) == {WAITER, *(f"{name}, Kim" for name in LISTED["U1500"])}
    assert sorted(points["U1500"].values()) == [1, 1, 1.5, 1.5, 1.5, 1.5, 1.5, 2.5]
    set_the_prizes(desk)
    check_the_payout(desk, level={name for name, score in points["U1500"].items() if score == 1.5})


def paste_one_list(desk):
    organiser = desk.organiser
    listed = {
        f"{name}, Kim": (section, rating) for section in LISTED for name, rating in LISTED[section].items()
    }
    desk.open("players/paste/")
    organiser.fill("One player to a line", "\n".join(f"{name}\t{listed[name][1]}" for name in sorted(listed)))
    organiser.press("Preview")
    organiser.press("Add 16 players")
    desk.page.wait_for_url(re.compile("/desk/players/$"))
    assert {row[0]: (row[1], int(row[2])) for row in organiser.table(".roster")} == listed


def open_registration(desk):
    desk.organiser.tab("Settings")
    desk.organiser.follow("Registration")
    desk.page.get_by_label("Registration", exact=True).select_option("automatic")
    desk.organiser.press("Save")
    expect(desk.page.get_by_text("Registration is open.")).to_be_visible()


def fill_in(phone, desk, name, rating):
    phone.goto(desk.public_path)
    phone.get_by_role("link", name="Register", exact=True).click()
    for label, text in zip(("Last name", "First name", "Rating"), (*name.split(", "), rating), strict=True):
        phone.get_by_label(label, exact=True).fill(text)


def send(phone, section, answer):
    """Returns the private link."""
    phone.get_by_role("radio", name=section).check()
    phone.get_by_role("button", name="Register").click()
    expect(phone.get_by_text(answer)).to_be_visible()
    return phone.locator("#link").input_value()


def register_above_a_limit(phone, desk):
    fill_in(phone, desk, STAR, "2410")
    expect(phone.get_by_role("radio", name="U1500")).to_be_disabled()
    expect(phone.get_by_role("radio", name="Open")).to_be_enabled()
    send(phone, "Masters", "You are entered.")


def register_and_ask_for_a_bye(phone, desk):
    fill_in(phone, desk, MOVER, "1480")
    expect(phone.get_by_role("radio", name="U1500")).to_have_accessible_name(re.compile("1 place is left"))
    link = send(phone, "U1500", "You are entered.")
    phone.get_by_label("Round", exact=True).select_option("2")
    phone.get_by_role("button", name="Send the request").click()
    expect(phone.get_by_text("Waiting for the arbiter")).to_be_visible()
    return link


def join_the_waiting_list(phone, desk):
    fill_in(phone, desk, WAITER, "1100")
    expect(phone.get_by_role("radio", name="U1500")).to_have_accessible_name(
        re.compile("Full, with a waiting")
    )
    return send(phone, "U1500", "You are number 1 on the waiting list.")


def move_after_payment_and_bye(desk):
    organiser = desk.organiser
    desk.open()
    organiser.follow("1 request from a player is waiting")
    organiser.press(f"Grant {MOVER}")
    expect(desk.page.get_by_text("No requests are waiting")).to_be_visible()
    organiser.follow("Registration")
    organiser.press(f"Mark paid {MOVER}")
    expect(desk.page.get_by_text("1 has paid")).to_be_visible()

    desk.open("players/")
    organiser.follow(f"Move {MOVER}")
    organiser.press("Move to Open")
    desk.page.wait_for_url(re.compile("/desk/players/$"))
    placed = [row[:2] for row in organiser.table(".roster") if row[0] in (STAR, MOVER, WAITER)]
    assert sorted(placed) == [[MOVER, "Open"], [STAR, "Masters"], [WAITER, "U1500"]]


def play_three_rounds(desk):
    """Returns each section's players, with their points from games.

    Clicks are counted from a round's last result, or the last entry, to the next round's PDF.
    """
    organiser, points = desk.organiser, {section: Counter() for section in LISTED}
    clicks = organiser.record_clicks()
    for number in (1, 2, 3):
        clicks.clear()
        organiser.tab("Overview")
        if number == 1:
            organiser.follow("Check the start lists")
            organiser.press("The lists are right: pair round 1")
        else:
            organiser.press("Pair all that are ready")
        organiser.press("Publish all that are ready")
        # The round robin's rounds are all published with its first.
        published = "Open, U1500, Masters" if number == 1 else "Open, U1500"
        expect(desk.page.get_by_text(f"Published: {published}.")).to_be_visible()
        pack = desk.print("Print their packs (PDF)")
        assert len(clicks) == (5 if number == 1 else 4), clicks

        organiser.follow("Enter results")
        games = desk.open_games()
        assert Counter(game.section for game in games) == {"Open": 3, "U1500": 4, "Masters": 2}
        assert {game.round for game in games} == {number}
        assert len({game.table for game in games}) == len(games)
        assert number != 2 or not any(MOVER in game for game in games)
        assert number != 2 or any(
            MOVER in line and "Half-point bye" in line for page in pack for line in page
        )
        for game in games:
            printed = re.compile(f"{game.table} .*{game.white}.*{game.black}")
            assert any(printed.match(line) for page in pack for line in page), (game, pack)
            white, black = POINTS[result_of(game)]
            points[game.section].update({game.white: white, game.black: black})
        desk.enter({game.table: result_of(game) for game in games})
    organiser.tab("Overview")
    expect(organiser.next_step).to_contain_text("Every section is finished.")
    return points


def result_of(game):
    if game.round in WINS.get(game.white, ()):
        return "1-0"
    return "0-1" if game.round in WINS.get(game.black, ()) else "½-½"


def set_the_prizes(desk):
    organiser = desk.organiser
    for section, prizes in PRIZES.items():
        desk.open("prizes/")
        organiser.follow(f"Prize fund: {section}")
        if section == "Open":
            desk.page.get_by_label("Currency").select_option("EUR")
            with desk.page.expect_navigation():
                organiser.press("Save")
        organiser.fill("Prizes", prizes)
        organiser.press("Add the category")
        expect(desk.page.get_by_role("heading", name="Prize fund: €")).to_be_visible()


def check_the_payout(desk, level):
    desk.open("prizes/")
    desk.organiser.follow("Prize list: U1500")
    desk.organiser.tab("Standings")
    desk.page.wait_for_url(re.compile("/standings/$"))
    by_rank = [name for row in desk.organiser.table("main") for name in level if name in " ".join(row)]
    # Second and third prize are pooled: 200.53 is 40.10 for each of five, and three odd cents that go by rank.
    shares = dict(zip(by_rank, ("40.11", "40.11", "40.11", "40.10", "40.10"), strict=True))
    expected = [
        {"Olsen, Kim": "300", "Total": "300"},
        {"Ulm, Kim": "200", **shares, "Total": "400.53"},
        {STAR: "400", "Total": "400"},
    ]

    desk.open("prizes/")
    *sheets, summary = desk.print("Payout sheet (PDF)")
    assert [amounts_on(sheet) for sheet in sheets] == [
        {name: Decimal(amount) for name, amount in section.items()} for section in expected
    ]
    assert "Total €1,100.53 €0 €1,100.53" in summary
    assert not any("Provisional" in line for sheet in sheets for line in sheet)


def amounts_on(sheet):
    rows = (re.fullmatch(r"(Total|\w+, \w+) .*€([\d.]+)", line) for line in sheet)
    return {row[1]: Decimal(row[2]) for row in rows if row}
