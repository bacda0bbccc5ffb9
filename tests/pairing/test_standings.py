import json
from dataclasses import replace
from decimal import Decimal

import pytest

from pairing import Colour, Event, Player, Record, Result, Scoring, UnknownTieBreak, standings
from pairing._standings import format_value, workings
from pairing._tiebreaks import tiebreak
from tests.reference_files import SHARED, needs_shared
from tests.trf_io.events import OUTCOMES, THREE_ONE_NIL, random_event
from tests.trf_io.gacrux_programs import gacrux_standings
from trf_io import Report, read_trf, write_trf

LETTERS = {"1": "win", "=": "draw", "0": "loss", "+": "forfeit_win", "-": "forfeit_loss", "?": "postponed"}
BYES = {"U": "allocated_bye", "H": "half_bye", "Z": "zero_bye", "F": "full_bye"}


def event_of(*rows):
    def record(cell):
        if cell in BYES:
            return Record(Result(BYES[cell]))
        return Record(Result(LETTERS[cell[2]]), int(cell[0]), Colour(cell[1]))

    players = (Player(tpn, "", 2000, tuple(map(record, row.split()))) for tpn, row in enumerate(rows, 1))
    return Event(tuple(players), len(rows[0].split()))


UNPLAYED = event_of(
    "4w1 2b= 6w+ 5b1", "5b1 1w= 3b0 4w1", "6w= H 2w1 U", "1b0 6b0 5w= 2b0", "2w0 U 4b= 1w0", "3b= 4w1 1b- Z"
)


def test_unplayed_rounds_count_as_article_16_says():
    table = standings(UNPLAYED, ["BH", "BH/C1", "SB", "SB/C1", "FB"])
    assert [(row.tpn, *map(float, (row.points, *row.values))) for row in table.rows] == [
        (1, 3.5, 6.5, 6, 5.25, 4.75, 7),
        (3, 3, 8.5, 6.5, 6.5, 5.5, 8),
        (2, 2.5, 8.5, 8, 3.75, 3.25, 9),
        (5, 1.5, 8, 7.5, 1.75, 1.5, 8),
        (6, 1.5, 6.5, 5, 2, 1.5, 7),
        (4, 0.5, 9.5, 8, 0.75, 0, 9),
    ]


def test_the_working_shows_every_round_and_which_one_is_cut():
    table = standings(UNPLAYED)
    terms = workings(table, 6)[0].terms
    assert [(float(t.value), t.dummy, bool(t.cut)) for t in terms] == [
        (3, False, False),
        (0.5, False, False),
        (1.5, True, True),
        (1.5, True, False),
    ]
    assert [float(term.contribution) for term in workings(table, 3)[2].terms] == [1, 1, 2.5, 2]


def test_with_the_p_modifier_a_forfeit_is_a_game_against_the_scheduled_opponent():
    table = standings(UNPLAYED, ["BH/P", "BH/C1/P"])
    assert table.by_tpn[6].values == (8.5, 7)  # 3 + 0.5 + 3.5 + 1.5, and the cut takes the absence
    event = event_of("2w+ 4b0", "1b- 3w1", "4w0 2b0", "3b1 1w1")
    assert [standings(event, [code]).by_tpn[2].rank for code in ("DE", "DE/P")] == [2, 3]


def test_a_revalued_bye_keeps_its_category_and_brings_its_announced_points():
    """Gacrux is no oracle here: it ignores record 299, and starts every score at a zero-point bye's worth."""
    event = event_of("2w1 3b1 4w1", "1b0 F Z", "Z 1w0 F", "Z Z 1b0")
    scoring = Scoring.of(Decimal(3), Decimal(1), zero_bye=Decimal("0.5"), full_bye=Decimal(2))
    table = standings(replace(event, scoring=scoring), ["BH", "WIN", "REP"])
    # Only player 2's last round is revalued as a draw (16.2.5).
    assert [term.value for term in workings(table, 1)[0].terms] == [3, 2.5, 1]
    assert [(row.points, *row.values) for row in map(table.by_tpn.get, (1, 2, 3, 4))] == [
        (9, 6.5, 3, 3),
        (2.5, 14, 0, 2),
        (2.5, 14, 0, 2),
        (1, 11, 0, 1),
    ]


