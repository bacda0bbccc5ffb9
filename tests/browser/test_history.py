from playwright.sync_api import expect

from tests.browser import history_desk


def test_an_arbiter_undoes_restores_saves_and_recovers(organiser, tmp_path):
    page, file = organiser.page, tmp_path / "spring.burstein"
    organiser.get_ready(players=4)
    organiser.pair_and_publish(1)
    boards = organiser.boards()
    page.keyboard.type("11")
    expect(organiser.next_step).to_contain_text("Pair round 2")

    expect(history_desk.undo(organiser, "board 1")).to_contain_text("Undid")
    expect(organiser.next_step).to_contain_text("Enter the results of round 1")
    expect(history_desk.undo(organiser, "Published round 1")).to_contain_text("board 2")
    history_desk.save(organiser, file)

    history_desk.go_back_to_before(organiser, "Paired round 1")
    expect(organiser.next_step).to_contain_text("Pair round 1")
    history_desk.undo(organiser, "Went back")
    expect(organiser.next_step).to_contain_text("Enter the results of round 1")

    page.goto(f"{organiser.public_path}desk/delete/")
    organiser.press("Delete the tournament")
    organiser.follow("Deleted tournaments")
    organiser.press("Bring it back")
    expect(page.get_by_text("is back, as it was")).to_be_visible()

    history_desk.load(organiser, file)
    expect(page.get_by_text("is loaded, as a new tournament")).to_be_visible()
    assert organiser.public_path not in page.url
    assert organiser.boards() == boards
