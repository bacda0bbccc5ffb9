"""What a tie-break's working on a player's card adds where everyone meets everyone (C.07 15.2)."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from pairing import Standings
from pairing._internal import TieBreakExplanation, format_value, tiebreak


def remarks(ranked: Standings, tpn: int, code: str, explained: TieBreakExplanation) -> Iterator[str]:
    """The sentences that follow the steps of the player's tie-break with that code."""
    chosen = tiebreak(code)
    if chosen.kind == "DE":
        yield from _direct_encounter(ranked, tpn, code, explained)
    if not explained.steps:
        return
    if explained.limit is not None:
        yield _("An opponent counts with a score of %(limit)s or more.") % {
            "limit": format_value(explained.limit)
        }
    if chosen.kind in ("DE", "SB", "KS"):
        yield _("Forfeits count as games.")
    if chosen.kind == "REP":
        yield _("A round in which the player rests does not count.")


def _direct_encounter(
    ranked: Standings, tpn: int, code: str, explained: TieBreakExplanation
) -> Iterator[str]:
    own, earlier = ranked.by_tpn[tpn], ranked.tiebreaks.index(code)
    level = own.points, own.values[:earlier]
    tied = sum(row.is_ranked and (row.points, row.values[:earlier]) == level for row in ranked.rows)
    if tied == 1:
        yield _("Nobody is level with this player, so there is nothing to decide.")
        return
    terms = [step.term for step in explained.steps]
    about = {"points": format_value(sum((term.contribution for term in terms), Decimal(0)))}
    if not terms:
        yield _("This player has no result yet against those who are level.")
    elif any(step.weight for step in explained.steps):
        yield _("Points against those who are level, taking the average against each: %(points)s.") % about
    else:
        yield _("Points against those who are level: %(points)s.") % about
    if not explained.value:
        yield _("The others who are level have as many, so this decides nothing.")
        return
    about = {"place": format_value(explained.value), "tied": str(tied)}
    yield _("Place among those who are level: %(place)s of %(tied)s.") % about
    if tied > 2:
        yield _("Any who have as many are compared again, by their games with each other.")
