"""What the desk prints, read back from the PDF."""

import re
from decimal import Decimal

import pytest
import zxingcpp
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from pairing import Result
from pairing._points import format_points
from tests.tournaments.building import entry, open_round, pair_round, play_round
from tests.tournaments.printing.reading import lines, pages, picture, sizes, text_stays_on_the_paper
from tests.tournaments.views.reading import at, rows, words
from tournaments.models import Membership, Role
from tournaments.models.prize_fund import Prize
from tournaments.services.participants import attendance, check_in
from tournaments.services.prizes import fund
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.standings import standings
from tournaments.views.desk.printing import PARTS

A4, LETTER = (595, 842), (612, 792)


@pytest.fixture
def desk(owner):
    client = Client()
    client.force_login(owner)
    return client


def printed(desk, event, part, **asked):
    response = desk.get(at("desk_pdf", event, part), asked)
    assert (response.status_code, response["Content-Type"]) == (200, "application/pdf")
    return response


def test_the_pack_of_a_large_round_has_every_board_player_and_slip(desk, make_event):
    event = make_event(players=151, played=1)
    sheet = boards.sheet(open_round(event))
    pack = desk.get(at("desk_pack", event, 2))
    text = lines(pack)
    assert pack["Content-Disposition"] == 'inline; filename="spring-open-pack-round-2.pdf"'
    for board in sheet.boards:
        white, black = (f"{e.name} {e.rating}" for e in (board.white, board.black))
        scores = format_points(board.white_score), format_points(board.black_score)
        assert f"{board.number} {white} {scores[0]} _____ {black} {scores[1]}" in text
        assert f"{board.white.name} {board.number} White {black}" in text
        assert f"{board.black.name} {board.number} Black {white}" in text
    assert f"{sheet.sitting_out[0].entry.name} – Pairing-allocated bye" in text
    assert sorted(map(int, re.findall(r"Round 2 · Board (\d+)", " ".join(text)))) == list(range(1, 76))
    assert "Standings after round 1" in text
    assert all("Spring Open" in " ".join(page) and "DRAFT" not in " ".join(page) for page in pages(pack))
    assert text_stays_on_the_paper(pack)


def test_slips_cut_as_one_pile_stack_in_board_order(desk, make_event):
    event = make_event(players=24)
    open_round(event)
    leaves = [re.findall(r"Board (\d+)", " ".join(page)) for page in pages(printed(desk, event, "slips"))]
    assert [int(leaf[place]) for place in range(5) for leaf in leaves if leaf[place:]] == list(range(1, 13))


def test_a_draft_is_marked_on_every_page_and_slip_and_kept_from_helpers(desk, client, outsider, make_event):
    event = make_event(players=100)
    pair_round(event)
    pack = desk.get(at("desk_pack", event, 1))
    assert "draft.pdf" in pack["Content-Disposition"]
    assert all("DRAFT" in " ".join(page) for page in pages(pack))
    assert " ".join(lines(printed(desk, event, "slips"))).count("DRAFT") == 50
    assert desk.get(at("desk_printout", event, "slips")).text.count("DRAFT") == 50
    assert "DRAFT" in desk.get(at("desk_printout", event, "names")).text
    Membership.objects.create(club=event.club, user=outsider, role=Role.RESULTS, tournament=event)
    client.force_login(outsider)
    assert client.get(at("desk_pack", event, 1)).status_code == 404
    assert client.get(at("desk_pdf", event, "boards")).status_code == 302


def test_names_are_listed_by_alphabet_with_whoever_has_no_board(desk, make_event):
    names = ["Яковлев, Иван", "Zorn, Eva", "Åberg, Ulf", "Çelik, Can", "Борисов, Олег", "de Wit, Jan"]
    event = make_event(players=[{"name": name} for name in names], check_in_required=True)
    for each in event.entries.exclude(name="Zorn, Eva"):
        check_in.mark(each, by=None)
    attendance.book_bye(event.entries.get(name="de Wit, Jan"), 1, Result.HALF_BYE, by=None)
    open_round(event)
    listed = rows(desk.get(at("desk_printout", event, "names")))
    assert [row[0].split(",")[0] for row in listed] == [
        "Åberg",
        "Çelik",
        "de Wit",
        "Zorn",
        "Борисов",
        "Яковлев",
    ]
    assert (listed[2][4], listed[3][4]) == ("Half-point bye", "Not paired: see the arbiter")


