"""Entries, pairings, standings and the cross table, as rows for a spreadsheet."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from pairing import Record, Result, Scoring
from pairing._internal import GIVEN_TIEBREAKS, OPEN_GAMES, format_value
from tournaments.formats import Feature, format_of, offers
from tournaments.models import Entry, Tournament
from tournaments.services.state import boards
from tournaments.services.state.player_cards import colour_letter, sign_of
from tournaments.services.state.schedule import day_of, rounds_of, starts_by_round
from tournaments.services.state.snapshots import Snapshot, snapshot
from tournaments.services.state.square_table import SquareRow, square_table
from tournaments.services.state.standings import Row, Table, standings, standings_of
from trf_io._internal import Cell

Rows = Iterator[list[Cell]]


def entries(tournament: Tournament, after_round: int | None) -> Rows:
    """The entries, with birth dates, in a form that can be read back as an entry list."""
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
    """The boards of every published round. A result is two numbers, since spreadsheets take 1-0 for a date."""
    has_dates, has_byes = offers(tournament, Feature.SCHEDULE), offers(tournament, Feature.BYES)
    has_times = has_dates and bool(tournament.round_times)
    yield [
        *(_("Round"), _("Board"), _("White TPN"), _("White"), _("White rating"), _("White points")),
        *(_("Black points"), _("Black TPN"), _("Black"), _("Black rating"), _("Remark")),
        *[_("Date")] * has_dates,
        *[pgettext("of day", "Time")] * has_times,
    ]
    points_by_result = tournament.scoring.points
    state, days = snapshot(tournament), starts_by_round(tournament)
    for round in state.rounds[:after_round]:
        sheet, start = boards.sheet(round, state), days.get(round.number)
        clock = f"{start:%H:%M}" if isinstance(start, datetime) else None
        day = [*[start and day_of(start)] * has_dates, *[clock] * has_times]
        for board in sheet.boards:
            outcome = board.outcome
            points = (
                (None, None)
                if outcome.is_open
                else (points_by_result[outcome.white], points_by_result[outcome.black])
            )
            is_plain = outcome.rated and not outcome.is_open and not outcome.is_forfeit
            remark = "" if is_plain else outcome.description
            yield [
                round.number,
                board.number,
                *_player(board.white),
                *points,
                *_player(board.black),
                remark,
                *day,
            ]
        for bye in sheet.sitting_out:
            own = bye.points if has_byes else None
            yield [round.number, None, *_player(bye.entry), own, None, None, None, None, bye.label, *day]


def standings_rows(tournament: Tournament, after_round: int | None) -> Rows:
    table = standings(tournament, after_round)
    has_games = table.progress is not None
    yield [
        pgettext("in the standings", "Rank"),
        _("TPN"),
        _("Name"),
        _("Rating"),
        _("Title"),
        _("Points"),
        *_tiebreak_titles(table),
        *[_("Games")] * has_games,
        _("After round"),
    ]
    for row in table.rows:
        player = [*_player(row.entry), row.entry.title]
        played = [row.played if row.is_ranked else None] * has_games
        yield [_rank(row), *player, *_scores(row, table), *played, _follows(table, after_round)]


def crosstable(tournament: Tournament, after_round: int | None) -> Rows:
    """The cross table. Ranks can be shared, so opponents are identified by their row number."""
    state = snapshot(tournament)
    table = standings_of(state, after_round)
    titles, games = (_by_opponent if offers(tournament, Feature.SQUARE_TABLE) else _by_round)(state, table)
    yield [
        _("No."),
        pgettext("in the standings", "Rank"),
        _("Name"),
        _("Rating"),
        *titles,
        _("Points"),
        *_tiebreak_titles(table),
        _("After round"),
    ]
    for number, (row, cells) in enumerate(zip(table.rows, games, strict=True), 1):
        player = row.entry.shown_name, row.entry.rating
        yield [number, _rank(row), *player, *cells, *_scores(row, table), _follows(table, after_round)]


def _by_round(state: Snapshot, table: Table) -> tuple[list[str], list[list[Cell]]]:
    """The titles of the rounds' columns, and each row's cells."""
    numbers = {row.entry.tpn: number for number, row in enumerate(table.rows, 1)}
    titles = [_("Round %(round)d") % {"round": number + 1} for number in range(table.after_round)]
    histories = (state.event.by_tpn[row.entry.tpn].history(table.after_round) for row in table.rows)
    return titles, [[_cell(record, numbers, state.event.scoring) for record in each] for each in histories]


def _by_opponent(state: Snapshot, table: Table) -> tuple[list[str], list[list[Cell]]]:
    """The titles of a square table's columns, and each row's cells. Each game with an opponent has a column."""
    rows = square_table(state, table)
    width = max([1, *(len(cell.games) for row in rows for cell in row.cells if cell)])
    titles = [
        f"{number} ({game})" if width > 1 else str(number)
        for number in range(1, len(rows) + 1)
        for game in range(1, width + 1)
    ]
    return titles, [list(_points_taken(row, width)) for row in rows]


def _points_taken(row: SquareRow, width: int) -> Iterator[Cell]:
    """Numbers, which a spreadsheet can add up. Points that do not count are text: (1) would be read as -1."""
    for cell in row.cells:
        if cell is None:
            yield from ["×"] * width
            continue
        for game in cell.games:
            yield (
                None if game.is_open else game.points if cell.is_counted else f"[{format_value(game.points)}]"
            )
        yield from [None] * (width - len(cell.games))


def _tiebreak_titles(table: Table) -> list[str]:
    """FIDE's codes, and the names of the tie-breaks that have none of those."""
    named = zip(table.tiebreaks, table.tiebreak_names, strict=True)
    return [name if code in GIVEN_TIEBREAKS else code for code, name in named]


