"""What an organiser does at a congress's desk, by the labels on the screen."""

import re
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.results_desk import KEYS
from tests.tournaments.printing.reading import pages

GAMES = """rows => rows.map(row => [
  row.dataset.number,
  row.dataset.section,
  Number(row.dataset.round),
  ...[...row.querySelectorAll(".name a")].map(link => link.lastChild.data.trim()),
])"""


class Game(NamedTuple):
    table: str
    section: str
    round: int
    white: str
    black: str


class CongressDesk:
    def __init__(self, organiser):
        self.organiser, self.page = organiser, organiser.page

    def create(self, name, sections):
        """Each section is a dictionary from a field's label to what is typed or chosen there."""
        self.page.goto("/clubs/")
        self.organiser.follow("New congress")
        self.organiser.fill("Name", name)
        for number, section in enumerate(sections, 1):
            row = self.page.get_by_role("group", name=f"Section {number}")
            for label, value in section.items():
                field = row.get_by_label(label, exact=True)
                field.select_option(label=value) if label == "Format" else field.fill(value)
        self.organiser.press("Create the congress")
        self.page.wait_for_url(re.compile("/c/[^/]+/desk/"))
        self.public_path = re.search(r"/c/[^/]+/", self.page.url)[0]

    def open(self, path=""):
        self.page.goto(f"{self.public_path}desk/{path}")

    def open_games(self):
        rows = self.page.locator("#by-table tbody tr:not([hidden])")
        expect(self.page.get_by_label("Table or name")).to_be_focused()
        return [Game(*row) for row in rows.evaluate_all(GAMES)]

    def enter(self, results):
        """By keyboard alone. `results` has each table's, as one of KEYS."""
        for table, result in results.items():
            self.page.keyboard.type(f"{table}\n{KEYS[result]}")
        expect(self.page.locator("tr.sending")).to_have_count(0)

    def print(self, link):
        """Follow the link, and return the lines of each page of its PDF."""
        with self.page.context.expect_event("response", lambda response: ".pdf" in response.url) as pdf:
            self.organiser.follow(link)
        assert (pdf.value.status, pdf.value.headers["content-type"]) == (200, "application/pdf")
        return pages(self.page.request.get(pdf.value.url).body())
