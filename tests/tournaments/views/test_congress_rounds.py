"""Running the rounds of all sections from a congress's desk."""

import json
import re

import pytest
from django.urls import reverse

from tests.tournaments.building import (
    PASSWORD,
    enter,
    entry,
    finish_round,
    open_round,
    pair_round,
    publish_schedule,
    run_job,
)
from tests.tournaments.congresses import build_congress
from tests.tournaments.printing.reading import lines
from tests.tournaments.registering import open_form, register
from tournaments.models import PairingJob, Role, User
from tournaments.services.participants import entries
from tournaments.services.people import members
from tournaments.services.play import rounds
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.schedule import rounds_published


class CongressDesk:
    def __init__(self, client, congress, sections):
        self.client, self.sections, self.url = client, sections, f"/c/{congress.slug}/desk/"

    def get(self, path="", **query):
        return self.client.get(self.url + path, query)

    def form(self, path):
        """The hidden fields of the overview's first form with that action."""
        found = re.search(f'action="{self.url}{path}">(.*?)</form>', self.get().text, re.DOTALL)
        return hidden_fields(found[1])

    def post(self, path, fields):
        return self.client.post(self.url + path, fields, follow=True).text

    def published(self):
        return [rounds_published(section) for section in self.sections]


def hidden_fields(markup):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', markup))


def run_jobs():
    for job in PairingJob.objects.filter(state="queued"):
        run_job(job)


@pytest.fixture
def desk(client, club, owner):
    client.force_login(owner)
    return CongressDesk(client, *build_congress(club, owner, players=(4, 4, 4)))


def test_all_sections_are_started_paired_published_and_printed_together(desk):
    choices = {
        f"choice_{s.pk}": choice for s, choice in zip(desk.sections, ("lot", "b", "rating"), strict=True)
    }
    assert "Waiting for the engine" in desk.post("start/", hidden_fields(desk.get("start/").text) | choices)
    run_jobs()
    assert "Published: Open, U1500, Masters." in desk.post("publish/", desk.form("publish/"))
    assert boards.of_round(desk.sections[1].rounds.get())[0].black.tpn == 1
    for section in desk.sections:
        finish_round(section.rounds.first())
    desk.post("pair/", desk.form("pair/"))
    run_jobs()
    desk.post("publish/", desk.form("publish/"))
    assert desk.published() == [2, 2, 3]
    text = "\n".join(lines(desk.get("packs.pdf")))
    assert re.findall(r"Round 2 · Board (\d+)", text) == ["1", "2", "4", "5", "7", "8"]
    assert all(f"Easter Congress, {name}" in text for name in ("Open", "U1500", "Masters"))


def test_a_start_list_that_changed_is_left_and_named(desk):
    fields = hidden_fields(desk.get("start/").text) | {f"choice_{s.pk}": "lot" for s in desk.sections}
    entries.add_many(desk.sections[0], [{"name": "Late, Lena"}], by=None)
    assert "Open was left out. Its start list has just been changed" in desk.post("start/", fields)
    assert [job.tournament for job in PairingJob.objects.all()] == [desk.sections[1]]


def test_a_latecomer_after_the_draft_of_round_one_is_checked_and_paired_in_one_step(desk):
    first = desk.sections[0]
    pair_round(first)
    entries.add_many(first, [{"name": "Late, Lena"}], by=None)
    desk.post("start/", hidden_fields(desk.get("start/").text) | {f"choice_{first.pk}": "w"})
    run_jobs()
    assert first.records.count() == 5


def test_only_the_drafts_that_the_page_showed_are_published(desk):
    first, minor, _masters = desk.sections
    draft = pair_round(first)
    shown = desk.form("publish/")
    pair_round(minor)
    rounds.discard(draft, by=None)
    pair_round(first)
    assert "Open was left out. Round 1 was paired again" in desk.post("publish/", shown)
    assert desk.published() == [0, 0, 0]


