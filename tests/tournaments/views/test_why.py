"""The public reasons for a board, and a round's log and engine input."""

from pairing import System, pair
from pairing._colour_preference import preference
from pairing._explanation.board import Obstacle, explain_board, first_opponents
from pairing._search import Search
from pairing._search_log import SearchLog
from pairing._wording.reason_text import _WORSE
from tests.tournaments.building import entry, open_round, pair_round, play_round
from tests.tournaments.by_hand import Edit
from tests.tournaments.views.importing import import_event
from tests.tournaments.views.reading import at, rows, words
from tests.trf_io.events import random_event
from tournaments.services.participants import entries, forbidden_groups, start_list
from tournaments.services.play import rounds
from tournaments.services.state.board_outcomes import BLACK_WINS, DRAW, WHITE_WINS
from tournaments.views.public.board_reasons import _FLOATS_BECAUSE, _PASSED_OVER
from trf_io import Header, Report, read_trf, write_trf

IN_ORDER = "that order brings these two together"
BY_HAND = "the arbiter made this board by hand"


def why(client, event, number, board):
    return words(client.get(at("why", event, number, board)))


def test_every_ground_for_a_float_has_a_players_words():
    assert _FLOATS_BECAUSE.keys() >= _WORSE.keys()


def test_every_obstacle_has_a_players_words():
    assert _PASSED_OVER.keys() == set(Obstacle)


def test_the_first_candidate_is_the_engines_whenever_nothing_stands_in_its_way():
    compared = set()
    for seed in range(40):
        event = random_event(seed, 30, 2, rounds=5, system=System.DUTCH if seed % 2 else System.BURSTEIN)
        log = pair(event).log._search
        due = {player.tpn: preference(player.colours).colour for player in log.players}
        floated = {player.tpn for player in log.players if "u" in player.floats}
        for bracket in log.brackets:
            plain = first_opponents(log.system, bracket)
            has_met = any(r.opponent == plain[tpn] for tpn in plain for r in event.by_tpn[tpn].records)
            clashes = any(due[tpn] is due[other] for tpn, other in plain.items())
            if not (has_met or clashes or floated & {plain.get(tpn) for tpn in bracket.moved_down}):
                assert all(plain[higher] == lower for higher, lower in bracket.pairs), seed
                if len(bracket.pairs) > 1:
                    compared.add((log.system, bool(bracket.moved_down)))
    assert len(compared) == 4


def test_round_one_is_the_top_half_against_the_bottom_half(client, make_event):
    event = make_event(players=7)
    open_round(event)
    page = client.get(at("why", event, 1, 2))
    assert rows(page) == [["Points", "0", "0"], ["Rank in the group", "5 / 7", "2 / 7"]]
    for said in ("top half meets its bottom half", IN_ORDER, "the colour drawn for round 1. (5.2.5)"):
        assert said in words(page)
    assert {client.get(at("why", event, *keys)).status_code for keys in ((1, 4), (2, 1), (1, 10**30))} == {
        404
    }


def test_a_float_and_a_refused_colour_are_explained(client, make_event):
    event = make_event(players=4, rounds=3, system="dutch")
    play_round(event, WHITE_WINS, DRAW)
    open_round(event)
    top, second = why(client, event, 2, 1), why(client, event, 2, 2)
    assert (
        "Player 001 moves down from the 1-point group. There is nobody there whom this player may meet."
        in top
    )
    assert "Neither player misses a colour" in top
    assert (
        "Player 004 moves down from the ½-point group. Otherwise more players would miss the colour" in second
    )


def test_a_pair_out_of_the_plain_order_says_who_was_passed_over(client, make_event):
    event = make_event(players=4, rounds=3, system="dutch")
    play_round(event, DRAW, DRAW)
    open_round(event)
    assert "Player 001 would meet Player 003, but they have already played." in why(client, event, 2, 1)


def test_players_whom_the_arbiter_keeps_apart_are_given_no_other_reason(client, make_event):
    event = make_event(players=4, rounds=3)
    forbidden_groups.forbid(event, [entry(event, 1), entry(event, 3)], by=None)
    open_round(event)
    assert "would meet Player 003, but the arbiter keeps them apart." in why(client, event, 1, 1)


def test_a_colour_is_blamed_only_if_the_real_opponent_suits_it_better():
    blamed = 0
    for seed in range(20):
        event = random_event(seed, 20, 3, rounds=7, system=System.DUTCH if seed % 2 else System.BURSTEIN)
        log = pair(event).log._search
        for board in log.boards:
            explained = explain_board(log, event, board.white, board.black)
            if any(each.obstacle is Obstacle.SAME_COLOUR_DUE for each in explained.passed_over):
                blamed += 1
                assert explained.white.due is not explained.black.due, seed
    assert blamed


