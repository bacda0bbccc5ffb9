"""The result of a board: one for each side, since they need not mirror each other."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import Result
from pairing._internal import FORFEITS, OPEN_GAMES
from tournaments.messages import game_terms, in_words
from tournaments.services.refusals import Refused

_SIGNS = {
    Result.WIN: "1",
    Result.DRAW: "½",
    Result.LOSS: "0",
    Result.FORFEIT_WIN: "+",
    Result.FORFEIT_LOSS: "−",
}


@dataclass(frozen=True)
class Outcome:
    white: Result
    black: Result
    rated: bool = True

    @classmethod
    def parse(cls, code: str) -> Outcome:
        """Read an outcome from its `code`."""
        try:
            white, black = map(Result, code.removesuffix(":unrated").split(":"))
        except ValueError:
            raise Refused(_("That is not a result."), "result") from None
        return cls(white, black, rated=not code.endswith(":unrated"))

    @property
    def code(self) -> str:
        return f"{self.white}:{self.black}{'' if self.rated else ':unrated'}"

    @property
    def is_open(self) -> bool:
        return self.white in OPEN_GAMES or self.black in OPEN_GAMES

    @property
    def is_forfeit(self) -> bool:
        return self.white in FORFEITS

    @property
    def mirrored(self) -> Outcome:
        """The same result for each player, once their colours are swapped."""
        return Outcome(self.black, self.white, self.rated)

    @property
    def label(self) -> str:
        """The result as on a wall chart, in the active language: empty while the game is being played."""
        return in_words(self.message)

    @property
    def message(self) -> str:
        """The label as it can be stored: a plain score, or a message."""
        if self.is_open:
            return "" if self.white is Result.PLAYING else game_terms.POSTPONED()
        score = ("/" if self.is_forfeit else "-").join(_SIGNS[side] for side in (self.white, self.black))
        return score if self.rated else game_terms.UNRATED(score=score)

    @property
    def description(self) -> str:
        return str(_DESCRIPTIONS[self]) if self in _DESCRIPTIONS else self.label


PLAYING = Outcome(Result.PLAYING, Result.PLAYING)
POSTPONED = Outcome(Result.POSTPONED, Result.POSTPONED)
WHITE_WINS = Outcome(Result.WIN, Result.LOSS)
DRAW = Outcome(Result.DRAW, Result.DRAW)
BLACK_WINS = Outcome(Result.LOSS, Result.WIN)
WHITE_BY_FORFEIT = Outcome(Result.FORFEIT_WIN, Result.FORFEIT_LOSS)
BLACK_BY_FORFEIT = Outcome(Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
DOUBLE_FORFEIT = Outcome(Result.FORFEIT_LOSS, Result.FORFEIT_LOSS)

_DESCRIPTIONS = {
    PLAYING: gettext_lazy("No result"),
    WHITE_WINS: gettext_lazy("White wins"),
    DRAW: gettext_lazy("Draw"),
    BLACK_WINS: gettext_lazy("Black wins"),
    WHITE_BY_FORFEIT: gettext_lazy("White wins by forfeit"),
    BLACK_BY_FORFEIT: gettext_lazy("Black wins by forfeit"),
    DOUBLE_FORFEIT: gettext_lazy("Both forfeit"),
}

USUAL = (WHITE_WINS, DRAW, BLACK_WINS)
FORFEITED = (WHITE_BY_FORFEIT, BLACK_BY_FORFEIT, DOUBLE_FORFEIT)
ODD = (
    Outcome(Result.DRAW, Result.LOSS),
    Outcome(Result.LOSS, Result.DRAW),
    Outcome(Result.LOSS, Result.LOSS),
)
UNRATED = tuple(Outcome(usual.white, usual.black, rated=False) for usual in USUAL)
FINAL = (*USUAL, *FORFEITED, *ODD, *UNRATED)
ENTERABLE = frozenset({PLAYING, POSTPONED, *FINAL})
