"""C.04.4.2"""

from tests.pairing.literal.swiss import Swiss


class Burstein(Swiss):
    def rank(self, player):
        return -player.buchholz, -player.sonneborn_berger, player.tpn

    def exempt(self, a, b):
        return False

    def completable(self, players):
        return self.perfect(frozenset(players))

    def bye_claim(self, player):
        return [
            ("bye_score", player.score),
            ("bye_games", -len(player.games)),
            ("bye_buchholz", player.buchholz),
            ("bye_sonneborn_berger", player.sonneborn_berger),
            ("bye_tpn", -player.tpn),
        ]

    def in_brackets(self, bye):
        return tuple(each for each in self.players if each not in bye)

    def pairs_and_bye(self):
        bye = [min(self.bye_takers(self.players), key=self.bye_claim)] if len(self.players) % 2 else []
        return self.pair_brackets(self.in_brackets(bye))[0], bye

    def candidates(self, moved_down, residents, count):
        return (
            each for each in self.all_pairings(self.ranked(moved_down + residents)) if len(each[0]) == count
        )

    def quality(self, pairs, floaters, moved_down, score, ahead):
        count, scores = self.floating(floaters)
        return [
            ("C5", count),
            ("C6", scores),
            ("C7", ahead[0]),
            ("C7", ahead[1]),
            ("C8", sum(bool(a.wants) and a.wants == b.wants for a, b in pairs)),
        ]
