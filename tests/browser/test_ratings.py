"""Search as you type, at the desk and in public, and a refresh after the next month's list."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_phones import AXE, RULES, VIOLATIONS
from tests.site.programs import burstein
from tests.trf_io.rating_lists import as_text


@pytest.fixture
def site(empty_site, tmp_path):
    (tmp_path / "list.txt").write_bytes(as_text())
    assert (
        burstein("load-ratings", str(tmp_path / "list.txt"), BURSTEIN_DATA=empty_site.folder).returncode == 0
    )
    return empty_site


def test_players_are_picked_from_the_list_and_refreshed(organiser, new_page):
    page, keys = organiser.page, organiser.page.keyboard
    organiser.start_with_entries(0)
    event = page.url.removesuffix("desk/players/")
    hits = page.get_by_role("listbox").get_by_role("option")

    def pick(typed, count):
        organiser.fill("Name", typed)
        expect(hits).to_have_count(count)
        keys.press("ArrowDown")
        keys.press("Enter")

    pick("carlsen", 2)
    expect(page.get_by_label("Rating", exact=True)).to_have_value("2700")
    # Another name must not be entered with this one's ID, rating or title.
    organiser.fill("Name", "Ravi K")
    keys.press("Enter")
    expect(page.get_by_text("Ravi K is entered")).to_be_visible()
    pick("magnus c", 1)
    keys.press("Enter")
    expect(page.get_by_role("row", name="Carlsen, Magnus 2700 GM")).to_be_visible()

    organiser.follow("Refresh ratings")
    expect(page.get_by_text("1 entry is up to date.")).to_be_visible()
    expect(page.get_by_role("row", name="Ravi K")).to_contain_text("FIDE ID – → 90004")
    page.get_by_role("checkbox", name="Ravi K").check()
    organiser.press("Apply the ticked changes")
    expect(page.get_by_text("2 entries are up to date.")).to_be_visible()

    page.goto(f"{event}desk/registration/")
    page.get_by_role("combobox", name="Registration").select_option("automatic")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Save").click()
    phone = new_page(375, 700)
    phone.goto(f"{event}register/")
    phone.get_by_label("Club").fill("SK Rockaden")
    phone.get_by_role("combobox", name="Find yourself").fill("sjostrom")
    hit = phone.get_by_role("option", name="Åsa")
    expect(hit).to_be_visible()
    phone.evaluate(AXE)
    assert phone.evaluate(VIOLATIONS, RULES["light"]) == []
    hit.click()
    for label, value in {"First name": "Åsa", "FIDE ID": "90003", "Club": "SK Rockaden"}.items():
        expect(phone.get_by_label(label, exact=True)).to_have_value(value)
