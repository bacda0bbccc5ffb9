"""Events with random pairings and every kind of round, and TRF lines typed by hand."""

import random
from dataclasses import replace
from decimal import Decimal

from pairing import Colour, Event, Player, Record, Result, RoundRobin, Scoring, System
from pairing._internal import schedule

R = Result
OUTCOMES = [
    *[(R.WIN, R.LOSS), (R.LOSS, R.WIN), (R.DRAW, R.DRAW)] * 5,
    (R.FORFEIT_WIN, R.FORFEIT_LOSS),
    (R.FORFEIT_LOSS, R.FORFEIT_WIN),
    (R.FORFEIT_LOSS, R.FORFEIT_LOSS),
]
ODD_OUTCOMES = [(R.DRAW, R.LOSS), (R.LOSS, R.LOSS), (R.POSTPONED, R.POSTPONED)]
THREE_ONE_NIL = Scoring.of(Decimal(3), Decimal(1))


def random_event(
    seed, players=12, played=5, rounds=None, scoring=None, outcomes=OUTCOMES, system=System.DUTCH
):
    """Players 1 and 2 are always paired, so that no round is empty. Opponents may meet twice."""
    rng = random.Random(seed)
    records = {tpn: [] for tpn in range(1, players + 1)}
    stays = {
        tpn: sorted(rng.choices(range(played + 1), k=2)) if tpn > 2 and rng.random() < 0.15 else (0, played)
        for tpn in records
    }
    for number in range(played):
        present = []
        for tpn, own in records.items():
            if not stays[tpn][0] <= number < stays[tpn][1]:
                own.append(Record(R.ZERO_BYE))
            elif tpn > 2 and rng.random() < 0.1:
                own.append(Record(rng.choice([R.HALF_BYE, R.ZERO_BYE, R.FULL_BYE])))
            else:
                present.append(tpn)
        rng.shuffle(present)
        if len(present) % 2:
            records[present.pop()].append(Record(R.ALLOCATED_BYE))
        for white, black in zip(present[::2], present[1::2], strict=True):
            ours, theirs = rng.choice(outcomes)
            rated = ours not in (R.WIN, R.DRAW, R.LOSS) or rng.random() > 0.05
            records[white].append(Record(ours, black, Colour.WHITE, rated))
            records[black].append(Record(theirs, white, Colour.BLACK, rated))
    ratings = sorted((rng.randrange(1400, 2700) for _ in records), reverse=True)
    entries = (Player(tpn, f"Player {tpn}", ratings[tpn - 1], tuple(own)) for tpn, own in records.items())
    return Event(tuple(entries), rounds or played, system=system, scoring=scoring or Scoring())


def round_robin(players=6, format=None, *, paired=None, outcomes=OUTCOMES, seed=1):
    """The Berger table's rounds, or the first few of them, with random results."""
    rng, format = random.Random(seed), format or RoundRobin()
    rounds, records = schedule(players, format), {tpn: [] for tpn in range(1, players + 1)}
    for boards, resting in rounds[:paired]:
        for white, black in boards:
            ours, theirs = rng.choice(outcomes)
            records[white].append(Record(ours, black, Colour.WHITE))
            records[black].append(Record(theirs, white, Colour.BLACK))
        if resting:
            records[resting].append(Record(R.ZERO_BYE))
    entries = (
        Player(tpn, f"Player {tpn}", rng.randrange(1400, 2700), tuple(own)) for tpn, own in records.items()
    )
    return Event(tuple(entries), len(rounds), format=format)


def with_rounds(event, *numbers):
    """The event with these of its rounds, in this order."""
    players = (replace(p, records=tuple(p.records[n - 1] for n in numbers)) for p in event.players)
    return replace(event, players=tuple(players))


def player_line(tpn, points="", *blocks, name=None, rating="2000", sex="m", title="", born="1990/01/31"):
    """Each block is written as it ends, such as "2 w 1"."""
    name = f"Player {tpn}" if name is None else name
    person = f"{sex:1}{title:>3} {name:33} {rating:>4} SWE {1700000 + tpn:>11} {born:10}"
    start = f"001 {tpn:>4} {person} {points:>4} {tpn:>4}"
    return start + "".join(f"{block:>10}" for block in blocks)


def trf(*lines):
    return "\n".join(lines) + "\n"


HEADER = (
    "012 Spring Open",
    "022 Visby",
    "032 SWE",
    "042 2026/04/18",
    "052 2026/04/19",
    "102 Berg, Anna",
    "122 90 min + 30 s",
    "132".ljust(91) + "26/04/18",
)
ROUND_ONE = (
    player_line(1, "1.0", "3 w 1"),
    player_line(2, "0.5", "4 b ="),
    player_line(3, "0.0", "1 b 0"),
    player_line(4, "0.5", "2 w ="),
)


def codes(findings, severity=None):
    return [finding.code for finding in findings if severity in (None, finding.severity)]
