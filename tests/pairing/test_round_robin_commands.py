"""The commands on round robins."""

from collections import Counter
from dataclasses import replace

import pytest

from burstein_site.cli import engine, main
from pairing import Result, RoundRobin, Swiss
from tests.pairing.test_round_robin import EXAMPLE, event_of
from tests.trf_io.events import round_robin, with_rounds
from trf_io import Header, Report, read_trf, write_trf

# Player 4 has played one game of four.
WITH_A_LEAVER = (
    "rest 2w1 3b= 4w+ 5b=",
    "5w= 1b0 rest 3w1 4b+",
    EXAMPLE[2],
    "3b0 rest 5w+ 1b- 2w-",
    EXAMPLE[4],
)
GENERATE = ("generate", "--format", "round-robin")


@pytest.fixture
def generated(run):
    def generated(*words, seed=1):
        status, text, errors = run(main, *GENERATE, "--seed", seed, *words)
        assert (status, errors) == (0, "")
        return read_trf(text).report

    return generated


@pytest.mark.parametrize(
    ("event", "pairs"),
    [
        (round_robin(7, paired=0), "4\n2 7\n3 6\n4 5\n1 0\n"),
        (round_robin(7, paired=5), "4\n1 6\n2 5\n3 4\n7 0\n"),
        (round_robin(4, RoundRobin(2), paired=1), "2\n2 4\n3 1\n"),
        (round_robin(4, RoundRobin(2, swap=False), paired=1), "2\n4 3\n1 2\n"),
        (round_robin(4, RoundRobin(3), paired=3, outcomes=[(Result.PLAYING,) * 2]), "2\n4 1\n3 2\n"),
    ],
)
def test_pair_gives_the_next_round_of_the_table(run, saved, event, pairs):
    path = saved(event)
    assert run(main, "pair", path)[:2] == run(engine.main, path, "-p")[:2] == (0, pairs)
    assert "Dutch" not in run(main, "pair", path)[2]


def test_pair_needs_no_planned_rounds_and_logs_the_table(run, saved, tmp_path):
    path = saved(round_robin(4, paired=2))
    path.write_bytes(path.read_bytes().replace(b"142 3\r\n", b""))
    assert run(main, "pair", path, "--log", tmp_path / "log") == (0, "2\n2 4\n3 1\n", "")
    assert (tmp_path / "log").read_text() == "Round 3 of 3, by the Berger table for 4 players.\n"


@pytest.mark.parametrize(
    ("event", "words"),
    [(round_robin(4), "already been paired"), (with_rounds(round_robin(4), 3), "a schedule of its own")],
)
def test_pair_refuses_where_the_table_has_no_next_round(run, saved, event, words):
    status, text, errors = run(main, "pair", saved(event))
    assert (status, text) == (3, "")
    assert words in errors


def test_naming_a_system_takes_the_file_as_a_swiss_and_says_so(run, saved):
    path = saved(round_robin(4, paired=0))
    status, text, errors = run(main, "pair", path, "--system", "dutch")
    assert (status, text) == run(engine.main, "--dutch", path, "-p")[:2] == (0, "2\n1 3\n4 2\n")
    assert "taken as a Swiss" in errors
    assert "192 FIDE_DUTCH" in run(main, "convert", path, "--to", "trf26", "--system", "dutch")[1]


def test_standings_leave_out_an_early_leaver_only_when_told(run, saved):
    path = saved(event_of(*WITH_A_LEAVER))
    assert run(main, "standings", path)[1].splitlines()[4] == "4,4,,1,1,1,1,0"
    status, text, errors = run(main, "standings", path, "--withdrawn", "4,5")
    assert (status, errors) == (0, "")
    assert text.splitlines() == [
        "rank,tpn,name,points,DE,WIN,SB,KS",
        "1,1,,2,0,1,2.75,1.5",
        "2,2,,1.5,1,1,2,1",
        "3,3,,1.5,2,1,2,0.5",
        "4,5,,1,0,0,1.75,1",
        ",4,,,,,,",
    ]


def test_the_file_s_own_withdrawals_count_unless_others_are_named(run, saved):
    path = saved(event_of(*WITH_A_LEAVER, format=RoundRobin(withdrawn=frozenset({4}))))
    assert run(main, "standings", path)[1].splitlines()[-1] == ",4,,,,,,"
    assert run(main, "standings", path, "--withdrawn", "")[1].splitlines()[-1].startswith("5,5,")


