"""Sharing out prizes: worked cases, and what holds for any fund and any standings. Amounts are cents."""

import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from tournaments.services.prizes.pools import Offer, divide
from tournaments.services.prizes.sharing import Contender, Method, share_out

TIEBREAK, EQUAL, HORT = Method
WOMAN = {0, 1}


def offers(*rows, trophies=False):
    return [Offer(at, n, amount, trophies) for at, row in enumerate(rows) for n, amount in enumerate(row, 1)]


def table(points, ranks=None, categories=None):
    """Players 0 and on. Each qualifies for category 0 alone, unless `categories` says otherwise."""
    ranks, categories = ranks or range(len(points)), categories or {}
    return [Contender(n, points[n], ranks[n], frozenset(categories.get(n, {0}))) for n in range(len(points))]


def money(prizes, players, method, *combined):
    awards = share_out(prizes, players, method, *combined)
    return [sum(award.amount for award in awards if award.player == player.id) for player in players]


def trophies(*arguments):
    return {(a.category, a.number): a.player for a in share_out(*arguments) if a.has_trophy}


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        (TIEBREAK, [50000, 30000, 20000, 0, 0, 0, 0]),
        (EQUAL, [50000, 10000, 10000, 10000, 10000, 10000, 0]),
        (HORT, [50000, 20000, 15000, 5000, 5000, 5000, 0]),
    ],
)
def test_a_five_way_tie_across_the_last_prize(method, expected):
    prizes, players = offers([50000, 30000, 20000], trophies=True), table([5, 4, 4, 4, 4, 4, 3])
    assert money(prizes, players, method) == expected
    assert trophies(prizes, players, method) == {(0, 1): 0, (0, 2): 1, (0, 3): 2}


@pytest.mark.parametrize(
    ("method", "expected"), [(TIEBREAK, [900, 300, 300]), (EQUAL, [500, 500, 500]), (HORT, [700, 400, 400])]
)
def test_those_who_share_a_place_get_the_same(method, expected):
    assert money(offers([900, 600]), table([3, 3, 3], ranks=[1, 2, 2]), method) == expected


def test_odd_cents_go_by_rank():
    assert money(offers([101]), table([2, 2, 2]), EQUAL) == [34, 34, 33]
    assert money(offers([100]), table([2, 2, 2]), HORT) == [67, 17, 16]


@pytest.mark.parametrize(
    ("women", "expected"),
    [
        ([300], [500, 500, 500, 0]),  # pooled, since it is less than the share
        ([800], [600, 600, 800, 0]),  # she takes it instead
        ([300, 150], [500, 500, 500, 150]),  # she brings only one prize, and the other goes to the next
    ],
)
def test_a_category_prize_is_pooled_unless_it_is_worth_more_than_the_share(women, expected):
    players = table([4, 4, 4, 3], categories={2: WOMAN, 3: WOMAN})
    assert money(offers([800, 400], women), players, EQUAL) == expected


def test_the_hort_system_pools_a_category_prize_too():
    players = table([4, 4, 4], categories={2: WOMAN})
    assert money(offers([800, 400], [300]), players, HORT) == [650, 450, 400]


def test_a_player_takes_the_best_prize_and_passes_the_other_on():
    players = table([5, 4, 3, 2], categories={0: WOMAN, 1: WOMAN, 3: WOMAN})
    assert money(offers([500, 100], [200, 50]), players, TIEBREAK) == [500, 200, 100, 50]
    assert money(offers([500, 100], [200, 50]), players, TIEBREAK, [1]) == [700, 150, 0, 0]


def test_a_trophy_that_may_be_combined_stays_while_its_money_is_passed_on():
    prizes, players = offers([500], [200], trophies=True), table([5, 4], categories={0: WOMAN, 1: WOMAN})
    assert trophies(prizes, players, EQUAL) == {(0, 1): 0, (1, 1): 1}
    assert trophies(prizes, players, EQUAL, [], [1]) == {(0, 1): 0, (1, 1): 0}
    assert money(prizes, players, EQUAL, [], [1]) == [500, 200]


