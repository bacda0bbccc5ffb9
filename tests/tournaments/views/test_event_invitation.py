"""An event's invitation: its Markdown, its PDF and its page at the desk."""

import gzip
import random
import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.tournaments.congresses import build_congress
from tests.tournaments.views.reading import at
from tournaments.description_html import render
from tournaments.jobs import cleanup
from tournaments.models import InvitationPdf, Tournament
from tournaments.services import history, saves
from tournaments.services.refusals import Refused
from tournaments.services.saves import congress_saves, file_format
from tournaments.services.saves.export_rows import rows_of
from tournaments.services.storage import invitation_pdfs
from tournaments.services.tournament import copying, invitation, settings


def pdf(body=b"one"):
    return b"%PDF-1.7\n" + body + b"\n%%EOF\n"


def set_pdf(event, data):
    invitation.set_pdf(event, data, replacing=event.invitation_pdf, by=None)


def undo_last(event):
    history.undo(event, event.history.latest("revision").revision, by=None)
    event.refresh_from_db()


@pytest.fixture
def event(make_event):
    return make_event(players=0)


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("one\ntwo\n\nthree", "<p>one<br>two</p><p>three</p>"),
        ("## a\n#### b\n## c\n# d", "<h3>a</h3><h4>b</h4><h3>c</h3><h3>d</h3>"),
        ("- a\n  - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("<b>x</b> `<i>`", "<p>&lt;b&gt;x&lt;/b&gt; <code>&lt;i&gt;</code></p>"),
        ("[a](javascript:x) [b](/logout/)", "<p>[a](javascript:x) [b](/logout/)</p>"),
        ("[a](tel:123)", '<p><a href="tel:123" rel="nofollow">a</a></p>'),
        (
            "![map](https://example.org/m.png)",
            '<p><a href="https://example.org/m.png" rel="nofollow">map</a></p>',
        ),
        ("eva@example.org", '<p><a href="mailto:eva@example.org">eva@example.org</a></p>'),
    ],
)
def test_markdown(source, html):
    assert render(source).strip() == html


def test_any_text_gives_only_safe_and_balanced_tags():
    bits = [
        *"*_`[]()<>\"'|#!\n\n  ",
        "](",
        "\n- ",
        "\n> ",
        "\n|-|-|\n",
        "```",
        "~~",
        "&#106;",
        "a",
        "<script>",
    ]
    bits += ["javascript:x", "data:image/png;x", "https://example.org/", "[a](https://example.org/"]
    known = r"p|h[3-6]|ul|ol|li|em|strong|s|code|pre|blockquote|table|thead|tbody|tr|th|td|div|a|br|hr"
    attribute = (
        r' (href="(https?://|mailto:|tel:)[^"]*"|rel="nofollow"|scope="col"|class="sheet"|tabindex="0")'
    )
    chance = random.Random(1)
    for _ in range(400):
        source, opened = "".join(chance.choices(bits, k=25)), []
        for tag in re.findall("<[^>]*>?", render(source)):
            found = re.fullmatch(f"<(/?)({known})({attribute})*>", tag)
            assert found, source
            if found[1]:
                assert opened.pop() == found[2], source
            elif found[2] not in ("br", "hr"):
                opened.append(found[2])
        assert not opened, source


@pytest.mark.parametrize(
    "source",
    ["*" * 2000 + "a" + "*" * 2000, "|a" * 500 + "\n" + "|-" * 500 + "\nb" * 1000],
    ids=["nesting", "table"],
)
def test_a_short_text_cannot_make_a_huge_page(source):
    assert len(render(source)) < 10 * len(source)


def test_the_desk_writes_previews_and_saves_it(desk, event):
    address, typed = (
        at("desk_invitation", event),
        {"description": "# Prizes\r\n\r\n- a\r\n  - b", "venue": "Hall"},
    )
    assert 'id="invitation"' not in desk.get(at("event", event)).text
    assert "<h3>Prizes</h3>" in desk.post(address, typed, headers={"HX-Request": "true"}).text
    assert not Tournament.objects.get().has_invitation
    desk.post(address, typed | {"pdf": SimpleUploadedFile("Inbjudan.PDF", pdf())})
    assert Tournament.objects.get().description == "# Prizes\n\n- a\n  - b"
    with CaptureQueriesContext(connection) as queries:
        page = desk.get(at("event", event)).text
    assert "<h3>Prizes</h3>" in page and at("invitation_pdf", event) in page
    assert not any("invitationpdf" in query["sql"] for query in queries)


def test_a_stale_page_overwrites_nothing(desk, event):
    settings.update(event, {"venue": "Theirs"}, by=None)
    typed = {"seen": '{"venue": ""}', "venue": "Mine", "pdf": SimpleUploadedFile("a.pdf", pdf())}
    page = desk.post(at("desk_invitation", event), typed).text
    assert "changed this to “Theirs”" in page and "choose the PDF again" in page
    assert list(Tournament.objects.values_list("venue", "invitation_pdf")) == [("Theirs", "")]


def test_a_refused_save_leaves_no_pdf(event, club):
    set_pdf(event, pdf())
    rows, file = list(rows_of(event)), BytesIO()
    file_format.write(saves.FORMAT, [*rows, ("round", {"number": 2})], file)
    Tournament.objects.update(invitation_pdf="")
    InvitationPdf.objects.all().delete()
    with pytest.raises(Refused, match="Round 1 is missing"):
        saves.load(club, file, by=None)
    assert not InvitationPdf.objects.exists()


