"""Pairs generated events, and compares each round with the weighted matching and with Gacrux."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from pairing import Event, System
from tests.pairing.gacrux import gacrux_boards, gacrux_is_comparable
from tests.pairing.hard_fields import school_recipe
from tests.pairing.positions import SCORINGS, boards_of, played_out, positions
from tests.pairing.weighted import pair_by_weights
from trf_io import Report, write_trf

# Small fields run out of opponents soonest, and so reach the rarest criteria.
FIELD_SIZES = {(4, 12): 40, (13, 24): 40, (25, 50): 18, (51, 130): 2}
SCHOOL_SIZES = {(8, 24): 40, (25, 60): 45, (61, 130): 13, (131, 260): 2}
SCHOOL_SHARE = 0.3  # of the events
GACRUX_SHARE = 0.11


def rounds_of(seed: int, system: System) -> tuple[bool, Iterator[Event]]:
    """Whether the seed's event is a school's, and the event before each of its rounds by that system."""
    random, by_hand = Random(f"size {seed}"), 0.3 * (seed % 4 == 0)
    is_school = random.random() < SCHOOL_SHARE
    shares = SCHOOL_SIZES if is_school else FIELD_SIZES
    [sizes] = random.choices(list(shares), list(shares.values()))
    if not is_school:
        return False, positions(seed, system, sizes, by_hand=by_hand)
    recipe = school_recipe(system, random.randint(*sizes), seed)._replace(scoring=random.choice(SCORINGS))
    return True, played_out(recipe, seed, by_hand=by_hand, only=system)


def disagreement(event: Event, system: System, tally: Counter[str]) -> str | None:
    boards = boards_of(event)
    tally[system] += 1
    if boards != boards_of(event, pair_by_weights):
        return "the weighted matching"
    if (
        system is System.DUTCH
        and tally["gacrux"] < GACRUX_SHARE * tally[system]
        and gacrux_is_comparable(event)
    ):
        tally["gacrux"] += 1
        if (set(boards) if boards else None) != gacrux_boards(event):
            return "Gacrux"
    return None


def summary(tally: Counter[str]) -> str:
    return (
        f"{tally[System.DUTCH]:,} Dutch and {tally[System.BURSTEIN]:,} Burstein rounds against the weighted matching, "
        f"{tally['school']:,} of them in school fields, and {tally['gacrux']:,} against Gacrux: "
        f"{tally['different']} different"
    )


def soak(first_seed: int, rounds: int | None, minutes: float, keep: Path) -> int:
    """Compare until each system has this many rounds, or the minutes run out. Returns 1 if a round differs."""
    started = reported = time.monotonic()
    tally: Counter[str] = Counter()
    for seed in count(first_seed):
        system = min(System, key=lambda system: tally[system])
        if time.monotonic() - started > 60 * minutes or (rounds and tally[system] >= rounds):
            break
        is_school, events = rounds_of(seed, system)
        for event in events:
            tally["school"] += is_school
            if judge := disagreement(event, system, tally):
                tally["different"] += 1
                keep.mkdir(parents=True, exist_ok=True)
                path = keep / f"{system}-{seed}-r{event.rounds_paired + 1}.trf"
                path.write_text(write_trf(Report(event), "trf26"), newline="")
                print(f"{path} differs from {judge}", flush=True)
        if time.monotonic() - reported > 60:
            reported = time.monotonic()
            print(summary(tally), flush=True)
    print(f"{summary(tally)}, in {(time.monotonic() - started) / 60:.1f} minutes.")
    return 1 if tally["different"] else 0
