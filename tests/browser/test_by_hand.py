from playwright.sync_api import expect

from tests.browser.hand_pairing_desk import Hand


def win_with_white(organiser, boards):
    for _ in range(boards):
        organiser.page.keyboard.press("1")


def test_from_the_last_result_to_the_next_round_on_paper_takes_three_clicks(organiser):
    page = organiser.page
    organiser.start_in_round_1()
    win_with_white(organiser, 4)

    clicks = organiser.record_clicks()
    organiser.press("Pair round 2")
    organiser.press("Publish round 2")
    printing = page.get_by_role("link", name="Print round 2")
    expect(printing).to_be_in_viewport()
    with page.context.expect_event("response", lambda response: response.url.endswith(".pdf")) as pack:
        printing.click()
    assert (pack.value.status, pack.value.headers["content-type"]) == (200, "application/pdf")
    assert "/rounds/2/" in pack.value.url and page.request.get(f"{organiser.public_path}rounds/2/").ok
    assert len(clicks) == 3


def test_a_published_round_is_fixed_by_hand_and_then_unpaired(organiser):
    page, hand = organiser.page, Hand(organiser)
    organiser.start_in_round_1(players=9)
    win_with_white(organiser, 1)
    expect(organiser.next_step).to_contain_text("3 boards")
    hand.open()
    hand.pick("player e", "Player I")
    expect(hand.review).to_contain_text("Board 1, Player A against Player E: 1-0")
    expect(hand.review).to_contain_text("Pairing-allocated bye for Player E")
    hand.review.get_by_role("button", name="Save anyway").click()
    expect(hand.review).to_contain_text("Give the reason")
    expect(page.get_by_label("Reason")).to_be_focused()

    organiser.fill("Reason", "Moving a name must not save this")
    hand.swap_colours(2)
    expect(hand.review).to_contain_text("Player F is due White against Player B (5.2.5)")
    hand.remove_board(3)
    hand.remove_board(4)
    hand.pick("Player C", "Player H")
    hand.give("Player D", "Half-point bye")
    expect(hand.review).to_contain_text("Player G is left with no opponent and no bye")
    hand.save("Two came late")
    assert organiser.boards() == [
        ["Player A", "Player I"],
        ["Player B", "Player F"],
        ["Player C", "Player H"],
    ]
    expect(page.get_by_text("Edited by hand: Two came late")).to_be_visible()

    hand.unpair(1)
    expect(organiser.next_step).to_contain_text("Pair round 1")


def test_a_round_with_no_legal_pairing_is_paired_by_hand(organiser):
    hand = Hand(organiser)
    organiser.start_in_round_1(players=2)
    win_with_white(organiser, 1)
    organiser.press("Pair round 2")
    hand.open("Pair round 2 by hand")
    expect(hand.review).to_contain_text("have already met, in round 1 (C1")
    hand.save("No legal pairing")
    organiser.press("Publish round 2")
    organiser.page.goto(f"{organiser.public_path}rounds/2/")
    expect(organiser.page.get_by_role("heading", name="Paired by hand")).to_be_visible()
    assert organiser.boards() == [["Player B", "Player A"]]
