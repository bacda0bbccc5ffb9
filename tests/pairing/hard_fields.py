"""Fields that are hard for a pairing engine. Each gives an event before every one of its rounds."""

from dataclasses import replace
from random import Random

from pairing import ForbiddenGroup, Record, Result
from pairing._generator import Recipe
from tests.pairing.positions import event_of, played_out


def every_game_drawn(system, players, seed):
    return played_out(Recipe(players, 11, system, draws=1), seed)


def twenty_four_rounds(system, players, seed):
    return played_out(Recipe(min(players, 40), 24, system), seed)


def lopsided_colours(system, players, seed):
    """Made by hand: one half has always had White and mostly won, so a scoregroup cannot pair within itself."""
    random, half = Random(seed), players // 2
    rounds = [
        " ".join(
            f"{1 + board}{random.choice('>>>>=')}{1 + half + (board + shift) % half}" for board in range(half)
        )
        for shift in range(8)
    ]
    return (event_of(players, *rounds[:played], rounds=9, system=system) for played in range(2, 9))


def last_round_of_topscorers(system, players, seed):
    """Twice as many start, colours fall at random, and only the better half stays for the last round."""
    *_, event = played_out(Recipe(2 * players, 9, system), seed, by_hand=1)
    best = sorted(
        event.players, key=lambda p: -sum(event.scoring.points[record.result] for record in p.records)
    )
    leaving = (
        replace(player, records=(*player.records, Record(Result.ZERO_BYE))) for player in best[players:]
    )
    yield replace(event, players=(*best[:players], *leaving))


def _with_club(system, players, seed, members):
    return played_out(Recipe(players, 9, system, forbidden=(ForbiddenGroup(frozenset(members)),)), seed)


def club_of_thirty_at_the_top(system, players, seed):
    return _with_club(system, players, seed, range(1, 31))


def club_of_thirty_in_sixty_four(system, players, seed):
    return _with_club(system, 64, seed, Random(seed).sample(range(1, 65), 30))


def school_recipe(system, players, seed, clubs=None):
    """Club-mates may not meet, one club is much stronger, and half of the players are unrated.

    There are 2 to 20 clubs. The strong one is of the usual size, or up to half of the field.
    """
    random = Random(f"school {seed}")
    clubs = clubs or random.choice([2, 3, 3, 4, 5, 8, 12, 20])
    strong = int(players * max(1 / clubs, random.choice([0, 0.2, 0.3, 0.4, 0.48])))
    club_of = [0] * strong + [1 + place % (clubs - 1) for place in range(players - strong)]
    lead = random.choice([200, 500, 800])
    strengths = sorted(
        ((int(random.gauss(1500, 200)) + lead * (not club), club) for club in club_of), reverse=True
    )
    unrated = strengths[players // 2 :]
    random.shuffle(unrated)  # they are numbered by name
    field = strengths[: players // 2] + [(1000, club) for _, club in unrated]
    groups = (frozenset(tpn for tpn, (_, own) in enumerate(field, 1) if own == club) for club in range(clubs))
    absent = random.choice([0, 0, 0.02]) if 2 * strong + 1 < players else 0
    return Recipe(
        players,
        9,
        system,
        draws=random.choice([0.05, 0.15, 0.3]),
        forfeits=random.choice([0, 0.03]),
        half_byes=absent,
        withdrawals=absent,
        ratings=tuple(max(1000, min(rating, 2900)) for rating, _ in field),
        forbidden=tuple(ForbiddenGroup(group) for group in groups if len(group) > 1),
    )


def schools(system, players, seed):
    return played_out(school_recipe(system, players, seed), seed)


def no_legal_pairing(system, players, seed):
    """Just over half of the field may not meet."""
    club = ForbiddenGroup(frozenset(Random(seed).sample(range(1, players + 1), players // 2 + 2)))
    return (replace(event, forbidden=(club,)) for event in played_out(Recipe(players, 9, system), seed))


HARD_FIELDS = [
    every_game_drawn,
    twenty_four_rounds,
    lopsided_colours,
    last_round_of_topscorers,
    club_of_thirty_at_the_top,
    club_of_thirty_in_sixty_four,
    schools,
    no_legal_pairing,
]
