"""How fast the engine pairs: as a whole command beside Gacrux and py4swiss, on school fields, and in process.

Usage: python -m benchmarks.engine [--sizes 200 500 1000] [--without-peers]
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pairing import Event, System
from pairing._generator import Recipe, generate
from tests.pairing.hard_fields import HARD_FIELDS, school_recipe
from tests.pairing.positions import boards_of, played_out
from trf_io import Report, write_trf

PROGRAMS = Path(sys.executable).parent
POSITIONS = Path(__file__).resolve().parents[2] / "shared" / "cases" / "large"
ROUNDS = {System.DUTCH: (1, 3, 5, 7, 9), System.BURSTEIN: (5, 7, 9)}
OWN_RUNS = 5
SCHOOL_CLUBS = (2, 3, 5, 20)
SCHOOL_LIMITS = {1000: 2, 2000: 6}  # CPU seconds, by the number of players

# A child starts with its parent's peak memory, so a bare interpreter starts the command and reports on it.
METER = """
import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(pid, 0)
print(status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command: object) -> Usage:
    # As after an installation, compiled modules are kept.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    arguments = [sys.executable, "-S", "-c", METER, *map(str, command)]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True, env=environment)
    status, seconds, peak = done.stderr.splitlines()[-1].split()
    if int(status):
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return Usage(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)


def position(system: System, players: int, number: int, folder: Path) -> Path:
    path = POSITIONS / f"{system}_{players}_r{number}.trf"
    if not path.exists():
        path = folder / path.name
        event = generate(Recipe(players, 9, system), seed=players, played=number - 1)
        path.write_text(write_trf(Report(event), "trf16"), newline="")
    return path


def run_peer(system: System, path: Path, folder: Path) -> Usage:
    if system is System.DUTCH:
        return measure(
            sys.executable, "-m", "gacrux.pairingchecker", "-i", path, "-p", "-m", "dutch", "-d", "T"
        )
    output = folder / "pairs.txt"
    usage = measure(PROGRAMS / "py4swiss", "-t", path, "-e", "burstein", "-p", output)
    return usage._replace(output=output.read_text())


def check_answer(path: Path, run: Usage) -> None:
    expected = path.with_suffix(".pairs")
    if expected.exists() and expected.read_text().split() != run.output.split():
        raise SystemExit(f"Wrong pairing for {path.name}")


def compare_commands(sizes: list[int], with_peers: bool, folder: Path) -> Iterator[str]:
    yield "| System | Players | Round | CPU s | MB | Peer | CPU s | MB | CPU ratio | Memory ratio |"
    yield "|---" * 10 + "|"
    for system, peer_name in ((System.DUTCH, "Gacrux"), (System.BURSTEIN, "py4swiss")):
        for players in sizes:
            for number in ROUNDS[system]:
                path = position(system, players, number, folder)
                runs = [
                    measure(PROGRAMS / "burstein", "pair", path, "--system", system) for _ in range(OWN_RUNS)
                ]
                ours = sorted(runs)[OWN_RUNS // 2]
                check_answer(path, ours)
                row = (
                    f"| {system.title()} | {players} | {number} | {ours.seconds:.3f} | {ours.megabytes:.0f} |"
                )
                if with_peers:
                    peer = run_peer(system, path, folder)
                    if len(peer.output.split()) != len(ours.output.split()):
                        raise SystemExit(f"{peer_name} did not pair {path.name}:\n{peer.output[:500]}")
                    row += f" {peer_name} | {peer.seconds:.2f} | {peer.megabytes:.0f} |"
                    row += f" {peer.seconds / ours.seconds:.1f} | {peer.megabytes / ours.megabytes:.1f} |"
                yield row


def hard_positions(folder: Path) -> Iterator[tuple[str, int, list[Path]]]:
    """The reference hard cases if they are there, then every round of generated school events."""
    for path in sorted((POSITIONS.parent / "hard").glob("*.trf")):
        yield path.stem.replace("_", " "), int(path.stem.split("_")[1]), [path]
    for players, clubs, system in product(SCHOOL_LIMITS, SCHOOL_CLUBS, System):
        seed, paths = players + clubs, []
        recipe = school_recipe(system, players, seed, clubs)
        for event in played_out(recipe, seed, only=system):
            paths.append(folder / f"school_r{event.rounds_paired + 1}.trf")
            paths[-1].write_text(write_trf(Report(event), "trf26"), newline="")
        yield (
            f"{system.title()}, {clubs} clubs, the strong one of {len(recipe.forbidden[0].tpns)}",
            players,
            paths,
        )


def time_hard_commands(folder: Path, missed: list[str]) -> Iterator[str]:
    yield "| Field | Players | Rounds timed | Median CPU s | Slowest | Most MB |"
    yield "|---" * 6 + "|"
    for name, players, paths in hard_positions(folder):
        runs = [measure(PROGRAMS / "burstein", "pair", path) for path in paths]
        check_answer(paths[-1], runs[-1])
        times, limit = [run.seconds for run in runs], SCHOOL_LIMITS[1000 if players <= 1000 else 2000]
        if max(times) >= limit:
            missed.append(f"{name}, {players} players: not under {limit} s")
        megabytes = max(run.megabytes for run in runs)
        yield f"| {name} | {players} | {len(runs)} | {median(times):.2f} | {max(times):.2f} | {megabytes:.0f} |"


def milliseconds(events: Iterable[Event]) -> str:
    times = []
    for event in events:
        started = time.process_time()
        boards_of(event)
        times.append(1000 * (time.process_time() - started))
    return f"{len(times)} | {median(times):.1f} | {max(times):.1f}"


def time_in_process() -> Iterator[str]:
    yield "| Field | Event | Rounds timed | Median ms | Slowest ms |"
    yield "|---" * 5 + "|"
    for system in System:
        for players, seeds in ((60, 30), (2000, 2)):
            recipe = Recipe(
                players, 9, system, forfeits=0.03, half_byes=0.02, withdrawals=0.05, late_entries=0.03
            )
            events = (event for seed in range(seeds) for event in played_out(recipe, seed))
            yield f"| {players} players | {system.title()} | {milliseconds(events)} |"
        for field in HARD_FIELDS:
            events = (event for seed in range(4) for event in field(system, 129 + seed % 2, seed))
            yield f"| {field.__name__.replace('_', ' ')} | {system.title()} | {milliseconds(events)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the pairing engine.")
    parser.add_argument("--sizes", type=int, nargs="*", default=[200, 500, 1000], metavar="PLAYERS")
    parser.add_argument(
        "--without-peers", action="store_true", help="py4swiss takes minutes on a large field"
    )
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    missed: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        ordinary = compare_commands(args.sizes, not args.without_peers, Path(folder))
        for table in ordinary, time_hard_commands(Path(folder), missed), time_in_process():
            for line in table:
                print(line, flush=True)
            print()
    if missed:
        raise SystemExit("\n".join(["Missed:", *missed]))


if __name__ == "__main__":
    main()
