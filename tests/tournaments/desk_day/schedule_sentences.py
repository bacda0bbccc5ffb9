"""When each sentence that only a round robin has is true. `b`, `a` and `s` are as in `reports`."""

from tests.tournaments.desk_day import all_play_all
from tests.tournaments.desk_day.all_play_all import at_stake, is_drawn, numbers
from tests.tournaments.desk_day.facts import OPEN

FORMAT_NAMES = {"swiss": "Swiss", "round_robin": "Round robin"}


def _drew(b, a, s, way):
    is_as_seen = numbers(b) == numbers(s.action.then) and not all_play_all.absent(b)
    return s.action.data["way"] == way and is_as_seen and is_drawn(a) and not a.rounds


def _keeps_federations_apart(a):
    last = all_play_all.round_count(a) // a.settings.cycles * (a.settings.cycles - 1)
    rounds = range(last + 1, all_play_all.round_count(a) + 1)[-3:]
    pairs = [
        [a.entries[e].federation for e in pair] for n in rounds for pair in all_play_all.berger_pairs(a, n)
    ]
    return not any(one and one == other for one, other in pairs)


def _is_by_rating(a):
    ratings = [entry.rating or 0 for entry in sorted(a.entries.values(), key=lambda entry: entry.tpn)]
    return ratings == sorted(ratings, reverse=True)


def _table(facts):
    rounds = range(1, all_play_all.round_count(facts) + 1)
    return [set(all_play_all.berger_pairs(facts, number)) for number in rounds]


def _published(b, a, s):
    """It is the schedule that the page showed, and each fixed table is used."""
    stored = [set(a.seating(number)[0].values()) for number in a.rounds]
    at_tables = all(a.sits_at_a_fixed_table(entry) for entry in a.entries)
    return (
        not b.rounds
        and is_drawn(b)
        and len(stored) == s.count
        and stored == _table(s.action.then)
        and at_tables
    )


def _games(facts, *, but=()):
    """Each player's opponent, colour and result in each round."""
    seats = (r for r in facts.records.values() if r.opponent_id)
    return {
        (r.entry_id, r.round_number): (r.opponent_id, r.colour, r.result)
        for r in seats
        if (r.entry_id, r.round_number) not in but and (r.opponent_id, r.round_number) not in but
    }


def _turned(b, a, s, count, *, leaves):
    """Just the games at stake have changed, each to what follows from who is withdrawn."""
    changed = {(s.entry, number) for number in at_stake(b, s.entry)}

    def is_right(seat):
        sides = (seat.result, a.across(seat).result)
        if a.entries[seat.opponent_id].withdrawn_from:
            return sides == ("forfeit_loss" if leaves else "forfeit_win", "forfeit_loss")
        return sides == ("forfeit_loss", "forfeit_win") if leaves else seat.result in OPEN

    return (
        bool(a.entries[s.entry].withdrawn_from) == leaves != bool(b.entries[s.entry].withdrawn_from)
        and len(changed) == count
        and all(is_right(a.records[seat]) for seat in changed)
        and _games(b, but=changed) == _games(a, but=changed)
    )


def _withdrew(b, a, s):
    return _turned(b, a, s, getattr(s, "count", 0), leaves=True)


def _brought_back(b, a, s):
    return _turned(b, a, s, getattr(s, "count", 0), leaves=False)


def _is_added(b, a, s):
    return a.is_round_robin and not a.rounds and s.entry in a.entries.keys() - b.entries.keys()


def _took_over(b, a, s):
    def games(facts, entry):
        return {(r.round_number, r.opponent_id, r.colour) for r in all_play_all.seats(facts, entry)}

    others = {entry: number for entry, number in numbers(b).items() if entry != s.leaver}
    return (
        (b.entries[s.leaver].name, b.entries[s.leaver].tpn) == (s.other, s.count)
        and numbers(a) == others | {s.entry: s.count}
        and is_drawn(a)
        and not all_play_all.played(b, s.leaver)
        and games(a, s.entry) == games(b, s.leaver)
        and _games(b, but={(s.leaver, n) for n in b.rounds})
        == _games(a, but={(s.entry, n) for n in a.rounds})
    )


def _took_the_free_number(b, a, s):
    return (
        all_play_all.free_number(b) == s.count
        and numbers(a) == numbers(b) | {s.entry: s.count}
        and is_drawn(a)
        and _games(b) == _games(a, but={(s.entry, number) for number in a.rounds})
    )


def _moved(b, a, s):
    seats = all_play_all.seats(b, s.entry)
    moved = [r for r in seats if r.board != s.table == a.records[s.entry, r.round_number].board]
    return len(moved) == s.count and _games(b) == _games(a)


def _are_absent(b, a, s):
    return sorted(s.names.split("; ")) == sorted(a.entries[entry].name for entry in all_play_all.absent(a))


def _has_no_valid_draw(b, a, s):
    return not is_drawn(a) and not a.rounds


def _is_outdated(b, a, s):
    return a.settings.start_list_digest and not is_drawn(a)


def _was_changed(b, a, s):
    return b.contents != s.action.then.contents


def _cannot_be_taken(b, a, s):
    if s.leaver is None:
        return not all_play_all.free_number(b)
    return not is_drawn(b) or s.leaver not in b.entries or all_play_all.played(b, s.leaver)


def _has_other_games(b, a, s):
    def shown(facts):
        seats = [
            (r.id, r.result, facts.entries[r.opponent_id].withdrawn_from)
            for r in all_play_all.seats(facts, s.entry)
        ]
        return seats, at_stake(facts, s.entry), facts.settings.drops_early_leavers

    return shown(b) != shown(s.action.then)


