"""What is written is read again unchanged, by us and by Gacrux; what is damaged gives findings."""

from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pairing
from pairing import Colour, ForbiddenGroup, Record, Result, Scoring, System, Title, standings
from pairing._acceleration import baku_virtual_points
from pairing._event import BYES
from tests.trf_io.events import ODD_OUTCOMES, OUTCOMES, THREE_ONE_NIL, codes, random_event
from tests.trf_io.gacrux_programs import gacrux_pairs, gacrux_standings
from trf_io import (
    Details,
    FileTooLarge,
    Header,
    InvalidFile,
    Report,
    checklist,
    read_entries,
    read_trf,
    write_trf,
)

VERSIONS = st.sampled_from(["trf16", "trf26"])
POINTS = st.sampled_from(["0", "0.25", "0.5", "1", "1.5", "2", "3", "10"]).map(Decimal)
SCORINGS = st.just(Scoring()) | st.builds(Scoring, **{field.name: POINTS for field in fields(Scoring)})
WORDS = st.from_regex(r"[A-Za-z][a-z'=@,-]{0,12}( [A-Za-z0-9]{1,12})?", fullmatch=True)
DAYS = st.dates(date(2020, 1, 1), date(2030, 1, 1))
RATINGS = st.none() | st.integers(1, 9999)
DETAILS = st.builds(
    Details,
    title=st.none() | st.sampled_from(Title),
    fide_rating=RATINGS,
    fide_id=st.none() | st.integers(1, 10**11 - 1),
    federation=st.sampled_from(["", "SWE", "TUR"]),
    sex=st.sampled_from(["", "m", "w"]),
    birth_date=st.sampled_from(["", "1975"]) | st.dates(date(1900, 1, 1), date(2020, 1, 1)).map(str),
    national_id=st.just(""),
    national_rating=st.none(),
    latin_name=st.just(""),
    rank=st.integers(1, 9999),
)


def without_trailing(values, empty):
    values = list(values)
    while values and values[-1] == empty:
        values.pop()
    return tuple(values)


@st.composite
def reports(draw):
    count, played, left = draw(st.integers(2, 9)), draw(st.integers(0, 6)), draw(st.integers(0, 3))
    outcomes = OUTCOMES + ODD_OUTCOMES * 2
    event = random_event(draw(st.integers()), count, played, played + left or 1, draw(SCORINGS), outcomes)
    last_is_open = played and draw(st.booleans())
    players, details = [], {}
    for player in event.players:
        records = list(player.records)
        if last_is_open and records[-1].opponent:
            records[-1] = records[-1]._replace(result=Result.PLAYING, rated=True)
        booked = draw(st.lists(st.none() | st.sampled_from(sorted(BYES)).map(Record), max_size=left))
        details[player.tpn] = draw(DETAILS)
        virtual = draw(st.lists(POINTS, max_size=event.rounds))
        players.append(
            replace(
                player,
                name=draw(WORDS),
                rating=details[player.tpn].fide_rating,
                records=without_trailing(records + booked, None),
                virtual_points=without_trailing(virtual, 0),
            )
        )
    tpns = st.frozensets(st.integers(1, count), min_size=2)
    groups = st.builds(ForbiddenGroup, tpns) | st.builds(ForbiddenGroup, tpns, st.just(2), st.integers(2, 9))
    event = replace(
        event,
        players=tuple(players),
        system=draw(st.sampled_from(System)),
        initial_colour=draw(st.sampled_from(Colour)),
        forbidden=tuple(draw(st.lists(groups, max_size=2))),
    )
    day = draw(DAYS)
    header = Header(
        name=draw(WORDS),
        city=draw(WORDS),
        federation="SWE",
        start_date=day,
        end_date=day,
        chief_arbiter=draw(WORDS),
        deputy_arbiters=tuple(draw(st.lists(WORDS, max_size=2))),
    )
    header = replace(header, time_control="10 min + 5 sec per move", round_dates=(day,) * event.rounds)
    return Report(event, header, details)


@given(reports(), VERSIONS)
@settings(max_examples=150)
def test_any_report_is_read_again_unchanged(report, version):
    text = write_trf(report, version)
    reading = read_trf(text.encode("ascii"))
    assert reading.report == report
    assert not reading.errors
    assert "total-mismatch" not in codes(reading.findings)
    assert max(len(line) for line in text.splitlines() if line[:3] == "001") <= 89 + 10 * report.event.rounds


def test_trf_2026_also_keeps_national_details_and_tiebreaks():
    event = random_event(1, players=4, played=2)
    details = {p.tpn: Details(fide_rating=1500, national_id=f"A{p.tpn}", rank=p.tpn) for p in event.players}
    header = Header(federation="NOR", tiebreaks=("DE", "BH/C1"), program="Burstein", time_control="10'+5\"")
    text = write_trf(Report(event, header, details, baku=True))
    assert {"172 NOR NIDOF", "192 FIDE_DUTCH_BAKU", "212 PTS,DE,BH/C1", "222 600+5"} < set(text.split("\r\n"))
    again = read_trf(text).report
    assert [player.rating for player in again.event.players] == [player.rating for player in event.players]
    assert (again.details[2].fide_rating, again.details[2].national_id) == (1500, "A2")
    assert (again.header.tiebreaks, again.header.program) == (("DE", "BH/C1"), "Burstein")


DAMAGE = st.tuples(
    st.floats(0, 1),
    st.integers(0, 12),
    st.binary(max_size=4) | st.text("0123456789 wb+-=UZ?.,/\n\t½é²٣", max_size=8).map(str.encode),
)
RULES = (
    "XXS W=3 D=1\nXXZ 1\nXXC rank\n240 H   3    2\n250 1.0 1 2 1 2\n260 1 2 1 2\n299 +   1.0\n222 40/60+1\n"
)


