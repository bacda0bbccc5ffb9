"""When each report of a change is true. `b` and `a` are the facts before and after, and `s` what is said."""

from tests.tournaments.desk_day.facts import BOOKED, BYES, label_of

SETTING_NAMES = {
    "place": "place",
    "rounds": "planned_rounds",
    "pairing-allocated bye": "allocated_bye_points",
    "players must check in": "check_in_required",
    "byes per player": "bye_limit",
    "last round for a bye": "last_bye_round",
    "initial colour": "initial_colour",
    "format": "format",
    "cycles": "cycles",
    "the swap of two rounds": "swaps_rounds",
    "early withdrawals": "drops_early_leavers",
}
# What else may change with a setting, unnamed.
FOLLOWING = {
    "format": {"planned_rounds", "initial_colour", "allocated_bye_points", "bye_limit", "last_bye_round"}
    | {"cycles", "swaps_rounds", "drops_early_leavers"},
    "cycles": {"planned_rounds"},
}


def _became(b, a, s, name, value):
    return getattr(b.entries[s.entry], name) != value == getattr(a.entries[s.entry], name)


def _booked(b, a, s):
    kind = BYES[s.bye]
    is_held = b.held(s.entry, s.round) != kind == a.held(s.entry, s.round)
    return is_held and b.policy_allows(s.entry, s.round, kind)


def _withdrew(b, a, s):
    has_no_bye = all(a.held(s.entry, n) not in BOOKED for n in range(s.round, a.last_round + 1))
    return _became(b, a, s, "withdrawn_from", s.round) and has_no_bye


def _brought_back(b, a, s):
    rounds_before = range(max(b.coming, b.entries[s.entry].withdrawn_from), s.round)
    stays_out = all(a.plan(s.entry, number) != "plays" for number in rounds_before)
    return _became(b, a, s, "withdrawn_from", None) and s.round >= b.coming and stays_out


def _everyone(b, a, is_present):
    return b != a and all(entry.checked_in == is_present for entry in a.entries.values())


def _moved_one_game(b, a, s):
    seats = b.movable(s.entry)
    return sum(r.board != s.table == a.records[s.entry, r.round_number].board for r in seats) == 1


def _saved_by_hand(b, a, s):
    """A result follows its two players, and no other round's pairs or results change."""
    kept = [
        (old, new)
        for seat, old in b.records.items()
        if (new := a.records.get(seat)) and old.opponent_id and old.opponent_id == new.opponent_id
    ]
    others = [seat for seat, old in b.records.items() if old.opponent_id and old.round_number != s.round]
    return (
        s.round == s.asked_about.round
        and s.action.wish(a)
        and all(old.result == new.result for old, new in kept)
        and all(b.records[seat] == a.records[seat] for seat in others)
    )


def _entered(b, a, s):
    if s.entry in b.entries:
        return False
    by_link = any(registration.entry_id == s.entry for registration in a.registrations.values())
    entry, is_at_the_desk = a.entries[s.entry], s.action.route == "desk_add_player" and not by_link
    return entry.first_round == b.coming and entry.checked_in == (is_at_the_desk and b.published > 0)


def _changed_settings(b, a, s):
    changed = {
        name for name in SETTING_NAMES.values() if getattr(b.settings, name) != getattr(a.settings, name)
    }
    named = {SETTING_NAMES[label] for label in s.words.split(", ")}
    return named <= changed <= named.union(*(FOLLOWING.get(name, ()) for name in named))


def _is_of(a, s):
    return [a.entries[seat.entry_id].name for seat in a.games(s.round)[s.board]] == [s.white, s.black]


def _corrected(b, a, s, *, for_rating):
    counts = [{r.entry_id: r.result for r in facts.games(s.round)[s.board]} for facts in (b, a)]
    stored = {(r.rating_result, r.rating_colour) for r in a.games(s.round)[s.board]}
    is_within_reach = counts[0] == counts[1] if for_rating else stored == {("", "")}
    was = getattr(s, "was", b.as_reported(s.round, s.board))
    return is_within_reach and (b.as_reported(s.round, s.board), a.as_reported(s.round, s.board)) == (
        was,
        s.game,
    )


def _newly_apart(b, a):
    """The members of each group that is in force in `a` alone."""
    return [members for group, members in a.kept_apart().items() if group not in b.kept_apart()]