def test_a_section_with_a_waiting_request_is_only_published_by_itself(desk):
    first, minor, _masters = desk.sections
    pair_round(open_form(first, "manual"))
    pair_round(minor)
    shown = desk.form("publish/")
    register(first, "Late, Lena", "lena@example.org", rating=1800)
    assert "since this came in meanwhile" in desk.post("publish/", shown)
    assert desk.published() == [0, 1, 0]
    page = desk.get().text
    assert "Publish round 1 anyway" in page and "Publish all" not in page
    desk.post("publish/", desk.form("publish/"))
    assert desk.published() == [1, 1, 0]


def test_the_overview_names_what_to_know_before_pairing(desk):
    first, minor, _masters = desk.sections
    finish_round(open_round(first), board_outcomes.FORFEITED[0], board_outcomes.POSTPONED)
    open_round(minor)
    page = desk.get().text
    for said in (
        "1 player who forfeited is still in.",
        "1 postponed game is paired as a draw.",
        "Withdraw them?",
    ):
        assert said in page
    assert "U1500</a>: Enter the results of round 1." in page
    assert desk.form("pair/").keys() == {"csrfmiddlewaretoken", f"seen_{first.pk}", f"round_{first.pk}"}


def test_the_overview_is_sent_again_only_after_a_change(desk):
    [board, _other] = boards.of_round(open_round(desk.sections[1]))
    stamp = desk.get().context["stamp"]
    assert desk.get("changes/", shown=stamp).status_code == 204
    enter(desk.sections[1], board, board_outcomes.USUAL[0])
    assert "1 open table<" in desk.get("changes/", shown=stamp).text


def test_a_helper_enters_results_by_table_and_sees_no_draft(desk, club):
    first, minor, masters = desk.sections
    pair_round(first)
    open_round(minor)
    publish_schedule(masters)
    helper = User.objects.create_user("helper@example.org", PASSWORD)
    members.set_role(club, helper, Role.RESULTS, first)
    desk.client.force_login(helper)
    assert "Open 01" not in desk.get().text + "\n".join(lines(desk.get("packs.pdf")))
    page = desk.get("results/")
    rows = re.findall(r'data-number="(\d+)".*?data-section="(\w+)".*?action="([^"]+)"', page.text, re.DOTALL)
    assert [row[:2] for row in rows] == [("4", "U1500"), ("5", "U1500"), ("7", "Masters"), ("8", "Masters")]
    assert page.text.count('id="find-board"') == page.text.count('id="last-entered"') == 1
    start = page.context["entering"]["start"]
    assert desk.get("results/changes/", revision=start["revision"]).status_code == 204
    win = board_outcomes.USUAL[0].code
    desk.client.post(rows[2][2], {"result": win, "shown": start["playing"]})
    now = json.loads(desk.get("results/changes/", revision=start["revision"]).content)
    assert (now["layout"], now["boards"][2]["code"]) == (start["layout"], win)


def test_the_tables_form_keeps_what_was_typed_and_shows_an_overlap(desk):
    first, minor, _masters = desk.sections
    typed = {
        f"first_{first.pk}": "1",
        f"last_{first.pk}": "12",
        f"first_{minor.pk}": "11",
        f"last_{minor.pk}": "20",
    }
    typed |= hidden_fields(desk.get("tables/").text)
    page = desk.post("tables/", typed)
    assert "This overlaps Open, at 11–12." in page and 'value="20"' in page
    assert "It has 13–20." in desk.post("tables/", typed | {f"first_{minor.pk}": "13"})


def test_a_sections_desk_leads_to_the_congress_and_numbers_by_table(desk):
    first, minor, _masters = desk.sections
    open_round(minor)
    page = desk.client.get(f"/t/{minor.slug}/desk/rounds/1/").text
    assert all(
        each in page for each in (f'href="{desk.url}"', f'href="/t/{first.slug}/desk/"', 'id="board-4"')
    )
    assert 'data-tables="4 5 6 9 10"' in desk.client.get(reverse("desk_by_hand", args=[minor.slug, 1])).text
    assert entry(minor, 1).name in desk.client.get(reverse("why", args=[minor.slug, 1, 4])).text
