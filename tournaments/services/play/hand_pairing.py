"""Pairing by hand: the arbiter may give the latest round any seating, after reviewing its breaches and lost results."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Board, Colour, Event, Result
from pairing._internal import ABSENT, Message, breaches, cards_by_tpn, format_points, listed, proposal
from tournaments.messages import hand_edits, summaries
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.hand_edit import HandEdit
from tournaments.services.participants import attendance, baku_group, fixed_tables
from tournaments.services.play import rounds
from tournaments.services.play.hand_pairing_checks import at_fixed_tables, bye_breaches
from tournaments.services.play.pairing_readiness import is_outdated
from tournaments.services.play.seating import Departures, Seating, changes, departures, result_message
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import emails
from tournaments.services.state import board_outcomes, boards, postponed
from tournaments.services.state.snapshots import Snapshot, SnapshotKind, snapshot
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.writer import Change, changing
from trf_io._internal import tidy

MAX_REASON = 300
_CHANGES_NAMED = 4  # in the history


@dataclass(frozen=True)
class Position:
    """A round as it stands before the edit. `round` is None if it is yet to be paired."""

    number: int
    round: Round | None
    snapshot: Snapshot
    entries: dict[int, Entry]  # by id
    seating: Seating
    is_outdated: bool

    @property
    def is_published(self) -> bool:
        return self.round is not None and not self.round.is_draft

    @property
    def digest(self) -> str:
        return f"{self.round.pk if self.round else 0}/{self.seating.digest}"

    def event(self, seating: Seating) -> Event:
        """The event before this round, with those marked absent who are not due to play it."""
        playing, was_paired = {*seating.seated, *seating.allocated}, set(self.seating.seated)
        was_paired.update(self.seating.allocated)
        players = []
        for player in self.snapshot.event.players:
            entry = self.snapshot.entries[player.tpn]
            if seating.byes.get(entry.pk) in BOOKABLE_BYES:
                is_due = False
            elif entry.first_round > self.number:
                is_due = entry.pk in playing  # 4.4 lets a late entry be fitted in
            elif entry.pk in self.seating.byes and entry.pk not in was_paired:
                is_due = False
            elif self.is_published:
                is_due = entry.pk in was_paired or entry.is_entered_for(self.number)
            else:
                is_due = player.record(self.number) is None
            past = player.history(self.number - 1)
            players.append(replace(player, records=(*past, *(() if is_due else (ABSENT,)))))
        return replace(self.snapshot.event, players=tuple(players))

    def proposed(self) -> Seating:
        """A seating to start from, for a round that is yet to be paired."""
        pairs, bye = proposal(self.event(self.seating))
        entries = self.snapshot.entries
        seated = {n: (entries[white].pk, entries[black].pk) for n, (white, black) in enumerate(pairs, 1)}
        allocated = {entries[bye].pk: Result.ALLOCATED_BYE} if bye else {}
        return Seating(seated, {**self.seating.byes, **allocated})

    def breaches(self, seating: Seating) -> list[Message]:
        entries = self.entries
        pairs = [Board(entries[white].tpn, entries[black].tpn) for white, black in seating.boards.values()]
        byes = [entries[entry].tpn for entry in seating.allocated]
        return [breach.message for breach in breaches(self.event(seating), pairs, byes)]


@dataclass(frozen=True)
class HandPairingReview:
    """What saving a seating would do."""

    seating: Seating
    changes: list[Message]
    breaches: list[Message]
    tables: list[Message]  # messages about the games that fixed tables move
    lost_results: list[Message]
    changed_results: list[Message]  # those that follow their players to another board or the other colours
    departures: Departures | None
    score_gaps: list[str]

    @property
    def digest(self) -> str:
        shown = (self.changes, self.breaches, self.tables, self.lost_results, self.changed_results)
        return sha256(repr((self.seating.digest, shown)).encode()).hexdigest()

    @property
    def needs_care(self) -> bool:
        return bool(self.breaches or self.lost_results or self.changed_results)


class Unreviewed(Refused):
    """A refusal because saving would do something other than what the desk was shown."""


def position(tournament: Tournament, number: int) -> Position:
    """The round as it stands. Refuses unless it is the draft, the latest published one, or the one to pair now."""
    before = snapshot(tournament, SnapshotKind.PAIRING)
    if number < len(before.rounds):
        message = _("Round %(round)d cannot be paired again, since a later round is published (C.04.2 4.3).")
        raise Locked(message % {"round": number})
    round = tournament.rounds.defer("engine_input").filter(number=number).first()
    outdated = round is not None and is_outdated(round)
    if round is None or outdated:
        rounds.check_ready(tournament, number)
    entries = {entry.pk: entry for entry in before.entries.values()}
    tpns = {pk: entry.tpn for pk, entry in entries.items()}
    before = replace(
        before, event=postponed.with_postponed_games(before.event, tournament, len(before.rounds) + 1, tpns)
    )
    return Position(number, round, before, entries, Seating.of(tournament, number), outdated)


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
        found = _build_review(old, replace(old.seating, boards=moved), [])
        _store(change, old, found, hand_edits.FIXED_TABLE(table=table))


def _store(change: Change, old: Position, found: HandPairingReview, reason: str) -> Round:
    change.cancel_live_job()
    _reseat(change, old, found.seating)
    _admit(old, found.seating)
    return _record_edit(change, old, found, reason)


def _review(old: Position, seating: Seating, replacing: str) -> HandPairingReview:
    if replacing != old.digest:
        message = _(
            "Round %(round)d was changed at another desk meanwhile. Start again from how it stands now."
        )
        raise Locked(message % {"round": old.number})
    seating.check(old.entries)
    if old.round is None:
        pairs = list(seating.boards.values())
        numbers = fixed_tables.board_numbers(
            [(old.entries[white], old.entries[black]) for white, black in pairs]
        )
        seating = replace(seating, boards=dict(sorted(zip(numbers, pairs, strict=True))))
    return _build_review(old, *at_fixed_tables(old.seating, seating, old.entries))


def _build_review(old: Position, seating: Seating, tables: list[Message]) -> HandPairingReview:
    names = {pk: entry.name for pk, entry in old.entries.items()}
    descriptions = [*changes(old.seating, seating, names), *_admission_texts(old, seating)]
    # Do not report the breaches that a published round already has.
    existing = set(old.breaches(old.seating)) if old.is_published else set()
    broken = [breach for breach in old.breaches(seating) if breach not in existing]
    broken += bye_breaches(old.seating, seating, old.entries, old.number)
    differences = departures(old.round, seating, names) if old.round else None
    lost, changed = _affected_results(old, seating)
    return HandPairingReview(
        seating, descriptions, broken, tables, lost, changed, differences, _score_gaps(old, seating)
    )


def _admission_texts(old: Position, seating: Seating) -> Iterator[Message]:
    """What `_admit` will do, in words."""
    for entry in _newly_placed(old, seating):
        if entry.first_round > old.number:
            yield hand_edits.STARTS_NOW(name=entry.name, round=old.number)
        if entry.withdrawn_from and entry.withdrawn_from <= old.number:
            yield hand_edits.RETURNS(name=entry.name)
        if old.snapshot.tournament.check_in_required and not entry.checked_in:
            yield hand_edits.CHECKED_IN(name=entry.name)


def _score_gaps(old: Position, seating: Seating) -> list[str]:
    """The new pairs whose scores differ, the widest first. Some may be unavoidable, so they are no breaches."""
    cards, known = cards_by_tpn(old.event(seating)), set(map(frozenset, old.seating.boards.values()))
    gaps = []
    for number, pair in seating.boards.items():
        entries = [old.entries[entry] for entry in pair]
        white, black = (cards[entry.tpn].score for entry in entries)
        if white != black and frozenset(pair) not in known:
            both = " – ".join(f"{e.name} ({format_points(cards[e.tpn].score)})" for e in entries)
            gaps.append((-abs(white - black), number, both))
    return [_("Board %(board)d: %(game)s") % {"board": n, "game": both} for _gap, n, both in sorted(gaps)]


def _affected_results(old: Position, seating: Seating) -> tuple[list[Message], list[Message]]:
    """Descriptions of the results that the new seating loses, and of those that it changes.

    A result belongs to its two players, and follows them to another board or the other colours.
    """
    lost, changed = [], []
    numbers = {pair: number for number, pair in seating.boards.items()}
    for board in boards.of_round(old.round) if old.round and old.is_published else ():
        if board.outcome == board_outcomes.PLAYING:
            continue
        white, black = board.white, board.black
        if number := numbers.get((white.pk, black.pk)):
            after = replace(board, number=number)
        elif number := numbers.get((black.pk, white.pk)):
            after = replace(board, number=number, white=black, black=white, outcome=board.outcome.mirrored)
        else:
            lost.append(result_message(board))
            continue
        if after != board:
            changed.append(hand_edits.RESULT_FOLLOWS(was=result_message(board), now=result_message(after)))
    return lost, changed


def _newly_placed(old: Position, seating: Seating) -> list[Entry]:
    """The players to whom this edit gives a board or the allocated bye. In a draft, that is all who have one.

    An outdated draft may hold players who have since withdrawn: saving brings them back.
    """
    before = {*old.seating.seated, *old.seating.allocated} if old.is_published else set()
    return [old.entries[entry] for entry in (*seating.seated, *seating.allocated) if entry not in before]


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
    for entry in _newly_placed(old, seating):
        updates: dict[str, object] = {}
        if entry.first_round > old.number:
            updates["first_round"] = old.number
        if entry.withdrawn_from and entry.withdrawn_from <= old.number:
            attendance.end_withdrawal(entry, old.number + 1)
        if old.snapshot.tournament.check_in_required and not entry.checked_in:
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
