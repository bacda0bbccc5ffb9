from playwright.sync_api import expect


def test_the_desk_orders_the_tiebreaks_and_a_player_checks_them(organiser, new_page):
    desk = organiser.page
    organiser.start_in_round_1(players=4)
    desk.keyboard.type("11")
    expect(organiser.next_step).to_contain_text("Pair round 2")
    organiser.tab("Standings")
    organiser.follow("Choose the tie-breaks")
    organiser.press("Remove Buchholz")
    expect(desk.get_by_text("Set the tie-breaks: BH/C1, SB.")).to_be_visible()
    desk.get_by_label("Add a tie-break").select_option(label="Average rating of opponents (ARO)")
    organiser.press("Add")
    organiser.press("Move Average rating of opponents up")
    expect(desk.locator(".tiebreak-order .badge")).to_have_text(["BH/C1", "ARO", "SB"])

    phone = new_page(375, 700)
    phone.goto(f"{organiser.public_path}standings/")
    phone.get_by_text("Filter the players").click()
    phone.get_by_label("Lowest rating").fill("2390")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Players shown: 1 of 4.")).to_be_visible()
    phone.get_by_role("link", name="Player A").click()
    phone.get_by_text("Average rating of opponents").click()
    expect(phone.locator("#tiebreak-2 tbody tr")).to_have_text("1 Player C 1 2370", use_inner_text=True)
    phone.get_by_role("link", name="Why this opponent?").click()
    expect(phone.get_by_text("that order brings these two together")).to_be_visible()
    phone.get_by_role("link", name="Search log of round 1").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Engine input (TRF)").click()
    assert "Player A" in download.value.path().read_text()