def test_standings_say_whether_they_are_provisional_or_final(desk, make_event):
    event = make_event(players=8, rounds=2, played=2)
    leader = standings(event).rows[0]
    text = lines(printed(desk, event, "standings"))
    assert "Final standings after round 2" in text
    assert any(line.startswith(f"1 {leader.entry.name} {leader.entry.rating} ") for line in text)
    assert "Standings after round 1" in lines(printed(desk, event, "standings", round=1))
    waiting = make_event(name="Waiting")
    play_round(waiting, board_outcomes.POSTPONED)
    assert "Provisional: 1 game has no result yet." in " ".join(lines(printed(desk, waiting, "standings")))


def test_the_cross_table_names_opponents_by_its_own_rows(desk, make_event):
    event = make_event(players=9, played=3)
    table = rows(desk.get(at("desk_printout", event, "crosstable")))
    games = [(row[0], n, cell) for row in table for n, cell in enumerate(row[5:], 5) if "bye" not in cell]
    assert len(games) == 24
    for number, column, cell in games:
        opponent, colour, score = re.fullmatch(r"(\d+)([wb])(.)", cell).groups()
        mirrored = {"w": "b", "b": "w"}[colour] + {"1": "0", "½": "½", "0": "1"}[score]
        assert table[int(opponent) - 1][column] == number + mirrored
    assert {" ".join(filter(None, row)) for row in table} <= set(lines(printed(desk, event, "crosstable")))


def test_a_long_event_turns_the_cross_table_and_continues_it(desk, make_event):
    event = make_event(players=30, rounds=13, played=13, system="dutch")
    table = printed(desk, event, "crosstable")
    assert sizes(table) == {A4[::-1]}
    assert {"No. Name Rating Pts R13"} < {line for line in lines(table) if line.startswith("No.")}
    assert text_stays_on_the_paper(table)


def test_the_check_in_list_ticks_those_who_are_here_and_omits_the_withdrawn(desk, make_event):
    event = make_event(players=3)
    check_in.mark(entry(event, 2), by=None)
    attendance.withdraw(entry(event, 3), by=None)
    listed = [line for line in lines(printed(desk, event, "check-in")) if "Player" in line]
    assert listed == ["Player 001 2399", "✓ Player 002 2398"]


def test_the_posters_code_scans_to_the_public_page(desk, make_event, settings):
    event = make_event(players=0)
    settings.SITE_URL = "https://chess.example.org"
    (code,) = zxingcpp.read_barcodes(picture(printed(desk, event, "poster"), scale=0.5))
    assert code.text == "https://chess.example.org/t/spring-open/"


def test_the_desk_warns_of_a_code_that_players_cannot_use(desk, make_event, settings):
    event = make_event()
    settings.SITE_URL = "http://192.168.1.20:8000"
    assert "only on this computer" not in words(desk.get(at("desk_print", event)))
    settings.SITE_URL = "http://127.0.0.1:8000"
    assert "only on this computer" in words(desk.get(at("desk_print", event)))
    assert "is private" in words(desk.get(at("desk_print", make_event(name="Closed", visibility="private"))))


def test_the_paper_follows_the_federation_until_one_is_chosen(desk, make_event):
    event, american = make_event(played=1), make_event(name="US Open", federation="USA")
    assert sizes(desk.get(at("desk_pack", event, 1))) == {A4}
    assert sizes(printed(desk, american, "poster")) == {LETTER}
    desk.get(at("desk_print", event), {"paper": "letter"})
    pack = desk.get(at("desk_pack", event, 1))
    assert sizes(pack) == {LETTER}
    assert text_stays_on_the_paper(pack)


@pytest.mark.parametrize("part", PARTS)
def test_markup_in_a_name_stays_text(desk, make_event, part):
    name = "<i>A & B</i>"
    event = make_event(players=[{"name": name}, {"name": "Other"}], rounds=1, played=1, name=name)
    fund.add(event, [Prize(Decimal(100))], {}, by=None)
    assert name in " ".join(lines(printed(desk, event, part)))
    page = desk.get(at("desk_printout", event, part))
    assert "<i>" not in page.text
    assert name in words(page)


def test_what_does_not_exist_yet_is_refused_with_the_reason(desk, make_event):
    event = make_event()
    assert "Once round 1 is paired" in words(desk.get(at("desk_print", event)))
    assert "No round has been paired yet." in words(desk.get(at("desk_pdf", event, "slips"), follow=True))
    assert desk.get(at("desk_pdf", event, "nothing")).status_code == 404
    assert desk.get(at("desk_print", event), {"round": "x"}).status_code == 404


def test_the_packs_queries_do_not_grow_with_the_field(desk, make_event):
    def queries(players):
        event = make_event(players=players, played=2, name=f"Open {players}")
        with CaptureQueriesContext(connection) as seen:
            assert desk.get(at("desk_pack", event, 2)).status_code == 200
        return len(seen)

    assert queries(7) == queries(21)