def test_a_line_break_counts_once_towards_the_limit(event):
    settings.update(event, {"description": "a\r\n" * 5000}, by=None)
    with pytest.raises(Refused, match="at most 10000"):
        settings.update(event, {"description": "a" * 10_001}, by=None)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", "not a PDF"),
        (b"<html>" + pdf(), "not a PDF"),
        (pdf()[:-5], "cut short"),
        (pdf(b"x" * invitation_pdfs.MAX_BYTES), "limit of 5 MB"),
    ],
    ids=["empty", "html", "cut", "large"],
)
def test_a_bad_file_is_refused_and_what_was_typed_is_kept(desk, event, data, fault):
    answer = desk.post(
        at("desk_invitation", event), {"venue": "Hall", "pdf": SimpleUploadedFile("a.pdf", data)}
    )
    assert fault in answer.context["pdf_form"].errors["pdf"][0] and 'value="Hall"' in answer.text
    assert not Tournament.objects.get().has_invitation and not InvitationPdf.objects.exists()


def test_the_pdf_is_a_download_under_the_events_visibility(desk, event):
    visitor, address = Client(), at("invitation_pdf", event)
    set_pdf(event, pdf())
    answer = visitor.get(address)
    assert (answer.content, answer["Content-Type"]) == (pdf(), "application/pdf")
    assert (
        answer["Content-Disposition"].startswith("attachment")
        and "sandbox" in answer["Content-Security-Policy"]
    )
    assert answer["X-Content-Type-Options"] == "nosniff"
    again = {"If-None-Match": answer["ETag"]}
    assert visitor.get(address, headers=again).status_code == 304
    settings.update(event, {"visibility": "private"}, by=None)
    assert visitor.get(address, headers=again).status_code == 404
    assert desk.get(address)["Cache-Control"] == "private, no-store"


def test_a_congress_has_one_pdf_and_undo_brings_back_the_old_one(desk, club, owner):
    _congress, (first, second, third) = build_congress(club, owner, players=())
    assert "holds for all sections" in desk.get(at("desk_invitation", first)).text
    set_pdf(first, pdf())
    assert InvitationPdf.objects.count() == 1
    with pytest.raises(Refused, match="Someone else"):
        invitation.set_pdf(second, pdf(b"two"), replacing="", by=None)
    desk.post(at("desk_invitation", second), {"remove_pdf": "on", "seen_pdf": first.invitation_pdf})
    assert desk.get(at("invitation_pdf", third)).status_code == 404
    undo_last(second)
    assert desk.get(at("invitation_pdf", third)).content == pdf()


def test_unused_pdfs_are_bounded_and_expire(event):
    for number in range(invitation_pdfs.MOST_UNUSED + 3):
        set_pdf(event, pdf(b"%d" % number))
    assert InvitationPdf.objects.count() == invitation_pdfs.MOST_UNUSED + 1
    InvitationPdf.objects.update(last_used_at=timezone.now() - timedelta(days=31))
    cleanup.delete_expired()
    assert InvitationPdf.objects.get().digest == event.invitation_pdf
    with pytest.raises(Refused, match="no longer kept"):
        undo_last(event)


def test_the_largest_pdf_is_in_a_save_but_not_in_next_years_event(event, club):
    data = pdf(b"x" * (invitation_pdfs.MAX_BYTES - len(pdf(b""))))
    settings.update(event, {"description": "a\n\nb", "round_time_1": "19:00"}, by=None)
    set_pdf(event, data)
    following = copying.create(event, {"name": "Next"}, by=None)
    assert (following.description, following.invitation_pdf, following.round_times) == ("a\n\nb", "", [])
    file = BytesIO(saves.save(event))
    InvitationPdf.objects.all().delete()
    loaded = saves.load(club, file, by=None)
    assert (invitation_pdfs.data_of(loaded), loaded.description, loaded.round_times) == (
        data,
        "a\n\nb",
        ["19:00"],
    )


@pytest.mark.parametrize("row", [None, {"data": "PGh0bWw+"}, {"data": 5}, {"data": "å"}, {}])
def test_a_save_with_a_bad_or_missing_pdf_is_refused(event, club, row):
    set_pdf(event, pdf())
    rows, file = list(rows_of(event, with_pdf=False)), BytesIO()
    file_format.write(saves.FORMAT, rows + [("invitationpdf", row)] * (row is not None), file)
    InvitationPdf.objects.all().delete()
    with pytest.raises(Refused):
        saves.load(club, file, by=None)
    assert Tournament.with_deleted.count() == 1 and not InvitationPdf.objects.exists()


def test_a_congresss_save_holds_its_pdf_once(club, owner):
    congress, sections = build_congress(club, owner, players=())
    set_pdf(sections[0], pdf())
    saved = congress_saves.save(congress)
    assert gzip.decompress(saved).count(b'["invitationpdf"') == 1
    InvitationPdf.objects.all().delete()
    loaded = congress_saves.load(club, BytesIO(saved), by=None)
    assert [invitation_pdfs.data_of(section) for section in loaded.sections.all()] == [pdf()] * 3
