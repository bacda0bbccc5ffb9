"""When each statement of the desk's next step, and of a player's own page, is true of the facts `a`."""

from tests.tournaments.desk_day.facts import BYES


def _can_pair(a, number):
    return number == a.coming <= a.last_round and not a.in_play(a.published)


def _postponed(a):
    return [n for n in a.rounds for board in a.games(n) if a.result(n, board).startswith("Postponed")]


def _is_over(a):
    return a.published == a.last_round and not a.current


def _left_out(b, a, s):
    return sorted(s.names.split("; ")) == sorted(a.entries[entry].name for entry in a.missing())


def _staying(a):
    return sum(not a.is_out(entry, 1) for entry in a.entries)


def _queued(a):
    return len(a.waiting()) + len(a.offered_places())


NEXT_STEP = {
    "Add players Pairing needs at least two players": lambda b, a, s: len(a.entries) < 2,
    "Check the start list": lambda b, a, s: not a.published,
    "Choose the initial colour, or draw it by lot": lambda b, a, s: not a.settings.initial_colour,
    "Pair round {round}": lambda b, a, s: _can_pair(a, s.round) and not a.draft,
    "Pair round {round} again": lambda b, a, s: _can_pair(a, s.round) and a.draft,
    "Players or results have changed since the draft was made, so it is out of date": lambda b, a, s: a.draft,
    "Round {round} has no legal pairing": lambda b, a, s: _can_pair(a, s.round) and not a.draft,
    "Publish round {round} Players see nothing of a draft until then": lambda b, a, s: (
        a.draft.number == s.round and {entry for entry in a.entries if a.is_paired(entry, s.round)} <= a.due()
    ),
    "Enter the results of round {round} {count} board has no result yet": (
        lambda b, a, s: s.round == a.current and len(a.in_play(s.round)) == s.count == 1
    ),
    "Enter the results of round {round} {count} boards have no result yet": (
        lambda b, a, s: s.round == a.current and len(a.in_play(s.round)) == s.count
    ),
    "Enter the postponed result of round {round} Until then nothing is final": (
        lambda b, a, s: _is_over(a) and s.round in _postponed(a)
    ),
    "Download the rating report": lambda b, a, s: _is_over(a),
    "Fix the rating report": lambda b, a, s: _is_over(a),
    "Every result is in, and the standings are final": lambda b, a, s: _is_over(a) and not _postponed(a),
    "Not checked in, and so left out: {names}": _left_out,
    "Only one player is left for round {round}": lambda b, a, s: len(a.due()) == 1,
    "Nobody is left for round {round}": lambda b, a, s: not a.due(),
    "Pairing needs two players who have not withdrawn, taken a bye or failed to check in": lambda b, a, s: (
        len(a.due()) < 2
    ),
    "{count} players cannot play all the planned rounds: after round {other_round} all have met": (
        lambda b, a, s: s.count == _staying(a) and s.other_round < a.settings.planned_rounds
    ),
    "With {count} players, the last of the planned rounds may have no legal pairing": (
        lambda b, a, s: s.count == _staying(a) and 2 * a.settings.planned_rounds > s.count + 1
    ),
    "The bye is not worth a win. The rules of the event must allow that (C.04.1 3)": (
        lambda b, a, s: a.settings.allocated_bye_points not in (None, a.settings.win_points)
    ),
    "{count} request from a player is waiting": lambda b, a, s: _queued(a) == s.count == 1,
    "{count} requests from players are waiting": lambda b, a, s: _queued(a) == s.count,
}


def _entry(a, s):
    return a.entry_of(s.action.registration)


def _state(a, s):
    return None if _entry(a, s) else a.registrations[s.action.registration].state


def _has_asked(a, s, test):
    own = [
        r
        for r in a.requests.values()
        if r.registration_id == s.action.registration and a.asked_for(r) == s.asked
    ]
    return any(test(request) and not a.meets(request, _entry(a, s).id) for request in own)


OWN_PAGE = {
    "You are entered": lambda b, a, s: _entry(a, s) and not a.is_out(_entry(a, s).id, a.coming),
    "You have withdrawn": lambda b, a, s: _state(a, s) == "cancelled" or a.is_out(_entry(a, s).id, a.coming),
    "You are not entered in this tournament": lambda b, a, s: _state(a, s) in ("declined", "accepted"),
    "A place is held for you until the organiser has looked at your registration": (
        lambda b, a, s: _state(a, s) == "pending"
    ),
    "You are number {count} on the waiting list": (
        lambda b, a, s: a.in_line("waiting")[s.count - 1].id == s.action.registration
    ),
    "You are withdrawn from round {round} on": lambda b, a, s: _entry(a, s).withdrawn_from == s.round,
    "Register again": lambda b, a, s: not _entry(a, s) and a.settings.registration != "off",
    "Checked in": lambda b, a, s: _entry(a, s).checked_in,
    "{asked} Waiting for the arbiter": (
        lambda b, a, s: _has_asked(
            a, s, lambda r: not r.is_declined and not 0 < r.round_number <= a.published
        )
    ),
    "{asked} Not granted in time": lambda b, a, s: _has_asked(
        a, s, lambda r: 0 < r.round_number <= a.published
    ),
    "{asked} Declined": lambda b, a, s: _has_asked(a, s, lambda r: r.is_declined),
    "Round {round}: {bye} Granted": lambda b, a, s: a.held(_entry(a, s).id, s.round) == BYES[s.bye],
}