def test_both_due_one_colour(client, make_event):
    event = make_event(players=4, rounds=3, system="dutch")
    play_round(event, WHITE_WINS, WHITE_WINS)
    open_round(event)
    assert "Both are due Black. Player 001 ranks higher, and gets that colour. (5.2.4)" in why(
        client, event, 2, 1
    )


def test_every_board_of_an_event_is_explained_without_the_engine(client, make_event, monkeypatch):
    event = make_event(players=11, rounds=6, played=4, baku=True)
    monkeypatch.delattr(Search, "__init__")
    said = {}
    for round in event.rounds.all():
        log = SearchLog.from_json(round.log)
        floaters = {floater.tpn for bracket in log.brackets for floater in bracket.floaters}
        for number, board in enumerate(log.boards, 1):
            text = said[round.number, number] = why(client, event, round.number, number)
            for tpn in board[:2]:
                assert (f"Player {tpn:03} moves down" in text) == (tpn in floaters)
            assert ("The first meets the last" in text) <= (round.number > 3)
    assert "accelerated" in said[1, 1]
    assert any(IN_ORDER in text and "The first meets the last" in text for text in said.values())


def test_a_late_entry_that_moves_the_numbers_changes_no_reason(client, make_event):
    event = make_event(players=6, rounds=5)
    play_round(event, WHITE_WINS, BLACK_WINS, DRAW)
    before = why(client, event, 1, 1)
    entries.add(event, {"name": "Late", "rating": 2800}, by=None)
    assert event.entries.get(name="Late").tpn == 1
    assert why(client, event, 1, 1) == before


def test_a_board_made_by_hand_gets_none_of_the_engines_reasons(client, make_event):
    event = make_event(players=8)
    open_round(event)
    Edit(event, 1, {1: (1, 6), 2: (5, 2), 3: (7, 3)}).save(reason="Anna is ill")
    made, _, swapped, kept = texts = [why(client, event, 1, board) for board in (1, 2, 3, 4)]
    assert [BY_HAND in text for text in texts] == [True, True, False, False]
    assert ["top half" in text for text in texts] == [False, False, True, True]
    assert ("The arbiter changed them." in swapped, "drawn for round 1" in swapped) == (True, False)
    assert "drawn for round 1" in kept
    for text in (made, kept, words(client.get(at("round_log", event, 1)))):
        assert "changed this round by hand" in text
        assert "Anna" not in text


def test_a_round_by_hand_or_from_a_file_says_so_and_has_no_log(client, desk, club, make_event):
    by_hand = make_event(players=4)
    start_list.confirm(by_hand, by=None)
    Edit(by_hand, 1, {1: (1, 3), 2: (4, 2)}).save()
    rounds.publish(by_hand.rounds.get(), by=None)
    text = write_trf(Report(random_event(1, 6, 1), Header(name="Open")))
    for event, said in ((by_hand, "paired this round by hand"), (import_event(desk, club, text), "imported")):
        assert said in why(desk, event, 1, 1)
        assert "top half" not in why(desk, event, 1, 1)
        assert said in words(desk.get(at("round_log", event, 1)))
        assert {desk.get(at(route, event, 1)).status_code for route in ("round_input", "round_log_text")} == {
            404
        }


def test_the_engine_input_gives_the_round_again_and_holds_no_personal_detail(client, make_event):
    secret = {"birth_date": "1987-06-05", "national_id": "NID-7", "sex": "w"}
    event = make_event(players=[{"name": f"P {n}", "rating": 2100 + n, **secret} for n in range(9)], played=3)
    pair_round(event)
    downloads = [client.get(at(route, event, 3)) for route in ("round_input", "round_log_text", "round_log")]
    again = pair(read_trf(downloads[0].content).event())
    assert again.log._search.boards == SearchLog.from_json(event.rounds.get(number=3).log).boards
    assert downloads[0]["Content-Disposition"] == 'attachment; filename="spring-open-round-3-input.trf"'
    assert "Boards and colours" in downloads[1].text
    assert not [page for page in downloads if "1987" in page.text or "NID-" in page.text]
    draft = [
        at("why", event, 4, 1),
        *(at(route, event, 4) for route in ("round_input", "round_log_text", "round_log")),
    ]
    assert {client.get(address).status_code for address in draft} == {404}


def test_a_float_whose_reason_was_left_out_says_so(client, make_event, monkeypatch):
    event = make_event(players=4, rounds=3, system="dutch")
    play_round(event, WHITE_WINS, DRAW)
    monkeypatch.setattr("pairing._engine._SECONDS_TO_EXPLAIN", 0)
    open_round(event)
    top, second = why(client, event, 2, 1), why(client, event, 2, 2)
    assert "left out" not in top
    assert "Where no reason is given, it was left out" in second
