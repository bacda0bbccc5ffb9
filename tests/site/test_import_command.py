"""`burstein import`, as a process with a data folder of its own."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError

from burstein_site.cli import main
from tests.reference_files import needs_shared
from tests.site.programs import burstein
from tests.tournaments.views.test_import_checks import THREE_ROUNDS
from tests.trf_io.events import HEADER, ROUND_ONE, player_line, round_robin, trf, with_rounds
from tests.trf_io.test_samples import FACTS, path_of
from tournaments.models import Club, Record, Role, Tournament
from tournaments.services.people import access, accounts
from trf_io import Report, write_trf


@pytest.fixture
def run(db, monkeypatch, capfd):
    """The command on the tests' own database, which needs no setting up."""
    monkeypatch.setattr("burstein_site.cli.startup.load_site", lambda: None)
    monkeypatch.setattr("burstein_site.cli.startup.migrate", lambda: None)
    return lambda *words: (main(["import", *map(str, words)]), *capfd.readouterr())


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "open.trf"
    path.write_text(trf(*HEADER, "XXR 5", *ROUND_ONE))
    return path


def test_a_new_data_folder_gets_a_club_and_the_path_is_printed_last(file, tmp_path):
    data = tmp_path / "data"
    paths = [
        burstein("import", str(file), *more, BURSTEIN_DATA=data).stdout.split()[-1]
        for more in ([], ["--public"])
    ]
    assert paths == ["/t/spring-open/", "/t/spring-open-2/"]
    with closing(sqlite3.connect(next(data.glob("*.sqlite3")))) as database:
        stored = database.execute("SELECT club_id, visibility FROM tournaments_tournament ORDER BY id")
        assert stored.fetchall() == [(1, "private"), (1, "public")]


@pytest.mark.parametrize(
    ("text", "status", "told"),
    [
        (trf("013 Visby", *ROUND_ONE), 3, "team event"),
        (trf(*ROUND_ONE[:3]), 3, "line 2, column 92, player 2, round 1"),
        (trf("192 FIDE_DUBOV", *ROUND_ONE), 3, "FIDE_DUBOV"),
        (trf(*map(player_line, range(1, 2002))), 4, "2,000 players"),
        ("x" * 6_000_000, 4, "5 MB"),
        (None, 5, "No such file"),
    ],
    ids=["team", "missing player", "foreign", "players", "size", "no file"],
)
def test_a_refused_file_leaves_not_even_a_data_folder(tmp_path, text, status, told):
    if text:
        (tmp_path / "bad.trf").write_text(text)
    done = burstein("import", str(tmp_path / "bad.trf"), BURSTEIN_DATA=tmp_path / "data")
    assert (done.returncode, done.stdout) == (status, "") and told in done.stderr
    assert not (tmp_path / "data").exists()


@needs_shared
@pytest.mark.parametrize("name", FACTS)
def test_each_real_file_gives_its_facts(run, name):
    status, out, _ = run(path_of(name))
    told = "players {}, rounds {}, games {}, forfeits {}, points {}".format(*FACTS[name])
    event = Tournament.objects.get()
    assert status == 0 and out.endswith(f"{told}\n/t/{event.slug}/\n")
    assert (event.entries.count(), event.rounds.count()) == FACTS[name][:2]
    decided = event.records.filter(opponent__isnull=False).exclude(result="playing")
    assert decided.count() == 2 * sum(FACTS[name][2:4])


def test_the_options_choose_the_club_system_rounds_and_encoding(run, club, outsider, tmp_path):
    path = tmp_path / "open.trf"
    path.write_bytes(trf("012 Кубок", "192 FIDE_DUBOV", *ROUND_ONE).encode("koi8-r"))
    run(path, "--club", club.slug, "--system", "burstein", "--rounds", "7", "--encoding", "koi8-r")
    assert list(club.tournaments.values_list("name", "system", "planned_rounds")) == [
        ("Кубок", "burstein", 7)
    ]


def test_among_several_clubs_none_is_picked_unasked(run, club, outsider, file):
    assert "“chess-club” is new" in run(file)[2]
    assert Tournament.objects.get().club.slug == "chess-club"


def test_the_first_administrator_can_open_what_was_imported_before(run, file):
    run(file)
    user = accounts.create_administrator(
        accounts.setup_token(), email="a@example.org", password="rook takes 42"
    )
    assert access.role_of(user, Tournament.objects.get()) == Role.OWNER


def test_an_import_that_fails_half_way_leaves_no_new_club(run, file, monkeypatch):
    def full(*_rows):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Record.objects, "bulk_create", full)
    with pytest.raises(SystemExit, match="5"):
        run(file, "--club", "rooks")
    assert not Club.objects.exists() and not Tournament.with_deleted.exists()


def test_each_round_is_judged_and_a_breach_does_not_change_the_exit_code(run, file):
    file.write_text(trf(*THREE_ROUNDS))
    status, _, told = run(file)
    assert status == 0 and "note: round 1: The round is as the engine pairs it." in told
    assert "warning: round 3: Against the rules: Berg, Anna and Holm, David have already met" in told
    assert len(Tournament.objects.get().imported_event.checks) == 3


def test_given_rounds_are_not_said_to_be_assumed(run, file):
    file.write_text(trf(player_line(1), player_line(2)))
    assert "taken as 1" in run(file)[2]
    assert "taken as 1" not in run(file, "--rounds", 4)[2]


@pytest.mark.parametrize(
    ("code", "options", "format"),
    [
        ("BERGER_ROUNDROBIN", [], "round_robin"),
        ("BERGER_ROUNDROBIN", ["--system", "dutch"], "swiss"),
        ("", [], "round_robin"),
        ("", ["--rounds", "3"], "swiss"),
        ("", ["--format", "swiss"], "swiss"),
        ("FIDE_DUTCH", [], "swiss"),
        ("FIDE_DUBOV", ["--format", "round-robin"], "round_robin"),
    ],
)
def test_the_format_is_the_files_unless_an_option_gives_another(run, file, code, options, format):
    file.write_text(write_trf(Report(round_robin(4))).replace("BERGER_ROUNDROBIN", code))
    status, _, err = run(file, *options)
    assert (status, Tournament.objects.get().format) == (0, format)
    assert ("can also be imported with --format swiss" in err) == (not code and not options)
    assert ("engine" in err) == (format == "swiss")


def test_a_round_robin_that_cannot_be_completed_is_refused_with_advice(run, file):
    file.write_text(write_trf(Report(with_rounds(round_robin(6), 2, 1))))
    status, out, err = run(file)
    assert (status, out, Tournament.objects.exists()) == (3, "", False)
    assert "cannot be completed" in err and "--format swiss" in err