def use_in_every_way(data):
    with suppress(InvalidFile):
        read_entries(data)
    try:
        reading = read_trf(data)
    except FileTooLarge:
        return None
    assert all(str(finding) for finding in (*reading.findings, *checklist(reading)))
    if not reading.errors:
        standings(reading.report.event)
        for version in ("trf16", "trf26"):
            assert not read_trf(write_trf(reading.report, version)).errors
    return reading


@given(st.integers(0, 20), VERSIONS, st.booleans(), st.lists(DAMAGE, min_size=1, max_size=5))
@settings(max_examples=600)
def test_a_damaged_file_gives_findings_and_never_a_traceback(seed, version, with_rules, damages):
    header = Header(name="Open", start_date=date(2026, 4, 1), round_dates=(date(2026, 4, 1),) * 2)
    text = write_trf(Report(random_event(seed, players=3, played=2, rounds=4), header), version)
    data = bytearray((text + RULES * with_rules).encode())
    for where, length, insert in damages:
        at = int(where * len(data))
        data[at : at + (length if length % 2 else len(insert))] = insert
    use_in_every_way(bytes(data))


@given(st.binary(max_size=200) | st.text(max_size=200))
def test_noise_is_not_a_trf(data):
    assert "not-trf" in codes(use_in_every_way(data).errors)


@given(st.integers(0, 50), st.data())
def test_no_change_to_one_side_of_a_game_goes_unnoticed(seed, data):
    event = random_event(seed, players=6, played=3, outcomes=OUTCOMES[:3])
    lines = write_trf(Report(event)).split("\r\n")
    index = next(index for index, line in enumerate(lines) if line.startswith("001"))
    at = 91 + 10 * data.draw(st.integers(0, 2)) + data.draw(st.sampled_from([3, 5, 7]))
    assume(lines[index][at - at % 10 + 6] in "wb")
    letter = data.draw(
        st.sampled_from("123456wb=0+UZx").filter(lambda each: each != lines[index][at].lower())
    )
    lines[index] = lines[index][:at] + letter + lines[index][at + 1 :]
    findings = read_trf("\n".join(lines)).findings
    assert any(f.player and f.line and f.severity != "assumption" for f in findings)


@pytest.mark.parametrize("version", ["trf16", "trf26"])
def test_gacrux_reads_our_reports_and_finds_the_same_pairings(version, tmp_path):
    for seed in range(12):
        special = version == "trf26"  # Gacrux ignores the engine extensions for these
        scoring = THREE_ONE_NIL if special and seed % 4 == 1 else None
        event = random_event(
            seed, 15 + seed, played=seed % 4, rounds=9, scoring=scoring, outcomes=OUTCOMES[:3]
        )
        players = list(event.players)
        players[4] = replace(
            players[4], name="Соколов, Пётр", records=(*players[4].records, Record(Result.HALF_BYE))
        )
        players[6] = replace(players[6], records=(*players[6].records, None, Record(Result.ZERO_BYE)))
        if special and seed % 4 == 2:
            players[:8] = [
                replace(p, virtual_points=baku_virtual_points(9, event.scoring)) for p in players[:8]
            ]
        forbidden = (ForbiddenGroup(frozenset({1, 2, 3, 8, 9})),) if special and seed % 3 == 0 else ()
        event = replace(event, players=tuple(players), forbidden=forbidden)
        header = Header(
            name="Open",
            city="Visby",
            federation="SWE",
            start_date=date(2026, 4, 18),
            end_date=date(2026, 4, 19),
            chief_arbiter="Berg, Anna",
            deputy_arbiters=("Ek, Bo",),
        )
        header = replace(header, time_control="40/90, 30+30", round_dates=(date(2026, 4, 18),) * 9)
        details = {
            2: Details(
                title=Title.WIM,
                fide_rating=1900,
                fide_id=1700123,
                federation="SWE",
                sex="w",
                birth_date="1990",
                national_id="A17",
            )
        }
        text = write_trf(Report(event, replace(header, tiebreaks=("BH", "SB")), details), version)
        ours = pairing.pair(event)
        expected = [
            *((board.white, board.black) for board in ours.boards),
            *([(ours.bye, 0)] if ours.bye else []),
        ]
        assert gacrux_pairs(text, tmp_path) == expected, seed


def test_gacrux_takes_our_value_for_the_bye(tmp_path):
    half = Decimal("0.5")
    event = random_event(3, 15, scoring=Scoring(allocated_bye=half))
    theirs = gacrux_standings(write_trf(Report(event)), tmp_path, 5, [])
    assert {tpn: Decimal(values[0]) for tpn, (_, values) in theirs.items()} == {
        row.tpn: row.points for row in standings(event).rows
    }


@pytest.mark.parametrize("line", ["250 1.0 1 2 1 ,", "250 1.0 1 2 1,2 2", "250 1.0 , , , ,"])
def test_an_acceleration_line_needs_four_numbers(line):
    text = write_trf(Report(random_event(0, players=3, played=2, rounds=4)))
    assert [finding.line for finding in read_trf(f"{text}{line}").errors] == [text.count("\n") + 1]


def test_a_total_may_count_the_booked_byes_up_to_any_round():
    event = random_event(0, players=2, played=0, rounds=3)
    booked = replace(event.players[1], records=(None, Record(Result.ALLOCATED_BYE), Record(Result.FULL_BYE)))
    text = write_trf(Report(replace(event, players=(event.players[0], booked))), "trf16")
    assert "total-mismatch" not in codes(read_trf(text).findings)
