"""A round robin on paper: the schedule, the square table, and how the other printouts differ from a Swiss's."""

import re
from itertools import product

import pytest
from django.test import Client

from tests.tournaments.building import enter, entry, finish_round, publish_schedule
from tests.tournaments.printing.reading import lines, pages, sizes, text_stays_on_the_paper
from tests.tournaments.views.reading import at, rows, words
from tournaments.printing import pdf
from tournaments.printing.printouts import Contents
from tournaments.services.participants import attendance
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import BLACK_WINS, DRAW, POSTPONED, WHITE_WINS
from tournaments.services.tournament import settings, tiebreak_order
from tournaments.views.desk.printing import parts_of

A4 = (595, 842)
LONG_NAME = "Константинопольская, Александра Владимировна"


@pytest.fixture
def desk(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def scheduled(make_event):
    def make(players, codes=(), **values):
        event = make_event(players, format="round_robin", **values)
        tiebreak_order.choose(event, list(codes), replacing=event.tiebreaks, by=None)
        return publish_schedule(event)

    return make


def play(event, round_number, board_number, outcome):
    enter(event, boards.of_round(event.rounds.get(number=round_number))[board_number - 1], outcome)


def printed(desk, event, part, **asked):
    response = desk.get(at("desk_pdf", event, part), asked)
    assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
    return response


def table(desk, event, part, **asked):
    return rows(desk.get(at("desk_printout", event, part), asked))


def test_one_pdf_has_the_schedule_and_the_empty_wall_chart(desk, scheduled):
    event = scheduled(3, place="Visby")
    settings.update(event, {settings.ROUND_DATES[1]: "2026-04-18"}, by=None)
    schedule, chart = pages(printed(desk, event, "schedule-pack"))
    assert schedule[:-1] == [
        *("Spring Open Round robin · Visby", "Schedule"),
        *("Round 1", "# White Black", "1 Player 002 _____ Player 003", "Player 001 Rests"),
        *("Round 2 18 Apr 2026", "# White Black", "1 Player 001 _____ Player 002", "Player 003 Rests"),
        *("Round 3", "# White Black", "1 Player 003 _____ Player 001", "Player 002 Rests"),
    ]
    assert chart[1:4] == ["Wall chart", "No. Name Rating 1 2 3 Pts Rank", "1 Player 001 2399"]
    assert lines(printed(desk, event, "crosstable"))[:-1] == chart[:-1]


def test_the_schedule_and_each_players_list_have_the_results_that_are_known(desk, scheduled):
    event = scheduled(3)
    play(event, 3, 1, BLACK_WINS)
    play(event, 1, 1, POSTPONED)
    schedule = lines(printed(desk, event, "schedule"))
    assert {"1 Player 003 0-1 Player 001", "1 Player 002 _____ Player 003", "Board 1 is postponed."} < {
        *schedule
    }
    games = lines(printed(desk, event, "games"))
    first = games.index("Player 001 Start number 1")
    assert games[first + 2 : first + 5] == ["1 Rests", "2 White Player 002 ___", "3 Black Player 003 1"]
    assert "0-1" in words(desk.get(at("desk_printout", event, "schedule")))


def test_no_round_of_the_schedule_is_split_over_pages(desk, scheduled):
    schedule = printed(desk, scheduled(16), "schedule")
    leaves = [" ".join(page) for page in pages(schedule)]
    assert len(leaves) > 1 and text_stays_on_the_paper(schedule)
    assert [leaf.count("_____") for leaf in leaves] == [
        8 * len(re.findall(r"Round \d", leaf)) for leaf in leaves
    ]
    assert re.findall(r"Round (\d+)", " ".join(leaves)) == list(map(str, range(1, 16)))


def test_the_square_table_has_each_cycles_result_by_rank_and_the_wall_chart_by_number(desk, scheduled):
    event = scheduled(3, cycles=2, swaps_rounds=False, codes=["SB"])
    for number, outcome in ((1, BLACK_WINS), (3, WHITE_WINS), (4, DRAW)):  # 2-3, 3-1 and 3-2
        play(event, number, 1, outcome)
    assert table(desk, event, "crosstable") == [
        ["1", "", "Player 003", "2397", "", "1 ½", "1", "2½", "0.75", "1"],
        ["2", "", "Player 002", "2398", "0 ½", "", "", "½", "1.25", "2"],
        ["3", "", "Player 001", "2399", "0", "", "", "0", "0", "3"],
    ]
    assert {"Cross table so far", "1 Player 003 2397 1 ½ 1 2½ 0.75 1"} < {
        *lines(printed(desk, event, "crosstable"))
    }
    assert table(desk, event, "wall-chart")[2] == ["3", "", "Player 003", "2397", "1", "1 ½", "", "", ""]


def test_an_early_leaver_is_last_with_no_rank_and_results_that_do_not_count(desk, scheduled):
    event = scheduled(4)
    finish_round(event.rounds.get(number=1), WHITE_WINS, WHITE_WINS)
    attendance.withdraw(entry(event, 1), by=None)
    square = desk.get(at("desk_printout", event, "crosstable"))
    assert rows(square)[0] == ["1", "", "Player 002", "2398", "", "1", "", "+", "1", "1"]
    assert rows(square)[3] == ["4", "", "Player 001", "2399", "−", "−", "1", "", "", "–"]
    assert square.text.count("not-counted") == 6
    assert table(desk, event, "standings")[3] == ["–", "", "Player 001", "Withdrawn", "2399", "", ""]
    for part in ("crosstable", "standings"):
        assert "withdraws before playing half" in " ".join(lines(printed(desk, event, part)))


def test_nobody_is_sent_to_a_game_that_a_withdrawal_has_forfeited(desk, scheduled):
    event = scheduled(3)
    attendance.withdraw(entry(event, 3), by=None)
    assert table(desk, event, "names", round=1)[1][:3] == ["Player 002", "–", "Forfeit win"]
    assert "Signature" not in " ".join(lines(desk.get(at("desk_pack", event, 1))))
    assert "Signature" in " ".join(lines(desk.get(at("desk_pack", event, 2))))
    refusal = desk.get(at("desk_pdf", event, "slips"), {"round": 1}, follow=True)
    assert "This round has no game to be played." in words(refusal)


@pytest.mark.parametrize(
    ("players", "cycles", "leaves", "paper"),
    [(6, 1, 1, A4), (10, 4, 1, A4[::-1]), (30, 1, 1, A4[::-1]), (22, 2, 2, A4[::-1]), (50, 1, 4, A4[::-1])],
)
def test_the_square_table_turns_and_then_splits_but_has_every_box_once(
    scheduled, players, cycles, leaves, paper
):
    event = scheduled([{"name": f"{LONG_NAME} {n}"} for n in range(players)], cycles=cycles)
    printout = Contents(event, None).printout(Contents.wall_chart)
    slots = [
        (int(row.before[0]), int(number), sum(map(len, box.lines)))
        for sheet in printout.sheets
        for row in sheet.rows
        for number, box in zip(sheet.numbers, row.boxes, strict=True)
    ]
    assert sorted(slots) == [(a, b, cycles * (a != b)) for a, b in product(range(1, players + 1), repeat=2)]
    chart = pdf.render(printout, "a4")
    assert (len(pages(chart)), sizes(chart)) == (leaves, {paper})
    assert text_stays_on_the_paper(chart) and text_stays_on_the_paper(pdf.render(printout, "letter"))


def test_the_longest_list_of_games_shrinks_to_fit_its_page(scheduled):
    event = scheduled([{"name": f"{LONG_NAME} {n}"} for n in range(12)], cycles=4)
    games = pdf.render(Contents(event, None).printout(Contents.games), "letter")
    assert len(pages(games)) == 6 and text_stays_on_the_paper(games)


def test_the_print_page_starts_at_the_current_round_whose_tables_count_every_result(desk, scheduled):
    event = scheduled(5)
    page = words(desk.get(at("desk_print", event)))
    assert "Print round 1" in page and "Once a game has its result" in page and "Wall chart" in page
    finish_round(event.rounds.get(number=1), DRAW, DRAW)
    assert "Standings after round 1" in lines(printed(desk, event, "standings"))
    play(event, 5, 2, BLACK_WINS)  # 5-1
    page = words(desk.get(at("desk_print", event)))
    assert "Print round 2" in page and "Standings so far" in page
    standings = printed(desk, event, "standings", round=2)
    assert "standings-so-far.pdf" in standings["Content-Disposition"]
    assert lines(standings)[1:4] == ["Standings so far", "# Name Rating Pts Games", "1 Player 001 2399 1 1"]
    assert "Standings so far" in lines(desk.get(at("desk_pack", event, 2)))
    assert "Prize list so far" in lines(printed(desk, event, "prizes"))
    assert "5 Player 001 2399 0 0" in lines(printed(desk, event, "standings", round=1))


def test_a_rounds_pack_has_numbers_and_rests_where_a_swiss_has_scores_and_byes(desk, scheduled):
    text = lines(desk.get(at("desk_pack", scheduled(3), 2)))
    assert text[2:5] == [
        "Board No. White Rating Result No. Black Rating",
        "1 1 Player 001 2399 _____ 2 Player 002 2398",
        "3 Player 003 2397 Rests",
    ]
    assert "Player 003 – Rests" in text
    assert not re.search("bye|Standings", " ".join(text))


def test_every_printout_keeps_markup_as_text_and_is_in_the_events_language(desk, scheduled, pseudo_language):
    event = scheduled([{"name": f"<1>{n} & Ж</1>"} for n in range(4)], name="Ж", language=pseudo_language)
    play(event, 1, 1, DRAW)
    play(event, 1, 2, POSTPONED)
    attendance.withdraw(entry(event, 4), by=None)
    for part in parts_of(event).keys() - {"poster"}:
        sheets = desk.get(at("desk_printout", event, part)).text.partition("<main")[2].partition(">")[2]
        for text in (words(sheets), " ".join(lines(printed(desk, event, part)))):
            assert "& Ж</1>" in text or part == "prizes", part
            assert re.findall("[A-Za-z][a-z]+", text) == [], part


def test_a_schedules_printouts_wait_for_it_and_a_swiss_has_none(desk, make_event):
    event, swiss = make_event(format="round_robin"), make_event(name="Swiss", played=1)
    assert "Once the schedule is published" in words(desk.get(at("desk_print", event)))
    for part in ("schedule-pack", "schedule", "games", "start-list", "wall-chart"):
        assert "has not been published yet" in words(desk.get(at("desk_pdf", event, part), follow=True))
        assert desk.get(at("desk_pdf", swiss, part)).status_code == 404
    assert not re.search("chedule|chart", words(desk.get(at("desk_print", swiss))))


def test_the_start_list_is_in_the_order_of_the_numbers(desk, scheduled):
    event = scheduled([{"name": "Abel", "rating": 1500}, {"name": "Zorn", "rating": 1900}])
    assert lines(printed(desk, event, "start-list"))[3:5] == ["1 Zorn 1900", "2 Abel 1500"]
