"""Storing a paired round as a draft, and then publishing or discarding it."""

from collections.abc import Collection
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Colour, Result, __version__
from pairing._internal import listed
from tournaments.messages import jobs as job_messages
from tournaments.messages import readiness as readiness_messages
from tournaments.messages import summaries
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.participants import baku_group, draft_deletion, section_tables
from tournaments.services.participants.fixed_tables import board_numbers
from tournaments.services.play.pairing_readiness import Step, is_outdated, readiness
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import desk_queue, emails
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.snapshots import Snapshot
from tournaments.services.state.table_ranges import tables_for
from tournaments.services.storage.revisions import Touched
from tournaments.services.storage.writer import Change, changing


def check_ready(tournament: Tournament, number: int) -> None:
    """Refuse unless this round is the one to pair, and nothing blocks it."""
    due = readiness(tournament, rounds_of(tournament))
    if due.step is Step.FINISHED:
        raise Locked(readiness_messages.ALL_PAIRED())
    if due.step is not Step.PAIR or due.round_number != number:
        raise Refused(readiness_messages.NOT_DUE(round=number, step=due.label))
    if due.blockers:
        raise Refused(listed(due.blockers, " "))


def store_draft(
    change: Change,
    before: Snapshot,
    boards: list[tuple[int, int]],
    bye: int | None,
    *,
    engine_input: str,
    log: dict[str, Any],
) -> Round:
    """Store the engine's pairing of `before` as a draft. `boards` has White's and Black's TPNs, and `bye` a TPN."""
    tournament, entries, number = change.tournament, before.entries, len(before.rounds) + 1
    due = [player.tpn for player in before.event.players if player.record(number) is None]
    if sorted([*(tpn for board in boards for tpn in board), *([bye] if bye else [])]) != due:
        raise Refused(job_messages.PLAYERS_MISPLACED())

    section_tables.settle_range(tournament)
    pairs = [(entries[white], entries[black]) for white, black in boards]
    records: list[Record] = []
    for board, (white, black) in zip(board_numbers(pairs, tables_for(tournament)), pairs, strict=True):
        records += game_records(white, black, number, board)
    if bye:
        records.append(
            Record(
                tournament=tournament, entry=entries[bye], round_number=number, result=Result.ALLOCATED_BYE
            )
        )
    Record.objects.bulk_create(records)
    if number == 1:
        baku_group.store_from_round_one(tournament)
    draft = tournament.rounds.create(
        number=number,
        system=before.event.system_for(number),
        engine_input=engine_input,
        entry_ids={str(tpn): entry.pk for tpn, entry in entries.items()},
        input_digest=before.digest,
        engine_version=__version__,
        log=log,
    )
    change.note("round.pair", summaries.PAIRED(round=number), Touched.NOTHING_PUBLIC, round=number)
    return draft


def game_records(white: Entry, black: Entry, round_number: int, board: int) -> list[Record]:
    """The two unsaved records of a game that is yet to be played."""
    shared = {"tournament": white.tournament, "round_number": round_number, "board": board}
    return [
        Record(entry=entry, opponent=opponent, colour=colour, result=Result.PLAYING, **shared)
        for entry, opponent, colour in ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
    ]


def publish(
    round: Round, *, by: User | None, seen: str | None = None, waiting: Collection[str] | None = None
) -> None:
    """Publish a draft.

    `seen` is the `boards_version` that the desk showed, and `waiting` the keys of the requests that it listed.
    """
    with changing(round.tournament, by) as change:
        _check_seen(change.reload(round), seen)
        if not round.is_draft:
            return
        about = {"round": round.number}
        if is_outdated(round):
            message = _(
                "Players or results have changed since this draft was made. Pair round %(round)d again."
            )
            raise Refused(message % about)
        if waiting is not None:
            _check_no_new_requests(round, waiting)
        round.state, round.published_at = Round.State.PUBLISHED, timezone.now()
        round.save(update_fields=["state", "published_at"])
        emails.announce(round)
        change.note(
            "round.publish",
            summaries.PUBLISHED(round=round.number),
            Touched.NEW_ROUND,
            round=round.number,
        )


def discard(round: Round, *, by: User | None, seen: str | None = None) -> None:
    """Throw a draft away. Unlike unpairing, it never touches a round that another desk has just published."""
    with changing(round.tournament, by) as change:
        if not change.reload(round).is_draft:
            raise Locked(_("Round %(round)d is already published.") % {"round": round.number})
        _check_seen(round, seen)
        draft_deletion.delete(change, round)


def erase_from(tournament: Tournament, number: int) -> None:
    """Delete that round and any after it, but not the byes booked in them."""
    tournament.records.filter(round_number__gte=number).exclude(result__in=BOOKABLE_BYES).delete()
    tournament.rounds.filter(number__gte=number).delete()


def _check_no_new_requests(round: Round, shown: Collection[str]) -> None:
    waiting = desk_queue.waiting_for_round(round.tournament, round.number)
    if unseen := [words for key, words in waiting.items() if key not in shown]:
        message = _(
            "Round %(round)d was not published, since this came in meanwhile: %(requests)s. "
            "Answer it first, or publish anyway."
        )
        raise Refused(message % {"round": round.number, "requests": desk_queue.first_few(unseen)})


def _check_seen(round: Round, seen: str | None) -> None:
    if seen not in (None, round.boards_version):
        message = _(
            "Round %(round)d was paired again or changed at another desk. Nothing was done: look at it first."
        )
        raise Refused(message % {"round": round.number})
