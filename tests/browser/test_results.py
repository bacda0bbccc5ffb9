"""Results on a real tournament day: in a hurry, at two desks, on a phone and on a bad connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.results_desk import ResultsDesk


@pytest.fixture
def desk(organiser):
    """Round 1 of 16 players, "Player A" to "Player P"."""
    organiser.start_in_round_1(players=16, rounds=4)
    return ResultsDesk(organiser.page)


@pytest.fixture
def second_desk(desk, new_page):
    def open_desk(**options):
        page = new_page(storage_state=desk.page.context.storage_state(), **options)
        page.goto(desk.page.url)
        return ResultsDesk(page)

    return open_desk


def test_fast_typing_loses_nothing_and_a_key_too_many_changes_nothing(desk, organiser):
    page = desk.page
    page.keyboard.type("15/6\n0/player o\nx/3\n+mwm1/8\np0")
    desk.all_saved()
    expect(desk.playing).to_have_text("0")
    expect(organiser.next_step).to_contain_text("Pair round 2")
    page.goto(f"{organiser.public_path}rounds/1/")
    posted = [row[2] for row in organiser.table(".boards")]
    assert posted == ["1-0", "½-½", "+/−", "½-0", "1-0 unrated", "0-1", "−/−", "Postponed"]


def test_a_click_moves_on_a_change_can_be_undone_and_a_vague_jump_goes_nowhere(desk):
    page = desk.page
    desk.row(3).get_by_role("button", name="0-1").click()
    page.keyboard.press("+")
    expect(desk.shown(4)).to_have_text("+/−")
    desk.enter(3, "1-0")
    expect(desk.news).to_contain_text("Board 3: 0-1 changed to 1-0.")
    expect(desk.shown(3)).to_have_text("1-0")
    desk.news.get_by_role("button", name="Undo").click()
    expect(desk.shown(3)).to_have_text("0-1")

    for vague, answer in (("player", "Several boards match"), ("99", "No board matches")):
        page.keyboard.type(f"/{vague}\n")
        expect(page.locator("#found")).to_contain_text(answer)
        expect(page.get_by_label("Find a board")).to_be_focused()
    page.keyboard.press("Escape")
    desk.toggle("Still playing")
    expect(page.locator("tr[data-board]:visible > th")).to_have_text(["1", "2", "5", "6", "7", "8"])
    expect(desk.playing).to_have_text("6")


def test_two_desks_see_each_other_and_neither_overwrites_unawares(desk, second_desk):
    other = second_desk()
    other.enter(1, "½-½")
    other.postpone(5, "2027-01-31")
    expect(desk.row(5)).to_contain_text("Postponed until 31 Jan 2027")
    expect(desk.shown(1)).to_have_text("½-½")

    # The cursor has been on board 1 all along.
    desk.page.keyboard.press("1")
    expect(desk.row(1)).to_contain_text("Olga Organiser entered ½-½ on board 1")
    expect(desk.news).to_contain_text("Look again at board: 1")
    expect(desk.shown(1)).to_have_text("½-½")
    desk.row(1).get_by_role("button", name="Change it to 1-0").click()
    expect(other.shown(1)).to_have_text("1-0")


def test_unsaved_results_are_marked_outlive_a_reload_and_count_once(desk, second_desk):
    page, other = desk.page, second_desk()
    page.on("dialog", lambda dialog: dialog.accept())
    desk.cut_line(one_more_arrives=True)
    page.keyboard.type("105")
    expect(desk.row(3)).to_contain_text("Not saved yet: ½-½")
    page.reload()
    expect(desk.news).to_contain_text("Results not saved yet: 3")
    expect(desk.row(2)).to_contain_text("Not saved yet: 0-1")

    # Board 1's did arrive, and another desk takes it back before it is sent again.
    expect(other.shown(1)).to_have_text("1-0")
    other.jump(1)
    other.page.keyboard.press("Delete")
    other.all_saved()
    desk.restore_line()
    expect(page.locator("table [aria-pressed=true]")).to_have_text(["0-1", "½-½"])
    expect(desk.news).to_be_empty()
    assert page.evaluate("localStorage.length") == 0


def test_the_second_pass_ticks_what_agrees_and_flags_what_does_not(desk):
    page = desk.page
    page.keyboard.type("1501")
    desk.all_saved()
    desk.toggle("Check slips")
    page.keyboard.type("1101")
    expect(page.locator("#checked-count")).to_have_text("3/4")
    expect(desk.row(2)).to_contain_text("The slip says 1-0, but board 2 has ½-½.")
    expect(desk.shown(2)).to_have_text("½-½")
    desk.row(2).get_by_role("button", name="Change it to 1-0").click()
    expect(page.locator("#checked-count")).to_have_text("4/4")
    page.reload()
    expect(desk.shown(2)).to_have_text("1-0")
    expect(page.locator("tr.checked")).to_have_count(4)


def test_results_go_in_by_thumb(second_desk, desk):
    phone = second_desk(width=375, height=700, has_touch=True, is_mobile=True)
    button = phone.row(2).get_by_role("button", name="0-1")
    assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
    button.tap()
    phone.row(3).get_by_role("button", name="More").tap()
    phone.page.get_by_role("button", name="0-0").tap()
    expect(desk.row(3)).to_contain_text("0-0")
    expect(desk.shown(2)).to_have_text("0-1")
    assert phone.page.locator(".sheet").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_an_earlier_round_shows_plain_results_and_is_corrected_after_a_preview(desk, second_desk, organiser):
    desk.page.keyboard.type("1p111111")
    left_open = second_desk()
    organiser.pair_and_publish(2)
    expect(left_open.page.get_by_text("Round 2 is being played")).to_be_visible()

    organiser.follow("round 1, board 2")
    expect(desk.row(1).get_by_role("button")).to_have_count(0)
    expect(desk.row(2)).to_be_focused()
    desk.page.keyboard.press("0")
    expect(desk.shown(2)).to_have_text("0-1")

    preview = desk.preview_correction(1, result="Player I won", white="Player I")
    expect(preview).to_contain_text("Player I 1-0 Player A")
    expect(preview.get_by_role("row", name="Player A")).to_contain_text("1 → 0")
    preview.get_by_role("button", name="Correct it").click()
    expect(desk.shown(1)).to_have_text("1-0")
    assert organiser.boards()[0] == ["Player I", "Player A"]


def test_a_long_surname_leaves_both_players_in_view_on_a_phone(organiser, new_page):
    organiser.start_in_round_1({"Wolfeschlegelsteinhausenbergerdorff": 2100, "Bo Ek": 2000}, rounds=5)
    phone = new_page(width=375, storage_state=organiser.page.context.storage_state())
    phone.goto(f"{organiser.public_path}rounds/1/")
    assert phone.locator(".sheet").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_save_is_the_only_request_unless_more_has_changed(desk, second_desk):
    mine, asked = second_desk(), []
    page, bar = mine.page, mine.page.locator("#next-step")
    page.clock.install(time=0)
    page.reload()
    page.clock.pause_at(60_000)  # so that no poll is due
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: asked.append(request.method))
    for board, left in ((1, 7), (2, 6)):
        mine.enter(board, "1-0")
        expect(bar).to_contain_text(f"{left} boards have no result yet.")
    assert asked == ["POST", "POST"]

    desk.enter(3, "0-1")
    desk.all_saved()
    mine.enter(4, "1-0")
    expect(mine.shown(3)).to_have_text("0-1")
    expect(bar).to_contain_text("4 boards have no result yet.")
