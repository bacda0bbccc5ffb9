"""Each tie-break's name and meaning, in words that can be translated."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing._internal import LOTS, PLAY_OFF, TYPED, tiebreak
from tournaments.models import Tournament

# In the order in which the desk offers them.
WORDS = {
    "BH": (_("Buchholz"), _("The sum of the opponents’ points.")),
    "SB": (_("Sonneborn-Berger"), _("The sum of each opponent’s points times the points taken from them.")),
    "DE": (
        _("Direct encounter"),
        _("The place among the tied players by their games with each other. 0 if those decide nothing."),
    ),
    "WIN": (_("Wins"), _("The rounds that brought a win’s points, played or not.")),
    "WON": (_("Games won"), _("The games won at the board.")),
    "BPG": (_("Games with Black"), _("The games played with Black.")),
    "BWG": (_("Games won with Black"), _("The games won at the board with Black.")),
    "PS": (_("Progressive score"), _("The sum of the player’s totals after each round.")),
    "FB": (_("Fore Buchholz"), _("Buchholz as if every game of the last round were drawn.")),
    "AOB": (
        _("Average of opponents' Buchholz"),
        _("The average Buchholz of the opponents met at the board."),
    ),
    "KS": (_("Koya"), _("The points taken from opponents who have at least half of the possible points.")),
    "REP": (_("Rounds elected to play"), _("Every round but absences, half-point byes and forfeit losses.")),
    "STD": (
        _("Standard points"),
        _("1 for each round that brought more points than it brought the opponent, and ½ for as many."),
    ),
    "ARO": (_("Average rating of opponents"), _("The average rating of the opponents met at the board.")),
    "TPR": (
        _("Performance rating"),
        _("The opponents’ average rating, moved up or down by FIDE’s table for the score."),
    ),
    "PTP": (
        _("Perfect performance"),
        _("The lowest rating that would be expected to make this score against these opponents."),
    ),
    "APRO": (
        _("Average performance of opponents"),
        _("The average performance rating of the opponents met at the board."),
    ),
    "APPO": (
        _("Average perfect performance of opponents"),
        _("The average perfect performance of the opponents met at the board."),
    ),
    "RTNG": (_("Rating"), _("The player’s own rating.")),
    "TPN": (_("Start number"), _("The player’s number in the start list.")),
    PLAY_OFF: (
        _("Play-off"),
        _("The place in a play-off among players level on points. Those who took no part follow."),
    ),
    TYPED: (
        _("Typed value"),
        _("A value that the arbiter types in. The higher comes first, and none comes last."),
    ),
    LOTS: (
        _("Lots"),
        _(
            "The place drawn among players level on everything else, in the final standings. "
            "Lots always fall the same way."
        ),
    ),
}

_VARIANTS = {
    "C": (_("%(name)s cut %(count)s"), _("Lowest values left out: %(count)s.")),
    "M": (_("%(name)s median %(count)s"), _("Values left out at each end: %(count)s.")),
    "L": (_("%(name)s, limit %(count)s"), _("That limit is moved by %(count)s.")),
    "F": (_("%(name)s, by Fore Buchholz"), WORDS["FB"][1]),
    "R": (_("%(name)s, reversed"), ""),
}


def name_of(code: str, tournament: Tournament | None = None) -> str:
    if code == TYPED and tournament and tournament.typed_tiebreak_name:
        return tournament.typed_tiebreak_name
    each = tiebreak(code)
    name = str(WORDS[each.kind][0])
    if each.variant:
        name = _VARIANTS[each.variant[0]][0] % {"name": name, "count": _count(each.variant)}
    return gettext("%(name)s, forfeits as games") % {"name": name} if each.forfeits_count else name


def meaning_of(code: str) -> str:
    each = tiebreak(code)
    sentences: list[object] = [WORDS[each.kind][1]]
    if each.kind in ("RTNG", "TPN"):
        sentences.append(_("The lower comes first.") if each.lowest_first else _("The higher comes first."))
    elif each.variant:
        sentences.append(str(_VARIANTS[each.variant[0]][1]) % {"count": _count(each.variant)})
    return " ".join(map(str, sentences))


def _count(variant: str) -> str:
    return f"{int(variant[1:]) / 2:+g}" if variant[0] == "L" else variant[1:]
