"""Builds events through the services, with the real engine run in this process."""

import random

from tournaments.jobs import pairing_queue, pairing_runner, search_process
from tournaments.services.participants import entries, start_list
from tournaments.services.play import draws, results, rounds, schedules
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.schedule import rounds_of
from tournaments.services.tournament import settings

PASSWORD = "rook takes pawn 42"


def build_event(club, by, players=8, rounds=5, played=0, **values):
    """`players` is a number or a list of details. Numbered players are "Player 001" and on, in TPN order."""
    defaults = {
        "name": "Spring Open",
        "planned_rounds": rounds,
        "initial_colour": "w",
        "chief_arbiter": "Ek, Eva",
    }
    tournament = settings.create(club, defaults | values, by=by)
    if isinstance(players, int):
        players = [{"name": f"Player {n:03}", "rating": 2400 - n} for n in range(1, players + 1)]
    entries.add_many(tournament, players, by=by)
    for _ in range(played):
        play_round(tournament)
    return tournament


def publish_schedule(tournament):
    """Number a round robin's players by rating, so that "Player 003" has 3, and publish its rounds."""
    draws.by_rating(tournament, by=None)
    schedules.publish(tournament, by=None)
    return tournament


def entry(tournament, tpn):
    return tournament.entries.get(tpn=tpn)


def queue_round(tournament, **limits):
    number = len(rounds_of(tournament)) + 1
    if number == 1:
        start_list.confirm(tournament, by=None)
    return pairing_queue.pair(tournament, number, by=None, **limits)


def run_job(job, search=search_process.answer):
    pairing_runner.run(job.pk, search=search)
    job.refresh_from_db()
    job.tournament.refresh_from_db()
    return job


def pair_round(tournament):
    """The next round, as a draft."""
    job = run_job(queue_round(tournament))
    assert job.state == "done", job.message
    return tournament.rounds.get(number=job.round_number)


def open_round(tournament):
    """The next round, published and with no results."""
    draft = pair_round(tournament)
    rounds.publish(draft, by=None)
    return draft


def enter(tournament, board, outcome, by=None):
    return results.record(tournament, board.id, outcome, replacing=board.outcome, by=by)


def finish_round(round, *first):
    """Give the top boards these outcomes, and the other boards in play seeded random ones."""
    chance = random.Random(round.number)
    for board in boards.sheet(round).boards:
        if board.number <= len(first):
            enter(round.tournament, board, first[board.number - 1])
        elif board.outcome == board_outcomes.PLAYING:
            enter(round.tournament, board, chance.choice(board_outcomes.USUAL))
    round.refresh_from_db()
    return round


def play_round(tournament, *first):
    round = finish_round(open_round(tournament), *first)
    tournament.refresh_from_db()
    round.tournament = tournament
    return round
