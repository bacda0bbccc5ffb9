"""Round robins in a TRF: the codes of record 192, rests, open games and the checklist."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from pairing import Record, Result, RoundRobin, Swiss, pair, standings
from tests.trf_io.events import OUTCOMES, codes, player_line, round_robin, trf, with_rounds
from tests.trf_io.gacrux_programs import gacrux_pairs, gacrux_standings
from trf_io import Header, Report, checklist, read_trf, write_trf
from trf_io._internal import likely_format

UNPLAYED = [(Result.PLAYING, Result.PLAYING)]
DRAWS = [(Result.DRAW, Result.DRAW)]
THREE = (
    player_line(1, "2.0", "0000 - Z", "2 w 1", "3 b 1"),
    player_line(2, "0.5", "3 w =", "1 b 0"),
    player_line(3, "0.5", "2 b =", "", "1 w 0"),
)


def written(event, version="trf26", **header):
    return write_trf(Report(event, Header(**header)), version)


def code_of(event):
    return re.search(r"\n192 (\w+)", written(event))[1]


def recoded(event, code):
    return read_trf(written(event).replace(code_of(event), code))


def schedule_findings(reading):
    about_the_header = ("no-", "bad-")
    return [f for f in checklist(reading, rated=False) if not f.code.startswith(about_the_header)]


@pytest.mark.parametrize(
    ("code", "format", "rounds"),
    [
        ("BERGER_ROUNDROBIN", RoundRobin(), 5),
        ("fide_roundrobin", RoundRobin(), 5),
        ("BERGER_ROUNDROBIN_G1", RoundRobin(), 5),
        ("BERGER_DOUBLEROUNDROBIN", RoundRobin(2, swap=False), 10),
        ("BERGER_ROUNDROBIN_G2", RoundRobin(2, swap=False), 10),
        ("FIDE_DOUBLEROUNDROBIN", RoundRobin(2), 10),
        ("BERGER_ROUNDROBIN_G12", RoundRobin(12), 60),
        ("CUSTOM_ROUNDROBIN", RoundRobin(custom=True), 5),
    ],
)
def test_a_code_gives_the_format_and_the_field_gives_the_rounds(code, format, rounds):
    reading = read_trf(trf(f"192 {code}", *(player_line(tpn) for tpn in range(1, 6))))
    assert (reading.event().format, reading.event().rounds) == (format, rounds)
    assert (reading.findings, reading.states_rounds, reading.system) == ((), True, None)


@pytest.mark.parametrize(
    "code", ["BERGER_TEAM_ROUNDROBIN", "FIDE_TEAM_DOUBLEROUNDROBIN", "CUSTOM_TEAM_ROUNDROBIN"]
)
def test_a_team_round_robin_is_refused(code):
    assert codes(read_trf(trf(f"192 {code}", *THREE)).errors) == ["team-file"]


@pytest.mark.parametrize("version", ["trf26", "trf16"])
@pytest.mark.parametrize("format", [RoundRobin(), RoundRobin(2), RoundRobin(2, swap=False), RoundRobin(3)])
def test_an_event_reads_back_whole_with_games_open_in_any_round(format, version):
    outcomes = OUTCOMES + UNPLAYED * 20 + [(Result.POSTPONED, Result.POSTPONED)] * 3
    for players, paired in ((3, None), (4, None), (7, None), (8, 3), (9, 0)):
        event = round_robin(
            players, replace(format, withdrawn=frozenset({2})), paired=paired, outcomes=outcomes
        )
        reading = read_trf(written(event, version))
        assert (reading.event(), reading.report.comments) == (event, ())
        assert set(codes(reading.findings)) <= {"round-in-progress"}
        assert reading.report.header.event_type == "Individual: Round-Robin"


def test_the_rounds_decide_which_code_is_written():
    single, swapped, plain = (
        round_robin(),
        round_robin(6, RoundRobin(2)),
        round_robin(6, RoundRobin(2, swap=False)),
    )
    assert code_of(single) == "BERGER_ROUNDROBIN"
    assert code_of(swapped) == code_of(replace(swapped, format=plain.format)) == "FIDE_DOUBLEROUNDROBIN"
    assert code_of(plain) == code_of(replace(plain, format=swapped.format)) == "BERGER_DOUBLEROUNDROBIN"
    assert code_of(round_robin(4, RoundRobin(4))) == "BERGER_ROUNDROBIN_G4"
    assert code_of(with_rounds(single, 2, 1, 3, 4, 5)) == "CUSTOM_ROUNDROBIN"
    custom = replace(single, format=RoundRobin(custom=True))
    assert (code_of(custom), code_of(with_rounds(custom, 1, 2))) == ("BERGER_ROUNDROBIN", "CUSTOM_ROUNDROBIN")


@pytest.mark.parametrize(
    ("rounds", "planned", "cycles"),
    [
        ((2, 1, 3), 3, 1),
        ((2, 1, 3, 1, 2, 3), 6, 2),
        ((2, 1), 6, 2),
        ((2, 2, 3), 3, 1),
        ((2, 1, 3, 1), None, 2),
    ],
)
def test_the_cycles_of_a_custom_schedule_are_counted(rounds, planned, cycles):
    text = written(replace(with_rounds(round_robin(4), *rounds), rounds=planned or 77))
    event = read_trf(text.replace("142 77\r\n", "")).event()
    assert (event.format, event.rounds) == (RoundRobin(cycles, custom=True), planned or 6)


@pytest.mark.parametrize("total", ["2.0", "3.0"])
@pytest.mark.parametrize("rest", ["0000 - U", "0000 - +", "0000 - F"])
def test_a_bye_is_a_rest_whether_or_not_the_total_counts_it(rest, total):
    reading = read_trf(
        trf("192 BERGER_ROUNDROBIN", player_line(1, total, rest, "2 w 1", "3 b 1"), *THREE[1:])
    )
    assert set(codes(reading.findings)) - {"old-byes"} == {"byes-as-rests"}
    assert standings(reading.event()).by_tpn[1].points == 2
    assert write_trf(reading.report).count("0000 - Z") == 3


def test_a_wrong_total_is_not_explained_as_a_bye():
    reading = read_trf(trf("192 BERGER_ROUNDROBIN", player_line(1, "3.0", "", "2 w 1", "3 b 1"), *THREE[1:]))
    assert codes(reading.findings) == ["total-mismatch"]


def test_rules_for_a_swiss_are_left_out_with_a_word():
    rules = ("260   1   3    1    2", "XXA    1  1.0", "XXZ 2", "142 9")
    reading = read_trf(written(round_robin(4, paired=1)).replace("142 3\r\n", "") + trf(*rules))
    assert reading.event() == round_robin(4, paired=1)
    assert sorted(codes(reading.findings)) == ["coming-byes", "line-left-out", "rounds-from-field"]


def test_a_schedule_over_the_limit_is_named():
    reading = read_trf(trf("192 BERGER_ROUNDROBIN_G40", *THREE))
    assert "rounds is 120, which is over the limit of 99" in str(reading.findings[0])
    assert read_trf(write_trf(reading.report)).event().rounds == 3


def test_a_leaver_is_ranked_last_and_keeps_the_points_of_every_game():
    event = round_robin(6, outcomes=DRAWS)

    def forfeited(player):
        records = (
            r._replace(result=Result.FORFEIT_LOSS if player.tpn == 1 else Result.FORFEIT_WIN)
            if number > 2 and 1 in (player.tpn, r.opponent)
            else r
            for number, r in enumerate(player.records, 1)
        )
        return replace(player, records=tuple(records))

    event = replace(event, players=tuple(map(forfeited, event.players)))
    assert read_trf(written(event)).event().format == RoundRobin()
    reading = read_trf(written(replace(event, format=RoundRobin(withdrawn=frozenset({1})))))
    assert [reading.report.details[tpn].rank for tpn in range(1, 7)] == [6, 1, 1, 1, 1, 1]
    assert list(reading.stated_points.values()) == [1, Decimal("2.5"), 3, 3, 3, Decimal("2.5")]


def test_gacrux_pairs_and_ranks_our_files(tmp_path):
    event = round_robin(7, RoundRobin(2), paired=5)
    following = pair(event)
    expected = [(following.bye, 0), *following.boards]
    assert gacrux_pairs(written(event), tmp_path, ("-n", "6", "-m", "berger-fide-double")) == expected
    for outcomes in (OUTCOMES, OUTCOMES + UNPLAYED * 30):
        event = round_robin(7, outcomes=outcomes)
        theirs = gacrux_standings(written(event), tmp_path, 7, ["WIN"], options=("-p",))
        ours = {row.tpn: [row.points, *row.values] for row in standings(event, ["WIN"]).rows}
        assert {tpn: list(map(Decimal, values)) for tpn, (_, values) in theirs.items()} == ours


def test_a_sound_round_robin_has_no_findings():
    assert schedule_findings(read_trf(written(round_robin(7, RoundRobin(2))))) == []


def test_the_checklist_names_a_code_that_the_rounds_contradict():
    reading = recoded(with_rounds(round_robin(4), 1, 3, 2), "FIDE_ROUNDROBIN")
    (finding,) = schedule_findings(reading)
    assert "round 2 is not the Berger table's. The code for these rounds is CUSTOM" in finding.message
    assert reading.event().format == RoundRobin()
    reading = recoded(round_robin(6, RoundRobin(2), paired=4), "BERGER_DOUBLEROUNDROBIN")
    assert (codes(reading.findings), reading.event().format) == (["schedule-contradicted"], RoundRobin(2))


def test_the_checklist_names_pairs_that_meet_too_often_or_too_seldom():
    found = schedule_findings(read_trf(written(with_rounds(round_robin(4), 1, 1, 3))))
    assert [(f.code, f.player) for f in found] == [
        ("meet-too-often", 1),
        ("meet-too-often", 2),
        ("meet-too-seldom", None),
    ]
    assert found[2].message.endswith("The first is players 1 and 2.")


def test_the_checklist_objects_to_buchholz():
    text = written(round_robin(), tiebreaks=("BH/C1", "SB"))
    (finding,) = schedule_findings(read_trf(text))
    assert (finding.code, text.splitlines()[finding.line - 1]) == ("tiebreak-not-allowed", "212 PTS,BH/C1,SB")


def test_the_games_still_to_be_played_share_one_finding():
    (finding,) = schedule_findings(read_trf(written(round_robin(6, outcomes=UNPLAYED))))
    assert "15 of its 15 games are yet to be played" in finding.message


def test_a_file_without_a_code_is_a_swiss_that_may_be_read_as_a_round_robin():
    text = trf(*THREE).replace("0000 - Z", "0000 - U").replace(" 2.0", " 3.0")
    swiss = read_trf(text).event()
    assert (swiss.format, swiss.players[0].records[0]) == (Swiss(), Record(Result.ALLOCATED_BYE))
    event = read_trf(text, format=likely_format(swiss, "")).event()
    assert (event.format, event.players[0].records[0]) == (RoundRobin(custom=True), Record(Result.ZERO_BYE))
    unfinished = with_rounds(swiss, 1, 2)
    assert (likely_format(unfinished, "Swiss"), likely_format(unfinished, "All-Play-All")) == (
        None,
        event.format,
    )
