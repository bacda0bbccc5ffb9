"""Changes to the categories of a prize fund. Each takes `seen`, the `fingerprint` of the category that was shown."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _

from pairing._internal import Message
from tournaments.messages import prizes as summaries
from tournaments.models import Tournament, User
from tournaments.models.prize_fund import MAX_KEY, Prize, PrizeCategory
from tournaments.services.prizes.categories import fund_of
from tournaments.services.prizes.validation import check_size, checked_category
from tournaments.services.refusals import Refused
from tournaments.services.storage.writer import Change, changing


def fingerprint(category: PrizeCategory) -> str:
    return sha256(json.dumps(category.to_json(), sort_keys=True).encode()).hexdigest()[:16]


def add(
    tournament: Tournament, prizes: Sequence[Prize], typed: Mapping[str, Any], *, by: User | None
) -> PrizeCategory:
    """Add a category at the end. A copy of one is refused: sending a form twice must not double the money."""
    with changing(tournament, by) as change:
        fund = fund_of(tournament)
        taken = {*(each.key for each in fund), *tournament.prize_overrules.values_list("category", flat=True)}
        key = next(key for key in range(1, MAX_KEY) if key not in taken)
        category = checked_category(key, prizes, typed)
        if any(vars(each) | {"key": key} == vars(category) for each in fund):
            raise Refused(_("The fund already has this category."))
        _store(change, [*fund, category], summaries.CATEGORY_ADDED())
    return category


def edit(
    tournament: Tournament,
    key: int,
    prizes: Sequence[Prize],
    typed: Mapping[str, Any],
    *,
    seen: str,
    by: User | None,
) -> None:
    category = checked_category(key, prizes, typed)
    with changing(tournament, by) as change:
        if category not in (fund := fund_of(tournament)):
            fund[_position(fund, key, seen)] = category
            _store(change, fund, summaries.CATEGORY_CHANGED())


def remove(tournament: Tournament, key: int, *, seen: str, by: User | None) -> None:
    """Remove a category, and the overrules in it."""
    with changing(tournament, by) as change:
        fund = fund_of(tournament)
        del fund[_position(fund, key, seen)]
        tournament.prize_overrules.filter(category=key).delete()
        _store(change, fund, summaries.CATEGORY_REMOVED())


def move_before(tournament: Tournament, key: int, other: int, *, by: User | None) -> None:
    """Put a category just before another. The order decides between equal prizes, and is that of the lists."""
    with changing(tournament, by) as change:
        fund = fund_of(tournament)
        if (place := _position(fund, key)) > (target := _position(fund, other)):
            fund.insert(target, fund.pop(place))
            _store(change, fund, summaries.CATEGORY_MOVED())


def category_at(tournament: Tournament, key: int) -> PrizeCategory:
    fund = fund_of(tournament)
    return fund[_position(fund, key)]


def _position(fund: Sequence[PrizeCategory], key: int, seen: str | None = None) -> int:
    for place, category in enumerate(fund):
        if category.key == key:
            if seen not in (None, fingerprint(category)):
                raise Refused(
                    _("This category was changed at another desk. Nothing was done: look at it first.")
                )
            return place
    raise Refused(_("This was removed a moment ago, perhaps at another desk."))


def _store(change: Change, fund: Sequence[PrizeCategory], summary: Message) -> None:
    check_size(fund)
    change.tournament.prize_fund = [category.to_json() for category in fund]
    change.tournament.save(update_fields=["prize_fund"])
    change.note("prizes.fund", summary)