def random_case(chance, most_players=9):
    """Small amounts make odd cents and equal prizes common."""
    count, top = chance.randint(1, 4), chance.choice([4, 12, 1000])
    rows = [
        sorted((chance.randint(0, top) for _ in range(chance.randint(1, 3))), reverse=True)
        for _ in range(count)
    ]
    fits = [
        {c for c in range(count) if chance.random() < (0.5 if c else 0.9)}
        for _ in range(chance.randint(1, most_players))
    ]
    results = [(chance.randint(0, 2), chance.randint(0, 2)) for _ in fits]
    return offers(*rows, trophies=True), fits, results, [c for c in range(count) if chance.random() < 0.2]


def ranked(fits, results):
    """A result is points and a tie-break."""
    order = sorted(range(len(fits)), key=results.__getitem__, reverse=True)
    return [
        Contender(n, results[n][0], sum(r > results[n] for r in results), frozenset(fits[n])) for n in order
    ]


@pytest.mark.parametrize("method", Method)
def test_the_money_paid_is_the_fund_whenever_enough_players_qualify(method):
    chance, full = random.Random(1), 0
    for _ in range(300):
        prizes, fits, results, combined = random_case(chance, 25)
        paid, fund = (
            sum(money(prizes, ranked(fits, results), method, combined)),
            sum(p.amount for p in prizes),
        )
        is_enough = all(sum(p.category in fit for fit in fits) >= len(prizes) for p in prizes)
        assert paid == fund if is_enough else paid <= fund
        full += is_enough
    assert full > 100


@pytest.mark.parametrize("method", Method)
def test_a_better_result_never_earns_a_player_less(method):
    chance = random.Random(2)
    steps = [
        (points / 2, tiebreak / 2)
        for points in range(-1, 6)
        for tiebreak in (range(-1, 6) if points % 2 == 0 else [0])
    ]
    for _ in range(60):
        prizes, fits, results, combined = random_case(chance)
        who, earned = chance.randrange(len(fits)), []
        for results[who] in steps:
            awards = share_out(prizes, ranked(fits, results), method, combined)
            earned.append(sum(award.amount for award in awards if award.player == who))
        assert earned == sorted(earned)


@pytest.mark.parametrize("method", Method)
def test_nobody_gets_less_than_someone_below_with_no_other_category_and_trophies_ignore_the_method(method):
    chance = random.Random(3)
    for _ in range(300):
        prizes, fits, results, combined = random_case(chance)
        players = ranked(fits, results)
        for (above, more), (below, less) in combinations(
            zip(players, money(prizes, players, method, combined), strict=True), 2
        ):
            assert more >= less or not above.categories >= below.categories
        assert trophies(prizes, players, method, combined) == trophies(prizes, players, TIEBREAK, combined)


def test_the_division_is_the_one_that_trying_every_set_of_players_finds():
    def most(prizes, players):
        choices = permutations([*prizes, *[None] * (len(players) - len(prizes))], len(players))
        return max(
            sum(
                prize.amount
                for prize, fit in zip(each, players, strict=True)
                if prize and prize.category in fit
            )
            for each in choices
        )

    chance, split = random.Random(4), 0
    for _ in range(80):
        prizes = offers(*([chance.randint(1, 30) for _ in range(size)] for size in (2, 2, 1)))
        players = [frozenset(chance.sample(range(3), chance.randint(1, 2))) for _ in range(5)]
        pools, served, left = divide(prizes, players), [], list(range(5))
        while left:  # the poorest set is served first
            before = most(prizes, served)
            share, poorest = min(
                (Fraction(most(prizes, served + [players[n] for n in some]) - before, size), some)
                for size in range(1, len(left) + 1)
                for some in combinations(left, size)
            )
            assert {pools[players[n]].share for n in poorest} == {share}
            served, left = served + [players[n] for n in poorest], [n for n in left if n not in poorest]
        split += len(set(pools.values())) > 1
    assert split > 30


def test_the_sharing_needs_no_django():
    code = "import sys, tournaments.services.prizes.sharing; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
