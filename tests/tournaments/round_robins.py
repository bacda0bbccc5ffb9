"""Builds and reads round robins."""

from tests.tournaments.building import enter, entry, publish_schedule
from tournaments.services import history
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import DRAW, PLAYING


def round_robin(make_event, players, **values):
    return publish_schedule(make_event(players=players, format="round_robin", **values))


def play(event, rounds):
    """Draw every game without a result in the first so many rounds."""
    for round in event.rounds.all()[:rounds]:
        for board in boards.of_round(round):
            if board.outcome == PLAYING:
                enter(event, board, DRAW)
    return event


def game(event, *tpns):
    every = (board for round in event.rounds.all() for board in boards.of_round(round))
    return next(board for board in every if {board.white.tpn, board.black.tpn} == set(tpns))


def results_of(event, tpn):
    games = entry(event, tpn).records.exclude(opponent=None).order_by("round_number")
    return list(games.values_list("result", flat=True))


def undo_last(event):
    history.undo(event, event.history.first().revision, by=None)
