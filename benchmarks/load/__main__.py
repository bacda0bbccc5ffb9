"""A full hall and a federation's Saturday, against servers that this starts itself, on loopback.

Exits with 1 if a figure is missed.
"""

import argparse
from itertools import product

from benchmarks.load import hall, saturday, sites
from benchmarks.load.report import report
from benchmarks.load.run import Limits, Run

SCENARIOS = {"hall": hall, "saturday": saturday}
SITES = {"production": sites.production, "embedded": sites.embedded}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
    parser.add_argument("--sites", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument(
        "--spectators",
        type=int,
        help="production and embedded: 2,000 and 300 in the hall, 3,000 and 1,200 on Saturday",
    )
    parser.add_argument("--desks", type=int, help="5 in the hall, 20 on Saturday")
    parser.add_argument("--hurry", type=float, default=1, help="how many times faster the people act")
    parser.add_argument(
        "--target",
        type=float,
        help="for each 95th percentile, in ms: 200 in the hall; on Saturday 50 for spectators and 150 for desks",
    )
    parser.add_argument(
        "--megabytes", type=float, help="for each process: no limit in the hall, 300 on Saturday"
    )
    parser.add_argument("--by-kind", action="store_true", help="a line for each kind of request")
    group = parser.add_argument_group("the hall")
    group.add_argument("--players", type=int, default=300)
    group.add_argument("--played", type=int, default=7, help="rounds before the one in play")
    group = parser.add_argument_group("Saturday")
    group.add_argument("--events", type=int, default=60)
    group.add_argument(
        "--seconds",
        type=float,
        default=120,
        help="for which the desks work; 400 outlasts the caches' five minutes",
    )
    return parser.parse_args()


def _prepare(scenario: str, name: str, site: sites.Site, args: argparse.Namespace) -> Run:
    usual = SCENARIOS[scenario]
    people = {"spectators": args.spectators or usual.SPECTATORS[name], "desks": args.desks or usual.DESKS}
    if usual is hall:
        return hall.Hall(site, **people, players=args.players, played=args.played, hurry=args.hurry)
    return saturday.Saturday(site, **people, events=args.events, seconds=args.seconds, hurry=args.hurry)


def _limits(scenario: str, args: argparse.Namespace) -> Limits:
    given = dict.fromkeys(("spectators", "desks", "arrival"), args.target) | {"megabytes": args.megabytes}
    return SCENARIOS[scenario].LIMITS._replace(
        **{key: value for key, value in given.items() if value is not None}
    )


def main() -> None:
    args, missed = _arguments(), []
    for scenario, name in product(args.scenarios, args.sites):
        title = f"{scenario.title()}, {name}"
        with SITES[name]() as site:
            run = _prepare(scenario, name, site, args)
            print(f"{title}: {run}", flush=True)
            run.start()
            missed += [f"{title}: {miss}" for miss in report(run, _limits(scenario, args), args.by_kind)]
            print(flush=True)
    if missed:
        raise SystemExit("\n".join(["Missed:", *missed]))


if __name__ == "__main__":
    main()
