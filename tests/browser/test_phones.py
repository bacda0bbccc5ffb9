"""Every public page at 375 px, in every language and both themes: its width, and axe-core's checks."""

from importlib.resources import files

import pytest
from django.conf import settings

from tests.browser import sample_congresses, sample_round_robins
from tests.browser.organiser import ClubOwner
from tests.browser.sites import running_site
from tests.browser.square_desk import SquareDesk
from tests.languages import sample_pages

WIDTH = 375
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A theme changes colours alone, so the second one needs only the rules that look at them.
RULES = {
    "light": {"type": "tag", "values": STANDARDS},
    "dark": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]},
}
VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
OUT_OF_SIGHT = """(selectors) => {
  const { scrollWidth, clientWidth } = document.documentElement;
  const isLost = (selector) => {
    const element = document.querySelector(selector);
    const box = element?.getBoundingClientRect();
    const frame = element?.closest(".sheet")?.getBoundingClientRect() ?? { left: 0, right: clientWidth };
    return !box?.width || box.left < frame.left || box.right > frame.right + 0.5;
  };
  const lost = selectors.filter(isLost).map((selector) => `out of sight: ${selector}`);
  return scrollWidth > clientWidth ? [`scrolls sideways: ${scrollWidth} px`, ...lost] : lost;
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with running_site(tmp_path_factory.mktemp("site")) as site:
        site.pages = [
            page
            for build in (
                sample_pages.build,
                sample_round_robins.public_pages,
                sample_congresses.public_pages,
            )
            for page in site.call_in_shell(build)
        ]
        yield site


@pytest.fixture
def new_phone(new_page):
    def open_page(language):
        page = new_page(WIDTH, 667, locale=language)
        page.add_init_script(AXE)
        return page

    return open_page


def faults_of(page, what_matters):
    faults = []
    for theme, rules in RULES.items():
        page.emulate_media(color_scheme=theme)
        found = page.evaluate(OUT_OF_SIGHT, what_matters) + page.evaluate(VIOLATIONS, rules)
        faults += [f"{theme}, {fault}" for fault in found]
    return faults


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_public_page_fits_a_phone_and_is_accessible(site, new_phone, complaints, language):
    page = new_phone(language)
    faults = []
    for route, path, what_matters, status in site.pages:
        assert page.goto(f"{path}?lang={language}" if route.endswith("hall") else path).status == status, path
        assert page.get_attribute("html", "lang") == language
        faults += [f"{path}, {fault}" for fault in faults_of(page, what_matters)]
    complaints[:] = [complaint for complaint in complaints if "status of 404" not in complaint]
    assert not faults, "\n".join(faults)


def test_each_result_in_the_square_table_is_a_target_of_24_px(site, new_phone):
    """axe-core lets a smaller one pass for as long as it has no close neighbour."""
    page = new_phone("en")
    page.goto([path for route, path, *_ in site.pages if route == "crosstable"][-1])
    sides = "links => links.flatMap(link => [link.offsetWidth, link.offsetHeight])"
    assert min(page.locator(".square .game a").evaluate_all(sides)) >= 24


def test_the_desk_keeps_its_buttons_in_sight_on_a_phone(site, new_page):
    organiser = ClubOwner(site, page := new_page(WIDTH, 667))
    organiser.start_in_round_1({name: 2000 + n for n, name in enumerate(sample_pages.NAMES)})
    for path, what_matters in {
        "rounds/1/": ["[data-more]", ".name ~ .name"],
        "rounds/1/by-hand/": ["[data-remove]"],
        "players/": [".plan select", ".actions button"],
        "registration/": [".actions button"],
        "history/": [".actions > *"],
    }.items():
        page.goto(f"{organiser.public_path}desk/{path}")
        assert page.evaluate(OUT_OF_SIGHT, what_matters) == [], path


def test_a_round_robins_desk_fits_a_phone_and_is_accessible(site, new_phone):
    organiser = ClubOwner(site, page := new_phone("en"))
    players = {name: 2000 + n for n, name in enumerate(sample_pages.NAMES[:5])}
    organiser.start_with_entries(players, format="round_robin", cycles=2)
    faults = []

    def check(state, *what_matters):
        faults.extend(f"{state}, {fault}" for fault in faults_of(page, what_matters))

    organiser.follow("Draw the numbers")
    organiser.press("Type in the numbers")
    page.get_by_role("button", name="Save the numbers").wait_for()
    check("typing the numbers", ".drawn input", ".drawn .name", "[value=typed]")
    organiser.press("Number by rating")
    page.locator("#preview").wait_for()
    check("the draw", "aside .primary", ".drawn .actions a", "#preview .name ~ .name")
    organiser.press("Publish the schedule")
    page.get_by_role("heading", name="The schedule is published").wait_for()
    page.goto(f"{organiser.public_path}desk/rounds/")
    check("the rounds", ".games a")
    square = SquareDesk(page)
    square.open(organiser.public_path)
    square.cell(1, 2).first.click()
    check("the square table", "#square .chosen", "#chosen-game tr:not([hidden]) [data-more]")
    assert not faults, "\n".join(faults)


def test_the_checks_notice_a_wide_page_and_a_faint_text(site, new_phone):
    page = new_phone("en")
    page.goto("/about/")
    # Apart, because axe cannot judge the contrast of a text that leaves its background.
    page.locator("h1").evaluate("heading => heading.style.width = '600px'")
    page.locator("main p").first.evaluate("text => text.style.color = '#333'")
    found = [fault.partition(":")[0] for fault in faults_of(page, ["h1"])]
    assert {"light, scrolls sideways", "light, out of sight", "dark, color-contrast"} <= set(found)
    assert "light, color-contrast" not in found


def test_the_switch_works_without_javascript_and_keeps_the_page(site, new_page):
    page = new_page(WIDTH, 667, java_script_enabled=False)
    standings = next(path for route, path, *_ in site.pages if route == "standings")
    page.goto(f"{standings}?round=1")
    page.get_by_role("link", name="Türkçe").click()
    page.get_by_role("heading", name="1. tur sonunda sıralama").wait_for()
    page.get_by_role("link", name="Çapraz tablo").click()
    page.get_by_role("heading", name="sonunda çapraz tablo").wait_for()
