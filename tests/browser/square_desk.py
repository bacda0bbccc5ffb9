"""Entering a round robin's results on the square table, by keyboard. Players are given by their numbers."""

from playwright.sync_api import expect

from tests.browser.results_desk import ResultsDesk


class SquareDesk(ResultsDesk):
    def __init__(self, page):
        super().__init__(page)
        self.chosen_game = page.locator("#chosen-game")

    def open(self, public_path):
        self.page.goto(f"{public_path}desk/square/")

    def cell(self, player, opponent):
        """Its games, in the order of the rounds."""
        return self._row(player).locator("td").nth(opponent).locator("button")

    def points(self, player):
        return self._row(player).locator("[data-points]")

    def type(self, player, opponent, key):
        """The first player's result in their first game that has none. It does not wait: see `all_saved`."""
        self.page.keyboard.type(f"/{player} {opponent}\n{key}")

    def all_saved(self):
        expect(self.page.locator("#square .sending")).to_have_count(0)

    def _row(self, player):
        return self.page.locator("#square tbody tr").nth(player - 1)
