"""Standings after any round (C.07 4.2). Players whom no tie-break separates share a place."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, cached_property
from itertools import groupby

from pairing._errors import InvalidEvent, UnknownTieBreak
from pairing._event import OPEN_GAMES, ZERO, Event, Format, bonus_after
from pairing._formats import rules_of
from pairing._tiebreaks import TieBreak, Working, tiebreak
from pairing._tiebreaks.direct_encounter import encounters, split_by_encounters
from pairing._tiebreaks.given import LOTS
from pairing._tiebreaks.steps import TieBreakExplanation
from pairing._tiebreaks.table import Table

Given = Mapping[str, Mapping[int, Decimal]]


@dataclass(frozen=True)
class Standing:
    """One player's row in the standings.

    One who is expelled, or left a round robin early, is not ranked: the row comes last, with no values. The early
    leaver has no points either, since their games are not counted.
    """

    rank: int
    tpn: int
    points: Decimal
    values: tuple[Decimal | None, ...]  # one per tie-break; None is no value, and ranks last
    shared: bool
    is_ranked: bool = True
    is_counted: bool = True  # whether their games count for their opponents


@dataclass(frozen=True)
class Standings:
    """The standings after one round."""

    round: int
    tiebreaks: tuple[str, ...]  # codes, such as "BH/C1"
    rows: tuple[Standing, ...]
    open_games: int  # postponed or being played: they score no points yet
    dropped: tuple[str, ...]  # article 10: rating tie-breaks have no values while anyone is unrated
    _table: Table = field(repr=False, compare=False)

    @cached_property
    def by_tpn(self) -> dict[int, Standing]:
        return {row.tpn: row for row in self.rows}


def standings(
    event: Event,
    tiebreaks: Iterable[str] | None = None,
    *,
    after: int | None = None,
    unrated_as: int | None = None,
    given: Mapping[str, Mapping[int, Decimal]] | None = None,
    expelled: Collection[int] = (),
) -> Standings:
    """The standings after a round, by default the last one paired. Later rounds and byes are ignored.

    `tiebreaks` are by default the format's usual ones. `unrated_as` is the rating that the event's rules give unrated
    players in them. Direct encounter's value is the place within the tied group, or 0 if that is not separated.

    `given` has the values, by code and TPN, of the tie-breaks that the games do not yield: "PO", the place in a
    play-off; "TV", any value, of which the highest wins; and "LOT", the number drawn, of which the lowest wins. The
    value shown for "LOT" is the place within the tied group. The `expelled` have no place, but their games count.
    """
    table = _table_after(event, after, unrated_as)
    usual = rules_of(event.format).default_tiebreaks
    chosen = allowed_tiebreaks(event.format, usual if tiebreaks is None else tiebreaks)
    dropped, points = _dropped(table, chosen), _points(table, expelled)
    groups = _split_by_value([sorted(points)], points, lowest_first=False)
    columns: list[Mapping[int, Decimal | None]] = []
    for each in chosen:
        if each.code in dropped:
            columns.append(dict.fromkeys(points))
        else:
            groups, values = _split_by_tiebreak(table, groups, each, points, given or {})
            columns.append(values)

    rows: list[Standing] = []
    number = cache(Decimal)  # equal numbers share one object, since a site keeps many standings in memory
    for group in groups:
        rank = len(rows) + 1
        for tpn in group:
            own = tuple([None if column[tpn] is None else number(str(column[tpn])) for column in columns])
            rows.append(Standing(rank, tpn, number(str(points[tpn])), own, shared=len(group) > 1))
    counted, no_values = _points(table) if expelled else points, (None,) * len(chosen)
    for tpn in sorted(event.by_tpn.keys() - points.keys()):
        total = counted.get(tpn, ZERO)
        rows.append(
            Standing(len(rows) + 1, tpn, total, no_values, False, is_ranked=False, is_counted=tpn in counted)
        )
    open_sides = sum(
        record.result in OPEN_GAMES for p in event.players for record in p.records[: table.rounds] if record
    )
    codes = tuple(each.code for each in chosen)
    return Standings(table.rounds, codes, tuple(rows), open_sides // 2, dropped, table)


def ranks(
    event: Event,
    tiebreaks: Iterable[str],
    *,
    after: int,
    unrated_as: int | None = None,
    given: Given | None = None,
    expelled: Collection[int] = (),
) -> dict[int, int]:
    """Each ranked TPN's rank in `standings`. It is quicker, since it works out a tie-break only for the tied."""
    table = _table_after(event, after, unrated_as)
    chosen = allowed_tiebreaks(event.format, tiebreaks)
    dropped, points = _dropped(table, chosen), _points(table, expelled)
    groups = _split_by_value([sorted(points)], points, lowest_first=False)
    for each in chosen:
        if each.code not in dropped:
            tied = [tpn for group in groups if len(group) > 1 for tpn in group]
            groups, _values = _split_by_tiebreak(table, groups, each, tied, given or {})
    found: dict[int, int] = {}
    for group in groups:
        found |= dict.fromkeys(group, len(found) + 1)
    return found


