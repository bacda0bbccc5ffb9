"""Whether many events, or one huge one, slow the others: `python -m benchmarks.many_events`.

It compares the CPU time of a request with few and with many live events, and times a small event's saves on a real
server while visitors ask for the largest event's cold pages. Exits with 1 if a target is missed.
"""

import argparse
import os
import statistics
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

from benchmarks import cold_pages, steady_traffic
from benchmarks.live_events import LiveEvent, live_events
from benchmarks.site import temporary_site
from tests.site.programs import Server

CPU_RATIO, SAVE_MS, MEGABYTES = 2, 200, 300
SATURDAY = 60  # events whose pages the real server has made before the largest's are asked for


def compare_cpu(events: list[LiveEvent], few: int, seconds: int) -> dict[str, bool]:
    print(f"{'Live events':12}{'requests':>10}{'CPU ms each':>13}{'peak MB':>9}{'longest GC, ms':>16}")
    runs = []
    for some in events[:few], events[few:]:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
            runs.append(run := fresh_process.submit(steady_traffic.serve, some, seconds).result())
        print(f"{len(some):<12}{run.requests:>10}{run.cpu_ms:>13.3f}{run.megabytes:>9.0f}{run.gc_ms:>16.1f}")
    return {
        f"CPU per request grows at most {CPU_RATIO} times.": runs[1].cpu_ms <= CPU_RATIO * runs[0].cpu_ms,
        f"A process with many events takes under {MEGABYTES} MB.": runs[1].megabytes < MEGABYTES,
    }


def time_saves(small: list[LiveEvent], largest: LiveEvent, saves: int) -> dict[str, bool]:
    with Server(BURSTEIN_DATA=os.environ["BURSTEIN_DATA"]) as server:
        run = cold_pages.run(server, small, largest, saves)
    print(f"\n{'In a small event, ms':40}{'count':>7}{'median':>8}{'slowest':>9}")
    for name, times in {
        "Save, idle server": run.idle_saves,
        "Save, beside cold pages": run.saves,
        "Cold page, beside cold pages": run.small_pages,
    }.items():
        print(f"{name:40}{len(times):>7}{statistics.median(times):>8.0f}{max(times):>9.0f}")
    print(f"The largest event's pages: {run.made} made, {run.refused} refused. Peak: {run.megabytes:.0f} MB.")
    return {
        f"Every save takes under {SAVE_MS} ms.": max(run.saves) < SAVE_MS,
        f"A process with the largest event takes under {MEGABYTES} MB.": run.megabytes < MEGABYTES,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs=2, default=[12, 200], help="few and many")
    parser.add_argument("--seconds", type=int, default=24, help="of simulated traffic")
    parser.add_argument("--largest", type=int, nargs=2, default=[2000, 50], help="its players and rounds")
    parser.add_argument("--saves", type=int, default=100, help="at least")
    args = parser.parse_args()
    few, many = args.events
    with temporary_site():
        sizes = [2 * (20 + 55 * (2 * n + 1) // (2 * count)) for count in (few, many) for n in range(count)]
        *small, largest = live_events([(players, 5) for players in sizes] + [tuple(args.largest)])
        met = compare_cpu(small, few, args.seconds)
        met |= time_saves(Random(1).sample(small, min(SATURDAY, len(small))), largest, args.saves)
    if missed := [target for target, is_met in met.items() if not is_met]:
        raise SystemExit("Missed: " + " ".join(missed))


if __name__ == "__main__":
    main()
