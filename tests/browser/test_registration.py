"""From the form, through the mailed link and a bye request, to the pairing."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.sites import running_site
from tests.mailbox import Mailbox, link_in
from tests.site.programs import free_port


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as server:
        yield server


@pytest.fixture(scope="module")
def site(browser, mailbox, tmp_path_factory):
    port = free_port()
    settings = {"BURSTEIN_LOG_LEVEL": "info", **mailbox.site_settings(port)}
    with running_site(tmp_path_factory.mktemp("site"), port, **settings) as site:
        yield site
        assert "key=" not in site.output


def fill_in(page, path, first_name, rating):
    page.goto(f"{path}register/")
    page.get_by_label("Last name").fill("Ek")
    page.get_by_label("First name").fill(first_name)
    page.get_by_label("Rating").fill(rating)
    page.get_by_label("E-mail address").fill(f"{first_name.lower()}@example.org")
    page.keyboard.press("Enter")


def test_a_player_registers_asks_for_a_bye_and_is_mailed_the_pairing(organiser, new_page, mailbox):
    organiser.start_with_entries(3, rounds=3)
    organiser.follow("Registration")
    organiser.page.get_by_label("Registration", exact=True).select_option("automatic")
    organiser.fill("Places", "5")
    organiser.press("Save")
    expect(organiser.page.get_by_text("Registration is open.")).to_be_visible()

    eva = new_page(375, 700)
    fill_in(eva, organiser.public_path, "Eva", "25000")
    expect(eva.get_by_label("Rating")).to_be_focused()
    expect(eva.get_by_text("A rating is a whole number")).to_be_visible()
    eva.get_by_label("Rating").fill("2500")
    eva.keyboard.press("Enter")
    expect(eva.get_by_text("You are entered.")).to_be_visible()

    plain = new_page(375, 700, java_script_enabled=False)
    fill_in(plain, organiser.public_path, "Bo", "2600")
    expect(plain.get_by_text("You are entered.")).to_be_visible()
    bos_page = plain.url
    fill_in(plain, organiser.public_path, "Cia", "")
    expect(plain.get_by_text("You are number 1 on the waiting list.")).to_be_visible()

    phone, referrers = new_page(375, 700), []
    phone.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    phone.goto(link_in(mailbox.wait_for("eva@example.org", "Entered")))
    phone.get_by_label("Kind of bye").select_option(label="Half-point bye")
    phone.get_by_role("button", name="Send the request").click()
    expect(phone.get_by_text("Waiting for the arbiter")).to_be_visible()
    assert any(referrers) and "key" not in " ".join([phone.url, *referrers])
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375

    organiser.page.reload()
    organiser.press("Mark paid Ek, Eva")
    expect(organiser.page.get_by_text("1 has paid")).to_be_visible()
    organiser.check_start_list()
    organiser.follow("1 request from a player is waiting")
    assert organiser.table(".entrants")[0][:2] == ["Ek, Eva", "Half-point bye in round 1"]
    organiser.press("Grant Ek, Eva")
    expect(organiser.page.get_by_text("No requests are waiting")).to_be_visible()
    organiser.pair_and_publish(1)
    assert organiser.boards() == [["Ek, Bo", "Player B"], ["Player C", "Player A"]]

    assert "Half-point bye" in mailbox.wait_for("eva@example.org", "Round 1")
    assert "Board 1: you have White against Player B." in mailbox.wait_for("bo@example.org", "Round 1")
    plain.goto(bos_page)
    expect(plain.get_by_text("Board 1: you have White against Player B.")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("Paid", exact=True)).to_be_visible()


def test_a_phone_finds_its_way_back_to_an_entry_that_keeps_up(site, organiser, new_page):
    organiser.start_with_entries(3, rounds=3)
    organiser.follow("Registration")
    organiser.page.get_by_label("Registration", exact=True).select_option("automatic")
    organiser.press("Save")
    phone = new_page(375, 700, permissions=["clipboard-read", "clipboard-write"])
    fill_in(phone, organiser.public_path, "Ida", "2500")
    phone.get_by_role("button", name="Copy the link").click()
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    assert phone.evaluate("navigator.clipboard.readText()").startswith(
        f"{site.url}{urlsplit(phone.url).path}?key="
    )

    phone.goto(organiser.public_path)
    mine, way_back = phone.get_by_role("region", name="Your board"), phone.get_by_text("My entry: Ek, Ida")
    expect(mine).to_contain_text("Ek, Ida")
    way_back.click()
    phone.get_by_text("My details").click()
    phone.get_by_label("FIDE ID").fill("1700")
    phone.get_by_label("Kind of bye").focus()
    organiser.check_start_list()
    organiser.pair_and_publish(1)
    expect(phone.get_by_text("Board 1: you have White")).to_be_visible()
    expect(phone.get_by_label("FIDE ID")).to_have_value("1700")

    phone.get_by_text("Not your own device?").click()
    phone.get_by_role("button", name="Forget it on this device").click()
    phone.wait_for_url("/")
    phone.goto(organiser.public_path)
    phone.get_by_role("button", name="Not me").click()
    expect(way_back).to_have_count(0)

    phone.get_by_role("link", name="Player B").click()
    phone.get_by_role("button", name="This is me").click()
    expect(mine.locator(".who")).to_contain_text("Player B")
    expect(phone.get_by_role("button", name="This is me")).to_be_hidden()
