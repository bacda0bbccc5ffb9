"""Who leads each category, for the prize-giving."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing import Result
from tournaments.models import Entry, Tournament
from tournaments.services.state.ages import age_groups, is_in_age_group
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.standings import Row, Table


@dataclass(frozen=True)
class PrizeSettings:
    """The prizes that an event gives."""

    overall: int = 5
    each: int = 3  # in every other category
    below: tuple[int, ...] = ()  # ratings, the highest first
    groups: tuple[str, ...] = ()  # keys of `group_names`
    one_each: bool = False


@dataclass(frozen=True)
class Winner:
    place: int
    shared: bool
    row: Row


@dataclass(frozen=True)
class Category:
    name: str
    winners: list[Winner]


def group_names() -> dict[str, str]:
    return {"unrated": pgettext("prize category", "Unrated"), "women": _("Women"), **age_groups()}


def prize_list(state: Snapshot, table: Table, offer: PrizeSettings) -> list[Category]:
    """Each category's winners, among those who are ranked and have played a game.

    Tied players are all listed, even past the last prize.
    """
    categories: list[Category] = []
    played = {
        player.tpn
        for player in state.event.players
        if any(r.is_game and r.result is not Result.PLAYING for r in player.history(table.after_round))
    }
    rows = [row for row in table.rows if row.is_ranked and row.entry.tpn in played]
    for name, places, admits in _categories(state.tournament, offer):
        winners = _top_places(places, [row for row in rows if admits(row.entry)])
        categories.append(Category(name, winners))
        if offer.one_each:
            rewarded = {winner.row.entry.pk for winner in winners}
            rows = [row for row in rows if row.entry.pk not in rewarded]
    return categories


def missing_data_warnings(table: Table, offer: PrizeSettings) -> Iterator[str]:
    """Why somebody may be missing from a category."""
    entries = [row.entry for row in table.rows if row.is_ranked]
    if (count := sum(not e.birth_date for e in entries)) and age_groups().keys() & set(offer.groups):
        yield _("Players without a birth date, and so in no age group: %(count)d.") % {"count": count}
    if (count := sum(not e.sex for e in entries)) and "women" in offer.groups:
        yield _("Players whose sex is not given: %(count)d.") % {"count": count}


def _categories(
    tournament: Tournament, offer: PrizeSettings
) -> Iterator[tuple[str, int, Callable[[Entry], bool]]]:
    if offer.overall:
        yield _("Overall"), offer.overall, lambda _entry: True
    for limit in offer.below:
        yield _("Rated under %(rating)d") % {"rating": limit}, offer.each, partial(_is_rated_below, limit)
    for group, name in group_names().items():
        if group in offer.groups:
            yield name, offer.each, partial(_is_in, tournament, group)


def _is_rated_below(limit: int, entry: Entry) -> bool:
    return entry.rating is not None and entry.rating < limit


def _is_in(tournament: Tournament, group: str, entry: Entry) -> bool:
    if group == "unrated":
        return entry.rating is None
    if group == "women":
        return entry.sex == Entry.Sex.FEMALE
    return is_in_age_group(tournament, entry, group)


def _top_places(places: int, rows: list[Row]) -> list[Winner]:
    winners: list[Winner] = []
    for _rank, grouped in groupby(rows, key=lambda row: row.rank):
        if (place := len(winners) + 1) > places:
            break
        tied = list(grouped)
        winners += [Winner(place, len(tied) > 1, row) for row in tied]
    return winners
