"""What a change by hand would do to a round: its changes in words, the rules it breaks and the results it loses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

from django.utils.translation import gettext as _

from pairing._internal import Message, cards_by_tpn, format_points
from tournaments.messages import hand_edits
from tournaments.services.play import schedule_changes
from tournaments.services.play.hand_pairing_checks import bye_breaches
from tournaments.services.play.round_position import Position
from tournaments.services.play.seating import (
    Departures,
    Seating,
    board_changes,
    bye_changes,
    departures,
    result_message,
)
from tournaments.services.state import board_outcomes, boards


@dataclass(frozen=True)
class HandPairingReview:
    """What saving a seating would do."""

    seating: Seating
    changes: list[Message]
    breaches: list[Message]  # of this round alone: they are stored with it
    schedule: schedule_changes.Breaches
    tables: list[Message]  # messages about the games that fixed tables move
    lost_results: list[Message]
    changed_results: list[Message]  # those that follow their players to another board or the other colours
    departures: Departures | None
    score_gaps: list[str]

    @property
    def digest(self) -> str:
        shown = (self.changes, self.breaches, self.tables, self.lost_results, self.changed_results)
        return sha256(repr((self.seating.digest, shown, self.schedule.added)).encode()).hexdigest()

    @property
    def needs_care(self) -> bool:
        return bool(self.breaches or self.schedule.added or self.lost_results or self.changed_results)


def build_review(old: Position, seating: Seating, tables: list[Message]) -> HandPairingReview:
    names = {pk: entry.name for pk, entry in old.entries.items()}
    descriptions = list(board_changes(old.seating, seating, names))
    if old.is_scheduled:
        descriptions += schedule_changes.rests_and_forfeits(old, seating)
    else:
        descriptions += [*bye_changes(old.seating, seating, names), *_admission_texts(old, seating)]
    # Do not report the breaches that a published round already has.
    existing = set(old.breaches(old.seating)) if old.is_published else set()
    broken = [breach for breach in old.breaches(seating) if breach not in existing]
    broken += bye_breaches(old.seating, seating, old.entries, old.number)
    lost, changed = _affected_results(old, seating)
    return HandPairingReview(
        seating=seating,
        changes=descriptions,
        breaches=broken,
        schedule=schedule_changes.breaches(old, seating),
        tables=tables,
        lost_results=lost,
        changed_results=changed,
        departures=departures(old.round, seating, names) if old.round else None,
        score_gaps=[] if old.is_scheduled else _score_gaps(old, seating),
    )


def _admission_texts(old: Position, seating: Seating) -> Iterator[Message]:
    """What it means for the players whom the seating admits, in words."""
    for entry in old.admitted(seating):
        if entry.first_round > old.number:
            yield hand_edits.STARTS_NOW(name=entry.name, round=old.number)
        if entry.withdrawn_from and entry.withdrawn_from <= old.number:
            yield hand_edits.RETURNS(name=entry.name)
        if old.tournament.check_in_required and not entry.checked_in:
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
