"""A club secretary runs a tournament in Russian, and meets no English on any page, PDF or letter.

Everything that she types is Cyrillic, so a Latin word is the site's own. Controls are found by the translation of
their English text, so a better translation breaks nothing here.
"""

import re

import pytest
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from playwright.sync_api import expect

from pairing import Title
from tests.browser.secretary import Secretary
from tests.browser.shown_texts import Reader
from tests.browser.sites import running_site
from tests.mailbox import Mailbox, link_in
from tests.site.programs import free_port
from tests.tournaments.building import PASSWORD
from tests.tournaments.printing.reading import lines
from tournaments.forms.entry_list import EXAMPLE
from tournaments.models import User
from tournaments.services.state.tiebreak_names import WORDS as TIEBREAKS
from trf_io._internal import latin

EVENT = "Осенний кубок"
PLAYERS = """\
Соколов, Илья, 2104
Жукова, Анна, 2012
Орлов, Пётр, 19500
Белых, Вера, 1873
Алиев, Рустам, 1820
Кот, Юлия, 1777
Зуев, Олег"""
OTHER_NAMES = "Ершова, Нина; Белова, Ольга; Казань"
SECRETARY, OFFICER, ENTRANT = "club@example.org", "officer@example.org", "nina@example.org"
# All the Latin text that may be shown.
ALLOWED = [
    r"https?://\S+|127\.0\.0\.1\S+|\S+@example\.org|\.(xlsx?|ods)|<iframe .*</iframe>",
    r"\b(Burstein|(FIDE )?ID|TRF(16)?|PDF|CSV|JSON|ZIP|QR|Excel|A4|Letter|Enter|Esc|UTC|MSK|RUS|SWE)\b",
    r"Europe/Moscow|^[A-Z]{3} · (.*\b[A-Z]{3,4}$)?",  # the codes of the time zone and of currencies
    r"\bC\.?\d+",  # FIDE's rules and criteria
    rf"\b({'|'.join([*Title, *TIEBREAKS])})(/[A-Z]\d?)*\b|\(/P\)",
    # How the report, which is in English, spells the names and the time control.
    rf"\b({'|'.join(re.findall('[A-Za-z]+', latin(f'{EVENT} {PLAYERS} {OTHER_NAMES}')))})\b",
    re.escape("«15 min + 10 sec per move»"),
    # The names in the example of a list, and each language's name for itself.
    *map(re.escape, [EXAMPLE, *dict(settings.LANGUAGES).values()]),
]


def add_officer():
    """The site's administrator, who also reads the reports."""
    User.objects.create_superuser(OFFICER, PASSWORD, name="Фёдор", is_federation_staff=True, language="ru")


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as server:
        yield server


@pytest.fixture(scope="module")
def site(browser, mailbox, tmp_path_factory):
    port = free_port()
    with running_site(tmp_path_factory.mktemp("site"), port, **mailbox.site_settings(port)) as site:
        site.call_in_shell(add_officer)
        yield site


@pytest.fixture
def reader():
    return Reader(ALLOWED)


@pytest.fixture
def new_user(new_page, reader):
    """Someone at the front page, whose browser asks for Russian."""

    def arrive(*size):
        page = reader.watch(new_page(*size, locale="ru-RU", timezone_id="Europe/Moscow"))
        page.goto("/")
        return Secretary(page)

    with translation.override("ru"):
        yield arrive


def test_a_tournament_is_run_from_sign_up_to_the_federations_answer(new_user, reader, mailbox):
    desk = new_user()
    sign_up(desk)
    paste_the_players(desk)
    fill_in_the_settings(desk)
    phone = register(desk, new_user(375, 700), mailbox)
    book_byes(desk, phone)
    check_the_start_list(desk)
    play_round_1(desk)
    pair_round_2(desk)
    correct_a_game(desk)
    play_round_2(desk)
    play_round_3_by_hand(desk)
    undo_a_result(desk)
    follow_on_a_phone(phone)
    choose_the_prizes(desk)
    print_everything(desk, reader)
    fix_and_submit_the_report(desk)
    accept_the_report(new_user())
    read_the_answer(desk, mailbox)

    for letter in mailbox.received:
        reader.read(f"letter to {letter['To']}", [letter["Subject"], *letter.get_content().splitlines()])
    assert len([each for each in mailbox.received if each["To"] == ENTRANT]) > 1, "No pairing was mailed"
    assert _("Saving…") in reader.places, "A notice that soon went was not read"
    assert not reader.english(), "\n".join(reader.english())


def test_english_is_noticed_in_a_title_a_tooltip_and_a_passing_notice(new_user, reader):
    page = new_user().page
    page.evaluate("""async () => {
      document.title = "Front";
      document.querySelector("h1").title = "PDF file";
      const notice = document.body.appendChild(new Text("OK"));
      await new Promise(setTimeout);
      notice.remove();
    }""")
    assert set(reader.english()) == {"/: Front in “Front”", "/: file in “PDF file”", "/: OK in “OK”"}


