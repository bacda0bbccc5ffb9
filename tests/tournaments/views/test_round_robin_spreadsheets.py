"""A round robin's tables as spreadsheets."""

import io

import pytest
from openpyxl import load_workbook

from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.views.reading import at, words
from tournaments.services.participants import attendance
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import BLACK_WINS, DRAW, WHITE_WINS
from tournaments.services.tournament import settings, tiebreak_order


def scheduled(event):
    tiebreak_order.choose(event, ["WIN"], replacing=event.tiebreaks, by=None)
    return publish_schedule(event)


@pytest.fixture
def event(make_event):
    """Round 1 is over, and round 4 was played out of turn: 3 has a win and a draw against 2."""
    event = make_event(players=3, format="round_robin", cycles=2, swaps_rounds=False)
    scheduled(event)
    for number, outcome in ((1, BLACK_WINS), (4, DRAW)):
        enter(event, boards.of_round(event.rounds.get(number=number))[0], outcome)
    return event


def download(desk, event, name, **asked):
    response = desk.get(at("desk_spreadsheet", event, f"{name}.csv"), asked)
    stem = response["Content-Disposition"].partition("spring-open-")[2].removesuffix('.csv"')
    return stem, response.text.removeprefix("\ufeff").splitlines()


def test_the_tables_so_far_count_every_result_and_follow_no_round(desk, event):
    assert download(desk, event, "standings") == (
        "standings-so-far",
        [
            "Rank,TPN,Name,Rating,Title,Points,WIN,Games,After round",
            "1,3,Player 003,2397,,1.5,1,2,",
            "2,2,Player 002,2398,,0.5,0,2,",
            "3,1,Player 001,2399,,0,0,0,",
        ],
    )
    stem, rows = download(desk, event, "standings", round=1)
    assert (stem, rows[1]) == ("standings-after-round-1", "1,3,Player 003,2397,,1,1,1,1")
    assert "Standings so far" in words(desk.get(at("desk_report", event)))


def test_the_cross_table_is_square_with_a_column_for_each_game(desk, event):
    assert download(desk, event, "crosstable")[1] == [
        "No.,Rank,Name,Rating,1 (1),1 (2),2 (1),2 (2),3 (1),3 (2),Points,WIN,After round",
        "1,1,Player 003,2397,×,×,1,0.5,,,1.5,1,",
        "2,2,Player 002,2398,0,0.5,×,×,,,0.5,0,",
        "3,3,Player 001,2399,,,,,×,×,0,0,",
    ]


def test_the_pairings_are_the_whole_schedule_with_dates_and_rests(desk, event):
    settings.update(event, {settings.ROUND_DATES[0]: "2026-04-18"}, by=None)
    stem, rows = download(desk, event, "pairings")
    assert (stem, len(rows)) == ("schedule", 1 + 6 * 2)
    assert rows[1:4] == [
        "1,1,2,Player 002,2398,0,1,3,Player 003,2397,,2026-04-18",
        "1,,1,Player 001,2399,,,,,,Rests,2026-04-18",
        "2,1,1,Player 001,2399,,,2,Player 002,2398,No result,",
    ]


def test_an_early_leaver_has_no_rank_and_each_row_adds_up_without_them(desk, make_event):
    event = scheduled(make_event(players=4, format="round_robin"))
    finish_round(event.rounds.get(number=1), WHITE_WINS, WHITE_WINS)
    attendance.withdraw(entry(event, 1), by=None)
    assert download(desk, event, "standings")[1][-1] == ",1,Player 001,2399,,,,,"
    book = load_workbook(io.BytesIO(desk.get(at("desk_spreadsheet", event, "crosstable.xlsx")).content))
    _titles, leader, *_others, leaver = book["Cross table"].values
    assert leader == (1, 1, "Player 002", 2398, "×", 1, None, "[1]", 1, 1, None)
    assert leaver == (4, None, "Player 001", 2399, "[0]", "[0]", "[1]", "×", None, None, None)
