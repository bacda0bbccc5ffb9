"""What is said about a file, and about a rating report, comes in the reader's language."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from tests.languages.latin import latin_words
from tests.languages.sample_pages import CLUB, NAMES
from tests.tournaments.building import entry
from tests.tournaments.federation.report_actions import correct, fresh
from tests.tournaments.views.importing import upload
from tests.tournaments.views.reading import at, words
from tests.trf_io.events import player_line, trf
from tournaments.models import Club, Submission, User
from tournaments.services.participants import entries
from tournaments.services.rating_reports import submitting
from tournaments.services.tournament import settings

DETAILS = {"name": "Кубок", "place": "Казань", "chief_arbiter": "Белова"}


@pytest.fixture
def foreign(pseudo_language, owner, club):
    """The browser of the club's owner, who is on the federation's staff too, and reads the pseudo-language."""
    User.objects.update(name="Ольга", language=pseudo_language, is_federation_staff=True)
    Club.objects.update(name=CLUB)
    owner.refresh_from_db()
    client = Client(headers={"Accept-Language": pseudo_language})
    client.force_login(owner)
    return client


@pytest.fixture
def english_on(pseudo_language):
    return lambda page, names="Burstein|Excel": latin_words(page, pseudo_language, names)


@pytest.fixture
def cup(make_event):
    return lambda played, **more: make_event(
        [{"name": name} for name in NAMES[:4]], 2, played, **DETAILS | more
    )


def test_a_lists_preview(foreign, english_on, cup):
    listed = "Список\nИмя;Рейтинг;Дата рождения;Пол;Прочее\nЯн;много;;;да\nИлья;1900;01/02/03;кот\nИлья;1900;01/02/03\n"
    page = upload(foreign, at("desk_paste", cup(0)), listed.encode("cp1251"))
    assert all(page.context[part] for part in ("faulty", "findings", "date_question", "encodings"))
    assert english_on(page) == set()


@pytest.mark.parametrize("content", [b"%PDF", b"PK\x03\x04", b"001"])
def test_a_refused_file(foreign, english_on, cup, club, content):
    page = upload(
        foreign, at("import_event", club) if content == b"001" else at("desk_paste", cup(0)), content
    )
    assert 'aria-invalid="true"' in page.text or 'class="fault"' in page.text
    assert english_on(page) == set()


def test_an_imports_preview(foreign, english_on, club):
    """With more rounds to come, the file is no round robin, and so has an initial colour."""
    players = player_line(1, "2.0", "   2 w 1", name="Ян"), player_line(2, "0.0", "   1 b 0", name="Ян")
    page = upload(
        foreign, at("import_event", club), trf("012 Кубок", "032 Россия", "142 3", "202 ЁЖ", *players)
    )
    codes = {finding.code for finding in page.context["findings"]}
    assert {"total-mismatch", "initial-colour", "unknown-tiebreak", "left-out-federation"} <= codes
    assert english_on(page) == set()


def test_the_checklist_at_the_desk(foreign, english_on, cup):
    event = cup(2, fide_rated=True)
    report, refusal = (
        foreign.get(at("desk_report", event)),
        foreign.post(at("desk_report", event), {"note": ""}),
    )
    assert report.context["review"].errors and refusal.context["form"].errors
    # The checklist shows each name in Latin letters too.
    assert english_on(report, "Excel|Burstein|“.*?”") | english_on(refusal, "Excel|Burstein|“.*?”") == set()


def test_a_submitted_checklist_is_worded_for_each_reader(foreign, english_on, cup, owner, pseudo_language):
    event = cup(2, time_control="40/90, 30+30")
    for tpn in range(1, 5):
        entries.edit(entry(event, tpn), {"latin_name": "ABCD"[tpn - 1] * 2}, by=None)
    with translation.override("ru"):
        report = submitting.submit(event, by=owner).report
    assert "The event has no federation." in [
        finding.message for finding in Submission.objects.get().findings
    ]

    correct(event)
    entries.edit(entry(event, 2), {"sex": "w"}, by=None)
    settings.update(event, {"time_control": "3+2", "start_date": "2026-03-04", "fide_rated": True}, by=None)
    page = foreign.get(reverse("federation_report", args=[fresh(report).pk]))
    assert page.context["kinds"] and len(page.context["since"].causes) >= 5
    assert english_on(page, "Burstein|Kubok|Kazan|Belova") == set()


def test_a_checklist_of_the_first_release_keeps_its_sentences(foreign, cup, owner):
    report = submitting.submit(cup(2), by=owner).report
    place = {"line": None, "column": None, "player": 3, "round": None, "field": "sex"}
    Submission.objects.update(
        checklist=[{"severity": "warning", "code": "no-sex", "message": "As it was.", **place}]
    )
    assert "πλαυερ 3: As it was." in words(foreign.get(reverse("federation_report", args=[report.pk])))


def test_a_corrections_digest_is_the_same_in_every_language(cup, owner, foreign, pseudo_language):
    event = cup(2)
    report = submitting.submit(event, by=owner).report
    digests = set()
    for code in ("en", pseudo_language):
        with translation.override(code):
            settings.update(event, {"chief_arbiter": "Ян"}, by=None)
            settings.update(event, {"chief_arbiter": "Ли"}, by=None)
            digests.add(fresh(report).difference)
    assert len(digests) == 1 and "" not in digests
