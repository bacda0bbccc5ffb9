"""What a prize category may hold, whether it was typed or came in a save."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import Entry, PrizeOverrule, Tournament
from tournaments.models.amounts import MAX_AMOUNT
from tournaments.models.player_limits import LIMITS
from tournaments.models.prize_fund import (
    MAX_CATEGORIES,
    MAX_KEY,
    MAX_PRIZES,
    Combines,
    Prize,
    PrizeCategory,
    Unrated,
)
from tournaments.services.input_validation import clean
from tournaments.services.refusals import InvalidFields, Refused

# For each text or number of a category, the column whose rules it follows.
_LIKE = {
    "name": (PrizeOverrule, "trophy"),
    **{name: (Tournament, name) for name in LIMITS},
    "club_name": (Entry, "club_name"),
    "federation": (Entry, "federation"),
}
_CHOICES = {"unrated": Unrated.values, "combines": Combines.values}


def checked_category(key: int, prizes: Sequence[Prize], typed: Mapping[str, Any]) -> PrizeCategory:
    """The category, with what was typed normalised. Raises InvalidFields."""
    values, errors = {}, {}
    for name, (model, column) in _LIKE.items():
        try:
            values[name] = clean(model, {column: typed.get(name)}, [column])[column]
        except Refused as refusal:
            errors[name] = str(refusal)
    for name, choices in _CHOICES.items():
        values[name] = typed.get(name, "")
        if values[name] not in choices:
            errors[name] = _("Choose one from the list.")
    for low, high in (("min_rating", "max_rating"), ("min_age", "max_age")):
        if None not in (values.get(low), values.get(high)) and values[low] > values[high]:
            errors[high] = _("The highest cannot be below the lowest.")
    if values["unrated"] == Unrated.ONLY and values.get("min_rating"):
        errors["unrated"] = _("No unrated player reaches a lowest rating.")
    try:
        row = _checked_prizes(prizes)
    except Refused as refusal:
        errors["prizes"] = str(refusal)
    if errors:
        raise InvalidFields(errors)
    return PrizeCategory(key, row, **values)


def check_size(fund: Sequence[PrizeCategory]) -> None:
    if len(fund) > MAX_CATEGORIES:
        raise Refused(_("The limit for categories is %(limit)d.") % {"limit": MAX_CATEGORIES})
    if sum(len(category.prizes) for category in fund) > MAX_PRIZES:
        raise too_many_prizes()


def too_many_prizes() -> Refused:
    return Refused(_("The limit for prizes is %(limit)d in all.") % {"limit": MAX_PRIZES}, "prizes")


def is_prize_fund(stored: Any) -> bool:
    """Whether it is a fund that the desk could have stored. It may raise anything if it is not."""
    fund = list(map(PrizeCategory.from_json, stored))
    check_size(fund)
    return (
        all(type(each.key) is int and 0 < each.key <= MAX_KEY for each in fund)
        and len({each.key for each in fund}) == len(fund)
        and all(re.fullmatch(r"[0-9]+(\.[0-9]{1,3})?", p[0]) for each in stored for p in each["prizes"])
        and repr([checked_category(each.key, each.prizes, vars(each)) for each in fund]) == repr(fund)
        and isinstance(stored, list)
    )


def _checked_prizes(prizes: Sequence[Prize]) -> tuple[Prize, ...]:
    row = tuple(
        Prize(amount, clean(PrizeOverrule, {"trophy": trophy}, ["trophy"])["trophy"])
        for amount, trophy in prizes
    )
    if not row or not all(0 <= prize.amount <= MAX_AMOUNT and any(prize) for prize in row):
        raise Refused(_("Give each prize an amount or a trophy, such as 500 + Cup, 300, 200."))
    if any(first.amount < second.amount for first, second in pairwise(row)):
        raise Refused(_("Begin with the first prize. None can have more money than the one before."))
    return row
