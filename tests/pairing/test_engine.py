import json
import pickle
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from pairing import (
    Colour,
    EventTooLarge,
    ForbiddenGroup,
    InvalidEvent,
    LimitReached,
    Limits,
    NoLegalPairing,
    Player,
    Record,
    Result,
    Scoring,
    System,
    pair,
)
from pairing._generator import Recipe, generate
from pairing._search_log import SearchLog
from pairing._wording.log_text import log_text
from tests.pairing.hard_fields import lopsided_colours, schools
from tests.pairing.positions import boards_of, event_of


def test_round_one_pairs_the_top_half_against_the_bottom_half():
    assert boards_of(event_of(7)) == [(1, 4), (5, 2), (3, 6), (7, 0)]
    assert boards_of(event_of(4, initial_colour=Colour.BLACK)) == [(3, 1), (2, 4)]


@pytest.mark.parametrize(("rounds", "seeding"), [(1, 0), (3, 1), (7, 3), (9, 4), (11, 4)])
def test_a_burstein_event_begins_with_dutch_seeding_rounds(rounds, seeding):
    event = generate(Recipe(40, rounds), seed=1)
    systems = [pair(event.before(number)).system for number in range(1, rounds + 1)]
    assert systems == [System.DUTCH] * seeding + [System.BURSTEIN] * (rounds - seeding)


def test_a_bye_worth_half_a_point_still_bars_a_second():
    scoring = Scoring(allocated_bye=Decimal("0.5"))
    assert pair(event_of(3, "1=2 3U", scoring=scoring)).bye == 2


def test_a_forfeited_pairing_may_be_repeated():
    assert boards_of(event_of(2, "1+2")) == [(1, 2)]


@pytest.mark.parametrize("scoring", [Scoring(), Scoring.of(Decimal(3), Decimal(1))])
def test_a_postponed_game_is_paired_as_a_draw(scoring):
    postponed, drawn = (pair(event_of(6, f"1{sign}4 5>2 3<6", scoring=scoring)) for sign in "?=")
    assert postponed.boards == drawn.boards
    assert postponed.log.to_json()["players"] == drawn.log.to_json()["players"]


@pytest.mark.parametrize(
    ("first_round", "board"), [("2>3 1U", (5, 4)), ("2>3 1H", (4, 5)), ("1>2 3U", (5, 4)), ("1+2 3H", (4, 5))]
)
def test_newcomers_take_their_colours_from_a_number_that_skips_those_never_paired(first_round, board):
    assert boards_of(event_of(5, first_round, "1Z 2Z 3Z")) == [board]


def test_a_forbidden_group_holds_only_in_its_rounds():
    later = ForbiddenGroup(frozenset({1, 3}), first_round=2)
    assert boards_of(event_of(4, forbidden=(later,))) == [(1, 3), (4, 2)]
    assert boards_of(event_of(4, forbidden=(replace(later, first_round=1),))) == [(1, 4), (3, 2)]


def test_a_forbidden_group_holds_up_to_its_last_round():
    until = [ForbiddenGroup(frozenset({1, 2}), last_round=last) for last in (1, 2)]
    assert [boards_of(event_of(2, "1+2", forbidden=(group,))) for group in until] == [[(1, 2)], None]


def test_the_order_in_which_players_are_listed_does_not_matter():
    event = generate(Recipe(31, 9, late_entries=0.3), seed=2, played=5)
    assert boards_of(replace(event, players=event.players[::-1])) == boards_of(event)


def test_nobody_left_to_pair_gives_an_empty_round():
    assert boards_of(event_of(2, "1>2", "1Z 2Z")) == []


def test_no_legal_pairing_names_the_player_and_the_rule():
    with pytest.raises(
        NoLegalPairing, match=r"no legal pairing\. P1 .*P2 .*P3 .*P4 .* cannot be paired"
    ) as failure:
        pair(event_of(4, "1>3 4<2", "2=1 3=4", "1>4 3<2"))
    assert "P1 (1) has already been paired with P2 (2), P3 (3) and P4 (4) (C1)." in str(failure.value.log)


def test_a_failure_can_cross_from_one_process_to_another():
    with pytest.raises(NoLegalPairing) as failure:
        pair(event_of(2, "1>2"))
    again = pickle.loads(pickle.dumps(failure.value))
    assert (str(again), again.log) == (str(failure.value), failure.value.log)


@pytest.mark.parametrize(
    ("limits", "named"), [(Limits(nodes=400), "node limit"), (Limits(seconds=1e-9), "time limit")]
)
def test_a_limit_gives_a_log_and_no_part_of_a_round(limits, named):
    event = generate(Recipe(101, 9), seed=1, played=6)
    with pytest.raises(LimitReached, match=named) as failure:
        pair(event, limits=limits)
    log = failure.value.log._search
    assert named in log_text(log)
    assert not log.boards and not log.bye and not any(bracket.pairs for bracket in log.brackets)


def test_the_node_count_is_repeatable_and_is_just_enough():
    event = generate(Recipe(61, 9), seed=3, played=7)
    nodes = pair(event).log._search.nodes
    assert pair(event, limits=Limits(nodes=nodes), explain=True).boards == pair(event).boards
    with pytest.raises(LimitReached):
        pair(event, limits=Limits(nodes=nodes - 1))


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("field", [schools, lopsided_colours])
def test_the_work_on_a_hard_field_grows_with_the_players_and_not_with_their_pairs(system, field):
    """Looking at each pair of 400 players once in each bracket would take some 2,000 nodes a player."""
    for event in field(system, 400, seed=1):
        assert pair(event).log._search.nodes < 600 * 400


