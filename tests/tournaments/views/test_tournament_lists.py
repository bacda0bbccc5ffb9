import re
from datetime import date, timedelta

import pytest

from tests.tournaments.building import enter, entry, open_round, pair_round, play_round
from tests.tournaments.round_robins import game, round_robin
from tests.tournaments.views.reading import at, words
from tournaments.exports import trf
from tournaments.models import Tournament
from tournaments.services.next_step import next_step
from tournaments.services.play import early_finish
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.rating_reports import inbox_tabs
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.standings import standings


def listed(response):
    sections = re.findall(r'<section [^>]*id="(\w+)">(.*?)</section>', response.text, re.DOTALL)
    return {stage: list(map(words, re.findall(r"<h3>.*?</h3>", cards))) for stage, cards in sections}


def test_events_are_current_coming_or_finished(client, club, owner, make_event):
    make_event(players=2, rounds=1, played=1, name="Over")
    early_finish.finish_early(make_event(players=4, rounds=3, played=1, name="Cut short"), by=owner)
    open_round(make_event(players=2, rounds=1, name="Last game open"))
    pair_round(make_event(players=2, rounds=1, name="Only a draft"))
    for name, days in (("Later", 30), ("Soon", 2), ("Never held", -30)):
        make_event(players=2, name=name, start_date=date.today() + timedelta(days))
    expected = {
        "current": ["Last game open"],
        "coming": ["Soon", "Later", "Never held", "Only a draft"],
        "finished": ["Cut short", "Over"],
    }
    assert listed(client.get("/")) == listed(client.get(at("club", club))) == expected


def test_a_schedule_is_coming_until_its_first_day_or_its_first_game(desk, club, make_event):
    soon = date.today() + timedelta(14)
    ahead = round_robin(make_event, 4, name="Ahead", start_date=soon)
    by_round = round_robin(make_event, 4, name="Dated by round")
    Tournament.objects.filter(pk=by_round.pk).update(start_date=None, round_dates=[soon.isoformat()])
    round_robin(make_event, 4, name="Begun", start_date=date.today() - timedelta(1))
    open_round(make_event(players=2, name="Swiss", start_date=soon))
    assert listed(desk.get("/")) == {"current": ["Swiss", "Begun"], "coming": ["Ahead", "Dated by round"]}
    assert [words(desk.get(page)).count("Not started") for page in ("/", "/clubs/")] == [2, 2]
    own_events = at("player_events", ahead, entry(ahead, 1).pk)
    assert "Not started" in words(desk.get(own_events, follow=True))
    enter(ahead, game(ahead, 1, 3), board_outcomes.DRAW)
    assert listed(desk.get("/"))["coming"] == ["Dated by round"]


@pytest.mark.parametrize(
    ("name", "searches"),
    [
        ("İSTANBUL Açık", ["istanbul", "ıstanbul ACIK", "açik İst"]),
        ("Diyarbakır", ["DIYARBAKIR", "DİYARBAKIR", "diyarbakir"]),
        ("Malmö Open", ["malmo", "MALMO\u0308", "open harbour", "skane 2027"]),
        ("Кубок Орла", ["КУБОК", "kubok"]),
    ],
)
def test_search_ignores_case_and_accents(client, club, name, searches):
    Tournament.objects.create(club=club, slug="a", name=name, place="Skåne", start_date=date(2027, 1, 2))
    Tournament.objects.create(club=club, slug="b", name="Another")
    for typed in searches:
        assert listed(client.get("/", {"q": typed})) == {"coming": [name]}, typed
    for typed in ("%", "_", "\0x", "z" * 5000):
        assert "Nothing was found" in client.get("/", {"q": typed}).text


def test_a_long_list_is_paged_and_keeps_its_search(client, club):
    Tournament.objects.bulk_create(Tournament(club=club, slug=f"t{n}", name=f"Cup {n}") for n in range(40))
    front = client.get("/", {"q": "cup"})
    assert len(listed(front)["coming"]) == 12
    assert "?q=cup&amp;stage=coming" in front.text
    pages = [listed(client.get("/", {"q": "cup", "stage": "coming", "page": n}))["coming"] for n in (1, 2)]
    assert [*pages[0], *pages[1]] == [f"Cup {n}" for n in reversed(range(40))]


def test_an_event_with_a_postponed_game_is_finished_nowhere_until_that_is_played(client, make_event):
    event = make_event(players=4, rounds=2)
    play_round(event, board_outcomes.POSTPONED)
    play_round(event)

    def verdicts():
        front = client.get("/")
        return {
            "list": "finished" in listed(front),
            "badge": '<span class="badge">Finished</span>' in front.text,
            "player": "In progress" not in client.get(at("player_events", event, top.pk), follow=True).text,
            "federation": inbox_tabs.open_to_staff().exists(),
            "standings": standings(event).is_final,
            "report": trf.review(event).is_finished,
            "desk": next_step(event).step is Step.FINISHED,
        }

    top = entry(event, 1)
    before = verdicts()
    assert before == dict.fromkeys(before, False)
    enter(event, boards.postponed(event)[0], board_outcomes.DRAW)
    assert verdicts() == dict.fromkeys(before, True)
