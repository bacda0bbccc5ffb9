"""With markup in every text field of every model, no page, file or letter lets it through.

It also fails if it has not seen some text field, template, or line of a template that prints such a field.
"""

import csv
import io
import json
import re

import icalendar
import openpyxl

from tests.tournaments.printing import reading
from tests.tournaments.security.awkward_site import KEPT
from tests.tournaments.security.site_walk import page_templates
from tests.tournaments.security.walking import Page
from trf_io import read_trf

FIELDS_ON_NO_PAGE = {"Upload.name", "Registration.latin_name", "HistoryEntry.token"}
TEMPLATES_WITHOUT_USERS_TEXT = {
    "413.html",
    "429.html",
    "503.html",
    "busy.html",
    "admin/backups/restore.html",
    "desk/no_worker.html",
}
ESCAPING_OFF = re.compile(r"\|\s*safe|autoescape\s+(off|false)", re.IGNORECASE)


def shown_in(response):
    """The kind of output and its text, once it is known to hold nothing but text."""
    kind, name = response.kind, response.get("Content-Disposition", "")
    assert not set(name) & set("<>\r\n\\/"), name
    if kind == "text/html":
        tags = Page(response).tags
        assert not any(tag == "zz" or "a" in attributes for tag, attributes in tags)
        return kind, response.body.decode().replace("&lt;zz", "<zz")
    if kind == "application/pdf":
        return kind, " ".join(reading.lines(response.body))
    if kind == "application/json":
        return kind, str(json.loads(response.body))
    if kind == "text/csv":
        cells = [cell for row in csv.reader(io.StringIO(response.body.decode("utf-8-sig"))) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)
        return kind, " ".join(cells)
    if "spreadsheet" in kind:
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(response.body)).active for cell in row]
        assert not any(cell.data_type == "f" for cell in cells)
        return "workbook", " ".join(str(cell.value) for cell in cells)
    if kind == "text/calendar":
        events = icalendar.Calendar.from_ical(response.body).events
        assert not any(event.errors or "Bcc" in event for event in events)
        return kind, " ".join(event["summary"] for event in events)
    if ".trf" in name:
        assert not any(line.startswith(b"Bcc") for line in response.body.splitlines())
        found = read_trf(response.body)
        assert not found.errors
        return "trf", " ".join(player.name for player in found.report.event.players)
    return kind, response.body.decode() if kind == "text/plain" else ""


def lines_that_print_a_text_field(names):
    printing = re.compile(rf"({{{{|{{% blocktranslate)[^}}]*(\.({'|'.join(names)})\b|\|titled)")
    for name, source in page_templates():
        yield from (
            (name, number) for number, line in enumerate(source.split("\n"), 1) if printing.search(line)
        )


def lets_markup_through(response):
    return response.kind == "text/html" and b"<zz" in response.body


def test_no_page_template_turns_escaping_off():
    assert [name for name, source in page_templates() if ESCAPING_OFF.search(source)] == []


def test_no_page_lets_markup_through(site_walk):
    wrong = [each for each in site_walk.answers if each.status >= 500 or lets_markup_through(each)]
    assert [f"{answer}: {answer.error or 'markup'}" for answer in wrong] == []


def test_the_walk_saw_every_field_template_and_line_that_prints_a_field(site_walk):
    """If this fails, add the state or the request that shows it to a group in security/states/."""
    marks, rendered = site_walk.marks, site_walk.rendered
    pages = b"".join(answer.body for answer in site_walk.answers if not answer.request.is_for_a_file())
    seen = set(re.findall(r"~\d+~", pages.decode(errors="replace")))
    assert {field for mark, field in marks.items() if mark not in seen} == FIELDS_ON_NO_PAGE
    with_variables = {name for name, source in page_templates() if "{{" in source}
    assert with_variables - {name for name, _line in rendered} <= TEMPLATES_WITHOUT_USERS_TEXT
    lines = set(lines_that_print_a_text_field({field.partition(".")[2] for field in marks.values()}))
    assert {line for line in lines - rendered if line[0] not in TEMPLATES_WITHOUT_USERS_TEXT} == set()


def test_awkward_text_stays_text_in_every_kind_of_output(site_walk):
    showing = set()
    for answer in site_walk.outputs:
        try:
            assert (answer.status, answer.was_redirected) == (200, False)
            kind, text = shown_in(answer)
            assert "\u202e" not in text and ">777" not in text.replace("&gt;", ">")
        except AssertionError as failure:
            raise AssertionError(f"{answer}: {failure}") from failure
        if "=1+1 <zz" in text:
            showing.add(kind)
    kinds = {"text/html", "text/plain", "text/csv", "application/pdf", "application/json", "workbook", "trf"}
    assert showing == kinds | {"text/calendar"}


def test_awkward_text_adds_no_header_to_a_letter(site_walk):
    assert sum(KEPT in letter.subject for letter in site_walk.letters) >= 5
    for letter in site_walk.letters:
        message = letter.message()
        assert "Bcc" not in message and message.get_content_type() == "text/plain"
        assert len(letter.recipients()) == 1
