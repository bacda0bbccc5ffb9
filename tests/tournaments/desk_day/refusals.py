"""When each refusal is true. `b` are the facts, `a` the same again, and `s` what is said."""

from types import SimpleNamespace

from tests.tournaments.desk_day import all_play_all
from tests.tournaments.desk_day.facts import BOOKED, OPEN, WITH_POINTS, are_one_person, label_of


def _then(s):
    return s.action.then


def _asked(b, s):
    """The byes that the action could be booking, as entry, round and kind."""
    if s.action.is_batch:
        requests = [r for r in b.waiting() if r.id in s.granting and r.kind == "bye"]
        return [(b.entry_of(r.registration_id).id, r.round_number, r.bye) for r in requests]
    return [(s.asked_about.entry, s.asked_about.round, s.asked_about.kind)]


def _is_past_the_policy(b, a, s):
    return b.settings.last_bye_round == s.round and any(
        number > s.round and kind in WITH_POINTS for _entry, number, kind in _asked(b, s)
    )


def _is_over_the_limit(b, a, s):
    rounds = [int(number) for number in s.rounds.split(", ")]
    return b.settings.bye_limit == s.count <= len(rounds) and any(
        entry == s.entry and kind in WITH_POINTS and b.byes_with_points(entry, besides=number) == rounds
        for entry, number, kind in _asked(b, s)
    )


def _people(b, s):
    """Whom the action would enter, or make of an entry."""
    if not s.action.is_batch:
        return [s.person]
    corrections = [(b.entry_of(r.registration_id), r.details) for r in b.waiting() if r.id in s.granting]
    corrected = [SimpleNamespace(**vars(entry) | details) for entry, details in corrections if details]
    return corrected + [SimpleNamespace(**vars(b.registrations[pk]) | {"id": None}) for pk in s.accepting]


def _has_twin(b, a, s, *, by_id=None):
    return any(
        are_one_person(person, twin := b.entries[entry])
        and entry != person.id
        and by_id in (None, bool(twin.fide_id and twin.fide_id == person.fide_id))
        for person in _people(b, s)
        for entry in b.named(s.other)
    )


def _is_registered(b, s, *, by_id):
    """The public form goes by name and FIDE ID alone."""
    person = SimpleNamespace(**vars(s.person) | {"birth_date": ""})
    twins = [other for other in (*b.entries.values(), *b.in_line()) if are_one_person(person, other)]
    return any(bool(person.fide_id and person.fide_id == twin.fide_id) == by_id for twin in twins)


def _unseen_marks(b, s, is_present):
    then = _then(s).entries
    changed = [e for e in b.entries.values() if e.checked_in == is_present]
    unseen = [e.name for e in changed if e.id not in then or then[e.id].checked_in != is_present]
    return set(s.names.removesuffix("; …").split("; ")) <= set(unseen)


def _stands_in_the_way(test):
    def is_true(b, a, s):
        named = [r for r in b.waiting() if r.id in s.granting and b.with_name(r) == s.request]
        return any(test(b, r, b.entry_of(r.registration_id).id) for r in named)

    return is_true


def _undoes_a_newer_change(b, a, s):
    """That is to an entry's details, a draft by hand, the games of a schedule, or a draw."""
    has_numbers = b.is_round_robin and all_play_all.is_drawn(b)
    if s.request.endswith("A place"):
        return has_numbers and not all_play_all.is_drawn(_then(s))

    def overwrites(b, asked, entry):
        changes_games = (has_numbers or _then(s).is_scheduled) and asked.kind in ("withdraw", "return")
        return asked.details or changes_games or (b.draft and b.draft.hand_edits)

    return _stands_in_the_way(overwrites)(b, a, s) and b != _then(s)


def _came_in(b, a, s):
    waiting = {b.with_name(r) for r in b.waiting()} | {f"{e.name}: A place" for e in b.offered_places()}
    named = [each for each in s.requests.split("; ") if not each.startswith("and ")]
    return b.draft.number == s.round and set(named) <= waiting and b != _then(s)


