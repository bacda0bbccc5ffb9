"""The steps of a player's tie-breaks in words, round by round, so that they can be checked by hand."""

from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import Standings
from pairing._internal import (
    LOTS,
    PLAY_OFF,
    TYPED,
    Cut,
    Mean,
    PerfectPerformance,
    Performance,
    Source,
    TieBreakExplanation,
    TieBreakStep,
    explain_tiebreaks,
    format_points,
    format_value,
)
from tournaments.formats import format_of
from tournaments.models import Tournament
from tournaments.services.state.player_cards import Line
from tournaments.services.state.tiebreak_names import meaning_of, name_of
from tournaments.views.public.all_play_all_remarks import remarks

_SOURCES = {
    Source.DUMMY_FOR_FORFEIT: gettext_lazy(
        "No game: the player’s own points count, but no more than the opponent’s."
    ),
    Source.DUMMY_FOR_BYE: gettext_lazy(
        "No game: the player’s own points count, but no more than a draw for every round."
    ),
    Source.ADJUSTED_SCORE: gettext_lazy(
        "The opponent’s points: %(points)s. Rounds that they missed at the end count as draws."
    ),
    Source.OPPONENTS_POINTS: gettext_lazy("The opponent’s points: %(points)s."),
    Source.COMPARED_WITH_OPPONENT: gettext_lazy(
        "The player’s points in this round: %(own)s. The opponent’s: %(points)s."
    ),
    Source.COMPARED_WITH_DRAW: gettext_lazy(
        "The player’s points in this round: %(own)s. With no opponent, they are compared with a draw: %(points)s."
    ),
}
_CUTS = {
    Cut.EARLY: gettext_lazy("The first rounds are left out, whatever they brought."),
    Cut.UNPLAYED: gettext_lazy("A round that the player missed is the first to be left out."),
    Cut.LOWEST_NOT_UNPLAYED: gettext_lazy(
        "The opponent with the fewest points is left out. "
        "A missed round goes first only if it adds at least as much."
    ),
    Cut.LOWEST: gettext_lazy("The lowest value is left out."),
    Cut.HIGHEST: gettext_lazy("The highest value is left out."),
}
# Where a value is multiplied by the result, the lowest value need not be the lowest figure shown.
_CUTS_OF_PRODUCTS = _CUTS | {
    Cut.LOWEST: gettext_lazy("The opponent with the fewest points is left out, whatever the result."),
    Cut.HIGHEST: gettext_lazy("The opponent with the most points is left out, whatever the result."),
}


class StepRow(NamedTuple):
    line: Line
    sum: str = ""  # the calculation before the figure, such as "3 × 0.5 ="
    figure: str = ""  # empty for a round that has no part in this tie-break
    note: str = ""
    is_cut: bool = False


class TieBreakWorking(NamedTuple):
    code: str
    name: str
    meaning: str
    value: Decimal | None
    is_skipped: bool
    heading: str  # of the column of figures
    steps: list[StepRow]
    conclusion: list[str]  # how the figures give the value; empty if it is their sum


def tiebreak_workings(
    tournament: Tournament, ranked: Standings, tpn: int, lines: list[Line]
) -> list[TieBreakWorking]:
    """Each of the player's tie-breaks, with a step for each line of their card.

    Where all play all, a rest or a game to come is listed only if it adds something.
    """
    found, all_play_all = [], format_of(tournament).counts_forfeits_as_games
    for code, explained in zip(ranked.tiebreaks, explain_tiebreaks(ranked, tpn), strict=True):
        by_round = {step.term.round: step for step in explained.steps}
        shown = lines[: ranked.round] if by_round else []
        conclusion = _conclusion(explained) + _given(ranked, tpn, code)
        if all_play_all:
            shown = [
                line
                for line in shown
                if line.round_number in by_round or (line.opponent and not line.is_open)
            ]
            conclusion += remarks(ranked, tpn, code, explained)
        steps = [_step(line, by_round.get(line.round_number)) for line in shown]
        heading = _("Rating") if isinstance(explained.conclusion, Performance | PerfectPerformance) else code
        name, meaning, is_skipped = name_of(code, tournament), meaning_of(code), code in ranked.dropped
        found.append(
            TieBreakWorking(code, name, meaning, explained.value, is_skipped, heading, steps, conclusion)
        )
    return found


