"""What a tie-break's working on a player's card adds where everyone meets everyone (C.07 15.2)."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _

from pairing import Event, Standings
from pairing._internal import TieBreakExplanation, format_points, format_value, rules_of, tiebreak


def remarks(
    event: Event, ranked: Standings, tpn: int, code: str, explained: TieBreakExplanation
) -> Iterator[str]:
    """The sentences that follow the steps of the player's tie-break with that code."""
    chosen = tiebreak(code)
    if chosen.kind == "DE":
        yield from _direct_encounter(ranked, tpn, code, explained)
    if not explained.steps:
        return
    if chosen.kind == "KS":
        yield _koya_limit(event, ranked, int(chosen.variant[1:] or 0))
    if chosen.kind in ("DE", "SB", "KS"):
        yield _("Forfeits count as games.")
    if chosen.kind == "REP":
        yield _("A round in which the player rests does not count.")


def _koya_limit(event: Event, ranked: Standings, half_points: int) -> str:
    most = event.scoring.win * rules_of(event.format).table(event, ranked.round).rounds_for_koya
    about = {"limit": format_value((most + half_points) / 2), "most": format_points(most)}
    return (
        _("An opponent counts with a score of %(limit)s or more. All games together can bring %(most)s.")
        % about
    )


def _direct_encounter(
    ranked: Standings, tpn: int, code: str, explained: TieBreakExplanation
) -> Iterator[str]:
    own, earlier = ranked.by_tpn[tpn], ranked.tiebreaks.index(code)
    level = own.points, own.values[:earlier]
    tied = sum(row.is_ranked and (row.points, row.values[:earlier]) == level for row in ranked.rows)
    if tied == 1:
        yield _("Nobody is level with this player, so there is nothing to decide.")
        return
    by_opponent: dict[int | None, list[Decimal]] = {}
    for step in explained.steps:
        by_opponent.setdefault(step.term.record.opponent, []).append(step.term.value)
    about = {
        "points": format_value(
            sum((sum(each) / Decimal(len(each)) for each in by_opponent.values()), Decimal(0))
        )
    }
    if not by_opponent:
        yield _("This player has no result yet against those who are level.")
    elif len(by_opponent) < len(explained.steps):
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