def _are_named(facts, groups, names):
    return [sorted(facts.entries[entry].name for entry in group) for group in groups] == [
        sorted(names.split("; "))
    ]


def _are_of_club(facts, groups, club):
    return groups == [{entry.id for entry in facts.entries.values() if entry.club_name == club}]


def _lapsed(b, a, s):
    gone = [r for r in s.action.then.waiting() + b.waiting() if r.id not in {w.id for w in a.waiting()}]
    names = {
        facts.with_name(r)
        for facts in (s.action.then, b)
        for r in gone
        if r.id in facts.requests and facts.entry_of(r.registration_id)
    }
    return all(named in names for named in s.requests.split("; ") if not named.startswith("and "))


def _undid(b, a, s):
    """`day` checks the rest: the latest action's undo gives back every row, and a simple one's is its reverse."""
    return s.quoted in s.summary and b != a


REPORTS = {
    "Nothing needed changing": lambda b, a, s: b == a and s.action.wish(b),
    "Saved": lambda b, a, s: s.action.wish(a),
    "The history lists {count} more": lambda b, a, s: s.action.actions_noted == 5 + s.count,
    # Entries
    "Entered {name}": _entered,
    "{name} is entered with start number {count}": lambda b, a, s: (
        _entered(b, a, s) and a.entries[s.entry].tpn == s.count
    ),
    "Check them in, if they are here": lambda b, a, s: a.missing() - b.missing(),
    "Corrected the entry of {name}": lambda b, a, s: b.entries[s.entry] != a.entries[s.entry],
    "The start number stays: after round 4 is paired, corrections no longer renumber (C.04.2 2.3)": (
        lambda b, a, s: a.published >= 4 and b.entries[s.entry].tpn == a.entries[s.entry].tpn
    ),
    "Removed {name}": lambda b, a, s: s.entry in b.entries and s.entry not in a.entries,
    "{name} is removed": lambda b, a, s: s.entry in b.entries and s.entry not in a.entries,
    # Byes and withdrawals
    "{bye} for {name} in round {round}": _booked,
    "Cancelled the bye of {name} in round {round}": (
        lambda b, a, s: b.held(s.entry, s.round) in BOOKED and a.held(s.entry, s.round) is None
    ),
    "Withdrew {name} from round {round} on": _withdrew,
    "Moved the withdrawal of {name} from round {other_round} to round {round}": (
        lambda b, a, s: b.entries[s.entry].withdrawn_from == s.other_round and _withdrew(b, a, s)
    ),
    "Brought {name} back from round {round}": _brought_back,
    "Brought {name} back from round {round} ({bye})": lambda b, a, s: (
        _brought_back(b, a, s) and a.held(s.entry, s.round) == BYES[s.bye]
    ),
    "Kept {name} in after a forfeit in round {round}": (
        lambda b, a, s: b.held(s.entry, s.round) == "forfeit_loss" and a.plan(s.entry, s.round + 1) == "plays"
    ),
    "The policy is saved. Byes that are already booked are kept": (
        lambda b, a, s: s.action.wish(a) and b.records == a.records
    ),
    # Check-in
    "Checked in {name}": lambda b, a, s: _became(b, a, s, "checked_in", True),
    "Took back the check-in of {name}": lambda b, a, s: _became(b, a, s, "checked_in", False),
    "{name} is checked in": lambda b, a, s: a.entries[s.entry].checked_in,
    "{name} is no longer checked in": lambda b, a, s: not a.entries[s.entry].checked_in,
    "They have withdrawn, and play only if you bring them back": lambda b, a, s: a.is_out(s.entry, a.coming),
    "Checked everyone in": lambda b, a, s: _everyone(b, a, True),
    "Started a new check-in": lambda b, a, s: _everyone(b, a, False),
    # Tables and forbidden games
    "Fixed table {table} for {name}": lambda b, a, s: (
        _became(b, a, s, "fixed_table", s.table) and a.sits_at_a_fixed_table(s.entry)
    ),
    "Freed the table of {name}": lambda b, a, s: _became(b, a, s, "fixed_table", None),
    "Moved the game of {name} to table {table}": _moved_one_game,
    "{name} stays on board {board} in round {round}. Assign the table again to move that game too": lambda b, a, s: (
        a.records[s.entry, s.round].board == s.board != a.entries[s.entry].fixed_table
        and s.board in a.in_play(s.round)
    ),
    "Round {round} by hand: {text} Reason: Fixed table {table}": (
        lambda b, a, s: b.records[s.entry, s.round].board != s.table == a.records[s.entry, s.round].board
    ),
    "Forbade games between {names}": lambda b, a, s: _are_named(a, _newly_apart(b, a), s.names),
    "Allowed games between {names}": lambda b, a, s: _are_named(a, _newly_apart(a, b), s.names),
    "Forbade games between the players of {words}": lambda b, a, s: _are_of_club(
        a, _newly_apart(b, a), s.words
    ),
    "Allowed games between the players of {words}": lambda b, a, s: _are_of_club(
        a, _newly_apart(a, b), s.words
    ),
    # Requests
    "No longer needed after the withdrawal: {requests}": _lapsed,
    "Your new details wait for the arbiter": lambda b, a, s: any(
        r.kind == "details" and r.registration_id == s.action.registration for r in a.waiting()
    ),
    # Rounds
    "Checked the start list and the initial colour": lambda b, a, s: a.settings.start_list_digest and b != a,
    "Asked for round {round} to be paired": lambda b, a, s: s.round == a.coming and not a.draft,
    "Paired round {round}": lambda b, a, s: (
        s.round == a.coming and {e for e in a.entries if a.is_paired(e, s.round)} == b.due()
    ),
    "Published round {round}": lambda b, a, s: (
        (b.coming, a.published) == (s.round, s.round)
        and {e for e in a.entries if a.is_paired(e, s.round)} <= b.due()
    ),
    "Discarded the draft of round {round}": lambda b, a, s: b.draft.number == s.round and not a.draft,
    "The draft of round {round} is discarded": lambda b, a, s: b.draft.number == s.round and not a.draft,
    "Unpaired round {round}": lambda b, a, s: b.published == s.round == a.coming and not a.draft,
    "Round {round} is unpaired": lambda b, a, s: b.published == s.round == a.coming and not a.draft,
    "Round {round} by hand: {text} Reason: Asked": lambda b, a, s: b != a and s.action.wish(a),
    "Round {round} is saved as you paired it": _saved_by_hand,
    # Results
    "Round {round}, board {board}, {white} against {black}: {result}": lambda b, a, s: (
        _is_of(a, s) and b.result(s.round, s.board) != s.result == a.result(s.round, s.board)
    ),
    "Round {round}, board {board}, {white} against {black}: {result} agrees with the slip": lambda b, a, s: (
        _is_of(a, s)
        and b.result(s.round, s.board)
        == a.result(s.round, s.board)
        == s.result
        == label_of(*s.sides, rated=s.rated)
    ),
    "Round {round}, board {board}: {was} corrected to {game}": lambda b, a, s: _corrected(
        b, a, s, for_rating=False
    ),
    "Round {round}, board {board}: {was} corrected to {game}, for rating only": (
        lambda b, a, s: _corrected(b, a, s, for_rating=True)
    ),
    "Board {board} is corrected: {game}": lambda b, a, s: _corrected(b, a, s, for_rating=False),
    "Board {board} is corrected, for rating only: {game}": lambda b, a, s: _corrected(
        b, a, s, for_rating=True
    ),
    # The event
    "Changed the settings: {words}": _changed_settings,
    "Changed the terms of registration": lambda b, a, s: b.settings != a.settings and s.action.wish(a),
    "Ended the tournament with round {round}": lambda b, a, s: (
        b.last_round > s.round == a.last_round == a.published
    ),
    "Resumed the tournament after round {round}": lambda b, a, s: b.last_round == s.round < a.last_round,
    "The tournament goes on to round {round}": lambda b, a, s: a.last_round == s.round,
    "Undid “{quoted}”": _undid,
    "Redid “{quoted}”": _undid,
    "Went back to before “{quoted}”": lambda b, a, s: s.quoted == s.summary and s.action.wish(a),
    "Went back to before the undo of {moment}": lambda b, a, s: "“Went" in s.summary and s.action.wish(a),
    "Went back to before the restore of {moment}": lambda b, a, s: (
        s.summary.startswith("Went") and s.action.wish(a)
    ),
    "Went back to before “{quoted}”. You can undo this below": lambda b, a, s: s.quoted == s.summary,
    "You can undo this below": lambda b, a, s: s.action.actions_noted,
}
