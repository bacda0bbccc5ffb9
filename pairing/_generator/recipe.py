"""The settings of a random tournament."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pairing._acceleration import allows_baku
from pairing._errors import EventTooLarge, InvalidEvent
from pairing._event import MAX_PLAYERS, MAX_ROUNDS, ForbiddenGroup, Format, Result, Scoring, Swiss, System
from pairing._formats import rules_of
from pairing._standings import allowed_tiebreaks

# The settings that take a share or a count, each with what it gives: a bye, or White's and Black's results.
BYE_KINDS = {"half_byes": Result.HALF_BYE, "zero_byes": Result.ZERO_BYE, "full_byes": Result.FULL_BYE}
FORFEIT_KINDS = {
    "forfeit_wins": (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    "forfeit_losses": (Result.FORFEIT_LOSS, Result.FORFEIT_WIN),
    "double_forfeits": (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
}
ODD_RESULT_KINDS = {
    "half_zero": (Result.DRAW, Result.LOSS),
    "zero_half": (Result.LOSS, Result.DRAW),
    "zero_zero": (Result.LOSS, Result.LOSS),
}
BOARD_KINDS = FORFEIT_KINDS | ODD_RESULT_KINDS
_RATES = ("draws", "forfeits", "withdrawals", "late_entries", *BYE_KINDS, *BOARD_KINDS)
# The settings that make no sense where a schedule gives every round, each with its name in a refusal.
NOT_WITH_A_SCHEDULE = {
    **dict.fromkeys(BYE_KINDS, "byes or absences"),
    "late_entries": "late entries",
    "baku": "acceleration",
    "forbidden": "forbidden pairs",
}


class Count(int):
    """An exact number of times in the whole event, in place of a share."""


class Recipe(NamedTuple):
    """The settings of a random tournament. Each rate is from 0 to 1, or for a kind of bye or board a `Count`."""

    players: int
    rounds: int
    system: System = System.BURSTEIN
    draws: float = 0.3  # of the games played
    forfeits: float = 0  # of the boards, by either player or both
    forfeit_wins: float = 0  # of the boards, as White's result
    forfeit_losses: float = 0
    double_forfeits: float = 0
    half_zero: float = 0
    zero_half: float = 0
    zero_zero: float = 0
    half_byes: float = 0  # of each player's rounds
    zero_byes: float = 0
    full_byes: float = 0
    withdrawals: float = 0  # of the players
    late_entries: float = 0
    highest_rating: int = 2600
    lowest_rating: int = 1400
    ratings: tuple[int | None, ...] = ()  # by TPN, instead of random ones
    scoring: Scoring = Scoring()
    baku: bool = False
    forbidden: tuple[ForbiddenGroup, ...] = ()
    tiebreaks: tuple[str, ...] = rules_of(Swiss()).default_tiebreaks
    format: Format = Swiss()


def recipe_of(given: Mapping[str, Any]) -> Recipe:
    """The recipe with these fields. Its format gives the tie-breaks, and the rounds if it has a schedule."""
    format = given.get("format", Swiss())
    rules = rules_of(format)
    rounds = rules.scheduled_rounds(format, given["players"])
    return Recipe(**{"rounds": rounds, "tiebreaks": rules.default_tiebreaks, **given})


def check_recipe(recipe: Recipe) -> None:
    if recipe.players > MAX_PLAYERS or recipe.rounds > MAX_ROUNDS:
        raise EventTooLarge(f"An event can have at most {MAX_PLAYERS:,} players and {MAX_ROUNDS} rounds.")
    if recipe.players < 2 or recipe.rounds < 1:
        raise InvalidEvent("An event needs at least two players and one round.")
    if recipe.ratings and len(recipe.ratings) != recipe.players:
        raise InvalidEvent(f"There are {len(recipe.ratings)} ratings for {recipe.players} players.")
    if not 0 <= recipe.lowest_rating <= recipe.highest_rating <= 9999:
        raise InvalidEvent("Ratings run from 0 to 9999, and the lowest cannot be above the highest.")
    for name in _RATES:
        rate = getattr(recipe, name)
        if not isinstance(rate, Count) and not 0 <= rate <= 1:
            raise InvalidEvent(f"The rate of {name.replace('_', ' ')} must be from 0 to 1.")
    seats = (getattr(recipe, name) for name in (*BYE_KINDS, *BOARD_KINDS, *BOARD_KINDS))  # a board has two
    if sum(rate for rate in seats if isinstance(rate, Count)) > recipe.players * recipe.rounds:
        raise InvalidEvent("The counts of byes and results need more players or more rounds.")
    if not recipe.scoring.loss <= recipe.scoring.draw <= recipe.scoring.win != recipe.scoring.loss:
        raise InvalidEvent("A win must be worth more than a loss, and a draw must lie between.")
    if recipe.baku and not allows_baku(recipe.scoring):
        raise InvalidEvent("Baku acceleration needs a win to be worth two draws, and a loss nothing.")
    _check_fit_to_format(recipe)


def _check_fit_to_format(recipe: Recipe) -> None:
    rules = rules_of(recipe.format)
    allowed_tiebreaks(recipe.format, recipe.tiebreaks)
    if not rules.has_schedule:
        return
    if recipe.rounds != (rounds := rules.scheduled_rounds(recipe.format, recipe.players)):
        raise InvalidEvent(
            f"In a {rules.name} the number of rounds follows from the field: here {rounds}, not {recipe.rounds}."
        )
    for name, words in NOT_WITH_A_SCHEDULE.items():
        if getattr(recipe, name):
            raise InvalidEvent(f"A {rules.name} has no {words}.")
