"""How fast the desk answers, through every layer but the socket: `python -m benchmarks.desk`.

It uses a temporary SQLite file with the site's own settings, so each save waits for the disk. The peer is
the least that a save could cost: one row written in one transaction. Each request is also timed in an event with a
long history. Exits with 1 if a target is missed.
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from benchmarks.site import temporary_site

TARGET_PLAYERS, TARGET_MS = 300, 50
SAVE = "Save a result"
LONG_HISTORY, MOST_SLOWDOWN = 50_000, 1.5


class Figures(NamedTuple):
    median: float
    worst_of_20: float
    cpu: float
    queries: int


def measure(alike: list[Callable[[], object]], repeats: int) -> list[Figures]:
    """Time the tasks in turns, so that a change in the machine's speed affects them all."""
    queries = list(map(count_queries, alike))
    turns = [list(map(time_once, alike)) for _ in range(repeats)]
    figures = []
    for times, count in zip(zip(*turns, strict=True), queries, strict=True):
        clock, cpu = zip(*times, strict=True)
        worst = statistics.quantiles(clock, n=20)[-1]
        figures.append(Figures(statistics.median(clock), worst, statistics.median(cpu), count))
    return figures


def count_queries(task: Callable[[], object]) -> int:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    task()
    with CaptureQueriesContext(connection) as captured:
        task()
    return len(captured)


def time_once(task: Callable[[], object]) -> tuple[float, float]:
    """The milliseconds that it takes by the clock, and of CPU."""
    started, used = time.perf_counter(), time.process_time()
    task()
    return 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - used)


def tasks(players: int, played: int, history: int) -> dict[str, Callable[[], object]]:
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from tests.tournaments.building import build_event, open_round
    from tests.tournaments.long_history import lengthen
    from tournaments.models import Record, User
    from tournaments.services.people import clubs
    from tournaments.services.state import board_outcomes, boards

    owner = User.objects.create_user(f"arbiter{players}.{history}@example.org", None, name="Arbiter")
    event = build_event(clubs.create("Benchmark", owner=owner), owner, players, rounds=9, played=played)
    round = open_round(event)
    lengthen(event, history)
    shown = {board.id: board.outcome for board in boards.of_round(round)}
    turns = enumerate(itertools.product(board_outcomes.USUAL * 1000, list(shown)[1:]))
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(owner)
    from_script = {"HX-Request": "true"}
    changes = reverse("desk_changes", args=[event.slug, round.number])

    def save() -> None:
        turn, (outcome, board_id) = next(turns)
        typed = {"result": outcome.code, "shown": shown[board_id].code, "token": f"t{turn}"}
        answer = browser.post(
            reverse("desk_result", args=[event.slug, board_id]), typed, headers=from_script
        ).json()
        if answer["refusal"] or answer["revision"] == event.revision:
            raise SystemExit(f"A result was not saved: {answer}")
        shown[board_id], event.revision = outcome, answer["revision"]

    def get(address: str, status: int, **query: int | str) -> None:
        if browser.get(address, query).status_code != status:
            raise SystemExit(f"{address} did not answer {status}.")

    ticks = itertools.cycle((True, False))

    @transaction.atomic
    def write_one_row() -> None:
        Record.objects.filter(pk=next(iter(shown))).update(checked=next(ticks))

    next_step = reverse("desk_next", args=[event.slug])
    stamp_at = cache(lambda _revision: browser.get(next_step)["Burstein-Stamp"])
    history_page = reverse("desk_history", args=[event.slug])
    return {
        "One row, for comparison": write_one_row,
        SAVE: save,
        "Poll, nothing new": lambda: get(changes, 204, revision=event.revision),
        "Poll, with news": lambda: get(changes, 200),
        "The round's page": lambda: get(reverse("desk_round", args=[event.slug, round.number]), 200),
        "The next step": lambda: get(next_step, 200),
        "The next step, nothing new": lambda: get(next_step, 204, shown=stamp_at(event.revision)),
        "The history's page": lambda: get(history_page, 200),
        "A search of it, for a name": lambda: get(history_page, 200, q="oberg 1008"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[30, TARGET_PLAYERS])
    parser.add_argument("--played", type=int, default=4, help="rounds before the one that is timed")
    parser.add_argument("--repeats", type=int, default=40)
    parser.add_argument("--history", type=int, default=LONG_HISTORY, help="entries in the long history")
    args = parser.parse_args()
    with temporary_site():
        columns = ("players", "history", "median", "95%", "CPU", "queries")
        print(f"{'Milliseconds':28}{''.join(f'{each:>8}' for each in columns)}")
        largest = max(args.players)
        sizes = sorted({*((players, 0) for players in args.players), (largest, args.history)})
        events = [tasks(players, args.played, history) for players, history in sizes]
        measured = {name: measure([event[name] for event in events], args.repeats) for name in events[0]}
    for name, rows in measured.items():
        for (players, history), (*times, queries) in zip(sizes, rows, strict=True):
            print(f"{name:28}{players:>8}{history:>8}{''.join(f'{t:>8.1f}' for t in times)}{queries:>8}")
    saves = dict(zip(sizes, measured[SAVE], strict=True))
    if len({figures.queries for figures in saves.values()}) > 1:
        raise SystemExit("The queries of a save grow with the field or the history.")
    if (TARGET_PLAYERS, 0) in saves and saves[TARGET_PLAYERS, 0].median >= TARGET_MS:
        raise SystemExit(f"A save at {TARGET_PLAYERS} players must take under {TARGET_MS} ms.")
    if saves[largest, args.history].cpu > MOST_SLOWDOWN * saves[largest, 0].cpu:
        raise SystemExit("A save costs more with a long history.")


if __name__ == "__main__":
    main()
