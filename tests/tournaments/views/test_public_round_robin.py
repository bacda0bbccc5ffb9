"""What players and spectators see of a round robin."""

import random
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.views.reading import at, rows, words
from tests.tournaments.views.test_cached_views import holding
from tests.tournaments.views.test_card import card, part
from tests.tournaments.views.test_privacy import MARKUP, SECRETS, field
from tournaments.services.participants import attendance
from tournaments.services.play import results
from tournaments.services.sized_cache import SizedCache
from tournaments.services.state import boards, tournament_cache
from tournaments.services.state.board_outcomes import (
    BLACK_WINS,
    DRAW,
    PLAYING,
    POSTPONED,
    WHITE_BY_FORFEIT,
    WHITE_WINS,
)
from tournaments.services.tournament import round_dates, settings, tiebreak_order
from tournaments.views.public import cached_views, page_cache

# Five players' games, by White and Black. 1, 2 and 3 end level on 2½, and Koya's limit is 2.
GAMES = {
    **dict.fromkeys([(2, 5), (3, 1), (1, 4), (5, 1)], DRAW),
    **dict.fromkeys([(3, 4), (1, 2), (2, 3)], WHITE_WINS),
    **dict.fromkeys([(5, 3), (4, 2)], BLACK_WINS),
    (4, 5): WHITE_BY_FORFEIT,
}


@pytest.fixture
def round_robin(make_event):
    def make(players=5, **values):
        event = make_event(players=players, format="round_robin", start_date="2026-03-02", **values)
        round_dates.fill(publish_schedule(event), "weekly", by=None)
        return event

    return make


@pytest.fixture
def event(round_robin):
    return round_robin()


def every_board(event):
    return [board for round in event.rounds.all() for board in boards.of_round(round)]


def board_of(event, white, black):
    return next(board for board in every_board(event) if (board.white.tpn, board.black.tpn) == (white, black))


def play(event, *pairs):
    for pair in pairs:
        enter(event, board_of(event, *pair), GAMES[pair])


@pytest.fixture
def with_leaver(event):
    """Number 4 loses to 3 and leaves, with one game of four played. Rounds 1 and 2 are closed."""
    play(event, (2, 5), (3, 4), (5, 3), (1, 2))
    attendance.withdraw(entry(event, 4), by=None)
    return event


def pager(page):
    links = re.search(r'aria-label="After round">(.*?)</nav>', page.text, re.DOTALL)[1]
    return [(words(text), "current" in marks) for marks, text in re.findall(r"<a(.*?)>(.*?)</a>", links)]


def test_before_the_draw_no_page_counts_rounds(client, make_event):
    event = make_event(format="round_robin", cycles=2, rounds=5)
    overview = words(client.get(at("event", event)))
    assert "Double round robin" in overview
    assert not re.search(r"\d rounds|Rounds \d|bye", overview)
    assert "No schedule yet" in words(client.get(at("schedule", event)))
    assert "No cross table yet" in words(client.get(at("crosstable", event)))
    assert client.get(at("pairings_json", event)).json()["tournament"]["rounds"] == 0
    assert "14 rounds Double round robin" in words(client.get(at("event", publish_schedule(event))))


def test_a_swiss_has_no_schedule(client, make_event):
    event = make_event(players=4)
    assert at("schedule", event) not in client.get(at("event", event)).text
    assert client.get(at("schedule", event)).status_code == 404


def test_the_schedule_has_every_round_with_its_date_results_and_rest(client, event):
    play(event, (2, 5), (3, 4), (4, 2))
    results.record(
        event, board_of(event, 1, 2).id, POSTPONED, replacing=PLAYING, until=date(2026, 5, 1), by=None
    )
    text = (
        words(client.get(at("schedule", event)))
        .replace("Player 00", "")
        .replace(" Bd White Result Black", "")
    )
    assert "Round 1 2 Mar 2026 1 2 ½-½ 5 2 3 1-0 4 1Rests" in text
    assert "Round 2 Current round 9 Mar 2026 1 5 3 2 1 Postponed 1 May 2026 2 4Rests" in text
    assert "Round 5 30 Mar 2026 1 4 0-1 2 2 5 1 3Rests" in text


