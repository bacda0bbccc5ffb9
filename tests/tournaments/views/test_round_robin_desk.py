"""The desk during a round robin: any round's page, the list of rounds, the square table and changes by hand."""

import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import enter, entry, publish_schedule
from tests.tournaments.by_hand import Edit
from tournaments.models import Role
from tournaments.services.participants import attendance
from tournaments.services.play import schedules
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import BLACK_WINS, DRAW, PLAYING, POSTPONED, WHITE_WINS
from tournaments.services.tournament import settings

SWISS_WORDS = ("Search log", "Why not", "Unpair", "for pairing", "as a draw", "C.04", " bye", "Correct…")


@pytest.fixture
def event(make_event):
    return publish_schedule(make_event(players=5, format="round_robin", cycles=2, swaps_rounds=False))


def url(route, event, *more):
    return reverse(route, args=[event.slug, *more])


def games(event, number):
    return boards.of_round(event.rounds.get(number=number))


def start_of(text):
    return json.loads(re.search(r'id="round-at-start"[^>]*>(.*?)</script>', text)[1])


def cells(text, board):
    """What the square shows of a game: White's cell, then Black's."""
    found = re.findall(rf'<button data-game="{board.id}"( class="black")?[^>]*>([^<]*)<', text)
    return [sign for _black, sign in sorted(found)]


def post(client, event, board, outcome, shown=PLAYING):
    return client.post(
        url("desk_result", event, board.id), {"result": outcome.code, "shown": shown.code}
    ).json()


def test_the_tab_leads_to_the_first_round_with_a_game_in_play(desk, event):
    for board in games(event, 1):
        enter(event, board, POSTPONED if board.number == 1 else DRAW)
    enter(event, games(event, 7)[0], DRAW)
    tabs = re.search(r'<nav class="tabs".*?</nav>', desk.get(url("desk_round", event, 2)).text, re.DOTALL)[0]
    assert f'href="{url("desk_round", event, 2)}" aria-current="page">Round 2<' in tabs
    assert url("desk_square", event) in tabs


@pytest.mark.parametrize(("number", "state"), [(1, "Closed"), (2, "Current round"), (7, "To come")])
def test_every_round_takes_results_and_shows_nothing_of_a_swiss(desk, htmx, event, number, state):
    settings.update(event, {f"round_date_{n}": f"2031-03-{n:02}" for n in range(1, 11)}, by=None)
    for board in games(event, 1):
        enter(event, board, DRAW)
    text = desk.get(url("desk_round", event, number)).text
    assert re.search(rf'id="round-state">\s*<span[^>]*>{state}<', text) and f"{number} Mar 2031" in text
    assert text.count('class="outcomes"') == 2 and url("desk_by_hand", event, number) in text
    assert text.index("Rests") > text.rindex('class="outcomes"')
    assert [word for word in SWISS_WORDS if word in text] == []
    board = games(event, number)[0]
    assert post(htmx, event, board, BLACK_WINS, board.outcome)["refusal"] == ""
    polled = htmx.get(url("desk_changes", event, number)).json()
    assert (polled["layout"], polled["boards"][0]["code"]) == (start_of(text)["layout"], BLACK_WINS.code)
    assert state in polled["badge"]


def test_the_list_of_rounds_links_each_game_that_is_left(desk, event):
    enter(event, games(event, 1)[0], DRAW)
    enter(event, games(event, 1)[1], POSTPONED)
    text = desk.get(url("desk_rounds", event)).text
    listed = re.findall(r'<li><a href="[^"]*/(\d+)/#board-(\d)">', text)
    assert listed == [("1", "2"), *((str(number), board) for number in range(2, 11) for board in "12")]
    assert "Player 003 – Player 004</a> <span" in text and "fault" not in text.partition("<h2>Rounds")[2]


def test_the_schedules_faults_show_until_they_are_put_right(desk, event):
    Edit(event, 1, {1: (1, 5)}).save()
    for address in url("desk_rounds", event), url("desk_round", event, 4):
        assert (
            "Player 002 and Player 005 have 1 game with each other, instead of 2." in desk.get(address).text
        )
    Edit(event, 1, {1: (2, 5)}).save()
    assert "The schedule has" not in desk.get(url("desk_rounds", event)).text


