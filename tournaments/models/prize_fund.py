"""The prize fund's categories, as `Tournament.prize_fund` stores them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_CATEGORIES = 30
MAX_PRIZES = 200  # in all categories together
MAX_NAME_LENGTH = 60  # of a category or a trophy
MAX_KEY = 30_000


class PrizeSharing(models.TextChoices):
    """How money is divided among players who are level on points."""

    TIEBREAK = "tiebreak", _("By tie-break")
    EQUAL = "equal", _("In equal shares")
    HORT = "hort", _("By the Hort system")


class Combines(models.TextChoices):
    """What of a category a player may win beside another prize."""

    NOTHING = "", _("No: one prize per player")
    TROPHIES = "trophies", _("Its trophies, but not its money")
    ALL = "all", _("Yes")


class Unrated(models.TextChoices):
    INCLUDED = "", _("Count as rated 0")
    EXCLUDED = "excluded", _("Are left out")
    ONLY = "only", _("Only they qualify")


class Prize(NamedTuple):
    amount: Decimal = Decimal(0)
    trophy: str = ""


@dataclass(frozen=True)
class PrizeCategory:
    """A row of prizes, the first one first, and who may win them. The limits are those of `PlayerLimits`."""

    key: int  # stays while the category is edited or moved, so that an overrule can name it
    prizes: tuple[Prize, ...]
    name: str = ""  # if it is empty, the limits name the category
    min_rating: int | None = None
    max_rating: int | None = None
    min_age: int | None = None
    max_age: int | None = None
    only_sex: str = ""
    unrated: str = ""
    club_name: str = ""
    federation: str = ""
    combines: str = ""

    @property
    def total(self) -> Decimal:
        return sum((prize.amount for prize in self.prizes), Decimal(0))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> PrizeCategory:
        prizes = tuple(Prize(Decimal(amount), trophy) for amount, trophy in stored["prizes"])
        return replace(cls(**stored), prizes=prizes)

    def to_json(self) -> dict[str, Any]:
        """What is not set is left out, since the tournament's row is read for every change."""
        prizes = [[f"{prize.amount.normalize():f}", prize.trophy] for prize in self.prizes]
        return {name: value for name, value in vars(self).items() if value not in (None, "")} | {
            "prizes": prizes
        }