@pytest.mark.parametrize("command", ["standings", "check"])
@pytest.mark.parametrize(
    ("format", "numbers", "words"),
    [
        (RoundRobin(), "3,6", "no player has the number 6"),
        (RoundRobin(), "3;5", "such as 3,5"),
        (Swiss(), "3", "is for a round robin"),
    ],
)
def test_withdrawn_is_refused_where_it_does_not_fit(run, saved, command, format, numbers, words):
    status, text, errors = run(
        main, command, saved(event_of(*EXAMPLE, format=format)), "--withdrawn", numbers
    )
    assert (status, text) == (3, "")
    assert words in errors


def test_buchholz_is_refused_when_asked_for_and_left_out_of_the_file_s_list(run, saved):
    path = saved(Report(event_of(*EXAMPLE), Header(tiebreaks=("BH", "SB"))))
    refusal = "“BH” is a kind of Buchholz, which a round robin may not use (C.07 8)."
    assert run(main, "standings", path, "--tiebreaks", "BH") == (3, "", f"error: {refusal}\n")
    _, text, errors = run(main, "standings", path)
    assert text.startswith("rank,tpn,name,points,SB")
    assert refusal in errors
    assert "unchecked: a round robin may not use “BH”" in run(main, "check", path, "--ranks")[1]


def test_standings_of_a_whole_schedule_stop_at_the_last_result(run, saved):
    played, event = round_robin(6, paired=2), round_robin(6, outcomes=[(Result.PLAYING,) * 2])
    players = (replace(p, records=(*played.by_tpn[p.tpn].records, *p.records[2:])) for p in event.players)
    _, text, errors = run(
        main, "standings", saved(replace(event, players=tuple(players))), "--tiebreaks", "PS,KS"
    )
    assert "standings after round 2" in errors
    assert text == run(main, "standings", saved(played), "--tiebreaks", "PS,KS")[1]


def test_check_compares_each_round_with_the_table(run, saved):
    path = saved(with_rounds(round_robin(3), 1, 3, 2))
    assert run(main, "check", path)[:2] == (
        0,
        "".join(f"Round {n} (own schedule): agrees\n" for n in (1, 2, 3))
        + "3 rounds checked, no differences.\n",
    )
    path.write_bytes(path.read_bytes().replace(b"CUSTOM_", b"BERGER_"))
    status, text, _ = run(main, "check", path)
    assert (status, text.splitlines()[:6]) == (
        1,
        [
            "Round 1 (Berger table): agrees",
            "Round 2 (Berger table): differs",
            "  engine: Player 1 (1) - Player 2 (2)",
            "  engine: Player 3 (3) - rest",
            "  file:   Player 3 (3) - Player 1 (1)",
            "  file:   Player 2 (2) - rest",
        ],
    )
    assert "  1 -   2                  3 -   1" in run(engine.main, path, "-c")[1]


def test_ranks_that_leave_out_an_unnamed_leaver_are_neither_called_wrong_nor_rewritten(run, tmp_path):
    rows = ("4w0 2w1 3b=", "3w0 1b0 4w+", "2b1 4w+ 1w=", "1b1 3b- 2b-")
    event, path = event_of(*rows, format=RoundRobin(withdrawn=frozenset({4}))), tmp_path / "other.trf"
    lines = write_trf(Report(event, Header(tiebreaks=("TPN",)))).splitlines()
    path.write_text("\n".join(line for line in lines if not line.startswith("###")))
    status, text, _ = run(main, "check", path, "--ranks")
    assert status == 0
    assert "they fit only with “--withdrawn 4”" in text
    assert run(main, "check", path, "--ranks", "--withdrawn", "4")[1].endswith("by TPN: no differences.\n")
    converted = read_trf(run(main, "convert", path, "--to", "trf26")[1]).report
    assert [converted.details[tpn].rank for tpn in (1, 2, 3, 4)] == [1, 3, 2, 4]