def test_everything_goes_by_the_current_round(client, event):
    play(event, (2, 5), (3, 4), (4, 2), (5, 1))
    assert client.get(at("latest_round", event))["Location"] == at("round", event, 2)
    assert "Round 2 of 5 5 players" in words(client.get("/"))
    assert "Round 2 of 5 is the current round 9 Mar 2026" in words(client.get(at("event", event)))
    feed = client.get(at("pairings_json", event)).json()
    assert (feed["round"], feed["date"], feed["origin"]) == (2, "2026-03-09", "table")
    assert (feed["tournament"]["format"], feed["tournament"]["current_round"]) == ("round_robin", 2)
    assert client.get(at("pairings_json", event), {"round": 5}).json()["closed"] is True


def test_the_hall_keeps_a_rounds_last_result_until_the_next_round_has_one(client, event):
    def headings(route="hall", **query):
        return list(map(words, re.findall("<h2>.*?</h2>", client.get(at(route, event), query).text, re.S)))

    second = "Round 2 Current round 9 Mar 2026"
    play(event, (5, 3), (2, 5), (3, 4))  # the first is of round 2
    assert headings() == ["Round 1 Closed", second, "Standings so far"]
    assert headings("embed", show="pairings") == [second]
    enter(event, board_of(event, 5, 3), DRAW)
    assert headings() == [second, "Standings so far"]


def test_a_round_says_nothing_of_a_swiss(client, event):
    page = client.get(at("round", event, 3))
    assert rows(page) == [
        ["1", "Player 003 2397", "", "Player 001 2399"],
        ["2", "Player 004 2396", "", "Player 005 2395"],
        ["", "Player 002 2398", "", "Rests"],
    ]
    assert "Round 3 To come 16 Mar 2026" in words(page) and "From the Berger table." in words(page)
    assert ["Player 002", "", "", "Rests"] in rows(client.get(at("round_by_name", event, 3)))
    for each in (page, client.get(at("round", event, 1)), card(client, event, 2)):
        assert not re.search("[Ii]n play|Why this|Search log|points before|Did not play", words(each))
    reasons = [at(route, event, 1) for route in ("why_bye", "round_log", "round_log_text", "round_input")]
    assert {client.get(each).status_code for each in (*reasons, at("why", event, 1, 1))} == {404}


def test_a_player_with_nothing_left_in_the_round_is_told_the_next_game(client, event):
    def panel(tpn):
        return words(client.get(at("my_place", event, entry(event, tpn).pk)))

    assert "Rests All games Next game: round 2, with White against Player 002. 9 Mar 2026" in panel(1)
    assert "Next game" not in panel(2) and "My place" not in panel(2)
    play(event, (2, 5), (1, 2))
    assert "My place in the standings Next game: round 4, with White against Player 003." in panel(2)


def test_the_standings_are_so_far_while_a_counted_round_is_open(client, event):
    assert "They appear with the first result." in words(client.get(at("standings", event)))
    play(event, (2, 5), (3, 4))
    assert "Standings after round 1" in words(client.get(at("standings", event)))
    play(event, (3, 1), (4, 5), (4, 2))
    page = client.get(at("standings", event))
    assert "Standings so far" in words(page) and "Games with a result: 5 of 10." in words(page)
    assert {row[1][-1]: row[3] for row in rows(page)} == {"1": "1", "2": "2", "3": "2", "4": "3", "5": "2"}
    assert pager(page) == [("1", False), ("3", False), ("So far", True)]
    assert "/?round=" not in page.text
    earlier = client.get(at("standings", event), {"round": 3})
    assert "Standings after round 3" in words(earlier) and "2 games have no result yet" in words(earlier)
    assert pager(earlier) == [("1", False), ("3", True), ("So far", False)]
    assert f'href="{at("standings", event)}' in earlier.text.partition('class="worded"')[2][:60]
    assert at("player", event, entry(event, 1).pk) + "?round=3" in earlier.text
    assert re.findall(r"Round (\d): place", card(client, event, 1).text) == ["1", "3"]


