"""What FIDE's rules give for a round robin's facts, worked out apart from the site."""

from collections import Counter
from decimal import Decimal
from hashlib import sha256

from tests.tournaments.desk_day.facts import OPEN

AT_THE_BOARD = ("win", "draw", "loss")
POINTS = {"win": 1, "forfeit_win": 1, "draw": Decimal("0.5"), "loss": 0, "forfeit_loss": 0}


def round_count(facts):
    players = len(facts.entries)
    return facts.settings.cycles * (players - 1 + players % 2)


def berger_pairs(facts, number):
    """White and Black of each game that C.05 Annex 1 gives that round, in board order."""
    by_number = {entry.tpn: entry.id for entry in facts.entries.values()}
    last = len(by_number) + len(by_number) % 2
    cycle, step = divmod(number - 1, last - 1)
    if (facts.settings.cycles, cycle) == (2, 0) and facts.settings.swaps_rounds and last > 2:
        step = {last - 3: last - 2, last - 2: last - 3}.get(step, step)
    first = (step + 1 + last) // 2 if step % 2 else step // 2 + 1
    pairs = [(last, first) if step % 2 else (first, last)]
    pairs += [
        ((first + i - 1) % (last - 1) + 1, (first - i - 1) % (last - 1) + 1) for i in range(1, last // 2)
    ]
    seated = [(by_number.get(white), by_number.get(black)) for white, black in pairs]
    return [pair[:: -1 if cycle % 2 else 1] for pair in seated if all(pair)]


def numbers(facts):
    return {entry.id: entry.tpn for entry in facts.entries.values()}


def is_drawn(facts):
    """Whether the numbers were drawn for just this field."""
    field = sorted(numbers(facts).items(), key=lambda each: each[1])
    return bool(facts.rounds) or facts.settings.start_list_digest == sha256(repr(field).encode()).hexdigest()


def absent(facts):
    """Who stands in the way of a draw."""
    return set(facts.entries) - facts.due()


def free_number(facts):
    is_over = facts.rounds and not any(record.result in OPEN for record in facts.records.values())
    is_changed = any(round.origin != "table" for round in facts.rounds.values())
    has_room = len(facts.entries) % 2 and is_drawn(facts) and not is_over and not is_changed
    return len(facts.entries) + 1 if has_room else None


def seats(facts, entry):
    """The player's side of each of their games."""
    return [r for r in facts.records.values() if r.entry_id == entry and r.opponent_id]


def played(facts, entry):
    return sum(seat.result in AT_THE_BOARD for seat in seats(facts, entry))


def at_stake(facts, entry):
    """The rounds whose games a withdrawal would forfeit, or a return would give back."""
    if facts.entries[entry].withdrawn_from:
        return {seat.round_number for seat in seats(facts, entry) if seat.by_withdrawal}
    return {
        seat.round_number
        for seat in seats(facts, entry)
        if seat.result in OPEN
        or (facts.across(seat).by_withdrawal and 0 < facts.current <= seat.round_number)
    }


def games_each(facts):
    return facts.settings.cycles * (len(facts.entries) - 1)


def has_played_under_half(facts, entry):
    return 2 * played(facts, entry) < games_each(facts)


def left_out(facts):
    """The early leavers, whose results do not count (C.05 6.6)."""
    leavers = (entry.id for entry in facts.entries.values() if entry.withdrawn_from)
    return {e for e in leavers if facts.settings.drops_early_leavers and has_played_under_half(facts, e)}


def scores(facts):
    """Each ranked player's points, games with a result, wins and Sonneborn-Berger."""
    ranked = facts.entries.keys() - left_out(facts)
    games = {
        entry: [s for s in seats(facts, entry) if s.opponent_id in ranked and s.result not in OPEN]
        for entry in ranked
    }
    points = {entry: sum(POINTS[seat.result] for seat in own) for entry, own in games.items()}
    return {
        entry: (
            points[entry],
            len(own),
            sum(POINTS[seat.result] == 1 for seat in own),
            sum(POINTS[seat.result] * points[seat.opponent_id] for seat in own),
        )
        for entry, own in games.items()
    }


def meetings(facts):
    return Counter(frozenset(pair) for number in facts.rounds for pair in facts.seating(number)[0].values())
