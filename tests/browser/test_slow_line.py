"""The desk on a slow line: pages that arrive in pieces, and answers that cross."""

import pytest
from playwright.sync_api import expect

from tests.browser.entries_desk import EntriesDesk
from tests.browser.slow_line import slow_line_to
from tests.site.programs import eventually

FIRST_FRAME = """requestAnimationFrame(() => {
  window.firstFrame = { rows: document.querySelectorAll("tr[id]").length, focus: document.activeElement?.id };
})"""
# The site has answered, and the page learns of it when the test says so.
HELD_ANSWERS = """{
  window.held = [];
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (body) {
    const deliver = this.onload;
    this.onload = () => (window.held ? held.push([this.responseURL, deliver]) : deliver());
    send.call(this, body);
  };
}"""
DELIVER = """(pattern) => {
  const at = held.findIndex(([address]) => new RegExp(pattern).test(address));
  return at >= 0 && Boolean(held.splice(at, 1)[0][1]() ?? true);
}"""
TABLE = r"/players/\?"


class Answers:
    def __init__(self, page):
        self.page = page
        page.evaluate(f"() => {HELD_ANSWERS}")

    def wait_for(self, pattern):
        is_held = "pattern => held.some(([address]) => new RegExp(pattern).test(address))"
        eventually(lambda: self.page.evaluate(is_held, pattern))

    def deliver(self, pattern):
        eventually(lambda: self.page.evaluate(DELIVER, pattern))

    def release(self):
        self.page.evaluate("const rest = held; window.held = null; rest.forEach(([, deliver]) => deliver())")


@pytest.fixture
def answers(organiser):
    """Player A is removed, and the table that renumbers the others is on its way."""
    organiser.start_with_entries(4)
    answers = Answers(organiser.page)
    organiser.press("Remove Player A")
    answers.deliver("remove")
    answers.wait_for(TABLE)
    return answers


def test_a_round_is_not_shown_before_its_keys_work(site, organiser):
    page = organiser.page
    organiser.start_in_round_1(players=20)
    page.add_init_script(FIRST_FRAME)
    with slow_line_to(site) as address:
        page.goto(f"{address}{organiser.public_path}desk/rounds/1/")
        assert eventually(lambda: page.evaluate("window.firstFrame")) == {"rows": 10, "focus": "board-1"}
        page.close()


def test_a_new_table_waits_for_the_answer_to_a_click_in_the_old_one(organiser, answers):
    organiser.press("Remove Player B")
    answers.deliver(TABLE)
    answers.release()
    expect(organiser.page.locator(".roster tbody .number.muted")).to_have_text(["1", "2"])
    expect(organiser.page.locator("tr.removed button")).to_have_text(
        ["Put back Player A", "Put back Player B"]
    )


def test_a_table_that_was_overtaken_does_not_hide_a_later_change(organiser, answers):
    plan = organiser.page.get_by_label("Player B in round 1")
    plan.select_option("Half-point bye")
    answers.deliver("rounds/1")
    answers.release()
    expect(organiser.page.locator(".roster tbody .number.muted")).to_have_text(["1", "2", "3"])
    expect(plan.locator(":checked")).to_have_text("Half-point bye")


def test_two_quick_marks_both_reach_the_tally_and_the_next_step(organiser):
    organiser.get_ready(players=4)
    EntriesDesk(organiser).use_check_in()
    # Nothing else may bring the page up to date.
    organiser.page.evaluate("void (window.fetch = () => new Promise(() => {}))")
    answers = Answers(organiser.page)
    organiser.press("Check in Player A")
    answers.wait_for("check-in")
    organiser.press("Check in Player B")
    answers.deliver("check-in")
    answers.release()
    expect(organiser.page.locator("#tally")).to_contain_text("2 of 4 here")
    expect(organiser.next_step).to_contain_text("left out: Player C")
