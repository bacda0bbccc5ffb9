"""A player's tie-breaks laid out round by round, so that they can be checked by hand."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from pairing import Standings
from pairing._points import format_points
from pairing._standings import format_value, workings
from pairing._tiebreaks import Term, TieBreak, tiebreak
from pairing._tiebreaks.table import VOLUNTARY
from tournaments.services.state.cards import Line
from tournaments.services.state.tiebreak_words import meaning_of, name_of

_OPPONENTS_POINTS = ("BH", "FB", "SB")


class Step(NamedTuple):
    line: Line
    sum: str = ""  # how the figure comes about
    figure: str = ""  # empty for a round that has no part in this tie-break
    note: str = ""
    is_cut: bool = False


class Worked(NamedTuple):
    code: str
    name: str
    meaning: str
    value: Decimal | None
    is_skipped: bool
    steps: list[Step]


def worked_out(ranked: Standings, tpn: int, lines: list[Line]) -> list[Worked]:
    found = []
    for each, (value, terms) in zip(map(tiebreak, ranked.tiebreaks), workings(ranked, tpn), strict=True):
        by_round = {term.round: term for term in terms}
        shown = lines[: ranked.round] if terms else []
        steps = [_step(ranked, each, line, by_round.get(line.round_number)) for line in shown]
        name, meaning = name_of(each.code), meaning_of(each.code)
        found.append(Worked(each.code, name, meaning, value, each.code in ranked.dropped, steps))
    return found


def _step(ranked: Standings, each: TieBreak, line: Line, term: Term | None) -> Step:
    if term is None:
        return Step(line)
    product = f"{format_value(term.value)} × {format_value(line.points)} =" if each.kind == "SB" else ""
    note = _note(ranked, each, line, term)
    if term.cut and term.dummy and term.record.result in VOLUNTARY and each.variant.startswith("C"):
        note = _("A round that the player missed is the first to be left out.")
    return Step(line, product, format_value(term.contribution), note, term.cut)


def _note(ranked: Standings, each: TieBreak, line: Line, term: Term) -> str:
    """Why a value is not the one that the standings show for the opponent."""
    score = ranked.by_tpn[line.opponent.tpn].points if line.opponent else Decimal(0)
    about = {"points": format_points(score)}
    if each.kind == "KS":
        return _("The opponent’s points: %(points)s.") % about
    if each.kind not in _OPPONENTS_POINTS:
        return ""
    if term.dummy and line.opponent:
        return _("No game: the player’s own points count, but no more than the opponent’s.")
    if term.dummy:
        return _("No game: the player’s own points count, but no more than a draw for every round.")
    if term.value == score:
        return ""
    if each.kind == "FB":
        return _("The opponent’s points: %(points)s.") % about
    return _("The opponent’s points: %(points)s. Rounds that they missed at the end count as draws.") % about