def test_the_square_has_each_game_from_both_sides_in_the_order_of_the_numbers(desk, event):
    earlier = desk.get(url("desk_square", event)).text
    first, second = games(event, 1)[0], games(event, 6)[0]
    assert (first.white.tpn, first.black.tpn, second.white.tpn) == (2, 5, 5)
    enter(event, first, BLACK_WINS)
    enter(event, second, POSTPONED)
    text = desk.get(url("desk_square", event)).text
    assert (cells(text, first), cells(text, second), cells(text, games(event, 2)[0])) == (
        ["0", "1"],
        ["…", "…"],
        ["", ""],
    )
    assert re.findall(r'class="name" title="Player 00(\d)"', text) == list("12345")
    assert len(start_of(text)["boards"]) == 20 and start_of(text)["layout"] == start_of(earlier)["layout"]
    assert re.search(rf'data-board="{second.id}".*?Round 6, board 1.*?White.*?Player 005', text, re.DOTALL)


def test_the_square_follows_other_desks(desk, htmx, event):
    start = start_of(desk.get(url("desk_square", event)).text)
    poll = lambda: htmx.get(url("desk_square_changes", event), {"revision": start["revision"]})  # noqa: E731
    assert poll().status_code == 204
    board = games(event, 9)[1]
    enter(event, board, WHITE_WINS)
    answer = poll().json()
    assert answer["layout"] == start["layout"] and answer["points"][str(board.white.pk)] == "1"
    assert [each["id"] for each in answer["boards"] if each["code"] != PLAYING.code] == [board.id]
    assert "Yours was not saved" in post(htmx, event, board, DRAW)["refusal"]
    attendance.withdraw(entry(event, 1), by=None)
    assert poll().json()["layout"] != start["layout"]
    assert desk.get(url("desk_square", event)).text.count('class="not-counted"') == 8
    schedules.take_back(event, by=None)
    assert poll().json()["gone"]
    assert "No schedule yet" in desk.get(url("desk_square", event), follow=True).text


def test_whoever_enters_results_may_use_the_square_but_not_correct(event, outsider):
    event.club.memberships.create(user=outsider, role=Role.RESULTS, tournament=event)
    client = Client()
    client.force_login(outsider)
    answer = client.get(url("desk_square", event))
    assert answer.status_code == 200 and "data-correction" not in answer.text
    assert client.get(url("desk_square_changes", event)).json()["boards"]


def test_a_swiss_has_no_square(desk, make_event):
    swiss = make_event(players=4, played=1)
    assert url("desk_square", swiss) not in desk.get(url("desk_round", swiss, 1)).text
    assert desk.get(url("desk_square", swiss)).status_code == 302


def test_a_change_by_hand_offers_no_byes_and_names_the_schedules_faults(desk, htmx, event):
    text = desk.get(url("desk_by_hand", event, 3)).text
    assert "<select" not in text and [word for word in SWISS_WORDS if word in text] == []
    edit = Edit(event, 1, {1: (1, 5)})
    seating = {"boards": [[number, *pair] for number, pair in edit.seating.boards.items()], "byes": []}
    sent = {"replacing": edit.replacing, "seating": json.dumps(seating)}
    review = htmx.post(url("desk_by_hand", event, 1), sent).text
    assert "Player 001 and Player 005 have 3 games with each other, instead of 2." in review
    assert "Player 002 rests." in review and "Save anyway" in review and " bye" not in review


def test_a_correction_says_that_it_counts_in_full_and_who_loses_their_rank(desk, make_event):
    event = publish_schedule(make_event(players=3, format="round_robin"))
    board = enter(event, games(event, 1)[0], WHITE_WINS)
    attendance.withdraw(board.white, by=None)
    asked = {"result": "forfeit_win:forfeit_loss", "swap": "no"}
    text = desk.get(url("desk_correct", event, board.id), asked).text
    assert "counts for standings and rating alike" in text and "C.04" not in text
    assert re.search(r"Player 002</th>\s*<td[^>]*>Not ranked", text)