def test_the_final_square_table(client, event):
    play(event, *GAMES)
    assert "Final standings" in words(client.get(at("standings", event)))
    assert rows(client.get(at("crosstable", event))) == [
        ["1", "Player 001", "2½", "", "1", "½", "½", "½", "1", "1", "5", "1.5", "1"],
        ["2", "Player 002", "2½", "0", "", "1", "1", "½", "2", "2", "4.5", "1", "2"],
        ["3", "Player 003", "2½", "½", "0", "", "1", "1", "3", "2", "3.75", "0.5", "3"],
        ["4", "Player 004", "1½", "½", "0", "0", "", "+", "0", "1", "2.25", "0.5", "4"],
        ["5", "Player 005", "1", "½", "½", "0", "−", "", "0", "0", "2.5", "1", "5"],
    ]


def test_a_cell_has_a_game_for_each_cycle_and_direct_encounter_their_average(client, round_robin):
    event = round_robin(3, cycles=2)
    assert rows(client.get(at("crosstable", event)))[0] == ["1", "Player 001", "0", "", "· ·", "· ·"]
    for pair, outcome in {(1, 2): WHITE_WINS, (2, 1): DRAW, (2, 3): WHITE_WINS, (3, 2): POSTPONED}.items():
        enter(event, board_of(event, *pair), outcome)
    assert rows(client.get(at("crosstable", event)))[1][1:6] == ["Player 002", "1½", "0 ½", "", "1 …"]
    working = words(part(card(client, event, 1), "tiebreak-1"))
    assert "1 × 0.5 = 0.5" in working and "taking the average against each: 0.75." in working
    assert "Place among those who are level: 1 of 2." in working


def test_the_working_of_tiebreaks_is_a_round_robins(client, event):
    play(event, *GAMES)
    assert "Points against those who are level: 1.5." in words(part(card(client, event, 1), "tiebreak-1"))
    assert "Nobody is level with this player" in words(part(card(client, event, 4), "tiebreak-1"))
    assert rows(part(card(client, event, 4), "tiebreak-3")) == [
        ["1", "Player 003", "0", "2.5 × 0 = 0"],
        ["3", "Player 005", "+", "1 × 1 = 1"],
        ["4", "Player 001", "½", "2.5 × 0.5 = 1.25"],
        ["5", "Player 002", "0", "2.5 × 0 = 0"],
    ]
    assert "a score of 2 or more" in words(part(card(client, event, 4), "tiebreak-4"))
    tiebreak_order.choose(event, ["KS/L-1", "SB/C1", "PS", "REP", "STD"], replacing=event.tiebreaks, by=None)
    text = words(card(client, event, 4))
    assert "a score of 1.5 or more" in text and not re.search("No game|missed|no opponent", text)


def test_an_early_leaver_is_last_with_no_rank(client, desk, with_leaver):
    event = with_leaver
    page = client.get(at("standings", event))
    assert rows(page)[-1] == ["–", "Player 004 Withdrawn", "2396", "Not ranked"]
    assert "Games with a result: 3 of 6." in words(page) and "before playing half" in words(page)
    assert rows(client.get(at("crosstable", event)))[-1] == [
        *("5", "Player 004", "–", "(−)", "(0)", "(−)", "(−)", ""),
        *("", "", "", "", "–"),
    ]
    feed = client.get(at("standings_json", event)).json()
    assert feed["partial"] is True
    assert [(row["rank"], row["points"], row["games"]) for row in feed["standings"][-2:]] == [
        (3, 0.5, 2),
        (None, 0, 0),
    ]
    prizes = words(desk.get(at("desk_prizes", event)))
    assert "Prize list so far" in prizes and "Player 003" in prizes and "Player 004" not in prizes
    for tpn, ending in (4, "2396 – Not ranked"), (5, "/ 4"):
        events = client.get(at("player_events", event, entry(event, tpn).pk), follow=True)
        assert " ".join(rows(events)[0]).endswith(ending)


