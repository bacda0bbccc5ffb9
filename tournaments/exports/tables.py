"""Entries, pairings, standings and the cross table, as rows for a spreadsheet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import Record, Result, Scoring
from tournaments.models import Entry, Tournament
from tournaments.services.state import boards
from tournaments.services.state.cards import sign_of
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.standings import standings, standings_of
from trf_io._tables import Cell

Rows = Iterator[list[Cell]]


def entries(tournament: Tournament, after_round: int | None) -> Rows:
    """It holds birth dates, and reads back in as an entry list."""
    yield [
        *(_("TPN"), _("Name"), _("Rating"), _("Title"), _("FIDE ID"), _("Federation")),
        *(_("Sex"), _("Birth date"), _("Club"), _("National ID")),
    ]
    yield from map(
        list,
        tournament.entries.values_list(
            *("tpn", "name", "rating", "title", "fide_id", "federation"),
            *("sex", "birth_date", "club_name", "national_id"),
        ),
    )


def pairings(tournament: Tournament, after_round: int | None) -> Rows:
    """Every published round so far. A result is two numbers, since spreadsheets take 1-0 for a date."""
    yield [
        *(_("Round"), _("Board"), _("White TPN"), _("White"), _("White rating"), _("White points")),
        *(_("Black points"), _("Black TPN"), _("Black"), _("Black rating"), _("Remark")),
    ]
    worth = tournament.scoring.points
    for round in rounds_of(tournament)[:after_round]:
        sheet = boards.sheet(round)
        for board in sheet.boards:
            outcome = board.outcome
            points = (None, None) if outcome.is_open else (worth[outcome.white], worth[outcome.black])
            is_plain = outcome.rated and not outcome.is_open and not outcome.is_forfeit
            remark = "" if is_plain else outcome.description
            yield [round.number, board.number, *_player(board.white), *points, *_player(board.black), remark]
        for bye in sheet.sitting_out:
            yield [round.number, None, *_player(bye.entry), bye.points, None, None, None, None, bye.label]


def ranking(tournament: Tournament, after_round: int | None) -> Rows:
    table = standings(tournament, after_round)
    yield [_("Rank"), _("TPN"), _("Name"), _("Rating"), _("Title"), _("Points"), *table.tiebreaks]
    for row in table.rows:
        yield [row.rank, *_player(row.entry), row.entry.title, row.points, *row.tiebreaks]


def crosstable(tournament: Tournament, after_round: int | None) -> Rows:
    """Places can be shared, so opponents are named by their row."""
    state = snapshot(tournament)
    table = standings_of(state, after_round)
    numbers = {row.entry.tpn: number for number, row in enumerate(table.rows, 1)}
    rounds = [_("Round %(round)d") % {"round": number + 1} for number in range(table.after_round)]
    yield [_("No."), _("Rank"), _("Name"), _("Rating"), *rounds, _("Points"), *table.tiebreaks]
    for number, row in enumerate(table.rows, 1):
        history = state.event.by_tpn[row.entry.tpn].history(table.after_round)
        cells = [_cell(record, numbers, state.event.scoring) for record in history]
        yield [number, row.rank, row.entry.name, row.entry.rating, *cells, row.points, *row.tiebreaks]


def _player(entry: Entry) -> tuple[int, str, int | None]:
    return entry.tpn, entry.name, entry.rating


def _cell(record: Record, numbers: dict[int, int], scoring: Scoring) -> str:
    points = scoring.points[record.result]
    sign = sign_of(record.result, points)
    if record.opponent:
        return f"{numbers[record.opponent]}{record.colour or ''}{sign}"
    return "" if record.result is Result.ZERO_BYE and not points else f"{_('bye')} {sign}"


class Export(NamedTuple):
    label: object
    rows: Callable[[Tournament, int | None], Rows]


TABLES = {
    "entries": Export(gettext_lazy("Entries"), entries),
    "pairings": Export(gettext_lazy("Pairings and results"), pairings),
    "standings": Export(gettext_lazy("Standings"), ranking),
    "crosstable": Export(gettext_lazy("Cross table"), crosstable),
}