def test_a_crowd_of_floaters_does_not_use_up_the_time_for_explaining_the_few(monkeypatch):
    monkeypatch.setattr("pairing._engine._SECONDS_FOR_MANY_FLOATERS", 0)
    *_, event = schools(System.DUTCH, 60, seed=1)
    log = pair(event, explain=True).log
    brackets = log._search.brackets
    assert 0 < str(log).count("left out to save time") < len(brackets)
    explained = {
        (len(each.floaters) > 4, bool(f.reason)) for each in brackets for f in each.floaters if not f.bars
    }
    assert explained == {(True, False), (False, True)}


def test_progress_rises_to_the_whole_field():
    calls = []
    pair(generate(Recipe(41, 9), seed=1, played=5), progress=lambda *call: calls.append(call))
    assert len(calls) > 3
    assert calls == sorted(calls)
    assert calls[-1] == (41, 41)


def test_two_thousand_players_pair_within_the_default_limits():
    pairing = pair(generate(Recipe(2000, 9, forfeits=0.02), seed=1, played=5))
    assert len({tpn for board in pairing.boards for tpn in board}) == 2000


def test_a_log_survives_json():
    logs = [
        pair(generate(Recipe(21, 9, half_byes=0.1), seed=5, played=n), explain=True).log._search
        for n in range(9)
    ]
    with pytest.raises(NoLegalPairing) as failure:
        pair(event_of(3, "1>2 3U", "3>1 2U", "2>3 1U"))
    for log in [*logs, failure.value.log._search]:
        again = SearchLog.from_json(json.loads(json.dumps(log.to_json())))
        assert again == log
        assert log_text(again) == log_text(log)


def test_a_log_of_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="format 2"):
        SearchLog.from_json({"format": 2})


def test_the_log_says_which_system_applies_and_why():
    event = generate(Recipe(20, 9), seed=1)
    assert "begins with 4 seeding rounds" in str(pair(event.before(4)).log)
    assert "past its 4 seeding rounds" in str(pair(event.before(5)).log)
    assert "uses it throughout" in str(pair(replace(event, system=System.DUTCH).before(5)).log)


def with_record(record):
    event = event_of(4, "1>3 4<2")
    return replace(event, players=(replace(event.players[0], records=(record,)), *event.players[1:]))


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (event_of(4, "1*3 4<2"), r"Round 1, P1 \(TPN 1\): the game has no result yet"),
        (event_of(4, "1>3 4<2", rounds=1), "last round, round 1, has already been paired"),
        (event_of(4, rounds=0), "at least one round"),
        (replace(event_of(2), players=event_of(2).players * 2), "2 players have TPN 1"),
        (with_record(Record(Result.WIN)), "no opponent"),
        (with_record(Record(Result.WIN, 9, Colour.WHITE)), "no other player with TPN 9"),
        (with_record(Record(Result.WIN, 2, Colour.WHITE)), "not paired with this player"),
        (with_record(Record(Result.WIN, 3, Colour.BLACK)), "one player with White and one with Black"),
        (with_record(Record(Result.ZERO_BYE, 3)), "a bye cannot have an opponent"),
        (with_record(Record(Result.FORFEIT_WIN, 3)), "counts as played, but not for the opponent"),
    ],
)
def test_a_contradiction_is_refused_with_its_place(event, message):
    with pytest.raises(InvalidEvent, match=message):
        pair(event)


@pytest.mark.parametrize(("players", "rounds", "limit"), [(10_000, 9, "9,999"), (4, 100, "99")])
def test_an_event_over_a_limit_is_refused(players, rounds, limit):
    with pytest.raises(EventTooLarge, match=f"the limit is {limit}"):
        pair(event_of(players, rounds=rounds))


def test_the_log_gives_the_number_whose_parity_settles_a_colour():
    text = str(pair(event_of(5, "1Z")).log)
    assert "an odd number gets the initial colour, White" in text
    assert re.search(
        r"1 +P2 \(2\) +P4 \(4\) +By lot: the higher ranked player is number 1, which is odd", text
    )


def test_the_log_shows_virtual_points_apart():
    text = str(pair(generate(Recipe(12, 9, baku=True, draws=1), seed=1, played=1)).log)
    assert "The round is accelerated" in text
    assert "½ + 1" in text


def test_a_name_keeps_its_case_at_the_start_of_a_sentence():
    event = event_of(1)
    assert "van Dam (1) gets the bye" in str(pair(replace(event, players=(Player(1, "van Dam"),))).log)


def test_absolute_preferences_are_compared_by_the_size_of_the_colour_difference():
    """Both must have Black, at +1 and -1. Gacrux takes +1 as the wider; the rules go on to the colour history."""
    rounds = [
        "3<1 4<2",
        "5<1 6<2",
        "1>7 8<2",
        "1>9 2>10",
        "1>11 2>12",
        " ".join(f"{n}Z" for n in range(3, 13)),
    ]
    pairing = pair(event_of(12, *rounds, rounds=6, system=System.DUTCH))
    assert pairing.boards == ((2, 1),)
    assert pairing.log._search.boards[0].colour_reason.article == "5.2.3"