def _is_too_late(b, a, s):
    do, entry = s.action.data["do"], b.entry_of(s.action.registration)
    if do == "take_back":
        return s.action.data["request"] not in b.requests
    if do in ("withdraw", "return"):
        return b.coming > b.last_round and not (b.is_scheduled and all_play_all.at_stake(b, entry.id))
    is_offered = b.plan(entry.id, s.round) == "plays" if do == "bye" else b.held(entry.id, s.round) in BOOKED
    return not (b.coming <= s.round <= b.last_round and is_offered)


def _has_no_half_point(b, a, s):
    entry, limit = b.entry_of(s.action.registration).id, b.settings.bye_limit
    asked = {
        r.round_number
        for r in b.waiting()
        if r.registration_id == s.action.registration and r.bye == "half_bye"
    }
    taken = {
        *b.byes_with_points(entry, besides=s.round),
        *(n for n in asked if b.coming <= n <= b.last_round),
    }
    return not b.policy_allows(entry, s.round, "half_bye") or (
        limit is not None and len(taken - {s.round}) >= limit
    )


def _is_not_entered(b, a, s):
    entry = b.entry_of(s.action.registration)
    return entry is None or b.is_out(entry.id, b.coming)


def _has_other_result(b, s, result):
    was = _then(s).result(s.round, s.asked_about.board)
    return b.game(s.record)[0].board == s.board and b.result(s.round, s.board) == result != was


def _blocked(b, a, s):
    return s.quoted == s.summary and any(f"“{summary}” (" in s.text for summary in s.later())


def _is_not_the_latest(b, a, s):
    return s.quoted == s.summary and s.later()


def _was_changed(b, a, s):
    return b != _then(s)