def test_direct_encounter_shows_the_games_within_the_group_that_is_still_tied():
    table = standings(event_of("2w1 4b0", "1b0 3w1", "4w0 2b0", "3b1 1w1"), ["DE", "WIN", "DE"])
    first, _, again = workings(table, 2)
    assert (first.value, [(term.round, term.value) for term in first.terms]) == (2, [(1, 0)])
    assert (again.value, again.terms) == (0, ())


@pytest.mark.parametrize("codes", ["BH/C1 BH SB", "DE/P WIN DE TPN/R", "ARO/C1 AOB/F", ""])
def test_a_players_workings_give_the_values_of_their_row(codes):
    for seed in range(4):
        table = standings(random_event(seed, 15), codes.split(), after=5)
        for row in table.rows:
            assert tuple(working.value for working in workings(table, row.tpn)) == row.values


def test_level_players_share_a_place_and_the_next_is_skipped():
    table = standings(event_of("3w1", "4b1", "1b0", "2w0", "H"))
    assert [(row.rank, row.tpn, row.shared) for row in table.rows] == [
        (1, 1, True),
        (1, 2, True),
        (3, 5, False),
        (4, 3, True),
        (4, 4, True),
    ]


def test_an_open_game_brings_no_points_yet():
    table = standings(event_of("2w?", "1b?", "U"))
    assert ([row.points for row in table.rows], table.open_games) == ([1, 0, 0], 1)


def test_an_open_game_counts_for_nothing_in_standard_points_and_ratings():
    assert standings(event_of("2w?", "1b?"), ["STD", "ARO", "TPR"]).by_tpn[1].values == (0, None, None)


def test_standard_points_compare_with_the_scheduled_opponent_or_else_with_a_draw():
    """½-0, 0-0, a double forfeit and a plain forfeit; and the four byes."""
    event = event_of("2w= 2b0 2w- 2b+", "1b0 1w0 1b- 1w-", "U H Z F")
    table = standings(replace(event, scoring=THREE_ONE_NIL), ["STD"])
    assert [[term.contribution for term in workings(table, tpn)[0].terms] for tpn in (1, 2, 3)] == [
        [1, 0.5, 0.5, 1],
        [0, 0.5, 0.5, 0],
        [1, 0.5, 0, 1],
    ]


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("BH-C1", "BH/C1"),
        ("aro-m2", "ARO/M2"),
        ("SB-C1-P", "SB/C1/P"),
        ("KS/L1", "KS/L+1"),
        ("KS-L2", "KS/L+2"),
        ("KS-L-2", "KS/L-2"),
        ("TPN-R", "TPN/R"),
        ("RTNG-R", "RTNG/R"),
        ("GE", "REP"),
    ],
)
def test_other_spellings_of_a_code_give_the_same_standings(written, usual):
    event = random_event(1, 15)
    assert standings(event, [written]) == standings(event, [usual])
    assert tiebreak(written).code == usual


def test_a_bye_worth_less_than_a_win_is_no_win():
    event = replace(event_of("2w1", "1b0", "U"), scoring=Scoring(allocated_bye=Decimal("0.5")))
    assert standings(event, ["WIN"]).by_tpn[3].values == (0,)


def test_the_lower_pairing_number_comes_first():
    assert [row.tpn for row in standings(event_of("2w=", "1b="), ["TPN"]).rows] == [1, 2]


def test_a_cut_progressive_score_leaves_out_the_first_rounds():
    assert standings(UNPLAYED, ["PS", "PS/C1", "PS/C2"]).by_tpn[1].values == (8.5, 7.5, 6)