def sign_up(desk):
    desk.open(_("Log in"))
    desk.open(_("Create an account"))
    desk.fill(_("Your name"), "Ольга Белова")
    desk.fill(_("E-mail address"), SECRETARY)
    desk.fill(_("Club"), "Клуб «Белая ладья»")
    desk.fill(_("Password"), "1234")
    desk.send(_("Create the account"))
    expect(desk.page.locator("#id_password_error")).not_to_be_empty()
    desk.fill(_("Password"), "ладья берёт пешку")
    desk.send(_("Create the account"))

    desk.open(_("New tournament"))
    desk.fill(pgettext("of an event or a club", "Name"), EVENT)
    desk.fill(pgettext("how many", "Rounds"), "3")
    desk.send(_("Create the tournament"))


def paste_the_players(desk):
    desk.open(_("Paste or upload a list instead"))
    desk.fill(_("One player to a line"), PLAYERS)
    desk.send(pgettext("verb", "Preview"))
    expect(desk.page.locator("#line-3 .fault")).to_contain_text("19500")
    desk.page.locator("#line-3").get_by_label(_("Rating")).fill("1950")
    desk.send(_("Check again"))
    desk.send(ngettext("Add %(players)s player", "Add %(players)s players", 7) % {"players": 7})

    desk.press(_("Edit %(name)s") % {"name": "Зуев, Олег"})
    editor = desk.page.locator("tr.editing")
    rating = editor.get_by_label(_("Rating"), exact=True)
    rating.fill("много")
    rating.press("Enter")
    expect(rating).to_have_attribute("aria-invalid", "true")
    rating.fill("1655")
    rating.press("Enter")
    expect(editor).to_have_count(0)


def fill_in_the_settings(desk):
    """All but the chief arbiter, whom the checklist will ask for."""
    page = desk.page
    desk.tab(_("Settings"))
    desk.fill(pgettext("points for a result", "Draw"), "половина")
    expect(page.locator("#id_draw_points_error")).not_to_be_empty()
    desk.fill(pgettext("points for a result", "Draw"), "0,5")
    desk.choose(_("Pairing system"), value="burstein")
    desk.press(_("Use this device’s time zone"))
    desk.fill(pgettext("where an event is held", "Place"), "Казань")
    desk.fill(_("Federation"), "RUS")
    desk.fill(_("First day"), "2026-10-03")
    desk.fill(_("Last day"), "2026-10-04")
    desk.fill(_("Time control"), "15+10")
    expect(page.locator("#time-control")).not_to_be_empty()
    expect(page.locator("#save-state")).to_have_text(_("Saved"))
    desk.open(_("Choose the tie-breaks"))


def register(desk, phone, mailbox):
    """Gives the entrant, at her own page."""
    desk.tab(_("Players"))
    desk.open(_("Registration"))
    desk.choose(_("Registration"), value="automatic")
    desk.fill(pgettext("how many may enter", "Places"), "12")
    desk.send(_("Save"))

    phone.page.goto(desk.page.url.replace("desk/registration/", "register/"))
    phone.fill(_("Last name"), "Ершова")
    phone.fill(_("First name"), "Нина")
    phone.fill(_("E-mail address"), ENTRANT)
    phone.send(_("Register"))
    phone.page.goto(link_in(mailbox.wait_for(ENTRANT, EVENT)))
    return phone


def book_byes(desk, phone):
    """One that the entrant asks for, and one that the desk is told of."""
    phone.choose(_("Round"), value="2")
    phone.choose(_("Kind of bye"), value="half_bye")
    phone.press(_("Send the request"))
    expect(phone.page.get_by_text(_("Waiting for the arbiter"))).to_be_visible()
    desk.page.reload()
    desk.open(f"{_('Requests')} (1)")
    desk.send(f"{_('Grant')} Ершова, Нина")

    desk.open(_("Byes and withdrawals"))
    desk.choose(_("Player"), label="Зуев, Олег")
    desk.choose(_("Round"), value="3")
    desk.send(pgettext("verb: a bye or a withdrawal", "Book"))
    assert len(desk.table("main")) == 2


def check_the_start_list(desk):
    desk.open(_("Check the start list"))
    desk.send(_("Draw by lot"))
    desk.send(_("White"))
    desk.send(_("List and colour are right"))


def play_round_1(desk):
    page = desk.page
    desk.pair(1)
    desk.publish(1)
    page.keyboard.type("15+m")
    expect(page.get_by_role("dialog")).to_contain_text("Белых")
    desk.press(f"p {_('Postpone')}")
    page.keyboard.type("/99\n")
    expect(page.locator("#found")).to_have_text(_("No board matches."))
    for key in "01":
        desk.fill(_("Find a board"), "4")
        page.keyboard.type(f"\n{key}")
    expect(page.locator("#result-news")).to_contain_text("1-0")

    page.get_by_role("button", name=_("Check slips")).click()
    page.keyboard.type("10")
    expect(page.locator("#board-2.refused")).to_contain_text("0-1")
    desk.press(_("Leave it"))