def allowed_tiebreaks(format: Format, codes: Iterable[str]) -> tuple[TieBreak, ...]:
    """The tie-breaks with these codes. Raises UnknownTieBreak for one that the format does not allow."""
    chosen = tuple(map(tiebreak, codes))
    if objection := next(filter(None, map(rules_of(format).objection, chosen)), None):
        raise UnknownTieBreak(objection)
    return chosen


def workings(ranked: Standings, tpn: int) -> list[Working]:
    """The calculation of each of a player's tie-breaks, round by round.

    For direct encounter, it lists the games within the tied group.
    """
    own, found = ranked.by_tpn[tpn], []
    for index, each in enumerate(map(tiebreak, ranked.tiebreaks)):
        if each.code in ranked.dropped or not own.is_ranked:
            found.append(Working(None))
        elif each.is_given:
            found.append(Working(own.values[index]))
        elif each.work:
            found.append(each.work(ranked._table, tpn))  # noqa: SLF001
        else:
            level = (own.points, own.values[:index])
            tied = {
                row.tpn for row in ranked.rows if row.is_ranked and (row.points, row.values[:index]) == level
            }
            terms = encounters(ranked._table, tpn, tied, each.forfeits_count)  # noqa: SLF001
            found.append(Working(own.values[index], tuple(terms)))
    return found


def explain_tiebreaks(ranked: Standings, tpn: int) -> list[TieBreakExplanation]:
    """A player's `workings`, each as steps with their reasons."""
    each = zip(map(tiebreak, ranked.tiebreaks), workings(ranked, tpn), strict=True)
    return [chosen.explain(ranked._table, working) for chosen, working in each]  # noqa: SLF001


def format_value(value: Decimal | None) -> str:
    """Points or a tie-break as a plain number: 12, 12.5, 30.25. A mean is rounded to three decimals."""
    return "" if value is None else f"{value.quantize(Decimal('0.001'), ROUND_HALF_UP).normalize():f}"


def _table_after(event: Event, after: int | None, unrated_as: int | None) -> Table:
    after = event.rounds_paired if after is None else after
    if not 0 <= after <= max(event.rounds, event.rounds_paired):
        raise InvalidEvent(f"There is no round {after}: the event has {event.rounds}.")
    if unrated_as:
        players = tuple(p if p.rating else replace(p, rating=unrated_as) for p in event.players)
        event = replace(event, players=players)
    return rules_of(event.format).table(event, after)


def _dropped(table: Table, chosen: Iterable[TieBreak]) -> tuple[str, ...]:
    all_rated = all(player.rating for player in table.event.players)
    return tuple(each.code for each in chosen if each.needs_ratings and not all_rated)


def _points(table: Table, expelled: Collection[int] = ()) -> dict[int, Decimal]:
    players = (player for player in table.event.players if player.tpn not in expelled)
    return {p.tpn: table.scores[p.tpn] + bonus_after(p, table.rounds) for p in players}


def _split_by_tiebreak(
    table: Table, groups: list[list[int]], chosen: TieBreak, tpns: Iterable[int], given: Given
) -> tuple[list[list[int]], Mapping[int, Decimal | None]]:
    """The groups that are still tied after a tie-break, and its values for `tpns`, who include all the tied."""
    if chosen.is_given:
        return _split_by_given(groups, chosen, given.get(chosen.code, {}))
    if chosen.work is None:
        splits = [split_by_encounters(table, group, chosen.forfeits_count) for group in groups]
        places = {tpn: place for parts in splits for tpn, place in _places_in_group(parts).items()}
        return [part for parts in splits for part in parts], places
    quick, work = chosen.quick_value, chosen.work
    values = {tpn: quick(table, tpn) if quick else work(table, tpn).value for tpn in tpns}
    return _split_by_value(groups, values, chosen.lowest_first), values


def _split_by_given(
    groups: list[list[int]], chosen: TieBreak, given: Mapping[int, Decimal]
) -> tuple[list[list[int]], Mapping[int, Decimal | None]]:
    """Lots show only the place that they gave in a group, and nothing for a player who did not need them."""
    values = {tpn: given.get(tpn) for group in groups for tpn in group}
    splits = [_split_by_value([group], values, chosen.lowest_first) for group in groups]
    if chosen.code == LOTS:
        values = {tpn: place or None for parts in splits for tpn, place in _places_in_group(parts).items()}
    return [part for parts in splits for part in parts], values


def _split_by_value(
    groups: list[list[int]], values: Mapping[int, Decimal | None], lowest_first: bool
) -> list[list[int]]:
    """Sort each group of tied players by a value, and split it into groups that are still tied."""

    def key(tpn: int) -> Decimal:
        value = values[tpn]
        return Decimal("Infinity") if value is None else value if lowest_first else -value

    def split(group: list[int]) -> list[list[int]]:
        return [list(part) for _, part in groupby(sorted(group, key=key), key=key)]

    return [part for group in groups for part in (split(group) if len(group) > 1 else [group])]


def _places_in_group(parts: list[list[int]]) -> dict[int, Decimal]:
    """Each player's place within a tied group that was split into these parts, or 0 if it was not split."""
    places: dict[int, Decimal] = {}
    for part in parts:
        places |= dict.fromkeys(part, Decimal(len(places) + 1 if len(parts) > 1 else 0))
    return places
