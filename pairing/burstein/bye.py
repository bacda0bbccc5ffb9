"""The Burstein bye, which is given before any bracket is paired (article 3.1)."""

from decimal import Decimal

from pairing.brackets.bracket import Lineup
from pairing.field import Field
from pairing.matching.graph import members
from pairing.reasons import Ground, Reason

_STEPS = (Ground.BYE_SCORE, Ground.BYE_GAMES, Ground.BYE_RANK)


def _claim(field: Field, vertex: int) -> tuple[Decimal | int, ...]:
    """The lowest score, then the most games played, then the lowest rank."""
    card = field.cards[vertex]
    return card.score, -len(card.opponents), -(vertex + 1)


def line_up(field: Field, lineup: Lineup) -> Lineup:
    bye = min(members(lineup.bye_takers), key=lambda vertex: _claim(field, vertex))
    others = [rest for group in lineup.scoregroups if (rest := group & ~(1 << bye))]
    return lineup._replace(scoregroups=others, bye=bye)


def compare_byes(field: Field, first: int, second: int) -> Reason | None:
    for ground, own, other in zip(_STEPS, _claim(field, first), _claim(field, second), strict=True):
        if own != other:
            sign = 1 if ground is Ground.BYE_SCORE else -1
            values = (Decimal(sign * own),), (Decimal(sign * other),)
            return Reason(ground, "3.1", *values) if own < other else None
    return None