def _rank(row: Row) -> int | str | None:
    if row.entry.is_expelled:
        return _("Expelled")
    return row.rank if row.is_ranked else None


def _scores(row: Row, table: Table) -> list[Cell]:
    return [row.points, *row.tiebreaks] if row.is_ranked else [None] * (1 + len(table.tiebreaks))


def _follows(table: Table, asked: int | None) -> int | None:
    """The round that a table follows. One of all the results so far follows none."""
    return None if asked is None and table.is_partial else table.after_round


def _player(entry: Entry) -> tuple[int, str, int | None]:
    return entry.tpn, entry.shown_name, entry.rating


def _cell(record: Record, numbers: dict[int, int], scoring: Scoring) -> str:
    points = scoring.points[record.result]
    sign = sign_of(record.result, points)
    if record.opponent:
        return f"{numbers[record.opponent]}{colour_letter(record.colour)}{sign}"
    return "" if record.result is Result.ZERO_BYE and not points else f"{_('bye')} {sign}"


TABLES: dict[str, Callable[[Tournament, int | None], Rows]] = {
    "entries": entries,
    "pairings": pairings,
    "standings": standings_rows,
    "crosstable": crosstable,
}


# Sheet names have no round number, since other workbooks link to a sheet by its name.
SHEET_NAMES = {
    "entries": gettext_lazy("Entries"),
    "pairings": gettext_lazy("Pairings and results"),
    "standings": gettext_lazy("Standings"),
    "crosstable": gettext_lazy("Cross table"),
}


class Export(NamedTuple):
    """A table to download: its title, the stem of its file name, and the last round that it covers."""

    title: str
    stem: str
    after_round: int | None


def exports(tournament: Tournament, after_round: int | None) -> dict[str, Export]:
    """An `Export` for each of `TABLES`.

    By default the standings and the cross table are as of the last closed round, and the pairings go up to the
    latest published one. Where every result counts at once, they are the tables so far while a round is in play.
    """
    rounds = rounds_of(tournament)
    pairings_round = after_round or len(rounds)
    standings_round = after_round or max((round.number for round in rounds if round.is_closed), default=0)
    is_partial = False
    if after_round is None and format_of(tournament).ranks_rounds_in_play:
        table = standings(tournament)
        standings_round, is_partial = table.after_round, table.is_partial
    has_open_games = tournament.records.filter(
        round_number__lte=standings_round, result__in=OPEN_GAMES
    ).exists()
    suffix = f"after-round-{standings_round}{'-provisional' * has_open_games}"
    titles = {
        "pairings": _("Pairings up to round %(number)s") % {"number": pairings_round},
        "standings": _("Standings after round %(number)s") % {"number": standings_round},
        "crosstable": _("Cross table after round %(number)s") % {"number": standings_round},
    }
    if not pairings_round:
        titles["pairings"] = _("Pairings")
    if not standings_round:
        titles |= {"standings": _("Standings before round 1"), "crosstable": _("Cross table before round 1")}
    found = {
        "entries": Export(_("Entries"), "entries", None),
        "pairings": Export(titles["pairings"], f"pairings-round-{pairings_round}", pairings_round),
        "standings": Export(titles["standings"], f"standings-{suffix}", standings_round),
        "crosstable": Export(titles["crosstable"], f"crosstable-{suffix}", standings_round),
    }
    if after_round is None and offers(tournament, Feature.SCHEDULE):
        found["pairings"] = Export(_("Schedule and results"), "schedule", None)
    if is_partial:
        found["standings"] = Export(_("Standings so far"), "standings-so-far", None)
        found["crosstable"] = Export(_("Cross table so far"), "crosstable-so-far", None)
    return found
