"""Draws whatever a recipe leaves unset."""

from collections.abc import Mapping
from typing import Any

from pairing._acceleration import allows_baku
from pairing._event import MAX_ROUNDS, Format, Scoring, Swiss
from pairing._formats import rules_of
from pairing._generator.dice import Dice
from pairing._generator.recipe import (
    BYE_KINDS,
    FORFEIT_KINDS,
    NOT_WITH_A_SCHEDULE,
    ODD_RESULT_KINDS,
    Recipe,
    recipe_of,
)
from pairing._tiebreaks.codes import known_tiebreaks, tiebreak

_HIGHEST_SHARES = {
    **dict.fromkeys((*BYE_KINDS, *FORFEIT_KINDS), 0.05),
    **dict.fromkeys(ODD_RESULT_KINDS, 0.02),
    **dict.fromkeys(("withdrawals", "late_entries"), 0.1),
}
# Setting the key keeps these from being drawn, since they would add to its share or count.
_ADDING_TO = {"forfeits": tuple(FORFEIT_KINDS), "zero_byes": ("withdrawals", "late_entries")}
_SCHEDULED_FIELDS = range(3, 17)


def random_recipe(given: Mapping[str, Any], seed: int, *, least_rounds: int = 1) -> Recipe:
    """The recipe with these fields. The seed draws the rest, apart from format, system, ratings and scoring."""
    dice, format = Dice(f"recipe {seed}"), given.get("format", Swiss())
    most_rounds = min(13, max(1, given.get("players", 99) // 3))  # a smaller field can run out of opponents
    rounds = given.get("rounds", max(least_rounds, dice.integer(min(5, most_rounds), most_rounds)))
    drawn: dict[str, Any] = {
        "rounds": rounds,
        "players": dice.integer(3 * rounds + 3, 3 * rounds + 100),
        "draws": dice.integer(10, 50) / 100,
        "baku": dice.random() < 0.25 and allows_baku(given.get("scoring", Scoring())),
        "tiebreaks": _random_tiebreaks(dice, format),
        # Half of the events have none of a kind, as most real ones do.
        **{name: max(0, 2 * dice.random() - 1) * highest for name, highest in _HIGHEST_SHARES.items()},
    }
    for name in given.keys() & _ADDING_TO:
        drawn |= dict.fromkeys(_ADDING_TO[name], 0)
    if rules_of(format).has_schedule:
        drawn = {name: value for name, value in drawn.items() if name not in ("rounds", *NOT_WITH_A_SCHEDULE)}
        drawn["players"] = _random_scheduled_field(dice, format, least_rounds)
    return recipe_of({**drawn, **given})


def _random_scheduled_field(dice: Dice, format: Format, least_rounds: int) -> int:
    """A number of players whose schedule is long enough, and not too long. A small one if there is a choice."""
    rounds = {n: rules_of(format).scheduled_rounds(format, n) or 0 for n in range(2, MAX_ROUNDS + 2)}
    fitting = [players for players, count in rounds.items() if least_rounds <= count <= MAX_ROUNDS]
    return dice.choice([players for players in fitting if players in _SCHEDULED_FIELDS] or fitting[:1] or [2])


def _random_tiebreaks(dice: Dice, format: Format) -> tuple[str, ...]:
    """One to six different tie-breaks. Each kind is as likely as another, however many modifiers it takes."""
    by_kind: dict[str, list[str]] = {}
    for code in known_tiebreaks():
        if not rules_of(format).objection(tiebreak(code)):
            by_kind.setdefault(code.partition("/")[0], []).append(code)
    kinds = list(by_kind.values())
    return tuple(dict.fromkeys(dice.choice(dice.choice(kinds)) for _ in range(dice.integer(1, 6))))
