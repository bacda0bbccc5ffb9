"""Someone who is logged in reads the same public pages as everyone, and gets their own menu on top."""

from playwright.sync_api import expect

from tests.browser.results_desk import ResultsDesk


def places(page):
    return [page.locator(part).first.bounding_box() for part in (".brand", "#account", "h1", "main")]


def menu_requests(page):
    asked = []
    page.on("request", lambda request: "menu" in request.url and asked.append(request.resource_type))
    return asked


def test_the_menu_comes_once_moves_nothing_and_logs_out(organiser, new_page):
    organiser.start_in_round_1(players=4)
    address = f"{organiser.public_path}rounds/1/"
    stranger = new_page(375, 700)
    phone = new_page(375, 700, storage_state=organiser.page.context.storage_state())
    asked_by_stranger, asked = menu_requests(stranger), menu_requests(phone)
    for page in (stranger, phone):
        page.goto(address)
    expect(phone.get_by_role("link", name="Desk")).to_be_visible()
    for width in (1280, 320, 375):
        for page in (stranger, phone):
            page.set_viewport_size({"width": width, "height": 700})
        assert places(phone) == places(stranger)

    phone.get_by_title("Account").click()
    ResultsDesk(organiser.page).enter(1, "0-1")
    expect(phone.locator("#board-1")).to_contain_text("0-1")
    assert (asked_by_stranger, asked) == ([], ["script", "fetch"])
    organiser.page.close()  # it shares the log-in
    phone.get_by_role("button", name="Log out").click()
    phone.wait_for_url("/")
    phone.go_back()
    expect(phone.get_by_role("link", name="Log in")).to_be_visible()
    expect(phone.get_by_role("link", name="Desk")).to_be_hidden()


def test_a_language_saved_on_one_device_reaches_the_other(organiser, new_page):
    organiser.start_with_entries(2)
    laptop, phone = organiser.page, new_page(storage_state=organiser.page.context.storage_state())
    laptop.goto(f"{organiser.public_path}?lang=sv")
    laptop.get_by_title("Konto").click()
    laptop.locator("#account [value=language]").click()
    message = laptop.locator("#personal-notices [role=status]")
    expect(message).to_contain_text("språk")
    assert organiser.public_path in laptop.url
    message.get_by_role("button").click()
    expect(message).to_be_hidden()
    phone.goto(organiser.public_path)
    expect(phone.locator("html")).to_have_attribute("lang", "sv")


def test_a_public_page_sends_the_results_that_a_desk_left(organiser):
    organiser.start_in_round_1(players=4)
    desk, page = ResultsDesk(organiser.page), organiser.page
    desk.cut_line()
    page.keyboard.type("0")
    page.goto(f"{organiser.public_path}rounds/1/")
    expect(page.locator("#unsent-results")).to_contain_text("Results not saved yet: 1")
    desk.restore_line()
    expect(page.locator("#unsent-results")).to_contain_text("have been saved")


def test_without_scripts_an_organiser_still_finds_the_desk(organiser, new_page):
    organiser.start_with_entries(2)
    page = new_page(storage_state=organiser.page.context.storage_state(), java_script_enabled=False)
    page.goto(organiser.public_path)
    page.get_by_role("link", name="My clubs").click()
    expect(page.locator(f"a[href^='{organiser.public_path}desk/']").first).to_be_visible()


def test_the_browser_keeps_the_menu_until_the_log_in_changes(organiser, new_page):
    organiser.start_with_entries(2)
    phone = new_page(storage_state=organiser.page.context.storage_state())

    def token_on(tab):
        """Each answer from the site masks the token anew."""
        phone.goto(organiser.public_path + tab)
        return phone.locator("#account-menu [name=csrfmiddlewaretoken]").input_value()

    assert token_on("") == token_on("standings/")
    phone.context.clear_cookies(name="sessionid")
    phone.goto(organiser.public_path)
    expect(phone.locator("#personal-notices")).to_be_attached()
    expect(phone.locator("#account-menu")).not_to_be_attached()
