from playwright.sync_api import expect

from tests.browser.entries_desk import EntriesDesk


def test_two_desks_see_each_others_marks_and_a_name_that_failed_is_kept(organiser, new_page):
    page = organiser.page
    organiser.start_with_entries(
        {"Ann Lee": 2100, "Ann Leeds": 2000, "Bo Ek": 1900, "Cy Dahl": 1800}, rounds=2
    )
    EntriesDesk(organiser).use_check_in()
    other = new_page(storage_state=page.context.storage_state())
    other.goto(page.url)
    other.get_by_label("Find a player").fill("d")
    expect(other.locator(".arrivals tbody tr")).to_have_count(2)

    # In one go, so that the second name is sent before the first is answered.
    page.get_by_label("Find a player").evaluate(
        "box => ['ann', 'dahl'].forEach(name => { box.value = name; box.form.requestSubmit(); })"
    )
    expect(other.get_by_role("button", name="Here Cy Dahl")).to_be_visible()
    expect(other.locator("#tally")).to_contain_text("1 of 4 here")
    expect(other.locator(".arrivals tbody tr")).to_have_count(2)
    expect(other.get_by_label("Find a player")).to_be_focused()
    other.get_by_role("button", name="Check in Ann Leeds").click()
    expect(page.locator("#tally")).to_contain_text("2 of 4 here")

    page.locator("#missed").get_by_role("button", name="ann").click()
    expect(page.locator(".arrivals tbody th")).to_have_text(["Ann Lee", "Ann Leeds"])
    expect(page.locator("#missed")).to_be_hidden()
