from playwright.sync_api import expect


def test_ticks_outlast_a_search_as_the_next_event_is_picked_from_the_list(organiser):
    page = organiser.page
    organiser.start_with_entries({"Ann Lee": 2100, "Bo Ek": 1900, "Cy Dahl": 1800})
    organiser.follow("My clubs")
    organiser.create("Autumn Open")
    organiser.follow("Pick from the club’s list")
    page.get_by_label("Bo Ek").check()
    organiser.fill("Name or ID", "dahl")
    expect(page.locator("#found tbody th")).to_have_text(["Cy Dahl", "Bo Ek"])
    page.get_by_label("Cy Dahl").check()
    organiser.press("Enter the ticked players")
    expect(page.get_by_text("2 players are added.")).to_be_visible()
