"""The printouts that follow from the standings: those themselves, and the cross table by rounds."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import Result
from pairing._internal import format_points, format_value
from tournaments.printing.layouts import Cell, Column, Listing, Sheet
from tournaments.printing.player_cells import player_cells, player_columns
from tournaments.services.state.player_cards import Line, card, colour_letter
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.standings import Row, Table

MAX_PORTRAIT_ROUNDS = 9
MAX_PORTRAIT_TIEBREAKS = 4
COLUMNS_PER_SHEET = 12
_WITHDRAWN_COLUMN = 3  # it follows the rank, the title and the name
_GAMES_COLUMN = 5  # it follows the points


def standings(table: Table) -> list[Sheet]:
    rows = [
        [rank_cell(row), *player_cells(row.entry), *score_cells(row, len(table.tiebreaks))]
        for row in table.rows
    ]
    if table.is_partial:
        title = _("Standings so far")
    elif table.is_final:
        title = _("Final standings after round %(number)s") % {"number": table.after_round}
    else:
        title = _("Standings after round %(number)s") % {"number": table.after_round}
    legend = [*tiebreak_legend(table), *table.notes_on_ties, *not_ranked_legend(table.rows)]
    listing = Listing(
        title=title,
        warning=provisional_warning(table),
        columns=[Column("#", strong=True), *player_columns(), points_column(), *map(Column, table.tiebreaks)],
        rows=rows,
        legend=" ".join(legend),
        landscape=len(table.tiebreaks) > MAX_PORTRAIT_TIEBREAKS,
    )
    if table.shows_played:
        games = [str(row.played) if row.is_ranked else "" for row in table.rows]
        listing = listing.with_column(_GAMES_COLUMN, Column(_("Games")), games)
    return _split_into_sheets(listing, table)


def crosstable(state: Snapshot, table: Table) -> list[Sheet]:
    # Ranks can be shared, so opponents are identified by their row number.
    numbers = {row.entry.pk: number for number, row in enumerate(table.rows, 1)}
    rows = [
        [
            *(str(numbers[row.entry.pk]), *player_cells(row.entry), format_points(row.points)),
            *(_game_cell(line, numbers) for line in card(state, row.entry.tpn, table.after_round)),
        ]
        for row in table.rows
    ]
    rounds = [Column(_("R%(number)s") % {"number": n}) for n in range(1, table.after_round + 1)]
    listing = Listing(
        title=_("Cross table after round %(number)s") % {"number": table.after_round},
        warning=provisional_warning(table),
        columns=[Column(_("No.")), *player_columns(), points_column(), *rounds],
        rows=rows,
        legend=_(
            "Each cell gives the opponent’s number in this table, the colour and the points. "
            "+ and − are forfeits, and a dash is a round not played."
        ),
        landscape=table.after_round > MAX_PORTRAIT_ROUNDS,
    )
    return _split_into_sheets(listing, table)


def _split_into_sheets(listing: Listing, table: Table) -> list[Sheet]:
    """Split a wide table into sheets that each begin with the players, their points and withdrawals."""
    marks = [_withdrawn_label(table, row) for row in table.rows]
    if any(marks):
        listing = listing.with_column(_WITHDRAWN_COLUMN, Column("", Cell.SHORT), marks)
    return listing.split_columns(repeated=6 if any(marks) else 5, max_columns=COLUMNS_PER_SHEET)


def _withdrawn_label(table: Table, row: Row) -> str:
    if row.entry.is_expelled:
        return _("Expelled")
    return _("Withdrawn") if table.has_left(row.entry) or not row.is_ranked else ""


def provisional_warning(table: Table) -> str:
    """A table that is said to be the one so far needs no warning."""
    if not table.open_games or table.is_partial:
        return ""
    return ngettext(
        "Provisional: %(games)s game has no result yet.",
        "Provisional: %(games)s games have no result yet.",
        table.open_games,
    ) % {"games": table.open_games}


def _game_cell(line: Line, numbers: dict[int, int]) -> str:
    if line.opponent is None:
        return "–" if line.result is Result.ZERO_BYE and not line.points else f"{_('bye')} {line.sign}"
    return f"{numbers[line.opponent.pk]}{colour_letter(line.colour)}{line.sign}"


def points_column() -> Column:
    return Column(_("Pts"), strong=True)


def rank_cell(row: Row) -> str:
    return f"{'=' if row.shared else ''}{row.rank}" if row.is_ranked else "–"


def score_cells(row: Row, tiebreaks: int) -> list[str]:
    """The points, and the first so many tie-breaks."""
    if not row.is_ranked:
        return [""] * (1 + tiebreaks)
    return [format_points(row.points), *map(format_value, row.tiebreaks[:tiebreaks])]


def tiebreak_legend(table: Table) -> list[str]:
    return [f"{code}: {name}." for code, name in zip(table.tiebreaks, table.tiebreak_names, strict=True)]


def not_ranked_legend(rows: Sequence[Row]) -> Iterator[str]:
    if any(row.entry.is_expelled for row in rows):
        yield _("An expelled player has no place. Their games still count for rating.")
    if all(row.is_counted for row in rows):
        return
    yield _(
        "A player who withdraws before playing half of their games is not ranked. Their results count for nobody "
        "in the standings, but the games that were played still count for rating."
    )