def test_earlier_standings_ignore_what_came_later():
    assert standings(UNPLAYED, after=2).rows == standings(UNPLAYED.before(3)).rows
    assert {row.rank for row in standings(UNPLAYED, after=0).rows} == {1}
    assert standings(Event((), 5)).rows == ()
    with pytest.raises(ValueError, match="no round 5"):
        standings(UNPLAYED, after=5)


def test_rating_tiebreaks_are_dropped_while_anyone_is_unrated():
    event = replace(UNPLAYED, players=(replace(UNPLAYED.players[0], rating=None), *UNPLAYED.players[1:]))
    dropped = standings(event, ["ARO"])
    assert dropped.dropped == ("ARO",)
    assert {row.values for row in dropped.rows} == {(None,)}
    from_ratings = ("TPR", "PTP", "APRO", "APPO", "RTNG")
    assert standings(event, ["BH", *from_ratings]).dropped == from_ratings
    assert standings(event, ["ARO"], unrated_as=1400).by_tpn[4].values == (1850,)


@pytest.mark.parametrize(
    "code",
    [
        "XYZ",
        "",
        "BH/",
        "BH/C0",
        "BH/R",
        "DE/C1",
        "WIN/C1",
        "BH/C1/M1",
        "BH/P/P",
        "ARO/P",
        "BH-",
        "KS-1",
        "KS/L50",
    ],
)
def test_an_unknown_code_is_refused(code):
    with pytest.raises(UnknownTieBreak, match="is not a tie-break"):
        tiebreak(code)


def test_values_print_as_plain_numbers():
    values = [Decimal("10.0"), Decimal("30.25"), Decimal(38) / 3, None]
    assert list(map(format_value, values)) == ["10", "30.25", "12.667", ""]


@needs_shared
def test_fides_worked_exercise():
    folder = SHARED / "samples" / "tiebreaks"
    answers = json.loads((folder / "tec_exercise.json").read_text())
    event = read_trf((folder / "tec_exercise.trf").read_bytes()).event()
    for code, published in answers["published"].items():
        expected = published | answers["computed_2026_overrides"].get(code, {})
        rows = standings(event, [] if code == "PTS" else [code]).rows
        found = {str(row.tpn): (*row.values, row.points)[0] for row in rows}
        found = {
            tpn: None if value is None else float(value) for tpn, value in found.items() if tpn in expected
        }
        assert found == pytest.approx(expected, abs=0.0051), code


# Fore Buchholz goes last, because in Gacrux it disturbs the tie-breaks computed after it.
CODE_LISTS = [
    "BH/C1 BH SB",
    "DE WIN DE WON BPG BWG",
    "PS/C1 PS REP KS KS/L+1 KS/L-1 TPN/R",
    "BH/M1 BH/C2 BH/M2 SB/C1 SB/C2 SB/M1 AOB FB",
    "ARO/C1 ARO/M1 ARO TPR PTP APRO APPO RTNG/R",
    "FB/C1 AOB/F",
    "STD",
    "DE/P BH/C1/P SB/P/C1 BH/M1/P SB/P BH/P FB/C1/P",
]


@pytest.mark.parametrize("codes", CODE_LISTS)
def test_values_and_ranks_equal_gacrux(codes, tmp_path):
    # Gacrux's STD departs from 7.7 on a double forfeit. test_soak.py compares that case.
    outcomes = [each for each in OUTCOMES if codes != "STD" or set(each) != {Result.FORFEIT_LOSS}]
    codes = codes.split()
    for seed in range(25):
        scoring = THREE_ONE_NIL if seed % 4 == 0 else None
        event = random_event(seed, 9 + seed, played=5 + seed % 3, scoring=scoring, outcomes=outcomes)
        after = event.rounds - (seed % 5 == 1) * 2
        theirs = gacrux_standings(write_trf(Report(event)), tmp_path, after, codes)
        for row in standings(event, codes, after=after).rows:
            rank, values = theirs[row.tpn]
            ours = [float(value or 0) for value in (row.points, *row.values)]
            assert ours == pytest.approx(list(map(float, values)), abs=0.0051), (seed, row.tpn)
            assert row.rank == rank, (seed, row.tpn)
