"""A player's phone, the hall's screen and a club's own site, while the arbiter works."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

from playwright.sync_api import expect

from tests.browser.results_desk import ResultsDesk


def test_a_phone_remembers_its_player_and_keeps_up(organiser, new_page, complaints):
    organiser.get_ready(players=4)
    phone = new_page(375, 700)
    phone.goto(organiser.public_path)
    phone.get_by_role("link", name="Find me").click()
    phone.get_by_label("Your name").fill("PLAYER c")
    phone.get_by_role("button", name="This is me").click()
    mine = phone.get_by_role("region", name="Your board")
    expect(mine).to_contain_text("when round 1 is published")

    organiser.pair_and_publish(1)
    expect(mine.locator("dd")).to_have_text(["1", "Black", "Player A 2390"])
    phone.get_by_role("link", name="Pairings", exact=True).click()
    expect(phone.locator("tr.me")).to_have_id("board-1")
    phone.get_by_role("link", name="By name").focus()
    ResultsDesk(organiser.page).enter(1, "0-1")
    expect(phone.locator("tr.me")).to_contain_text("0-1")
    expect(mine).to_contain_text("Win")
    expect(phone.get_by_role("link", name="By name")).to_be_focused()

    def poll_now():
        phone.evaluate("dispatchEvent(new Event('online'))")

    # No result of this round changes the standings' page, but the board above it keeps up.
    phone.get_by_role("link", name="Standings", exact=True).click()
    expect(mine).to_contain_text("Win")
    ResultsDesk(organiser.page).enter(1, "1-0")
    expect(mine).to_contain_text("Loss")

    phone.context.set_offline(True)
    poll_now()
    expect(phone.get_by_text("No connection")).to_be_visible()
    phone.context.set_offline(False)
    poll_now()
    expect(phone.get_by_text("No connection")).to_be_hidden()
    phone.route("**/standings/*", lambda route: route.fulfill(status=503))
    poll_now()
    expect(phone.get_by_text("The site is not working")).to_be_visible()
    expect(phone.get_by_text("No connection")).to_be_hidden()
    phone.unroute_all()
    complaints[:] = [text for text in complaints if "DISCONNECTED" not in text and "of 503" not in text]

    phone.get_by_role("button", name="Not me").click()
    phone.reload()
    expect(mine).to_have_text("Find me")

    plain = new_page(375, 700, java_script_enabled=False)
    plain.goto(f"{organiser.public_path}find/")
    plain.get_by_label("Your name").fill("player b")
    plain.keyboard.press("Enter")
    expect(plain.locator("dd")).to_have_text(["2", "Black", "Player D 2360"])
    expect(plain.get_by_role("button", name="This is me")).to_be_hidden()


def test_the_hall_pages_through_everyone_and_a_club_can_frame_a_table(organiser, new_page, tmp_path):
    organiser.start_in_round_1(players=24)
    hall = new_page(900, 450)
    hall.clock.install()
    hall.goto(f"{organiser.public_path}hall/?show=names&seconds=600")
    names, screens = hall.locator("#screen tbody th"), []
    while not screens[1:] or screens[-1] != screens[0]:
        expect(names.last).to_be_in_viewport(ratio=1)
        screens.append(names.all_inner_texts())
        hall.clock.fast_forward(600_000)
        expect(names.first).not_to_have_text(screens[-1][0])
    assert [name for screen in screens[:-1] for name in screen] == [
        f"Player {chr(65 + n)}" for n in range(24)
    ]
    hall.close()

    visitor = new_page()
    visitor.goto(organiser.public_path)
    snippet = visitor.get_by_label("Paste this into").input_value()
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}')
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as club_site:
        threading.Thread(target=club_site.serve_forever, daemon=True).start()
        visitor.goto(f"http://127.0.0.1:{club_site.server_port}/")
        expect(visitor.frame_locator("iframe").locator("tbody tr")).to_have_count(12)
        visitor.context.close()
        club_site.shutdown()


def test_a_phone_asks_every_four_seconds_and_sooner_when_it_is_told_to(organiser, new_page):
    organiser.get_ready(players=4)
    phone = new_page(375, 700)
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    phone.goto(organiser.public_path)
    phone.evaluate("addEventListener('polled', () => document.body.append('polled '), true)")
    answers, was_put_off = [{"Retry-After": "1"}, {"Burstein-Next": "2.50"}, {}, {}], []

    def answer(route):
        was_put_off.append("burstein-put-off" in route.request.headers)
        route.fulfill(status=204, headers=answers.pop(0))

    phone.route("**/*lang=en", answer)
    phone.evaluate("dispatchEvent(new Event('online'))")
    for count, pause in enumerate([0, 1000, 2500, 8000], 1):
        phone.clock.run_for(pause)
        expect(phone.locator("body")).to_contain_text("polled " * (count - 1) + "polled")
    assert was_put_off == [False, True, False, False]

    answers += [{"Retry-After": "1"}] * 3 + [{}]
    for count, (pause, is_stuck) in enumerate([(8000, False), (1000, False), (1000, True), (1000, False)], 5):
        phone.clock.run_for(pause)
        expect(phone.locator("body")).to_contain_text("polled " * (count - 1) + "polled")
        expect(phone.locator("#site-down")).to_be_visible(visible=is_stuck)
