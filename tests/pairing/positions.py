"""Events to pair: written out in a line or two, or drawn from a seed."""

from dataclasses import replace
from decimal import Decimal
from random import Random

from pairing import (
    Board,
    Colour,
    Event,
    ForbiddenGroup,
    NoLegalPairing,
    Player,
    Record,
    Result,
    Scoring,
    pair,
)
from pairing._acceleration import allows_baku
from pairing._generator import Recipe, Simulation

GAME_RESULTS = {
    ">": (Result.WIN, Result.LOSS),
    "=": (Result.DRAW, Result.DRAW),
    "<": (Result.LOSS, Result.WIN),
    "+": (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    "?": (Result.POSTPONED, Result.POSTPONED),
    "*": (Result.PLAYING, Result.PLAYING),
}
BYES = {"U": Result.ALLOCATED_BYE, "F": Result.FULL_BYE, "H": Result.HALF_BYE, "Z": Result.ZERO_BYE}

HALF = Decimal("0.5")
SCORINGS = [
    *[Scoring()] * 5,
    Scoring.of(Decimal(3), Decimal(1)),
    Scoring.of(Decimal(2), Decimal(1)),
    Scoring.of(Decimal(3), Decimal(2), Decimal(1)),
    Scoring.of(Decimal(1), HALF, allocated_bye=HALF),
    Scoring.of(Decimal(1), HALF, allocated_bye=Decimal(0)),
    Scoring.of(Decimal(1), HALF, forfeit_loss=HALF, zero_bye=HALF),
]


def event_of(players, *played, rounds=9, **settings):
    """Each round is like "1>4 5=2 3U": White first, and a letter for a bye."""
    records = {tpn: [None] * len(played) for tpn in range(1, players + 1)}
    for index, line in enumerate(played):
        for item in line.split():
            if item[-1] in BYES:
                records[int(item[:-1])][index] = Record(BYES[item[-1]])
                continue
            sign = item.strip("0123456789")
            white, black = map(int, item.split(sign))
            records[white][index] = Record(GAME_RESULTS[sign][0], black, Colour.WHITE)
            records[black][index] = Record(GAME_RESULTS[sign][1], white, Colour.BLACK)
    return Event(
        tuple(Player(tpn, f"P{tpn}", None, tuple(r)) for tpn, r in records.items()), rounds, **settings
    )


def boards_of(event, engine=pair):
    """The boards with the bye last as (TPN, 0), or None if there is no legal pairing."""
    try:
        pairing = engine(event)
    except NoLegalPairing:
        return None
    return [*pairing.boards, *([(pairing.bye, 0)] if pairing.bye else [])]


def random_recipe(random, system, players):
    def rate(*choices):
        return random.choice((0, 0, *choices))

    size, scoring = random.randint(*players), random.choice(SCORINGS)
    rounds = random.randint(3, min(max(size, 3), random.choice([9, 11, 11, 24])))
    groups = [
        ForbiddenGroup(frozenset(random.sample(range(1, size + 1), random.randint(2, max(2, size // 3)))))
        for _ in range(rate(0, 1, 3))
    ]
    return Recipe(
        size,
        rounds,
        system,
        draws=random.choice([0, 0.02, 0.2, 0.3, 0.3, 0.5, 0.9, 1]),
        forfeits=rate(0.05, 0.25),
        half_byes=rate(0.03, 0.15),
        zero_byes=rate(0.03, 0.15),
        full_byes=rate(0, 0.04),
        withdrawals=rate(0.1, 0.3),
        late_entries=rate(0.1, 0.3),
        scoring=scoring,
        baku=allows_baku(scoring) and random.random() < 0.15,
        forbidden=tuple(groups),
    )


def positions(seed, system, players, *, by_hand=0.0):
    """One random event before each of its rounds by `system`. A `by_hand` share of rounds is paired at random."""
    random = Random(seed)
    recipe = random_recipe(random, system, players)
    yield from played_out(recipe, seed, by_hand=by_hand, only=system)


def played_out(recipe, seed, *, by_hand=0.0, only=None):
    random, simulation = Random(-seed), Simulation(recipe, seed)
    for number in range(1, recipe.rounds + 1):
        if only in (None, simulation.event.system_for(number)):
            yield simulation.event
        try:
            pairing = pair(simulation.event)
        except NoLegalPairing:
            return
        simulation.play(shuffled(pairing, random) if random.random() < by_hand else pairing)


def shuffled(pairing, random):
    """Such a round gives colour differences and score gaps that the engine never would."""
    players = [tpn for board in pairing.boards for tpn in board]
    random.shuffle(players)
    return replace(pairing, boards=tuple(map(Board, players[::2], players[1::2])))
