"""Taking back the latest published round, as if it had never been paired."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import Feature, require
from tournaments.messages import in_words, summaries
from tournaments.models import Entry, HistoryEntry, Round, User
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.participants import baku_group
from tournaments.services.play import rounds
from tournaments.services.play.seating import result_message
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import board_outcomes, boards
from tournaments.services.storage.writer import changing


@dataclass(frozen=True)
class Loss:
    """What unpairing a round would delete or change, for the desk to confirm."""

    boards: int
    results: list[str]
    byes: list[str]  # who had the pairing-allocated one
    missed_rounds: list[str]  # late entries with a bye for this round
    leavers: list[Entry]  # who withdrew after it was published, and so will not be paired in it again
    draft: Round | None  # of the round after
    digest: str


def loss(round: Round) -> Loss:
    require(round.tournament, Feature.SEARCH)
    if round.is_draft:
        raise Refused(_("Round %(round)d is a draft: discard it instead.") % {"round": round.number})
    later = round.tournament.rounds.defer(*Round.LARGE_FIELDS).filter(number__gt=round.number).first()
    if later and not later.is_draft:
        raise Locked(_("Only the latest round can be unpaired."))
    sheet = boards.sheet(round)
    results = [
        in_words(result_message(board)) for board in sheet.boards if board.outcome != board_outcomes.PLAYING
    ]
    byes = [bye.entry.name for bye in sheet.sitting_out if bye.result is Result.ALLOCATED_BYE]
    late = [bye.entry.name for bye in sheet.sitting_out if bye.entry.first_round == round.number + 1]
    leavers = _leavers(round)
    shown = (
        round.boards_version,
        [(board.number, board.outcome.code) for board in sheet.boards],  # not `results`, which are translated
        late,
        [entry.pk for entry in leavers],
        later and later.boards_version,
    )
    return Loss(
        len(sheet.boards), results, byes, late, leavers, later, sha256(repr(shown).encode()).hexdigest()
    )


def _leavers(round: Round) -> list[Entry]:
    """The players who withdrew from the next round after this one was published, not those who gave notice before.

    An expelled player is among them in any case.
    """
    tournament, following = round.tournament, round.number + 1
    notices = tournament.history.filter(
        action="entry.withdraw", data__round=following, at__lt=_published_at(round)
    )
    return list(
        tournament.entries.filter(withdrawn_from=following).exclude(
            pk__in=_ids_in(notices, "entry"), is_expelled=False
        )
    )


def unpair(round: Round, *, by: User | None, seen: str | None = None) -> None:
    """Delete the round, but not its booked byes. `seen` is the digest of the loss that the desk showed."""
    tournament = round.tournament
    with changing(tournament, by) as change:
        lost, number = loss(change.reload(round)), round.number
        if seen not in (None, lost.digest):
            message = _("Round %(round)d has changed since you looked, so it was not unpaired. Look again.")
            raise Refused(message % {"round": number}, "seen")
        change.cancel_live_job()
        _backdate_attendance(round, lost.leavers)
        _backdate_forbidden_groups(round)
        # The new pairing will read the postponed games that were settled meanwhile (C.04.2 4.3).
        tournament.records.filter(settled_in=number).update(settled_in=number - 1)
        tournament.final_round = None
        tournament.save(update_fields=["final_round"])
        with baku_group.preserve_groups(tournament):
            rounds.erase_from(tournament, number)
        change.note("round.unpair", summaries.UNPAIRED(round=number), round=number)


def _backdate_attendance(round: Round, leavers: list[Entry]) -> None:
    """Treat whoever entered or withdrew after the round was published as having done so before it."""
    tournament, number = round.tournament, round.number
    latecomers = tournament.entries.filter(first_round=number + 1)
    tournament.records.filter(round_number=number, entry__in=latecomers, result__in=BOOKABLE_BYES).delete()
    latecomers.update(first_round=number)
    for entry in leavers:
        if bye := entry.records.filter(round_number=number, result__in=BOOKABLE_BYES).first():
            entry.lapsed_byes[str(number)] = bye.result
            bye.delete()
        entry.withdrawn_from = number
        entry.save(update_fields=["withdrawn_from", "lapsed_byes"])
    tournament.entries.filter(stays_after_round=number).update(stays_after_round=number - 1)


def _backdate_forbidden_groups(round: Round) -> None:
    """Apply to this round the groups that were made or lifted since. They are often why it is unpaired."""
    groups, number = round.tournament.forbidden_groups, round.number
    meanwhile = round.tournament.history.filter(at__gte=_published_at(round))
    made = _ids_in(meanwhile.filter(action="forbidden.add"), "group")
    groups.filter(pk__in=made, first_round=number + 1).update(first_round=number)
    lifted = groups.filter(
        pk__in=_ids_in(meanwhile.filter(action="forbidden.remove"), "group"), last_round=number
    )
    lifted.filter(first_round=number).delete()
    lifted.update(last_round=number - 1)


def _published_at(round: Round) -> datetime:
    return round.published_at or round.paired_at


def _ids_in(actions: QuerySet[HistoryEntry], key: str) -> list[int]:
    """The ids that these actions hold under `key`. A save leaves out the ids of rows that are gone."""
    return [data[key] for data in actions.order_by().values_list("data", flat=True) if key in data]
