"""Each section's range of tables: no two sections use one table without a warning."""

import random
from collections import Counter

import pytest

from pairing import Result
from tests.tournaments.building import enter, entry, open_round, pair_round, play_round, publish_schedule
from tests.tournaments.congresses import MASTERS, MINOR, OPEN, build_congress
from tournaments.models import Record
from tournaments.services import history
from tournaments.services.congress import making, tables
from tournaments.services.participants import fixed_tables, start_list
from tournaments.services.play import hand_pairing, rounds, table_moves
from tournaments.services.play.round_position import position
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.table_ranges import Hall, in_figures
from tournaments.services.state.table_warnings import fixed_elsewhere, warnings_for


@pytest.fixture
def made(club, owner):
    return build_congress(club, owner)


def numbers(section, round=1):
    return sorted(section.records.filter(round_number=round, colour="w").values_list("board", flat=True))


def ranges(congress):
    return [(section.first_table, section.last_table) for section in sections_of(congress)]


def warnings(congress):
    hall = Hall(sections_of(congress))
    return [warning for section in hall.sections for warning in warnings_for(hall, section)]


def type_ranges(congress, *ends, **more):
    typed = {section.pk: each for section, each in zip(sections_of(congress), ends, strict=False)}
    tables.set_ranges(congress, typed, by=None, **more)


def test_ranges_follow_the_fields_whichever_section_is_paired_first(made):
    congress, (first, minor, masters) = made
    publish_schedule(masters)
    pair_round(minor)
    pair_round(first)
    assert ranges(congress) == [(1, 5), (6, 9), (10, 11)]
    assert [numbers(first), numbers(minor), numbers(masters, 3)] == [[1, 2, 3, 4], [6, 7, 8], [10, 11]]
    assert warnings(congress) == []


def test_a_new_range_moves_drafts_and_unplayed_games_only_and_can_be_undone(made):
    congress, (first, minor, masters) = made
    open_round(first)
    draft = pair_round(minor)
    enter(publish_schedule(masters), boards.of_round(masters.rounds.first())[0], board_outcomes.USUAL[0])
    order = [board.id for board in boards.of_round(draft)]
    type_ranges(congress, (21, 30), (7, 9), (11, 12))
    assert [numbers(first), numbers(minor)] == [[1, 2, 3, 4], [7, 8, 9]]
    assert [numbers(masters), numbers(masters, 2)] == [[10, 11], [11, 12]]
    assert [board.id for board in boards.of_round(draft)] == order
    assert warnings(congress) == ["Open plays at tables 1–4, outside its range (21–30)."]
    history.undo(minor, minor.history.first().revision, by=None)
    assert (numbers(minor), ranges(congress)[1]) == ([6, 7, 8], (6, 9))
    rounds.publish(draft, by=None)


@pytest.mark.parametrize(
    ("ends", "said"),
    [
        ((5, 9), "overlaps Open, at 5"),
        ((9, 6), "cannot come before"),
        ((0, 9), "from 1 to 9999"),
        ((6, None), "from 1 to 9999"),
        ((6, 10**30), "from 1 to 9999"),
    ],
)
def test_a_wrong_range_is_refused_and_nothing_is_stored(made, ends, said):
    with pytest.raises(Refused, match=said):
        type_ranges(made[0], (1, 5), ends)
    assert ranges(made[0]) == [(None, None)] * 3


def test_ranges_that_were_given_meanwhile_are_not_overwritten(made):
    congress, sections = made
    seen = tables.digest(sections)
    pair_round(sections[0])
    with pytest.raises(Refused, match="just changed"):
        type_ranges(congress, (3, 9), seen=seen)


def test_sections_that_outgrow_their_ranges_get_different_spare_tables(made):
    congress, (first, minor, _masters) = made
    type_ranges(congress, (1, 3), (4, 5), (6, 7))
    assert "Open has outgrown its range (1–3)" in warnings(congress)[0]
    pair_round(first)
    pair_round(minor)
    assert [numbers(first), numbers(minor)] == [[1, 2, 3, 8], [4, 5, 9]]
    assert warnings(congress)[1] == "U1500 plays at table 9, outside its range (4–5)."


