"""C.04.3"""

from functools import cached_property
from itertools import combinations

from tests.pairing.literal.players import ABSOLUTE, STRONG, other
from tests.pairing.literal.swiss import Swiss


class Dutch(Swiss):
    def rank(self, player):
        return -player.score, player.tpn

    def exempt(self, a, b):
        return a.is_topscorer or b.is_topscorer

    @cached_property
    def bye_score(self):
        return min(each.score for each in self.bye_takers(self.players)) if len(self.players) % 2 else None

    def completable(self, players):
        if len(players) % 2:
            return any(each.score == self.bye_score for each in self.bye_takers(players))
        return self.perfect(frozenset(players))

    def bye_claim(self, player):
        return [("bye_score", player.score)]

    def in_brackets(self, bye):
        return self.players

    def pairs_and_bye(self):
        return self.pair_brackets(self.players)

    def candidates(self, moved_down, residents, max_pairs):
        """Articles 3 and 4, for every M1: C7 then picks out the right one."""
        for m1 in range(min(len(moved_down), len(residents), max_pairs), -1, -1):
            for paired in combinations(moved_down, m1):
                limbo = tuple(each for each in moved_down if each not in paired)
                for mdp_pairs, remainder in self.transpositions(paired, residents):
                    if len(remainder) < 2 * (max_pairs - m1):
                        continue
                    for s1, s2 in self.exchanges(remainder, max_pairs - m1):
                        for pairs, left in self.transpositions(s1, s2):
                            yield mdp_pairs + pairs, limbo + left

    def transpositions(self, s1, s2):
        """4.2, leaving out those that hold an illegal pair."""
        if not s1:
            yield [], tuple(s2)
            return
        for opponent in s2:
            if self.may_meet(s1[0], opponent):
                for pairs, left in self.transpositions(s1[1:], [each for each in s2 if each is not opponent]):
                    yield [(s1[0], opponent), *pairs], left

    @staticmethod
    def exchanges(players, count):
        """4.3"""
        first, second = range(count), range(count, len(players))
        swaps = [
            (leaving, entering)
            for size in range(count + 1)
            for leaving in combinations(first, size)
            for entering in combinations(second, size)
        ]
        swaps.sort(key=lambda s: (len(s[0]), sum(s[1]) - sum(s[0]), [-bsn for bsn in reversed(s[0])], s[1]))
        for leaving, entering in swaps:
            s1 = sorted({*first, *entering} - {*leaving})
            yield [players[bsn] for bsn in s1], [p for bsn, p in enumerate(players) if bsn not in s1]

    def refusals(self, pairs):
        for a, b in map(self.ranked, pairs):
            if a.wants and a.wants == b.wants:
                yield (b, a) if self.colour_step(a, b)[0] == a.wants else (a, b)

    def quality(self, pairs, floaters, moved_down, score, ahead):
        count, scores = self.floating(floaters)
        ends_with_bye = count == 1 and self.bye_score is not None and self.bye_score >= score
        refused = list(self.refusals(pairs))
        at_the_top = [loser for loser, winner in refused if loser.is_topscorer or winner.is_topscorer]
        mdp_pairs = [(a, b) for a, b in map(self.ranked, pairs) if a in moved_down]

        def down(ago, moved):
            return [p.score for p in floaters if (p in moved_down) == moved and p.floated(ago) == "down"]

        def up(ago):
            return [a.score - b.score for a, b in mdp_pairs if b.floated(ago) == "up"]

        return [
            ("C6", count),
            ("C7", scores),
            ("C8", ahead[0]),
            ("C8", ahead[1]),
            ("C9", len(floaters[0].unplayed) if ends_with_bye else 0),
            ("C10", sum(abs(each.difference) >= 2 for each in at_the_top)),
            ("C11", sum(each.colours[-2:] == [other(each.wants)] * 2 for each in at_the_top)),
            ("C12", len(refused)),
            (
                "C13",
                sum(
                    loser.strength == STRONG and winner.strength in (STRONG, ABSOLUTE)
                    for loser, winner in refused
                ),
            ),
            ("C14", len(down(1, False))),
            ("C15", len(up(1))),
            ("C16", len(down(2, False))),
            ("C17", len(up(2))),
            ("C18", sorted(down(1, True), reverse=True)),
            ("C19", sorted(up(1), reverse=True)),
            ("C20", sorted(down(2, True), reverse=True)),
            ("C21", sorted(up(2), reverse=True)),
        ]