def _given(ranked: Standings, tpn: int, code: str) -> list[str]:
    """What a play-off, a typed value or lots did for the player."""
    own, index = ranked.by_tpn[tpn], ranked.tiebreaks.index(code)
    place = own.values[index]
    if code == TYPED and place is None:
        return [_("No value has been typed for this player.")]
    if code not in (PLAY_OFF, LOTS):
        return []
    if place is None:
        return [
            _("This player needed no lot.") if code == LOTS else _("This player took part in no play-off.")
        ]
    before = index if code == LOTS else 0
    level = [
        row for row in ranked.rows if (row.points, row.values[:before]) == (own.points, own.values[:before])
    ]
    about = {"place": format_value(place), "count": sum(row.values[index] is not None for row in level)}
    if code == LOTS:
        return [_("Place drawn among those who are level: %(place)s of %(count)s.") % about]
    return [_("Place in the play-off: %(place)s of %(count)s.") % about]


def _step(line: Line, step: TieBreakStep | None) -> StepRow:
    notes = [] if line.is_counted else [_("This game does not count.")]
    if step is None:
        return StepRow(line, note=" ".join(notes))
    term = step.term
    if step.source and term.cut is not Cut.UNPLAYED:  # that cut's own sentence says that there was no game
        points = format_points(step.opponents_points or Decimal(0))
        notes.append(_SOURCES[step.source] % {"own": format_points(term.value), "points": points})
    if term.cut:
        notes.append(str((_CUTS if step.weight is None else _CUTS_OF_PRODUCTS)[term.cut]))
    if step.expected_score is not None:
        notes.append(_("Expected score: %(score)s.") % {"score": f"{step.expected_score:.2f}"})
    product = "" if step.weight is None else f"{format_value(term.value)} × {format_value(step.weight)} ="
    return StepRow(line, product, format_value(term.contribution), " ".join(notes), bool(term.cut))


def _conclusion(explained: TieBreakExplanation) -> list[str]:
    value, figures = explained.value, explained.conclusion
    if value is None or figures is None:
        return []
    if isinstance(figures, Mean):
        about = {"sum": format_value(figures.total), "count": figures.rounds, "average": format_value(value)}
        return [_("The average is %(sum)s ÷ %(count)s, rounded to %(average)s.") % about]
    if isinstance(figures, Performance):
        return _performance(figures)
    return [_perfect_performance(int(value), figures)]


def _performance(figures: Performance) -> list[str]:
    sign, difference = "+" if figures.difference >= 0 else "−", abs(figures.difference)
    about = {
        "sum": figures.total,
        "count": figures.games,
        "average": figures.average,
        "score": format_points(figures.score),
        "percent": figures.per_cent,
        "difference": f"{sign}{difference}",
    }
    return [
        _("The opponents’ average rating is %(sum)s ÷ %(count)s, rounded to %(average)s.") % about,
        _(
            "The score is %(score)s of %(count)s, or %(percent)s%%, for which FIDE’s table gives %(difference)s."
        )
        % about,
        f"{figures.average} {sign} {difference} = {figures.rating}",
    ]


def _perfect_performance(rating: int, figures: PerfectPerformance) -> str:
    if not figures.score:
        return _("With no points from games, it is the lowest of these ratings minus 800.")
    return _(
        "The score is %(score)s of %(count)s. A rating of %(rating)s expects %(enough)s against these "
        "opponents, and %(lower)s expects only %(short)s."
    ) % {
        "score": format_points(figures.score),
        "count": figures.games,
        "rating": rating,
        "enough": f"{figures.expected:.2f}",
        "lower": rating - 1,
        "short": f"{figures.expected_below:.2f}",
    }
