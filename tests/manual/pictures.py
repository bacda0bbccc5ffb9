"""Takes the screenshots of "Your first tournament", by running that tournament on a new site in each language.

Controls are found by address, name or id, never by their words. Names, dates and results are fixed, so on one
machine the same pages give the same bytes.
"""

import argparse
import io
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from django.conf import settings
from PIL import Image
from playwright.sync_api import expect

from tests.browser import page_load_waits
from tests.browser.chromium import PATIENCE_MS, installed_browser, running_browser
from tests.browser.sites import running_site

WIDTH = 976  # the narrowest window in which the desk keeps its side column
SCALE = 1.5  # templates/help/document.jinja shows the pictures at this density
MARGIN = 12
COLOURS = 128
ROUNDS = 5

# A secretary, her club, its tournament, its town and its federation.
HOSTS = {
    "en": ("Olivia Hart", "Harbour Chess Club", "Spring Open", "Whitby", "ENG"),
    "sv": ("Karin Ek", "Hamnens schackklubb", "Vårturneringen", "Kalmar", "SWE"),
    "tr": ("Elif Kaya", "Liman Satranç Kulübü", "Bahar Turnuvası", "Sinop", "TUR"),
    "ru": ("Ольга Белова", "Клуб «Белая ладья»", "Весенний турнир", "Казань", "RUS"),
}
# Each with the last name first.
PLAYERS = {
    "en": "Okafor Daniel, Lind Maya, Reed Tom, Novak Petra, Haddad Karim, Doyle Ciara, Chen Wei, Young Ada, Brook Sam",
    "sv": "Holm Erik, Lind Maja, Berg Åsa, Öberg Nils, Haddad Karim, Dahl Ingrid, Sjögren Olle, Nyström Sara, Alm Bo",
    "tr": "Şahin Emre, Aydın Selin, Öztürk Can, Demir Ayşe, Çelik Mert, Koç İpek, Güneş Ali, Yıldız Ece, Tan Oğuz",
    "ru": "Соколов Илья, Жукова Анна, Орлов Пётр, Белых Вера, Алиев Рустам, Кот Юлия, Зуев Олег, Ершова Нина, Ли Ян",
}
RATINGS = (2104, 2012, 1950, 1873, 1820, 1777, 1655, 1540, "")
RESULT_KEYS = ("1501", "5110", "1015", "0151", "1105")


class Camera:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def take(self, name, *selectors):
        """A picture of the smallest rectangle that holds the first match of each selector."""
        self.page.mouse.move(0, 0)
        self.page.evaluate("scrollTo(0, 0)")
        boxes = [self.page.locator(selector).first.bounding_box() for selector in selectors]
        left, top = (round(min(box[axis] for box in boxes)) - MARGIN for axis in "xy")
        right = round(max(box["x"] + box["width"] for box in boxes)) + MARGIN
        bottom = round(max(box["y"] + box["height"] for box in boxes)) + MARGIN
        clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        shot = self.page.screenshot(clip=clip, full_page=True, animations="disabled")
        self.save(name, Image.open(io.BytesIO(shot)))

    def take_pdf(self, name, address):
        """A picture of the top of its first page."""
        paper = pypdfium2.PdfDocument(self.page.request.get(address).body())[0]
        self.save(name, paper.render(scale=SCALE * 1.2, crop=(0, 0.73 * paper.get_height(), 0, 0)).to_pil())

    def save(self, name, image):
        few_colours = image.convert("RGB").quantize(
            COLOURS, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE
        )
        few_colours.save(self.folder / f"{name}.png", optimize=True)


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(str(value))
    page.evaluate("document.activeElement.blur()")


def take_next_step(page):
    with page.expect_navigation():
        page.locator("#next-step .primary").click()


def start_tournament(page, camera, language):
    """Gives the desk's address."""
    secretary, club, tournament, place, federation = HOSTS[language]
    page.goto("/signup/")
    fill(page, name=secretary, email="club@example.org", password="rook takes pawn 42", club_name=club)
    camera.take("account", "main form")
    page.locator("main form .primary").click()

    page.locator("main a[href$='/new/']").click()
    fill(page, name=tournament, planned_rounds=ROUNDS)
    camera.take("new-tournament", "main form")
    page.locator("main form .primary").click()
    page.wait_for_url("**/desk/players/")
    desk = page.url.removesuffix("players/")

    page.goto(f"{desk}settings/")
    dates = [f"2027-03-0{number}" for number in range(1, ROUNDS + 1)]
    fill(page, place=place, federation=federation, chief_arbiter=secretary, time_control="15+10")
    fill(page, start_date=dates[0], end_date=dates[-1])
    for field, day in zip(page.locator("#round-dates input[name^=round_date]").all(), dates, strict=True):
        field.fill(day)
    with page.expect_navigation():  # the whole form at once, so that no save is still on its way
        page.locator("#settings").evaluate("form => form.submit()")
    return desk