def pair_round_2(desk):
    """Burstein's first, with a look at why it is paired as it is."""
    page = desk.page
    player, met = desk.boards()[0]
    desk.pair(2)
    desk.choose(_("Player"), label=player)
    for opponent in (met, "Ершова, Нина", "Жукова, Анна", "Кот, Юлия"):
        desk.choose(_("Opponent"), label=opponent)
        desk.press(_("Ask the engine"))
        expect(page.locator("#why-not")).to_contain_text(opponent)
    desk.publish(2)
    desk.open(_("Search log"))
    expect(page.locator(".log-section").first).to_be_visible()


def correct_a_game(desk):
    page = desk.page
    desk.tab(_("Rounds"))
    desk.open(_("Round %(number)s") % {"number": 1})
    page.locator("#board-1").get_by_role("link", name=pgettext("verb", "Correct…")).click()
    desk.choose(_("Result"), label=_("Draw"))
    desk.fill(_("Reason"), "Ошибка в протоколе")
    desk.send(_("Show what will change"))
    desk.send(_("Correct it"))
    expect(page.locator("#board-1 [data-result]")).to_have_text("½-½")


def play_round_2(desk):
    desk.open_round(2)
    expect(desk.page.locator("#board-1")).to_be_focused()
    desk.page.keyboard.type("105")


def play_round_3_by_hand(desk):
    page = desk.page
    desk.pair(3)
    desk.publish(3)
    boards = desk.boards()
    page.keyboard.type("1")
    expect(desk.results()).to_have_count(1)
    desk.open(_("Change by hand"))
    for name in (boards[0][1], boards[1][0]):
        desk.fill(_("Find a player or board"), name)
        page.keyboard.press("Enter")
    desk.press(_("Save anyway"))
    expect(page.get_by_label(_("Reason"), exact=True)).to_be_focused()
    page.keyboard.type("Сели не за те доски")
    desk.send(_("Save anyway"))
    assert desk.boards()[0] == [boards[0][0], boards[1][0]]
    page.locator("#board-1").focus()
    page.keyboard.type("150")
    expect(desk.results()).to_have_count(3)


def undo_a_result(desk):
    desk.tab(_("History"))
    with desk.page.expect_navigation():
        desk.page.get_by_role("button", name=_("Undo"), exact=True).first.click()
    expect(desk.page.get_by_text(_("Undone"), exact=True)).to_be_visible()
    desk.open(_("Go back to before this"))
    desk.open_round(3)
    expect(desk.page.locator("#board-3")).to_be_focused()
    desk.page.keyboard.type("1")
    expect(desk.next_step).to_contain_text(_("Fix the rating report"))


def follow_on_a_phone(phone):
    phone.page.reload()
    for link in (EVENT, _("Pairings"), _("Standings"), _("Cross table"), "Ершова, Нина"):
        phone.open(link)


def choose_the_prizes(desk):
    desk.tab(_("Standings"))
    assert len(desk.table(".standings")) == 8
    desk.open(_("Prize list"))
    desk.open(_("Choose the prizes"))
    desk.fill(_("Prizes"), "500, 300")
    desk.fill(_("Highest rating"), "1899")
    desk.send(_("Add the category"))
    desk.open(_("Prize list"))


def print_everything(desk, reader):
    page = desk.page
    desk.tab(_("Print"))
    addresses = page.get_by_role("link", name="PDF").evaluate_all("links => links.map(link => link.href)")
    assert len(addresses) > 5
    for address in addresses:
        printed = lines(page.request.get(address).body())
        assert EVENT in " ".join(printed)
        reader.read(address, printed)
    with page.expect_popup() as opened:
        desk.follow(f"{_('Result slips')}: {_('Web page')}")
    expect(opened.value.get_by_role("link", name=_("Back to the desk"))).to_be_visible()
    opened.value.close()


def fix_and_submit_the_report(desk):
    page, submit = desk.page, _("Submit to the federation")
    desk.open(_("Open the checklist"))
    expect(page.get_by_role("button", name=submit)).to_be_disabled()
    page.locator("#checklist a[href$='chief_arbiter']").click()
    desk.fill(_("Chief arbiter"), "Белова, Ольга")
    expect(page.locator("#save-state")).to_have_text(_("Saved"))
    desk.open(_("Open the report"))
    desk.fill(_("Note to the federation (optional)"), "Наш первый отчёт.")
    desk.send(submit)


def accept_the_report(officer):
    officer.open(_("Log in"))
    officer.fill(_("E-mail address"), OFFICER)
    officer.fill(_("Password"), PASSWORD)
    officer.send(_("Log in"))
    officer.open(_("Federation"))
    officer.open(EVENT)
    officer.fill(_("Comment to the club"), "Спасибо, всё верно.")
    officer.send(_("Accept"))


def read_the_answer(desk, mailbox):
    assert "Спасибо, всё верно." in mailbox.wait_for(SECRETARY, EVENT)
    desk.page.reload()
    desk.open(_("All submissions and answers"))
    expect(desk.page.get_by_text("Спасибо, всё верно.")).to_be_visible()
