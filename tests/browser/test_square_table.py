"""A round robin's square table at the desk: with a second desk, and while the line is down."""

import pytest
from playwright.sync_api import expect

from tests.browser.results_desk import ResultsDesk
from tests.browser.square_desk import SquareDesk


@pytest.fixture
def desk(organiser):
    """The rounds are 1-4 2-3, 4-3 1-2 and 2-4 3-1."""
    organiser.start_at_the_square_table(players=4)
    organiser.page.on("dialog", lambda dialog: dialog.accept())
    return SquareDesk(organiser.page)


@pytest.fixture
def other(desk, new_page):
    page = new_page(storage_state=desk.page.context.storage_state())
    page.goto(desk.page.url)
    return SquareDesk(page)


def test_another_desks_result_appears_and_is_not_overwritten_unseen(desk, other):
    desk.cell(1, 3).click()
    other.type(3, 1, "1")
    other.all_saved()
    desk.look_now()
    expect(desk.cell(1, 3)).to_have_text("0")
    expect(desk.points(3)).to_have_text("1")

    desk.page.keyboard.press("1")
    expect(desk.chosen_game).to_contain_text("Olga Organiser entered 1-0")
    expect(desk.news).to_contain_text("Look again at: Round 3, board 2")
    expect(desk.cell(1, 3)).to_have_text("0")

    desk.chosen_game.get_by_role("button", name="Change it to 0-1").click()
    desk.all_saved()
    other.look_now()
    expect(other.cell(1, 3)).to_have_text("1")
    expect(other.cell(3, 1)).to_have_text("0")
    expect(other.points(3)).to_have_text("0")


def test_the_chosen_game_says_once_that_it_is_postponed(desk):
    desk.type(1, 2, "p")
    desk.all_saved()
    expect(desk.chosen_game.locator(".stored:visible")).to_have_text("Stored: Postponed")


def test_results_of_several_rounds_are_kept_while_the_line_is_down(organiser, desk, other):
    desk.cut_line()
    desk.type(4, 1, "1")
    desk.type(2, 4, "5")
    desk.page.reload()
    expect(desk.news).to_contain_text("Results not saved yet: 2")
    expect(desk.page.locator("#square .unsaved")).to_have_text(["0", "½", "1", "½"])
    other.page.reload()
    expect(other.page.locator("#square button")).to_have_text([""] * 12)

    round_2 = ResultsDesk(desk.page)
    round_2.open(organiser.public_path, 2)
    expect(round_2.news).to_contain_text("Results not saved yet: 2")
    round_2.restore_line()
    expect(round_2.news).to_be_empty()
    other.look_now()
    expect(other.page.locator("[data-points]")).to_have_text(["0", "½", "0", "1½"])


def test_the_header_row_stays_in_view_of_the_last_of_twenty_rows(organiser):
    organiser.start_at_the_square_table(players=20)
    page, desk = organiser.page, SquareDesk(organiser.page)
    page.set_viewport_size({"width": 1280, "height": 620})
    page.keyboard.type("/20 19\n")
    expect(desk.cell(20, 19)).to_be_focused()
    for part in (page.locator("#square thead .marked"), desk.cell(20, 19)):
        assert part.evaluate(
            """part => {
                const box = part.getBoundingClientRect();
                return part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
            }"""
        )
