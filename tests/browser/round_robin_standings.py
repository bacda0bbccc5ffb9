"""A double round robin's final standings by DE, WIN, SB and KS, worked out with no help from the site.

`scores` has each player's two scores against each opponent, as `scores[player][opponent]`. Forfeits count as games.
"""


def standings(scores):
    """Each player's rank, points and four tie-breaks."""
    points = {player: sum(map(sum, games.values())) for player, games in scores.items()}
    half = len(scores) - 1
    values, order = {}, {}
    for player, games in scores.items():
        encounter = _place_among(player, [each for each in scores if points[each] == points[player]], scores)
        wins = sum(both.count(1) for both in games.values())
        sonneborn_berger = sum(points[opponent] * sum(both) for opponent, both in games.items())
        koya = sum(sum(both) for opponent, both in games.items() if points[opponent] >= half)
        values[player] = (points[player], encounter, wins, sonneborn_berger, koya)
        order[player] = (points[player], -encounter, wins, sonneborn_berger, koya)
    return {
        player: (1 + sum(other > order[player] for other in order.values()), *values[player])
        for player in scores
    }


def _place_among(player, tied, scores):
    """By the games among the tied, and again among those still level. It is 0 if they split nobody."""
    taken = {one: sum(sum(scores[one][other]) for other in tied if other != one) for one in tied}
    level = [one for one in tied if taken[one] == taken[player]]
    if level == tied:
        return 0
    return sum(taken[one] > taken[player] for one in tied) + max(1, _place_among(player, level, scores))
