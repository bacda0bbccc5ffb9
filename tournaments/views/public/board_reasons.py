"""The engine's explanation of a board, worded for players."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pairing import Colour, System
from pairing._internal import (
    BoardExplanation,
    FloaterLog,
    Ground,
    Obstacle,
    Reason,
    SearchLog,
    article_text,
    format_points,
)
from tournaments.messages import in_words

ACCELERATED = _("The round is accelerated: the top seeds have extra points, for pairing only.")
_ORDER = {
    System.DUTCH: _(
        "The group is ranked by points and start number, and its top half meets its bottom half."
    ),
    System.BURSTEIN: _(
        "The group is ranked by Buchholz, Sonneborn-Berger and start number. "
        "The first meets the last, the second meets the second last, and so on."
    ),
}
_ORDER_OF_THE_MOVED_DOWN = {
    System.DUTCH: _("Before that, players who moved down meet the highest ranked of the others."),
}
_PASSED_OVER = {
    Obstacle.POSTPONED: _(
        "By that order %(name)s would meet %(other)s, but their game of round %(round)d was postponed."
    ),
    Obstacle.MET: _("By that order %(name)s would meet %(other)s, but they have already played."),
    Obstacle.FORBIDDEN: _("By that order %(name)s would meet %(other)s, but the arbiter keeps them apart."),
    Obstacle.SAME_COLOUR_DUE: _(
        "By that order %(name)s would meet %(other)s, but they are due the same colour."
    ),
    Obstacle.OTHER_PAIRS: _(
        "By that order %(name)s would meet %(other)s, but it does not suit the group as a whole."
    ),
}
_BOTH_DUE = {Colour.WHITE: _("Both are due White."), Colour.BLACK: _("Both are due Black.")}
_BYE = _("Otherwise the bye would go to a player with less claim to it.")
_COLOUR_RUN = _("Otherwise someone would get one colour too often.")
_COLOURS = _("Otherwise more players would miss the colour that they are due.")
_MORE_FLOATERS = _("Otherwise more players would have to move down.")
_HIGHER_FLOATERS = _("Otherwise players with more points would have to move down.")
_REPEATED_FLOAT = _("Otherwise someone who was recently moved up or down would be moved again, or further.")
_FLOATS_BECAUSE = {
    Ground.NO_OPPONENT: _("There is nobody there whom this player may meet."),
    Ground.COMPLETION: _("Otherwise the rest of the round could not be paired."),
    Ground.ORDER: _(
        "Someone has to move down, and among equally good choices the rules’ order picks this player."
    ),
    **dict.fromkeys((Ground.BYE_BARRED, Ground.BYE_SCORE, Ground.BYE_GAMES, Ground.BYE_UNPLAYED), _BYE),
    **dict.fromkeys((Ground.BYE_BUCHHOLZ, Ground.BYE_SONNEBORN_BERGER, Ground.BYE_TPN), _BYE),
    **dict.fromkeys((Ground.DOWN_AGAIN, Ground.UP_AGAIN, Ground.UP_AGAIN_GAPS), _REPEATED_FLOAT),
    **dict.fromkeys((Ground.DOWN_AGAIN_AFTER_TWO, Ground.UP_AGAIN_AFTER_TWO), _REPEATED_FLOAT),
    **dict.fromkeys((Ground.LIMBO_AGAIN, Ground.LIMBO_AGAIN_AFTER_TWO), _REPEATED_FLOAT),
    Ground.UP_AGAIN_GAPS_AFTER_TWO: _REPEATED_FLOAT,
    **dict.fromkeys((Ground.FLOATERS, Ground.NEXT_FLOATERS), _MORE_FLOATERS),
    **dict.fromkeys((Ground.FLOATER_SCORES, Ground.NEXT_FLOATER_SCORES), _HIGHER_FLOATERS),
    **dict.fromkeys((Ground.WIDE_COLOUR_DIFFERENCE, Ground.THIRD_COLOUR_RUNNING), _COLOUR_RUN),
    **dict.fromkeys((Ground.COLOURS_REFUSED, Ground.STRONG_COLOURS_REFUSED), _COLOURS),
}
_COLOURS_BECAUSE = {
    Ground.BOTH_PREFERENCES: _("Neither player misses a colour that they are due."),
    Ground.STRONGER_PREFERENCE: _(
        "%(name)s has the stronger claim to that colour, from the earlier colours."
    ),
    Ground.COLOUR_HISTORY: _("Each gets the opposite of what they had when their colours last differed."),
    Ground.HIGHER_RANK: _("%(name)s ranks higher, and gets that colour."),
    Ground.INITIAL_COLOUR: _(
        "Neither has played yet, so the colours follow from the start numbers and the colour drawn for round 1."
    ),
}


class BoardReasons:
    """The sentences for each section of the page. `names` maps the log's TPNs to names."""

    def __init__(self, log: SearchLog, board: BoardExplanation, names: Mapping[int, str]) -> None:
        self._log, self._board, self._names = log, board, names

    def group(self) -> Iterator[str]:
        yield gettext(
            "Players are paired in groups by their points. This board comes from the %(points)s-point group."
        ) % {"points": format_points(self._board.bracket.score)}
        if self._log.is_accelerated:
            yield str(ACCELERATED)
        for score, floater in self._board.floats:
            about = {"name": self._names[floater.tpn], "points": format_points(score)}
            moved = gettext("%(name)s moves down from the %(points)s-point group.") % about
            yield f"{moved} {float_reason(floater)}".rstrip()
        if any(floater.reason is None for _score, floater in self._board.floats):
            yield gettext(
                "Where no reason is given, it was left out so that the round could be paired sooner."
            )

    def opponent(self) -> Iterator[str]:
        board = self._board
        if board.is_only_pair:
            yield gettext("These two are the only players left to pair in the group.")
            return
        yield str(_ORDER[board.system])
        if board.bracket.moved_down and board.system in _ORDER_OF_THE_MOVED_DOWN:
            yield str(_ORDER_OF_THE_MOVED_DOWN[board.system])
        if not board.passed_over:
            yield gettext(
                "Leaving aside anyone who moves further down, that order brings these two together."
            )
            return
        for tpn, other, obstacle, round in board.passed_over:
            yield _PASSED_OVER[obstacle] % {
                "name": self._names[tpn],
                "other": self._names[other],
                "round": round,
            }
        yield gettext(
            "So the group gets the first pairing, in the rules’ order, that is allowed "
            "and does best for colours and the other criteria."
        )

    def colours(self) -> str:
        board, reason = self._board, self._board.colour_reason
        decided = with_article(
            _COLOURS_BECAUSE[reason.ground] % {"name": self._names[board.granted.facts.tpn]}, reason
        )
        return f"{_BOTH_DUE[board.both_due]} {decided}" if board.both_due else decided


def float_reason(floater: FloaterLog) -> str:
    """Why the player moved down, or nothing if the log does not say."""
    reason = floater.reason
    return (
        with_article(str(_FLOATS_BECAUSE[reason.ground]), reason)
        if reason and reason.ground in _FLOATS_BECAUSE
        else ""
    )


def with_article(sentence: str, reason: Reason) -> str:
    """The sentence, followed by the article of the rules if the reason has one."""
    return f"{sentence} ({in_words(article_text(reason))})" if reason.article else sentence
