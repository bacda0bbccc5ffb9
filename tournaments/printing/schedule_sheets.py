"""The printouts of a schedule that is known whole: its rounds, each player's games and the start list."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.printing.layouts import Block, Blocks, Cell, Column, Listing, Sheet
from tournaments.printing.player_cells import BLANK_RESULT, name_of, player_cells, player_columns
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import POSTPONED, Outcome
from tournaments.services.state.player_cards import sign_of
from tournaments.services.state.schedule import start_in_words, starts_by_round
from tournaments.services.state.snapshots import Snapshot

_LINES_IN_ONE_COLUMN = 36  # a schedule that is no longer fits a page at full width
_TITLE_LINES = 2


def by_round(state: Snapshot) -> list[Sheet]:
    blocks, dates = [], _dates(state, "DATE_FORMAT")
    for sheet in _sheets(state):
        rows = [
            [str(board.number), name_of(board.white), _score(board.outcome), name_of(board.black)]
            for board in sheet.boards
        ]
        rows += [["", name_of(rest.entry), "", rest.label] for rest in sheet.sitting_out]
        title = _("Round %(round)d") % {"round": sheet.round.number}
        note = " ".join(_postponement(board) for board in sheet.boards if board.outcome == POSTPONED)
        blocks.append(Block(title, dates.get(sheet.round.number, ""), rows, note))
    columns = [
        Column("#", strong=True),
        Column(_("White"), Cell.WORDS),
        Column("", Cell.MIDDLE, strong=True),
        Column(_("Black"), Cell.WORDS),
    ]
    lines = sum(len(block.rows) + _TITLE_LINES for block in blocks)
    across = 1 if lines <= _LINES_IN_ONE_COLUMN else 2
    return [Blocks(title=_("Schedule"), columns=columns, blocks=blocks, across=across)]


def by_player(state: Snapshot) -> list[Sheet]:
    """Each player's rounds, with the points that they took."""
    rows: dict[int, list[list[str]]] = {entry.pk: [] for entry in state.entries.values()}
    points, dates = state.event.scoring.points, _dates(state, "MONTH_DAY_FORMAT")
    for sheet in _sheets(state):
        when = [str(sheet.round.number), dates.get(sheet.round.number, "")]
        for board in sheet.boards:
            for entry, colour, result, opponent in (
                (board.white, _("White"), board.outcome.white, board.black),
                (board.black, _("Black"), board.outcome.black, board.white),
            ):
                sign = "___" if board.outcome.is_open else sign_of(result, points[result])
                rows[entry.pk].append([*when, colour, name_of(opponent), sign])
        for rest in sheet.sitting_out:
            rows[rest.entry.pk].append([*when, "", rest.label, ""])
    columns = [
        Column("#", strong=True),
        Column(""),
        Column(_("Colour"), Cell.SHORT),
        Column(_("Opponent"), Cell.WORDS),
        Column(_("Pts"), Cell.MIDDLE, strong=True),
    ]
    blocks = [
        Block(name_of(entry), _("Start number %(number)d") % {"number": tpn}, rows[entry.pk])
        for tpn, entry in state.entries.items()
    ]
    return [Blocks(title=_("Each player’s games"), columns=columns, blocks=blocks, across=2)]


def start_list(state: Snapshot) -> list[Sheet]:
    columns = [
        Column(_("No."), strong=True),
        *player_columns(),
        Column(_("Fed."), Cell.SHORT),
        Column(_("Club"), Cell.WORDS),
        Column(_("FIDE ID")),
        Column("", Cell.SHORT),
    ]
    rows = [
        [
            *(str(tpn), *player_cells(entry), entry.federation, entry.club_name, str(entry.fide_id or "")),
            _("Withdrawn") if entry.is_withdrawn else "",
        ]
        for tpn, entry in state.entries.items()
    ]
    return [Listing(title=_("Start list"), columns=columns, rows=rows)]


def _sheets(state: Snapshot) -> list[boards.RoundSheet]:
    return [boards.sheet(round, state) for round in state.rounds]


def _score(outcome: Outcome) -> str:
    """The score with no remark, which would widen every round's column, or room to write it."""
    return BLANK_RESULT if outcome.is_open else Outcome(outcome.white, outcome.black).label


def _postponement(board: boards.Board) -> str:
    if board.postponed_until is None:
        return _("Board %(board)d is postponed.") % {"board": board.number}
    about = {"board": board.number, "day": date_format(board.postponed_until)}
    return _("Board %(board)d is postponed until %(day)s.") % about


def _dates(state: Snapshot, format: str) -> dict[int, str]:
    return {number: start_in_words(day, format) for number, day in starts_by_round(state.tournament).items()}
