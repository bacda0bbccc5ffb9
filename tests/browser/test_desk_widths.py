"""In every language the desk fits a laptop of 1280 px, and its result pages a phone of 375 px."""

from itertools import chain
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser import sample_congresses, sample_round_robins
from tests.browser.results_desk import ResultsDesk
from tests.browser.sites import running_site
from tests.browser.square_desk import SquareDesk
from tests.languages import sample_desks
from tournaments.services.state.board_outcomes import PLAYING, WHITE_WINS

LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
LAPTOP, PHONE = (1280, 800), (375, 667)
# Allowed only where English has the same fault.
CAUSED_BY_LONG_NAMES = ("scrolls sideways", "cuts its text off")


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as site:
        site.session, site.pages, site.addresses, site.trf = site.call_in_shell(sample_desks.build)
        pages, site.addresses["round robin"] = site.call_in_shell(sample_round_robins.desk_pages)
        site.pages += pages + site.call_in_shell(sample_congresses.desk_pages)
        yield site


@pytest.fixture
def new_desk(site, new_page):
    def open_page(size, language):
        page = new_page(*size, locale=language)
        page.context.add_cookies([{"name": "sessionid", "value": site.session, "url": site.url}])
        return page

    return open_page


def faults_in(page, states, language):
    """`states` brings the page into one state after another, and yields the name of each."""
    faults = {}
    for state in states:
        assert page.evaluate("document.documentElement.lang") == language
        faults |= {f"{state}: {fault}": text for fault, text in page.evaluate(LAYOUT_FAULTS)}
    return faults


def plain_pages(page, site):
    for path in site.pages:
        response = page.goto(path)
        assert response.ok and not response.request.redirected_from, path
        yield path


def previews(page, site):
    page.goto(f"{site.addresses['coming']}players/paste/")
    yield "pasting"
    rows = ("Преображенский;Владислав;2012;01/02/2010", "Орлов;Пётр;19500;03/04/2011", "Ek;Bo;x;")
    page.locator("[name=text]").fill("\n".join(rows))
    page.locator("#list .primary").first.click()
    expect(page.locator("tr.faulty").first).to_be_visible()
    yield "a pasted list with faults"

    page.goto(f"{site.addresses['club']}import/")
    file = {"name": "open.trf", "mimeType": "text/plain", "buffer": site.trf}
    page.locator("[type=file]").set_input_files(file)
    yield "choosing a TRF"
    page.locator("main .primary").click()
    expect(page.locator("[name=confirm]")).to_be_visible()
    yield "an import's preview"


def editors(page, site):
    page.goto(f"{site.addresses['coming']}players/")
    page.locator("[id^=edit-]").first.click()
    expect(page.locator("tr.editing")).to_be_visible()
    yield "editing a player"

    page.goto(f"{site.addresses['playing']}rounds/3/by-hand/")
    for seat in (1, 2):
        page.locator("[data-entry]").nth(seat).click()
    expect(page.locator("#save")).to_be_visible()
    yield "pairing by hand"


def result_page(page, site):
    """It leaves the results as they were, so the next language meets the same round."""
    desk, slug = ResultsDesk(page), site.addresses["playing"].split("/")[2]
    page.goto(f"{site.addresses['playing']}rounds/3/")
    expect(desk.row(3)).to_be_focused()
    yield "playing"

    site.call_in_shell(sample_desks.enter_at_another_desk, slug, 3, WHITE_WINS)
    page.keyboard.press("0")
    expect(page.locator("#board-3.refused")).to_be_visible()
    site.call_in_shell(sample_desks.enter_at_another_desk, slug, 3, PLAYING)
    yield "a refused result"

    page.reload()
    page.locator("details.no-shows summary").click()
    yield "who forfeited"
    page.locator("details.no-shows summary").click()

    desk.row(3).locator("[data-more]").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield "the More dialog"
    page.keyboard.press("Escape")

    page.locator("#second-pass").click()
    desk.row(1).locator(".outcomes button").first.click()
    expect(page.locator("#board-1.refused")).to_be_visible()
    yield "a slip that differs"

    page.goto(f"{site.addresses['playing']}rounds/2/")
    yield "an earlier round with a postponed game"

    page.goto(f"{site.addresses['draft']}rounds/2/")
    page.locator("main details.notice > summary").click()
    for field, index in (("first", 1), ("second", 2)):
        page.locator(f"[name={field}]").select_option(index=index)
    page.locator("form:has(#why-not) button").click()
    expect(page.locator("#why-not")).not_to_be_empty()
    yield "a draft"


def square_table(page, site):
    page.goto(f"{site.addresses['round robin']}square/")
    yield "the square table"
    postponed = SquareDesk(page).cell(5, 3).first
    expect(postponed).to_have_text("…")
    postponed.click()
    yield "a postponed game under the square table"


@pytest.mark.parametrize(
    ("size", "walks"),
    [
        (LAPTOP, (plain_pages, previews, editors, result_page, square_table)),
        (PHONE, (result_page, square_table)),
    ],
    ids=["laptop", "phone"],
)
def test_the_desk_fits_in_every_language(site, new_desk, size, walks):
    found = {}
    for language in dict(settings.LANGUAGES):
        with new_desk(size, language) as page:
            found[language] = faults_in(page, chain(*(walk(page, site) for walk in walks)), language)

    excused = {fault for fault in found["en"] if fault.endswith(CAUSED_BY_LONG_NAMES)}
    faults = [
        f"{language}, {fault}: {text}"
        for language in found
        for fault, text in found[language].items()
        if fault not in excused
    ]
    assert not faults, "\n".join(faults)


def test_each_kind_of_fault_is_noticed(site, new_desk):
    page = new_desk(LAPTOP, "en")
    page.goto(f"{site.addresses['playing']}byes/")
    for selector, style in {
        "footer": "width: 1300px",
        "h1": "width: 3em",
        "table": "width: 1200px",
        "[name=kind]": "width: 4em",
        ".heading .button": "width: 2em",
        ".tabs a:last-child": "margin-left: -4em",
    }.items():
        page.locator(selector).first.evaluate("(element, style) => element.style.cssText = style", style)
    assert {fault for fault, _text in page.evaluate(LAYOUT_FAULTS)} == {
        "body is wider than the window",
        "h1 breaks a word",
        "div.sheet 1 scrolls sideways",
        "select.kind cuts its text off",
        "a.button is too narrow for its text",
        "a overlaps a",
    }
