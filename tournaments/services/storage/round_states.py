"""Keeps a published round's state in step with its games."""

from pairing import Result
from tournaments.models import Round, Tournament


def close_or_reopen(tournament: Tournament, number: int) -> Round.State:
    """Close a published round if none of its games is being played, and otherwise open it."""
    in_play = tournament.records.filter(round_number=number, result=Result.PLAYING).exists()
    state = Round.State.PUBLISHED if in_play else Round.State.CLOSED
    tournament.rounds.filter(number=number).exclude(state=state).update(state=state)
    return state
