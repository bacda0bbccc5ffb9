"""What an organiser does at the desk, by the labels on the screen."""

import re

from playwright.sync_api import expect

from tests.browser import setup_data


class Organiser:
    def __init__(self, page):
        self.page = page
        self.next_step = page.get_by_role("region", name="Next step")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def tab(self, name):
        self.page.get_by_role("navigation", name="Desk").get_by_role("link", name=name, exact=True).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def record_clicks(self):
        """A list that gets the text of whatever is clicked from now on, on this page and the next."""
        clicks = []
        self.page.expose_function("clicked", clicks.append)
        record = "document.addEventListener('click', e => e.isTrusted && clicked(e.target.textContent), true)"
        self.page.add_init_script(record)
        self.page.evaluate(record)
        return clicks

    def make_account(self, path, email):
        self.page.goto(path)
        self.fill("Your name", "Olga Organiser")
        self.fill("E-mail address", email)
        self.fill("Password", "rook takes pawn 42")
        self.fill("Club", "Harbour Chess Club")
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("heading", name="My clubs")).to_be_visible()

    def create(self, name="Spring Open", rounds=5):
        self.follow("New tournament")
        self.fill("Name", name)
        self.fill("Rounds", str(rounds))
        self.send_new_tournament()

    def send_new_tournament(self):
        self.press("Create the tournament")
        self.page.wait_for_url(re.compile("/desk/players/$"))
        self.public_path = re.search(r"/t/[^/]+/", self.page.url)[0]

    def preview(self, text):
        self.follow("Paste or upload a list instead")
        self.fill("One player to a line", text)
        self.press("Preview")

    def paste(self, text):
        self.preview(text)
        self.press(f"Add {len(text.splitlines())} players")
        self.page.wait_for_url(re.compile("/desk/players/$"))

    def check_start_list(self, colour="White"):
        self.follow("Check the start list")
        self.press(colour)
        self.press("List and colour are right")
        expect(self.next_step).to_contain_text("Pair round 1")

    def pair_and_publish(self, number):
        self.press(f"Pair round {number}")
        self.press(f"Publish round {number}")
        expect(self.page.locator("#board-1")).to_be_focused()

    def table(self, selector):
        rows = self.page.locator(f"{selector} tbody tr")
        expect(rows.first).to_be_visible()
        return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))")

    def boards(self):
        """White's and Black's names on each board."""
        return self.page.locator("table.boards tr[id]").evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('.name a')].map(a => a.lastChild.data.trim()))"
        )

    def results(self):
        return self.page.locator("table.boards [aria-pressed=true]")


class ClubOwner(Organiser):
    """Logged in, on a blank page. `players` is a number, for "Player A" and on, or each name's rating."""

    def __init__(self, site, page):
        super().__init__(page)
        self._site = site
        self._email, session = site.call_in_shell(setup_data.sign_up)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])

    def start_with_entries(self, players, rounds=5, **settings):
        self._start("entered", "players/", players, rounds, **settings)

    def get_ready(self, players=8, rounds=3):
        self._start("checked", "", players, rounds)
        expect(self.next_step).to_contain_text("Pair round 1")

    def start_in_round_1(self, players=8, rounds=3):
        self._start("playing", "rounds/1/", players, rounds)
        expect(self.page.locator("#board-1")).to_be_focused()

    def start_at_the_square_table(self, players):
        self._start("scheduled", "square/", players, rounds=1, format="round_robin")

    def _start(self, stage, path, players, rounds, **settings):
        if isinstance(players, int):
            players = {f"Player {chr(64 + n)}": 2400 - 10 * n for n in range(1, players + 1)}
        slug = self._site.call_in_shell(setup_data.make_event, self._email, players, rounds, stage, settings)
        self.public_path = f"/t/{slug}/"
        self.page.goto(f"{self.public_path}desk/{path}")
