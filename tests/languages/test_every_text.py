"""Every route is walked in the pseudo-language, where a Latin word is one that was not translated.

The walk is in tests/tournaments/security/site_walk.py. Its site is built in English, and its pages are opened in
English first, so a sentence that is stored or cached in one language shows too. So does a `Message` that is shown
without `in_words`.
"""

import io
import json
import re

import icalendar
import openpyxl
from django.conf import settings
from django.urls import get_resolver
from django.utils import translation

from pairing import Title
from tests.languages import pseudo
from tests.languages.latin import texts_of_html, texts_of_json
from tests.languages.texts import TEMPLATES
from tests.tournaments.printing import reading
from tests.tournaments.views.test_routes import routes
from tournaments.messages import in_words
from tournaments.services.state.tiebreak_names import WORDS as TIEBREAKS

# What these routes give is not read. Any page that they give instead, such as a refusal, is.
FOR_PROGRAMS = {
    "healthz": "JSON for a monitor",
    "t/<slug:slug>/standings.json": "JSON",
    "t/<slug:slug>/pairings.json": "JSON",
    "clubs/<slug:slug>/personal-data/export/": "JSON",
    "t/<slug:slug>/rounds/<int:number>/input.trf": "TRF",
    "t/<slug:slug>/desk/report/<slug:version>/": "TRF",
    "clubs/<slug:slug>/reports/<int:report_id>/<int:number>/": "TRF",
    "federation/reports/<int:report_id>/<int:number>/": "TRF",
    "federation/events/<slug:slug>/trf/": "TRF",
    "admin/tournaments/<int:object_id>/trf/": "TRF",
    "t/<slug:slug>/desk/save/": "a save",
    "c/<slug:slug>/desk/save/": "a save",
    "t/<slug:slug>/invitation.pdf": "the organiser's own file",
    "admin/backups/<str:name>/": "a backup",
    "admin/jsi18n/": "Django's own translations, as a script",
}

NO_SIGN_OF_SUCCESS = {
    "t/<slug:slug>/desk/registration/<int:entry_id>/paid/": "answers with the button, and writes no history",
    "mail/<int:registration_id>/": "answers with the page, and writes no history",
    "admin/users/<int:object_id>/reset-link/": "answers with the link",
}
# It takes a broken request or a broken site to see these, as in test_error_pages.py.
ERROR_PAGES = {"400.html", "403_csrf.html", "413.html", "500.html", "503.html", "busy.html"}

SAME_IN_EVERY_LANGUAGE = [
    # What the walk's users typed: AWKWARD, whole or cut, and names as a TRF or an address spells them.
    r"\S*[<{}%&\\|]\S*|a='\"…|Bcc:( x)?|\bx \\end|11-zz-\w+|\b(Snova|Turnir|ladya|peshka)\b",
    # Addresses, paths and the names of files.
    r"https?://\S*|(?<!\w)/\S+/\S*|\S*@example\.org|\S+\.backup",
    r"\((turnir|easter-congress)[-\d]*\)",  # a congress's slug, after its name
    "“(ID|Name|Rating|FIDE ID|Club)”",  # the headings of RATING_LIST
    # Names of formats, FIDE's codes, and its rules' criteria.
    r"\b(Burstein|FIDE|TRF\d*|CSV|XLSX|Excel|JSON|PDF|UTC|SWE|utf-8|K|C\d+)\b",
    rf"\b({'|'.join([*Title, *TIEBREAKS])})(/[A-Z]\d?)*\b",
    # A time zone's and a currency's code. ICU names the currencies, in English for a language that it lacks.
    r"\bEurope/Amsterdam\b|^[A-Z]{3} · .+|\bEUR\b",
    # Each language's name for itself.
    *dict(settings.LANGUAGES).values(),
]
_LATIN = re.compile("[A-Za-z]")
_SAME = re.compile("|".join(SAME_IN_EVERY_LANGUAGE))


def untranslated(texts):
    with_latin = filter(_LATIN.search, set(texts))
    return {" ".join(text.split())[:200] for text in with_latin if _LATIN.search(_SAME.sub("", text))}


def is_for_programs(answer):
    return answer.route in FOR_PROGRAMS or answer.kind == "application/zip"  # of TRFs


def texts_of(answer):
    """All that a person may read of it. A new kind of answer is read as plain text."""
    yield from map(str, answer.messages)
    yield from map(in_words, answer.summaries)
    if answer.kind == "text/html":
        yield from texts_of_html(answer.body.decode(), pseudo.CODE)
    elif is_for_programs(answer):
        return
    elif answer.kind == "application/json":
        yield from texts_of_json(json.loads(answer.body))
    elif answer.kind == "application/pdf":
        yield from reading.lines(answer.body)
    elif answer.kind == "text/calendar":
        for event in icalendar.Calendar.from_ical(answer.body).events:
            yield from (str(event.get(name, "")) for name in ("summary", "location", "description"))
    elif "spreadsheet" in answer.kind:
        sheet = openpyxl.load_workbook(io.BytesIO(answer.body)).active
        yield from [sheet.title, *(str(value) for row in sheet.values for value in row if value)]
    else:
        yield from answer.body.decode(errors="replace").splitlines()


def test_no_answer_has_a_text_that_was_not_translated(site_walk, pseudo_language):
    found = {}
    with translation.override(pseudo_language):
        for answer in site_walk.answers:
            for text in untranslated(texts_of(answer)):
                found.setdefault(text, answer)
    assert not found, "\n".join(f"{answer}: {text}" for text, answer in found.items())


def test_no_letter_has_a_text_that_was_not_translated(site_walk):
    lines = [line for letter in site_walk.letters for line in (letter.subject, *letter.body.splitlines())]
    assert untranslated(lines) == set()


def test_the_walk_got_an_answer_from_every_route(site_walk):
    """If this fails, add the route to routes.txt, or a request that it answers to site_walk.py."""
    every_route = set(routes(get_resolver().url_patterns))
    assert every_route - {answer.route for answer in site_walk.answers if answer.status == 200} == set()
    assert FOR_PROGRAMS.keys() - every_route == set()


def test_the_walk_had_a_post_accepted_wherever_it_sent_one(site_walk):
    """Otherwise it has seen only the route's refusals: add a request that succeeds to site_walk.py."""
    posts = [answer for answer in site_walk.answers if answer.request.method == "post"]
    accepted = {answer.route for answer in posts if answer.was_accepted}
    assert {answer.route for answer in posts} - accepted == NO_SIGN_OF_SUCCESS.keys()


def test_the_walk_rendered_every_template(site_walk):
    """If this fails, add the state or the request that shows it to a group in security/states/."""
    templates = {path.relative_to(TEMPLATES).as_posix() for path in TEMPLATES.rglob("*.*")}
    assert templates - {name for name, _line in site_walk.rendered} == ERROR_PAGES