def _asks_in_vain(b, a, s):
    named = [r for r in b.waiting() if r.id in s.granting and b.with_name(r) == s.request]
    return b.is_scheduled and any(not at_stake(b, b.entry_of(r.registration_id).id) for r in named)


ABSENT = (
    "Withdrawn or not checked in: {names}. Everyone listed gets a number, so remove those who do not play"
)

REPORTS = {
    # The draw and the schedule
    "Drew the numbers by lot": lambda b, a, s: _drew(b, a, s, "lot"),
    "Drew the numbers by the restricted draw": (
        lambda b, a, s: _drew(b, a, s, "restricted") and _keeps_federations_apart(a)
    ),
    "Gave the numbers by rating": lambda b, a, s: _drew(b, a, s, "rating") and _is_by_rating(a),
    "Typed in the numbers": lambda b, a, s: _drew(b, a, s, "typed") and numbers(a) == s.numbers,
    "Published the schedule of {count} round": _published,
    "Published the schedule of {count} rounds": _published,
    "Took back the schedule": lambda b, a, s: (
        _games(b) == _games(s.action.then) and not a.rounds and numbers(a) == numbers(b) and is_drawn(a)
    ),
    # Players
    "{name} is entered": lambda b, a, s: _is_added(b, a, s) and not a.settings.start_list_digest,
    "{name} is entered, so the numbers must be drawn again": lambda b, a, s: (
        _is_added(b, a, s) and _is_outdated(b, a, s) and numbers(b).items() < numbers(a).items()
    ),
    "The numbers must be drawn again": _is_outdated,
    "The drawn number stays": lambda b, a, s: a.settings.start_list_digest and numbers(a) == numbers(b),
    "Withdrew {name}, who forfeits {count} game": _withdrew,
    "Withdrew {name}, who forfeits {count} games": _withdrew,
    "Withdrew {name}, who had no game left to play": _withdrew,
    "Brought {name} back, and took back {count} forfeit": _brought_back,
    "Brought {name} back, and took back {count} forfeits": _brought_back,
    "Brought {name} back, and changed no game": _brought_back,
    "{name} took over number {count} from {other}": _took_over,
    "{name} took the free number {count}": _took_the_free_number,
    "Moved {count} games of {name} to table {table}": _moved,
}

REFUSALS = {
    "That is not possible in this tournament’s format: {words}": (
        lambda b, a, s: (
            FORMAT_NAMES[b.settings.format] == s.words and s.action.then.settings.format != b.settings.format
        )
    ),
    "That format has no byes. Cancel those that are booked first": lambda b, a, s: b.records and not b.rounds,
    "That format has no forbidden pairs. Remove them first": lambda b, a, s: b.groups,
    "This cannot be changed while the schedule is published": (
        lambda b, a, s: b.is_scheduled and not s.action.wish(b) and "drops_early_leavers" not in s.action.data
    ),
    # The draw and the schedule
    ABSENT: _are_absent,
    "Pairing needs at least two players": lambda b, a, s: len(b.entries) < 2,
    "Who is absent has just changed. Nobody was removed: look again": (
        lambda b, a, s: all_play_all.absent(b) != all_play_all.absent(s.action.then)
    ),
    "The players or their numbers have just changed. Nothing was done: look at them first": (
        lambda b, a, s: numbers(b) != numbers(s.action.then)
    ),
    "The restricted draw is for 9 to 24 players": lambda b, a, s: len(b.entries) < 9,
    "Give a number from 1 to {count}": lambda b, a, s: len(b.entries) == s.count < max(s.numbers.values()),
    "{other} has this number too": lambda b, a, s: any(
        list(s.numbers.values()).count(s.numbers[entry]) > 1 for entry in b.named(s.other)
    ),
    "The schedule is already published": lambda b, a, s: b.is_scheduled,
    "The schedule has just changed. Nothing was published: look at it first": _was_changed,
    "Draw the numbers first": _has_no_valid_draw,
    "A result or a round has changed since you looked. Nothing was done: look again": (
        lambda b, a, s: (b.records, b.rounds) != (s.action.then.records, s.action.then.rounds)
    ),
    "Round {round} was changed at another desk meanwhile. Start again from how it stands now": (
        lambda b, a, s: (
            (b.rounds[s.round].id, b.seating(s.round))
            != (s.action.then.rounds[s.round].id, s.action.then.seating(s.round))
        )
    ),
    "Round {round} cannot be paired now. The next step is: {words}": (
        lambda b, a, s: s.action.then.is_scheduled and not b.is_scheduled
    ),
    "Not saved: this is not what was shown a moment ago. Read it, and save again": _was_changed,
    # Players
    "The schedule is published. A new player must take over a number, or the draw must be made again": (
        lambda b, a, s: b.is_scheduled
    ),
    "{other} was not accepted, since the schedule is published. Give them a number in it": lambda b, a, s: (
        b.is_scheduled and any(b.registrations[pk].name == s.other for pk in s.accepting)
    ),
    "{name} is in the published schedule. Withdraw them, give their number to a substitute, or take the schedule "
    "back": lambda b, a, s: b.is_scheduled,
    "The games of {name} have changed since you looked. Nothing was done: look again": _has_other_games,
    "That number can no longer be taken. Choose another": _cannot_be_taken,
    "That registration has changed meanwhile. Choose again": (
        lambda b, a, s: b.registrations[s.registered] != s.action.then.registrations[s.registered]
    ),
    "{request}. That was not granted. No game is left to play": _asks_in_vain,
}

NEXT_STEP = {
    "Draw the numbers": _has_no_valid_draw,
    "The field has changed since the last draw": _is_outdated,
    "Publish the schedule": lambda b, a, s: is_drawn(a) and not a.rounds,
    "Players see no round until then": lambda b, a, s: not a.rounds,
    ABSENT: _are_absent,
}
