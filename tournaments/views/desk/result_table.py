"""The table in which results are entered. Buttons are rendered once per outcome, since there may be 1,000 rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any

from django.http import JsonResponse
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.services.play import results
from tournaments.services.state import board_outcomes
from tournaments.services.state.board_outcomes import Outcome
from tournaments.services.state.boards import Board

# Each result with the keys that enter it, named as in KeyboardEvent.key. The numeric keypad is enough.
KEYS = tuple(
    zip((*board_outcomes.USUAL, *board_outcomes.FORFEITED), ("1", "5 = ½", "0", "+", "-", "x *"), strict=True)
)
_WITH_BUTTONS = frozenset(outcome for outcome, _keys in KEYS)
# The rarer results, which are under "More".
UNRATED_KEYS = tuple(zip(board_outcomes.UNRATED, ("1", "5 = ½", "0"), strict=True))
ODD_KEYS = tuple(zip(board_outcomes.ODD, ("w", "b", "z"), strict=True))


@dataclass(frozen=True)
class Row:
    board: Board
    buttons: str  # parts/result_buttons.html, or nothing if only a correction can change the result
    note: str


def table_context(
    tournament: Tournament, boards: Sequence[Board], paired: int, *also: object
) -> dict[str, Any]:
    """`paired` is the last round that was paired on results. `also` goes into the `layout_digest`."""

    @cache
    def buttons(current: Outcome) -> str:
        return render_to_string("parts/result_buttons.html", {"keys": KEYS, "current": current})

    rows = [
        Row(board, "" if board.is_settled(paired) else buttons(board.outcome), _note(board))
        for board in boards
    ]
    return {
        "rows": rows,
        "is_live": any(row.buttons for row in rows),
        "unrated": UNRATED_KEYS,
        "odd": ODD_KEYS,
        "start": {
            "revision": tournament.revision,
            "layout": layout_digest(boards, paired, *also),
            "boards": [board_state(board) for board in boards],
            "labels": {each.code: each.label or each.description for each in board_outcomes.ENTERABLE},
            "playing": board_outcomes.PLAYING.code,
            "postponed": board_outcomes.POSTPONED.code,
        },
    }


def json_answer(tournament: Tournament, **content: Any) -> JsonResponse:
    """A JSON response with the revision. That was read before the boards, so they are at least that new."""
    return JsonResponse(
        {"revision": tournament.revision, **content}, json_dumps_params={"ensure_ascii": False}
    )


def board_state(board: Board) -> dict[str, Any]:
    """A board as JSON for the desk's script: which game it is, and what another desk can change in it."""
    return {
        "id": board.id,
        "players": results.players_of(board),
        "code": board.outcome.code,
        "label": board.outcome.label or board.outcome.description,
        "until": board.postponed_until.isoformat() if board.postponed_until else "",
        "checked": board.checked,
        "note": _note(board),
    }


def layout_digest(boards: Sequence[Board], paired: int, *also: object) -> str:
    """A digest of who sits where and which boards are settled. When it changes, the page must load again."""
    seats = [(b.id, b.number, b.white.name, b.black.name, b.is_settled(paired)) for b in boards]
    return sha256(repr((paired, seats, *also)).encode()).hexdigest()[:16]


def _note(board: Board) -> str:
    if board.differs_for_rating:
        note = _("For rating: %(result)s")
        if board.swapped_for_rating:
            note = _("For rating: %(result)s, colours swapped")
        return note % {"result": board.for_rating.label}
    if board.postponed_until:
        return _("Postponed until %(day)s") % {"day": date_format(board.postponed_until)}
    return "" if board.outcome in _WITH_BUTTONS else board.outcome.label