REFUSALS = {
    # Entries and namesakes
    "{other} is already entered": lambda b, a, s: (
        _has_twin(b, a, s, by_id=True)
        or any(b.entry_of(pk) and b.registrations[pk].name == s.other for pk in getattr(s, "refusing", ()))
    ),
    "{other} is already entered. If they are two people, tell them apart by name, ID or birth date": (
        lambda b, a, s: _has_twin(b, a, s, by_id=False)
    ),
    "{other} has this FIDE ID": lambda b, a, s: _has_twin(b, a, s, by_id=True),
    "{other} is already entered. Accepting gives whoever registered a private link to that entry, with its birth "
    "date and IDs. Choose “Same player” if you are sure of them": _has_twin,
    "This name is already registered": lambda b, a, s: _is_registered(b, s, by_id=False),
    "A player with this FIDE ID is already registered": lambda b, a, s: _is_registered(b, s, by_id=True),
    "If that is you and you have withdrawn, ask to come back by your private link, or speak to the arbiter": (
        lambda b, a, s: any(_is_registered(b, s, by_id=by_id) for by_id in (True, False))
    ),
    "If it is someone else, add a middle name": lambda b, a, s: _is_registered(b, s, by_id=False),
    "The last round is over": lambda b, a, s: b.published == b.last_round and not b.in_play(b.published),
    "Registration is closed": lambda b, a, s: b.settings.registration == "off" or b.coming > b.last_round,
    "{name} was paired in round {round}, and can only be withdrawn": (
        lambda b, a, s: s.round <= b.published and b.is_paired(s.entry, s.round)
    ),
    "{name} is in the draft of round {round}. Discard the draft first": (
        lambda b, a, s: b.draft.number == s.round and b.is_paired(s.entry, s.round)
    ),
    "Choose a player": lambda b, a, s: s.entry not in b.entries,
    "Not saved: someone else has changed this to “{quoted}”. Save again to replace that": lambda b, a, s: (
        s.quoted in map(str, vars(b.entries.get(getattr(s, "entry", None), b.settings)).values())
        and b != _then(s)
    ),
    "Not saved: someone else has emptied this. Save again to replace that": _was_changed,
    # Byes and withdrawals
    "This event gives only zero-point byes": lambda b, a, s: (
        b.settings.bye_limit == 0 and any(kind in WITH_POINTS for _entry, _round, kind in _asked(b, s))
    ),
    "After round {round} this event gives only zero-point byes": _is_past_the_policy,
    "{name} has a bye with points in round {rounds}, and this event’s limit is {count}": _is_over_the_limit,
    "{name} has byes with points in rounds {rounds}, and this event’s limit is {count}": _is_over_the_limit,
    "{name} is in the draft of round {round}, which was changed by hand. Give the bye by hand too, or discard the "
    "draft first": lambda b, a, s: (
        b.draft.number == s.round and b.is_paired(s.entry, s.round) and b.draft.hand_edits
    ),
    "Round {round} was changed meanwhile for {name}. Nothing was saved: look again": (
        lambda b, a, s: b.plan(s.entry, s.round) not in (_then(s).plan(s.entry, s.round), s.kind)
    ),
    "This tournament has no round {round}": lambda b, a, s: s.round > b.last_round,
    "Round {round} is already published": lambda b, a, s: s.round <= b.published,
    "Round {round} has not been published": lambda b, a, s: s.round > b.published,
    "The last round has already been paired": lambda b, a, s: b.published >= b.last_round,
    "{name} was paired in round {round} or since": (
        lambda b, a, s: any(b.is_paired(s.entry, number) for number in range(s.round, b.coming))
    ),
    "{name} was not withdrawn: another desk has kept them in, given them a bye or changed the result": (
        lambda b, a, s: not b.is_out(s.entry, s.round + 1) and b != _then(s)
    ),
    "{name} was withdrawn meanwhile. Bring them back if they play on": lambda b, a, s: b.is_out(
        s.entry, s.round + 1
    ),
    "{name} has no bye in round {round}, but plays only once checked in": lambda b, a, s: (
        a.plan(s.entry, s.round) == "plays"
        and a.settings.check_in_required
        and not a.entries[s.entry].checked_in
    ),
    # Check-in, tables and forbidden games
    "Entered, or marked as missing, since you looked: {names}. Nobody was checked in": (
        lambda b, a, s: _unseen_marks(b, s, False)
    ),
    "Checked in since you looked: {names}. No mark was cleared": lambda b, a, s: _unseen_marks(b, s, True),
    "Table {table} is fixed for {other}": (
        lambda b, a, s: any(b.entries[e].fixed_table == s.table and e != s.entry for e in b.named(s.other))
    ),
    "Choose at least two players of this tournament": (
        lambda b, a, s: len(set(s.action.data["entries"]) & b.entries.keys()) < 2
    ),
    "Choose a club with at least two players here": (
        lambda b, a, s: sum(entry.club_name == s.action.data["club"] for entry in b.entries.values()) < 2
    ),
    # Requests, to the player
    "It is too late to ask for that. Speak to the arbiter": _is_too_late,
    "In that round you can only have a zero-point bye": _has_no_half_point,
    "You are not entered in this tournament": _is_not_entered,
    # Requests, to the desk
    "That request has been answered, changed or taken back meanwhile": (
        lambda b, a, s: {*s.granting, *s.declining} - {request.id for request in b.waiting()}
    ),
    "{request}. That was not granted. The round is already published": _stands_in_the_way(
        lambda b, asked, entry: asked.round_number <= b.published
    ),
    "{request}. That was not granted. The last round is already published": _stands_in_the_way(
        lambda b, asked, entry: b.published >= b.last_round
    ),
    "{request}. That was not granted. The tournament ends before that round": _stands_in_the_way(
        lambda b, asked, entry: asked.round_number > b.last_round
    ),
    "{request}. That was not granted. Has withdrawn": _stands_in_the_way(
        lambda b, asked, entry: b.is_out(entry, asked.round_number)
    ),
    "{request}. That was not granted. Has another bye in that round": _stands_in_the_way(
        lambda b, asked, entry: b.held(entry, asked.round_number) in set(BOOKED) - {asked.bye}
    ),
    "{request}. That was not granted, since it would undo a newer change. Look again": _undoes_a_newer_change,
    "{other} has withdrawn the registration": (
        lambda b, a, s: any(
            (b.registrations[pk].name, b.registrations[pk].state) == (s.other, "cancelled")
            for pk in s.accepting
        )
    ),
    "The registration of {other} was changed or declined meanwhile, so it was not accepted": lambda b, a, s: (
        any(
            b.registrations[pk].name == s.other and b.registrations[pk] != _then(s).registrations[pk]
            for pk in s.accepting
        )
    ),
    "No place is free any more, so {other} was not accepted": lambda b, a, s: (
        any(b.registrations[pk].name == s.other for pk in s.accepting)
        and sum(not b.is_out(entry, b.coming) for entry in b.entries) >= b.settings.capacity
    ),
    "{other} was not accepted, since no round is left to play": lambda b, a, s: (
        any(b.registrations[pk].name == s.other for pk in s.accepting) and b.coming > b.last_round
    ),
    # Rounds
    "Round {round} was not published, since this came in meanwhile: {requests}. Answer it first, or publish anyway": (
        _came_in
    ),
    "Players or results have changed since this draft was made. Pair round {round} again": (
        lambda b, a, s: b.draft.number == s.round and b.contents != _then(s).contents
    ),
    "Round {round} was paired again or changed at another desk. Nothing was done: look at it first": (
        lambda b, a, s: (
            (b.rounds[s.round].id, b.seating(s.round))
            != (_then(s).rounds[s.round].id, _then(s).seating(s.round))
        )
    ),
    "Round {round} is not paired": lambda b, a, s: s.round not in b.rounds,
    "Round {round} has changed since you looked, so it was not unpaired. Look again": _was_changed,
    "Round {round} is a draft: discard it instead": lambda b, a, s: b.draft.number == s.round,
    "Only the latest round can be unpaired": lambda b, a, s: s.round < b.published,
    "Nothing has been changed": lambda b, a, s: s.action.wish(b),
    "A tournament ends with a published round. Publish or discard any draft first": (
        lambda b, a, s: b.draft or not b.published
    ),
    "The latest round is now round {round}, so nothing was ended": (
        lambda b, a, s: b.published == s.round != s.action.data["seen"]
    ),
    # Results
    "This board no longer exists: its players or colours were changed, or it was unpaired": (
        lambda b, a, s: b.game(s.record) is None
    ),
    "Olga Owner entered {result} on board {board} at {time}. Yours was not saved": (
        lambda b, a, s: _has_other_result(b, s, s.result)
    ),
    "Another desk entered {result} on board {board} at {time}. Yours was not saved": (
        lambda b, a, s: _has_other_result(b, s, s.result)
    ),
    "Olga Owner cleared the result on board {board} at {time}. Yours was not saved": (
        lambda b, a, s: _has_other_result(b, s, "No result")
    ),
    "Board {board} already has the result {result}. Yours was not saved": (
        lambda b, a, s: _has_other_result(b, s, s.result)
    ),
    "The result on board {board} has been taken back. Yours was not saved": (
        lambda b, a, s: _has_other_result(b, s, "No result")
    ),
    "The slip says {slip}, but board {board} has {result}": (
        lambda b, a, s: label_of(*s.sides, rated=s.rated) == s.slip != s.result == b.result(s.round, s.board)
    ),
    "The slip says {slip}, but board {board} has no result": lambda b, a, s: s.board in b.in_play(s.round),
    "Publish round {round} before entering its results": lambda b, a, s: b.draft.number == s.round,
    "Round {other_round} was paired on this result, so the arbiter must correct it (C.04.2 4.3)": (
        lambda b, a, s: s.round < s.other_round == b.published and b.game(s.record)[0].result not in OPEN
    ),
    "Round {other_round} is published, so this game can be postponed but not cleared": (
        lambda b, a, s: s.round < s.other_round == b.published and s.sides[0] == "playing"
    ),
    "This game or its deadline has changed since the preview. Look at it again": _was_changed,
    "This game has no result yet. Enter it first": lambda b, a, s: b.game(s.record)[0].result in OPEN,
    "The game is already recorded like that": lambda b, a, s: s.action.wish(b),
    "Round {round} is still a draft": lambda b, a, s: b.draft.number == s.round,
    # Settings and history
    "This cannot be changed once round 1 is paired": lambda b, a, s: b.rounds and not s.action.wish(b),
    "A bye is booked for round {round}. Cancel it first": (
        lambda b, a, s: (
            s.round > s.action.data["planned_rounds"] and any(b.held(e, s.round) for e in b.entries)
        )
    ),
    "“{quoted}” has already been undone": _is_not_the_latest,
    "“{quoted}” cannot be undone, because a later action depends on it: {text}": _blocked,
    "“{quoted}” cannot be undone, because later actions depend on it: {text}": _blocked,
    "“{quoted}” cannot be undone: it clashes with what has been done since": _is_not_the_latest,
    "“{quoted}” cannot be undone, since this would follow. {text}": _is_not_the_latest,
    "“{quoted}” can no longer be undone. {text} Correct the game instead": _is_not_the_latest,
}