def enter_players(page, camera, desk, language):
    page.goto(f"{desk}players/paste/")
    players = zip(PLAYERS[language].split(", "), RATINGS, strict=True)
    fill(page, text="\n".join(", ".join(f"{name} {rating}".split()) for name, rating in players))
    camera.take("players", "#list .card")  # not the upload, whose button is in the browser's own language
    page.locator("#list .primary").click()
    with page.expect_navigation():
        page.locator("button[name=add]").click()

    take_next_step(page)
    with page.expect_navigation():
        page.locator("button[name=colour][value=w]").click()
    camera.take("start-list", "main .split")
    with page.expect_navigation():
        page.locator("aside .primary").click()


def play_round(page, camera, desk, number):
    page.locator(f"#next-step form[action$='/rounds/{number}/pair/'] .primary").click()
    expect(page.locator("#publish")).to_be_visible()
    if number == 1:
        page.locator("aside form:has(#why-not)").evaluate("form => form.remove()")  # it would be cut in two
        camera.take("draft", "#about-event", "#next-step", "table.boards", "aside .card")
    take_next_step(page)
    expect(page.locator("#board-1")).to_be_focused()
    keys = RESULT_KEYS[number - 1]
    if number == 1:
        camera.take_pdf("printout", f"{desk}rounds/1/pack.pdf")
        for key in keys[:2]:
            with page.expect_response("**/boards/*/"):
                page.keyboard.type(key)
        page.reload()
        expect(page.locator("#board-3")).to_be_focused()
        camera.take("results", "#result-tools", "table.boards")
        keys = keys[2:]
    page.keyboard.type(keys)


def run_tournament(page, camera, language):
    desk = start_tournament(page, camera, language)
    enter_players(page, camera, desk, language)
    for number in range(1, ROUNDS + 1):
        play_round(page, camera, desk, number)
    expect(page.locator("#next-step a[href*='/report/']")).to_be_visible()
    page.goto(f"{desk}standings/")
    camera.take("standings", "main a[href$='/prizes/']", "table.standings")
    page.goto(f"{desk}report/")
    camera.take("report", "main .split")


def take_pictures(browser, language, folder):
    """The folder's pictures are replaced only when all the new ones have been taken."""
    with (
        tempfile.TemporaryDirectory() as data,
        tempfile.TemporaryDirectory() as taken,
        running_site(Path(data)) as site,
        browser.new_context(
            base_url=site.url,
            locale=language,
            viewport={"width": WIDTH, "height": 800},
            device_scale_factor=SCALE,
        ) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        page = page_load_waits.make_keys_and_scripts_wait(context.new_page())
        run_tournament(page, Camera(page, Path(taken)), language)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for picture in Path(taken).iterdir():
            shutil.copy(picture, folder)


def main():
    offered = list(dict(settings.LANGUAGES))
    parser = argparse.ArgumentParser(prog="make pictures", description=__doc__.partition("\n")[0])
    parser.add_argument(
        "languages", nargs="*", default=offered, help=f"of {', '.join(offered)}; by default all"
    )
    languages = parser.parse_args().languages
    if unknown := set(languages) - (set(offered) & HOSTS.keys() & PLAYERS.keys()):
        parser.error(f"not a language of the site, or not in HOSTS and PLAYERS: {', '.join(sorted(unknown))}")
    if not installed_browser():
        parser.error("needs Chromium or Chrome on PATH")
    with running_browser(
        "--disable-lcd-text"
    ) as browser:  # coloured edges on letters would use up the palette
        for language in languages:
            folder = settings.DOCS_DIR / "pictures" / language
            take_pictures(browser, language, folder)
            sizes = [picture.stat().st_size for picture in folder.iterdir()]
            print(f"{folder}: {len(sizes)} pictures, {sum(sizes) // 1000} kB")


if __name__ == "__main__":
    main()
