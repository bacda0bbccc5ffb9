"""What the public pages cost, through every layer but the socket: `python -m benchmarks.pages`.

The peer is the page about the program, which reads nothing: the least that Django renders a page for.
Exits with 1 if a target is missed.
"""

import argparse
import re
from datetime import date, timedelta
from functools import partial

from benchmarks.desk import measure
from benchmarks.site import temporary_site

TARGET_PLAYERS, FRESH_MS, CACHED_MS, KILOBYTES = 300, 100, 3, 30


def build(players: int, rounds: int, events: int) -> dict[str, str]:
    import random

    from benchmarks.fields import imported, played_trf
    from tournaments.models import Round, Tournament, User
    from tournaments.services.people import clubs

    chance = random.Random(1)

    def word() -> str:
        """Random syllables, since numbered names would compress too well."""
        syllables = range(chance.randint(2, 4))
        return "".join(chance.choice("bdfghklmnprstvş") + chance.choice("aeiouö") for _ in syllables).title()

    owner = User.objects.create_user("arbiter@example.org", None, name="Arbiter")
    club = clubs.create("Benchmark", owner=owner)
    event = imported(club, owner, played_trf(players, rounds, rounds))
    others = Tournament.objects.bulk_create(
        Tournament(
            club=club,
            slug=f"past-{number}",
            name=f"{word()} Open",
            place=word(),
            planned_rounds=5,
            start_date=date(2010, 1, 1) + timedelta(number),
        )
        for number in range(events)
    )
    Round.objects.bulk_create(
        Round(tournament=other, number=number, state="closed") for other in others for number in range(1, 6)
    )
    home = event.get_absolute_url()
    return {
        "About, for comparison": "/about/",
        "Standings": f"{home}standings/",
        "Start list": home,
        "Round by board": f"{home}rounds/{rounds}/",
        "Round by name": f"{home}rounds/{rounds}/names/",
        "Cross table": f"{home}crosstable/",
        "A player's card": f"{home}players/{event.entries.get(tpn=1).pk}/",
        "My board": f"{home}players/{event.entries.get(tpn=1).pk}/place/",
        "Hall display": f"{home}hall/",
        "Standings as JSON": f"{home}standings.json",
        f"Front page of {events}": "/",
        f"Search of {events}": "/?q=ope+ka",
    }


def report(pages: dict[str, str], repeats: int) -> list[str]:
    """Print the figures, and return the targets that they miss."""
    from django.test import Client

    from tournaments.services.state import tournament_cache
    from tournaments.views.public.cached_views import VERSION_HEADER
    from tournaments.views.public.page_cache import PAGES

    phone = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})

    def get(address: str, status: int = 200, headers: dict[str, str] | None = None) -> bytes:
        response = phone.get(address, headers=headers)
        if response.status_code != status:
            raise SystemExit(f"{address} did not answer {status}.")
        return response.content

    def afresh(address: str) -> None:
        tournament_cache.forget()
        from_the_cache(address)

    def from_the_cache(address: str) -> None:
        PAGES.clear()
        get(address)

    met = {}
    print(f"{'Median CPU, ms':26}{'fresh':>8}{'queries':>8}{'shared':>8}{'again':>8}{'queries':>8}{'KB':>8}")
    for name, address in pages.items():
        [fresh], [shared], [again] = (
            measure([partial(task, address)], repeats) for task in (afresh, from_the_cache, get)
        )
        size = len(get(address)) / 1000
        print(
            f"{name:26}{fresh.cpu:>8.1f}{fresh.queries:>8}{shared.cpu:>8.1f}"
            f"{again.cpu:>8.1f}{again.queries:>8}{size:>8.1f}"
        )
        if name == "Standings":
            met[f"Fresh standings take under {FRESH_MS} ms."] = fresh.cpu < FRESH_MS
            met[f"Cached standings take under {CACHED_MS} ms."] = again.cpu < CACHED_MS
            met[f"Standings take at most {KILOBYTES} KB."] = size <= KILOBYTES
    page = get(pages["Standings"], headers={"Accept-Encoding": "identity"}).decode()
    [version] = re.findall(r'name="edition" content="(\w+)"', page)
    [poll] = measure([partial(get, pages["Standings"], 204, {VERSION_HEADER: version})], repeats)
    print(f"{'Poll, nothing new':26}{poll.cpu:>8.1f}{poll.queries:>8}")
    met["A poll that finds nothing new takes one query."] = poll.queries <= 1
    return [target for target, is_met in met.items() if not is_met]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=TARGET_PLAYERS)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--events", type=int, default=5000, help="finished ones, for the front page")
    parser.add_argument("--repeats", type=int, default=20)
    args = parser.parse_args()
    with temporary_site():
        missed = report(build(args.players, args.rounds, args.events), args.repeats)
    if missed and args.players <= TARGET_PLAYERS:
        raise SystemExit("Missed: " + " ".join(missed))


if __name__ == "__main__":
    main()
