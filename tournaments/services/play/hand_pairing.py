"""Pairing by hand: the arbiter may give a round any seating, after reviewing its breaches and lost results."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Colour, Result
from pairing._internal import listed
from tournaments.messages import hand_edits, summaries
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.models.hand_edit import HandEdit
from tournaments.services.participants import (
    attendance,
    baku_group,
    fixed_tables,
    section_rules,
    section_tables,
)
from tournaments.services.play import schedule_changes
from tournaments.services.play.hand_pairing_checks import at_fixed_tables
from tournaments.services.play.hand_pairing_review import HandPairingReview, build_review
from tournaments.services.play.round_position import Position, position
from tournaments.services.play.seating import Seating
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import emails
from tournaments.services.state.snapshots import SnapshotKind, snapshot
from tournaments.services.state.table_ranges import highest_table, tables_for
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.writer import Change, changing
from trf_io._internal import tidy

MAX_REASON = 300
_CHANGES_NAMED = 4  # in the history


class Unreviewed(Refused):
    """A refusal because saving would do something other than what the desk was shown."""


def review(tournament: Tournament, number: int, seating: Seating, *, replacing: str) -> HandPairingReview:
    """What saving the seating would do. `replacing` is the digest of the position that the desk began from."""
    return _review(position(tournament, number), seating, replacing)


def save(
    tournament: Tournament,
    number: int,
    seating: Seating,
    *,
    replacing: str,
    reviewed: str,
    reason: str,
    by: User | None,
) -> Round:
    """Store the seating, as a draft if the round is new.

    `reviewed` is the digest of the review that the desk showed.
    """
    reason = tidy(reason)
    with changing(tournament, by) as change:
        old = position(tournament, number)
        found = _review(old, seating, replacing)
        if not found.changes:
            raise Refused(_("Nothing has been changed."))
        if found.digest != reviewed:
            raise Unreviewed(
                _("Not saved: this is not what was shown a moment ago. Read it, and save again.")
            )
        if not 0 < len(reason) <= MAX_REASON:
            message = _("Give the reason, in at most %(limit)d characters.") % {"limit": MAX_REASON}
            raise Refused(message, "reason")
        return _store(change, old, found, reason)


def exchange_boards(tournament: Tournament, number: int, board: int, table: int, *, by: User | None) -> None:
    """Move a game to a player's fixed table, and any game there to its board. Nobody's opponent changes."""
    with changing(tournament, by) as change:
        old = position(tournament, number)
        moved = {{board: table, table: board}.get(n, n): pair for n, pair in old.seating.boards.items()}
        found = build_review(old, replace(old.seating, boards=moved), [])
        _store(change, old, found, hand_edits.FIXED_TABLE(table=table))


def _store(change: Change, old: Position, found: HandPairingReview, reason: str) -> Round:
    change.cancel_live_job()
    if old.round is None:
        section_tables.settle_range(change.tournament)
    _reseat(change, old, found.seating)
    _admit(old, found.seating)
    if old.is_scheduled:
        schedule_changes.apply_withdrawals(old, found.seating)
    return _record_edit(change, old, found, reason)


def _review(old: Position, seating: Seating, replacing: str) -> HandPairingReview:
    if replacing != old.digest:
        message = _(
            "Round %(round)d was changed at another desk meanwhile. Start again from how it stands now."
        )
        raise Locked(message % {"round": old.number})
    if old.is_scheduled:
        seating = schedule_changes.with_rests(old, seating)
    seating.check(old.entries, highest_table(old.tournament))
    if old.round is None:
        pairs = list(seating.boards.values())
        numbers = fixed_tables.board_numbers(
            [(old.entries[white], old.entries[black]) for white, black in pairs], tables_for(old.tournament)
        )
        seating = replace(seating, boards=dict(sorted(zip(numbers, pairs, strict=True))))
    return build_review(old, *at_fixed_tables(old.seating, seating, old.entries))


def _reseat(change: Change, old: Position, seating: Seating) -> None:
    """Write the new seating. A changed board gets new records, so that an old page cannot write a result to it."""
    round_records = change.tournament.records.filter(round_number=old.number)
    stored = {record.entry_id: record for record in round_records}
    untouched: set[int] = set()
    fresh = []
    for number, pair in seating.boards.items():
        if old.seating.boards.get(number) == pair:
            untouched.update(pair)
            continue
        for (entry, opponent), colour in zip((pair, pair[::-1]), Colour, strict=True):
            record = stored.get(entry)
            if record is None or record.opponent_id != opponent:
                record = Record(entry_id=entry, opponent_id=opponent, result=Result.PLAYING)
            record.pk, record.board, record.colour = None, number, colour
            fresh.append(record)
    for entry, kind in seating.byes.items():
        if old.seating.byes.get(entry) == kind:
            untouched.add(entry)
        else:
            fresh.append(Record(entry_id=entry, result=kind))
    for record in fresh:
        record.tournament, record.round_number = change.tournament, old.number
    round_records.filter(entry__in=stored.keys() - untouched).delete()
    Record.objects.bulk_create(fresh)


def _admit(old: Position, seating: Seating) -> None:
    """Treat each newly placed player as present: entered, checked in and not withdrawn."""
    for entry in old.admitted(seating):
        updates: dict[str, object] = {}
        if entry.first_round > old.number:
            updates["first_round"] = old.number
        if entry.withdrawn_from and entry.withdrawn_from <= old.number:
            section_rules.check_return(entry)
            attendance.end_withdrawal(entry, old.number + 1)
        if old.tournament.check_in_required and not entry.checked_in:
            updates["checked_in"] = True
        if updates:
            Entry.objects.filter(pk=entry.pk).update(**updates)


def _record_edit(change: Change, old: Position, found: HandPairingReview, reason: str) -> Round:
    """Save the round with this edit added to its hand edits, mail the players, and note the action."""
    tournament, number = change.tournament, old.number
    round = old.round or Round(tournament=tournament, number=number, origin=Round.Origin.HAND)
    if round.origin != Round.Origin.HAND:
        round.origin = Round.Origin.EDITED
    descriptions = found.changes if old.round else [hand_edits.WHOLE_ROUND()]
    known = {breach for edit in round.edits for breach in edit.breaches}
    broken = tuple(breach for breach in found.breaches if breach not in known)
    edit = HandEdit(timezone.now(), str(change.by or ""), reason, tuple(descriptions), broken)
    round.hand_edits = [*round.hand_edits, edit.to_json()]
    if round.is_draft:
        if number == 1:
            baku_group.keep_as_paired(round)
        round.input_digest = snapshot(tournament, SnapshotKind.PAIRING).digest
    else:
        round.state = close_or_reopen(tournament, number)
    round.save()
    emails.announce(round)
    shown = listed([*descriptions[:_CHANGES_NAMED], *["…"] * bool(descriptions[_CHANGES_NAMED:])], " ")
    summary = summaries.PAIRED_BY_HAND(round=number, changes=shown)
    change.note("round.edit", summary, reason=reason, round=number)
    return round
