"""Adding rounds, and a change by hand that touches a fixed table and a result."""

from playwright.sync_api import expect

from tests.browser.entries_desk import EntriesDesk
from tests.browser.hand_pairing_desk import Hand


def test_the_date_fields_follow_the_number_of_rounds(organiser):
    page = organiser.page
    organiser.get_ready(rounds=3)
    organiser.tab("Settings")
    dates = page.locator("input[name^=round_date_]")
    organiser.fill("Rounds", "5")
    expect(dates).to_have_count(5)
    with page.expect_response(lambda response: response.request.method == "POST"):
        organiser.fill("Round 5", "2026-04-05")
    organiser.fill("Rounds", "2")
    expect(dates).to_have_count(2)
    organiser.fill("Rounds", "abc")
    expect(page.get_by_text("A tournament has from 1 to 50 rounds.")).to_be_visible()
    organiser.fill("Rounds", "6")
    expect(page.get_by_label("Round 5", exact=True)).to_have_value("2026-04-05")
    expect(dates).to_have_count(6)


def test_rounds_are_added_to_an_event_in_play(organiser):
    page = organiser.page
    organiser.start_in_round_1(rounds=3)
    organiser.tab("Settings")
    organiser.fill("Rounds", "5")
    expect(page.get_by_label("Round 5", exact=True)).to_be_visible()
    organiser.fill("Rounds", "2")
    expect(page.get_by_text("rounds can only be added to the 5 that are planned")).to_be_visible()


def test_the_review_names_the_table_and_the_result_and_the_bye_has_a_reason(organiser):
    page, hand = organiser.page, Hand(organiser)
    organiser.start_in_round_1(players=9)
    page.keyboard.press("1")
    expect(organiser.next_step).to_contain_text("3 boards")
    EntriesDesk(organiser).fix_table("Player C", 2)
    expect(page.get_by_text("Player C stays on board 3 in round 1")).to_be_visible()
    page.goto(f"{organiser.public_path}desk/rounds/1/")
    hand.open()
    hand.swap_colours(1)
    hand.pick("Player C", "Player D")
    expect(hand.review).to_contain_text("Player C has fixed table 2, so that game moves there.")
    expect(hand.review).to_contain_text("1-0 becomes Board 1, Player E against Player A: 0-1")
    hand.save("A wheelchair")
    assert organiser.boards()[1] == ["Player H", "Player C"]

    page.goto(f"{organiser.public_path}rounds/1/")
    page.get_by_role("link", name="Why this bye?").click()
    expect(page.get_by_text("Player I is in the 0-point group.")).to_be_visible()
