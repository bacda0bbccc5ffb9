"""What to generate, from a bbpPairings configuration file or from a model tournament."""

from argparse import ArgumentTypeError
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from burstein_site.cli.file_commands import BadArgument
from burstein_site.cli.generate import points, share_or_count, tiebreak_list
from pairing import Event, Result, Scoring, System
from pairing._internal import FORFEITS, GAMES, Recipe, is_tiebreak, random_recipe, rules_of, tiebreak
from trf_io._internal import Notes, decode, split_lines


def _number_parser(minimum: float, maximum: float = float("inf"), kind: type = int) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if not minimum <= (value := kind(text.replace(",", "."))) <= maximum:
            raise ValueError(text)
        return value

    return read


def _yes_or_no(text: str) -> bool:
    return bool(("no", "yes").index(text.lower()))


# The keys that bbpPairings lacks and that take a share or a count, each with the recipe's field.
_KINDS = {
    "FullPointByes": "full_byes",
    "HalfPointByes": "half_byes",
    "ZeroPointByes": "zero_byes",
    "ForfeitWins": "forfeit_wins",
    "ForfeitLosses": "forfeit_losses",
    "DoubleForfeits": "double_forfeits",
    "HalfZeroResults": "half_zero",
    "ZeroHalfResults": "zero_half",
    "ZeroZeroResults": "zero_zero",
}
_FIELDS = _KINDS | {"Baku": "baku", "TieBreaks": "tiebreaks"}
# A rate of N means one in N: boards for forfeits, players for the others.
_KEYS: dict[str, tuple[Callable[[str], Any], str]] = {
    "PlayersNumber": (_number_parser(2), "a whole number from 2"),
    "RoundsNumber": (_number_parser(1), "a whole number from 1"),
    "DrawPercentage": (_number_parser(0, 100), "a whole number from 0 to 100"),
    "ForfeitRate": (_number_parser(1, kind=float), "a number from 1"),
    "RetiredRate": (_number_parser(2, kind=float), "a number from 2"),
    "HalfPointByeRate": (_number_parser(1, kind=float), "a number from 1"),
    "HighestRating": (_number_parser(0, 9999), "a whole number from 0 to 9999"),
    "LowestRating": (_number_parser(0, 9999), "a whole number from 0 to 9999"),
    **{
        f"PointsFor{result}": (points, "a number from 0 to 99.9 with one decimal at most")
        for result in ("Win", "Draw", "Loss", "ZPB", "ForfeitLoss", "PAB")
    },
    **dict.fromkeys(_KINDS, (share_or_count, "a share such as 0.05 or 5%, or a count such as 3x")),
    "Baku": (_yes_or_no, "yes or no"),
    "TieBreaks": (tiebreak_list, "a list of known tie-breaks such as BH/C1,BH,SB"),
}
_SPELLINGS = {key.lower(): key for key in _KEYS} | {
    "halfpointbyterate": "HalfPointByeRate"
}  # JaVaFo's spelling


def _read_configuration(content: bytes) -> dict[str, Any]:
    values = {}
    for number, line in enumerate(split_lines(decode(content, None, Notes()).text), 1):
        name, _, text = (part.strip() for part in line.partition("#")[0].partition("="))
        if not name and not text:
            continue
        if not (key := _SPELLINGS.get(name.lower())):
            raise BadArgument(
                f"Configuration, line {number}: “{name[:40]}” is not one of {', '.join(_KEYS)}."
            )
        read, expected = _KEYS[key]
        try:
            values[key] = read(text)
        except (ValueError, ArgumentTypeError):
            raise BadArgument(f"Configuration, line {number}: {key} must be {expected}.") from None
    return values


def recipe_from_configuration(content: bytes, system: System, seed: int, *, draw_all: bool = False) -> Recipe:
    """The recipe in a configuration file.

    The tie-breaks and bbpPairings' own settings are drawn from the seed if they are missing, apart from the scoring.
    The others are drawn only with `draw_all`, since a file written for bbpPairings does not expect them.
    """
    given = _read_configuration(content)
    random = Random(f"configuration {seed}").random

    def value(key: str, low: int, high: int) -> Any:
        drawn = low + int(random() * (high - low + 1))
        return given.get(key, drawn)

    def rate(key: str, low: int, high: int, *, unless: tuple[str, ...]) -> float:
        """The share for one in N. It is not drawn beside a key to whose share or count it would add."""
        return 0 if key not in given and given.keys() & unless else 1 / float(value(key, low, high))

    rounds = value("RoundsNumber", 5, min(15, max(5, given.get("PlayersNumber", 99) // 3)))
    highest = value(
        "HighestRating", max(2400, given.get("LowestRating", 0)), max(2800, given.get("LowestRating", 0))
    )
    fields = {
        "players": value("PlayersNumber", 3 * rounds, 3 * rounds + 170),
        "rounds": rounds,
        "system": system,
        "draws": value("DrawPercentage", 10, 50) / 100,
        "forfeits": rate("ForfeitRate", 6, 30, unless=("ForfeitWins", "ForfeitLosses", "DoubleForfeits")),
        "withdrawals": rate("RetiredRate", 15, 200, unless=("ZeroPointByes",)),
        "half_byes": 1 / value("HalfPointByeRate", 15, 200) / rounds,
        "highest_rating": highest,
        "lowest_rating": value("LowestRating", min(1400, highest), min(2300, highest)),
        "scoring": _scoring(given),
    } | {name: given[key] for key, name in _FIELDS.items() if key in given}
    drawn = random_recipe(fields, seed)
    return drawn if draw_all else Recipe(**{"tiebreaks": drawn.tiebreaks, **fields})


def _scoring(given: dict[str, Any]) -> Scoring:
    """The configuration's scoring. As in bbpPairings, a forfeit loss's points are also the zero-point bye's."""
    usual = Scoring()
    others = (
        ("PointsForForfeitLoss", "forfeit_loss"),
        ("PointsForForfeitLoss", "zero_bye"),
        ("PointsForZPB", "zero_bye"),
        ("PointsForPAB", "allocated_bye"),
    )
    return Scoring.of(
        given.get("PointsForWin", usual.win),
        given.get("PointsForDraw", usual.draw),
        given.get("PointsForLoss", usual.loss),
        **{name: given[key] for key, name in others if key in given},
    )


def recipe_from_model(model: Event, tiebreaks: tuple[str, ...]) -> Recipe:
    """A recipe with the model's format, ratings, length, scoring and tie-breaks, and its rates of results and byes."""
    rules = rules_of(model.format)
    rounds = rules.scheduled_rounds(model.format, len(model.players)) or model.rounds_paired or model.rounds
    known = (tiebreak(code) for code in tiebreaks if is_tiebreak(code))
    players = sorted(model.players, key=lambda player: player.tpn)
    count = Counter(record.result for player in players for record in player.history(model.rounds_paired))
    games, forfeits = (sum(count[result] for result in kind) for kind in (GAMES, FORFEITS))
    return Recipe(
        players=len(players),
        rounds=rounds,
        system=model.system,
        draws=count[Result.DRAW] / (games or 1),
        forfeits=forfeits / (games + forfeits or 1),
        half_byes=count[Result.HALF_BYE] / (count.total() or 1),
        zero_byes=0 if rules.has_schedule else count[Result.ZERO_BYE] / (count.total() or 1),
        ratings=tuple(player.rating for player in players),
        scoring=model.scoring,
        tiebreaks=tuple(each.code for each in known if not rules.objection(each)) or rules.default_tiebreaks,
        format=rules.generated_like(model.format),
    )
