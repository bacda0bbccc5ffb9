"""A tournament's prize list: its fund shared out by a table of standings, with the organiser's overrules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from pairing import Result
from tournaments.models import Entry, PrizeOverrule, Tournament
from tournaments.models.prize_fund import Combines, Prize, PrizeCategory
from tournaments.services import money
from tournaments.services.prizes import categories
from tournaments.services.prizes.pools import Offer
from tournaments.services.prizes.sharing import Contender, Method, Working, share_out
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.standings import Row, Table

PLACES_WITHOUT_FUND = 5
_NOTHING = Prize()


@dataclass(frozen=True)
class Line:
    """What one player gets in one category."""

    row: Row
    # Of the prize. None for a share that reaches past the last one, or for what only an overrule gives.
    number: int | None = None
    by_rules: Prize = _NOTHING
    working: Working | None = None
    overrule: PrizeOverrule | None = None

    @property
    def prize(self) -> Prize:
        return Prize(self.overrule.amount, self.overrule.trophy) if self.overrule else self.by_rules

    @property
    def is_given(self) -> bool:
        """False if an overrule has left nothing of it."""
        return self.overrule is None or any(self.prize)


@dataclass(frozen=True)
class Winners:
    """One category's lines, in the order of the standings."""

    category: PrizeCategory
    name: str
    lines: list[Line]
    # The numbers of its prizes that have no line, since they went into what level players share.
    pooled: tuple[int, ...] = ()

    @property
    def given(self) -> list[Line]:
        return [line for line in self.lines if line.is_given]


class PrizeList:
    """A tournament with no fund gets a list of its first places."""

    def __init__(self, state: Snapshot, table: Table) -> None:
        self.tournament, self.table = state.tournament, table
        self.fund = categories.fund_of(self.tournament)
        self.unit = _unit(self.tournament, self.fund)
        self._state = state

    @cached_property
    def winners(self) -> list[Winners]:
        if not self.fund:
            places = PrizeCategory(0, ())
            return [Winners(places, categories.name_of(places, self.tournament), _first_places(self._rows))]
        lines = self._lines_by_rules()
        for row in self.table.rows:
            for key, overrule in self._overrules.get(row.entry.pk, {}).items():
                if row.is_ranked and key in lines:
                    line = lines[key].get(row.entry.pk, Line(row))
                    lines[key][row.entry.pk] = replace(line, overrule=overrule)
        pools = {line.working.pool for each in lines.values() for line in each.values() if line.working}
        shared = {prize for pool in pools for prize in pool.prizes}
        order = {row.entry.pk: place for place, row in enumerate(self.table.rows)}
        found = []
        for at, category in enumerate(self.fund):
            own = sorted(lines[category.key].values(), key=lambda line: order[line.row.entry.pk])
            listed = {line.number for line in own}
            pooled = sorted(p.number for p in shared if p.category == at and p.number not in listed)
            found.append(Winners(category, categories.name_of(category, self.tournament), own, tuple(pooled)))
        return found

    @property
    def lines(self) -> list[Line]:
        return [line for winners in self.winners for line in winners.lines]

    @property
    def total(self) -> Decimal:
        return categories.total_of(self.fund)

    @property
    def paid(self) -> Decimal:
        return sum((line.prize.amount for line in self.lines), Decimal(0))

    @property
    def unclaimed(self) -> Decimal:
        """The money for which too few players qualify."""
        return self.total - sum(line.by_rules.amount for line in self.lines)

    @property
    def overruled(self) -> Decimal:
        """What overrules add to the money paid. It is negative if they save some."""
        return self.paid + self.unclaimed - self.total

    @property
    def missing_details(self) -> list[str]:
        return list(categories.missing_details(self.fund, [row.entry for row in self._rows], self.tournament))

    @property
    def tied_for_trophies(self) -> list[Entry]:
        """Those who get a trophy only because the table lists them before someone with whom they share a place."""
        last_in_place = {
            (category.key, row.rank): row
            for category in self.fund
            for row in self._rows
            if row.shared and self._qualifies(category, row.entry)
        }
        tied = [
            line.row.entry
            for winners in self.winners
            for line in winners.lines
            if line.by_rules.trophy and not line.overrule
            if last_in_place.get((winners.category.key, line.row.rank), line.row) is not line.row
        ]
        return list(dict.fromkeys(tied))

    @cached_property
    def _rows(self) -> list[Row]:
        """Those who can win: they are ranked, and have played a game."""
        played = {
            player.tpn
            for player in self._state.event.players
            if any(
                r.is_game and r.result is not Result.PLAYING for r in player.history(self.table.after_round)
            )
        }
        return [row for row in self.table.rows if row.is_ranked and row.entry.tpn in played]

    @cached_property
    def _overrules(self) -> dict[int, dict[int, PrizeOverrule]]:
        """By the entry's id and the category's key."""
        found: dict[int, dict[int, PrizeOverrule]] = {}
        for overrule in self.tournament.prize_overrules.all():
            found.setdefault(overrule.entry_id, {})[overrule.category] = overrule
        return found

    def _qualifies(self, category: PrizeCategory, entry: Entry) -> bool:
        overrule = self._overrules.get(entry.pk, {}).get(category.key)
        return not (overrule and overrule.is_left_out) and categories.qualifies(
            category, entry, self.tournament
        )

    def _lines_by_rules(self) -> dict[int, dict[int, Line]]:
        """By the category's key and the entry's id. The sharing knows a category by its position in the fund."""
        fund = dict(enumerate(self.fund))
        offers = [
            Offer(at, number, int(prize.amount / self.unit), bool(prize.trophy))
            for at, category in fund.items()
            for number, prize in enumerate(category.prizes, 1)
        ]
        players = [
            Contender(
                id, row.points, row.rank, frozenset(at for at in fund if self._qualifies(fund[at], row.entry))
            )
            for id, row in enumerate(self._rows)
        ]
        combined, trophies = (
            [at for at in fund if fund[at].combines == kind] for kind in (Combines.ALL, Combines.TROPHIES)
        )
        lines: dict[int, dict[int, Line]] = {category.key: {} for category in self.fund}
        for award in share_out(offers, players, Method(self.tournament.prize_sharing), combined, trophies):
            row, category = self._rows[award.player], fund[award.category]
            trophy = category.prizes[award.number - 1].trophy if award.has_trophy and award.number else ""
            prize = Prize(award.amount * self.unit, trophy)
            lines[category.key][row.entry.pk] = Line(row, award.number, prize, award.working)
        return lines


def _unit(tournament: Tournament, fund: Sequence[PrizeCategory]) -> Decimal:
    """The currency's smallest unit, or a smaller one if the amounts were typed for another currency."""
    unit = money.smallest_unit(tournament.currency)
    while any(prize.amount % unit for category in fund for prize in category.prizes):
        unit = unit.scaleb(-1)
    return unit


def _first_places(rows: Sequence[Row]) -> list[Line]:
    """Those who share a place are all listed, even past the last one."""
    places: dict[int, int] = {}
    lines = [Line(row, places.setdefault(row.rank, place)) for place, row in enumerate(rows, 1)]
    return [line for line in lines if places[line.row.rank] <= PLACES_WITHOUT_FUND]