def test_a_section_makes_way_for_a_fixed_table_in_its_range(made):
    congress, (first, minor, _masters) = made
    pair_round(first)
    pair_round(minor)
    table_moves.fix(entry(minor, 1), 2, by=None)
    assert [numbers(first), numbers(minor), warnings(congress)] == [[1, 3, 4, 5], [2, 7, 8], []]
    [note] = fixed_elsewhere(Hall(sections_of(congress)), minor)
    assert note == "Table 2 is fixed for U1500 01 of U1500, so Open leaves it out."
    with pytest.raises(Refused, match="fixed for U1500 01"):
        table_moves.fix(entry(first, 1), 2, by=None)
    fixed_tables.free(entry(minor, 1), seen=2, by=None)
    assert numbers(minor) == [6, 7, 8]


def test_gathered_tournaments_keep_their_rounds_and_part_from_the_next(club, owner, make_event):
    congress, [first] = build_congress(club, owner, [OPEN], [8])
    joining = make_event(players=4, rounds=3, played=1)
    playing = open_round(joining)
    making.join(congress, joining, "B", by=None)
    open_round(first)
    assert "Open and B both have games at tables 1–2." in warnings(congress)
    for board in boards.of_round(playing):
        enter(joining, board, board_outcomes.USUAL[0])
    pair_round(joining)
    assert [numbers(joining, round) for round in (1, 2, 3)] == [[1, 2], [1, 2], [6, 7]]
    assert warnings(congress) == []


def test_a_range_that_an_undo_brings_back_is_not_shared(made):
    congress, (first, minor, _masters) = made
    type_ranges(congress, (1, 9), (10, 19))
    type_ranges(congress, (10, 19), (1, 9))
    history.undo(minor, minor.history.first().revision, by=None)
    pair_round(minor)
    pair_round(first)
    assert [numbers(first), numbers(minor)] == [[10, 11, 12, 13], [1, 2, 3]]


def test_a_round_paired_by_hand_is_on_the_sections_tables(made):
    congress, (_first, minor, _masters) = made
    type_ranges(congress, (1, 5), (2001, 2004))
    start_list.confirm(minor, by=None)
    old = position(minor, 1)
    review = hand_pairing.review(minor, 1, seating := old.proposed(), replacing=old.digest)
    hand_pairing.save(minor, 1, seating, replacing=old.digest, reviewed=review.digest, reason="Test", by=None)
    assert list(seating.boards) == numbers(minor) == [2001, 2002, 2003]


def test_a_tournament_without_a_congress_starts_at_one(make_event):
    event = make_event(players=4)
    type(event).objects.update(first_table=21, last_table=30)
    assert numbers(play_round(event).tournament) == [1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_no_table_is_used_twice_by_drafts_and_schedules(club, owner, seed):
    chance = random.Random(seed)
    congress, sections = build_congress(
        club, owner, (OPEN, MINOR, MASTERS), [chance.randint(4, 7) for _ in "abc"]
    )
    for section in chance.sample(sections, 3):
        (publish_schedule if section is sections[2] else pair_round)(section)
    for table in chance.sample(range(1, 16), 5):
        if chance.random() < 0.5:
            cuts = sorted(chance.sample(range(1, 16), 6))
            type_ranges(congress, *chance.sample(list(zip(cuts[::2], cuts[1::2], strict=True)), 3))
        else:
            table_moves.fix(entry(chance.choice(sections), chance.randint(1, 4)), table, by=None)
        used = set(Record.objects.filter(result=Result.PLAYING).values_list("board", "tournament"))
        assert max(Counter(board for board, _section in used).values()) == 1


def test_runs_of_numbers_are_shortened():
    assert in_figures([7, 1, 2, 3, 9, 10]) == "1–3, 7, 9–10"


def test_no_undo_moves_the_games_of_a_round_that_was_published_since(made):
    congress, (first, _minor, _masters) = made
    draft = pair_round(first)
    type_ranges(congress, (21, 30))
    change = first.history.first()
    rounds.publish(draft, by=None)
    with pytest.raises(history.Blocked):
        history.undo(first, change.revision, by=None)
    assert numbers(first) == [21, 22, 23, 24]
