"""The History tab, by the labels on the screen. Each function takes an `Organiser`."""

from playwright.sync_api import expect


def action(organiser, words):
    """The row of the latest action that holds these words."""
    organiser.tab("History")
    return organiser.page.get_by_role("row").filter(has_text=words).first


def undo(organiser, words):
    """Returns the desk's answer."""
    action(organiser, words).get_by_role("button", name="Undo").click()
    return organiser.page.locator(".messages .notice").first


def go_back_to_before(organiser, words):
    action(organiser, words).get_by_role("link", name="Go back to before this").click()
    organiser.press("Go back")
    expect(organiser.page.locator(".messages").first).to_contain_text("Went back")


def save(organiser, path):
    organiser.tab("History")
    with organiser.page.expect_download() as download:
        organiser.page.get_by_role("link", name="Save tournament").click()
    download.value.save_as(path)


def load(organiser, path):
    organiser.follow("My clubs")
    organiser.follow("Load a save")
    organiser.page.get_by_label("Save file").set_input_files(path)
    organiser.press("Load the tournament")