def test_a_card_has_every_round_and_totals_that_agree_with_the_standings(client, with_leaver):
    event = with_leaver
    results.record(
        event, board_of(event, 2, 3).id, POSTPONED, replacing=PLAYING, until=date(2026, 5, 1), by=None
    )
    page = card(client, event, 3)
    assert [row[2:] for row in rows(page)] == [
        ["Player 004 2396 2 Mar 2026", "1", "Not counted"],
        ["Player 005 2395 9 Mar 2026", "1", "1"],
        ["Player 001 2399 16 Mar 2026", "Board 1", ""],
        ["Player 002 2398 1 May 2026", "Postponed", ""],
        ["Rests 30 Mar 2026", "", ""],
    ]
    assert "Points1 " in words(page) and "Place and points count every result so far." in words(page)
    assert [row[0] for row in rows(part(page, "rating-change"))] == ["1", "2"]
    assert rows(card(client, event, 1))[4][3] == "To come"
    boards_of_five = client.get(at("pairings_json", event), {"round": 5}).json()["boards"]
    assert [board["black"]["points_before"] for board in boards_of_five] == [0.5, 1]
    leaver = card(client, event, 4)
    assert "This player is not ranked." in words(leaver) and not re.search("Tie-breaks|Place", words(leaver))
    assert [row[0] for row in rows(part(leaver, "rating-change"))] == ["1"]


def pages_of(event):
    routes = ("event", "schedule", "standings", "crosstable", "hall", "standings_json", "pairings_json")
    pages = [at(route, event) for route in routes]
    pages += [at("round", event, 1), at("round", event, 3), at("round_by_name", event, 2)]
    return pages + [at(route, event, entry(event, 1).pk) for route in ("player", "my_place")]


def test_names_stay_text_and_private_details_stay_private(client, round_robin, owner):
    event = round_robin(field(3, MARKUP))
    finish_round(event.rounds.first())
    for page in pages_of(event):
        text = client.get(page).text
        assert not [secret for secret in SECRETS if secret in text], page
        assert page.endswith(".json") or ("<img src=x" not in text and "&lt;img src=x" in text), page
    settings.update(event, {"visibility": "private"}, by=owner)
    assert {client.get(page).status_code for page in pages_of(event)} == {404}


def test_whichever_round_changes_no_page_is_left_behind(client, round_robin, monkeypatch):
    event, chance = round_robin(4), random.Random(1)
    pages = pages_of(event)
    monkeypatch.setattr(page_cache, "SECONDS_BEHIND", 0)

    def result():
        enter(event, chance.choice(every_board(event)), chance.choice([DRAW, WHITE_WINS, POSTPONED]))

    def slip():
        board = chance.choice([board for board in every_board(event) if not board.outcome.is_open])
        results.check(event, board.id, board.outcome, by=None)

    def leave():
        attendance.withdraw(entry(event, 2), by=None)

    shown = {page: client.get(page) for page in pages}
    for change in (result, result, slip, leave):
        change()
        with monkeypatch.context() as apart:
            apart.setattr(tournament_cache, "_CACHES", SizedCache(10**7))
            apart.setattr(cached_views, "PAGES", page_cache.PageCache(10**6))
            fresh = {page: client.get(page).text for page in pages}
        for page in pages:
            has_version = 'name="edition"' in shown[page].text
            poll = client.get(page, headers=holding(shown[page]) if has_version else {})
            shown[page] = shown[page] if poll.status_code == 204 else poll
            assert shown[page].text == fresh[page], page


def test_the_schedules_queries_do_not_grow_with_its_rounds(client, round_robin):
    counts = []
    for event in (round_robin(3), round_robin(8, cycles=2)):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(at("schedule", event)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