def test_the_engine_has_no_checklist_and_no_acceleration(run, saved):
    path = saved(round_robin(4, paired=2))
    status, text, errors = run(engine.main, path, "-p", "-l")
    assert (status, text, path.with_suffix(".list").exists()) == (0, "2\n2 4\n3 1\n", False)
    assert "checklist was not written" in errors
    assert run(engine.main, path, "-b", "-p") == (3, "", "error: A round robin has no acceleration.\n")


def test_a_model_gives_the_engine_s_generator_its_format(run, saved, tmp_path):
    path = saved(round_robin(5, RoundRobin(2, swap=False), paired=3))
    assert run(engine.main, path, "-g", "-o", "new.trf", "-s", 1) == (0, "", "")
    event = read_trf((tmp_path / "new.trf").read_bytes()).event()
    assert (event.format, event.rounds_paired) == (RoundRobin(2, swap=False), 10)


def test_a_model_with_a_schedule_of_its_own_gives_the_table(run, saved, tmp_path):
    assert run(engine.main, saved(with_rounds(round_robin(4), 3, 1, 2)), "-g", "-o", "new.trf") == (0, "", "")
    assert read_trf((tmp_path / "new.trf").read_bytes()).event().format == RoundRobin()


@pytest.mark.parametrize(("players", "cycles", "rounds"), [(2, 1, 1), (9, 2, 18), (6, 3, 15), (4, 4, 12)])
def test_generate_plays_the_whole_table(generated, players, cycles, rounds):
    report = generated("--players", players, "--cycles", cycles)
    event = report.event
    assert (event.format, event.rounds, event.rounds_paired) == (RoundRobin(cycles), rounds, rounds)
    assert report.header.tiebreaks == ("DE", "WIN", "SB", "KS")


def test_generate_draws_the_numbers_by_lot_and_can_stop_early(generated):
    event = generated("--players", 12, "--played", 2, "--rounds", 11, "--double-forfeits", "0x").event
    ratings = [player.rating for player in event.players]
    assert (event.rounds_paired, event.rounds) == (2, 11)
    assert ratings != sorted(ratings, reverse=True)
    results = generated("--players", 5, "--double-forfeits", "3x").event.players
    assert Counter(r.result for player in results for r in player.records)[Result.FORFEIT_LOSS] == 6


def test_whoever_withdraws_from_a_generated_event_forfeits_the_rest(generated):
    event = generated("--players", 10, "--withdrawals", "0.5").event
    forfeiting = {}
    for player in event.players:
        results = [record.result for record in player.records]
        if Result.FORFEIT_LOSS in results:
            forfeiting[player.tpn] = set(results[results.index(Result.FORFEIT_LOSS) :])
    assert event.format.withdrawn
    assert forfeiting == {tpn: {Result.FORFEIT_LOSS} for tpn in event.format.withdrawn}


@pytest.mark.parametrize("seed", range(10))
def test_a_wholly_random_event_passes_the_checks(run, saved, generated, seed):
    path = saved(generated("--cycles", 1 + seed % 4, *("--played", 20) * (seed == 0), seed=seed))
    status, text, _ = run(main, "check", path, "--ranks")
    assert (status, text.count("no differences")) == (0, 2)


@pytest.mark.parametrize(
    ("words", "status", "refusal"),
    [
        ("--rounds 4", 3, "follows from the field: here 5, not 4"),
        ("--system dutch", 3, "takes no --system"),
        ("--baku", 3, "has no acceleration"),
        ("--byes 0.1", 3, "has no byes"),
        ("--full-byes 1x", 3, "has no byes"),
        ("--absences 5%", 3, "has no byes or absences"),
        ("--late-entries 0.1", 3, "has no late entries"),
        ("--tiebreaks SB,BH", 3, "a round robin may not use"),
        ("--cycles 0", 3, "at least one cycle"),
        ("--cycles 20", 4, "99 rounds"),
        ("--played 6", 3, "from 0 to 5"),
        ("--players 1", 3, "at least two players"),
        ("--format swiss --cycles 2", 3, "A Swiss takes no --cycles"),
    ],
)
def test_generate_refuses_what_the_format_lacks(run, words, status, refusal):
    for random in ([], ["--random"]):
        outcome = run(main, *GENERATE, "--players", 6, *words.split(), *random)
        assert outcome[:2] == (status, "")
        assert refusal in outcome[2]
