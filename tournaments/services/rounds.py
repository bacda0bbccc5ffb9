"""A round's life: drafted, published, and perhaps taken back."""

from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from pairing import Colour, Result, __version__
from tournaments.models import PairingJob, Record, Round, Tournament, User
from tournaments.services.attendance import BOOKABLE
from tournaments.services.next_step import Step, is_outdated, step_towards_pairing
from tournaments.services.refusals import Locked, Refused
from tournaments.services.schedule import rounds_of
from tournaments.services.snapshots import Snapshot
from tournaments.services.writer import Change, changing


def check_ready(tournament: Tournament, number: int) -> None:
    """Refuse unless this round is the one to pair, and nothing blocks it."""
    due = step_towards_pairing(tournament, rounds_of(tournament))
    if due.step is Step.FINISHED:
        raise Locked(_("The last round has already been paired."))
    if due.step is not Step.PAIR or due.round_number != number:
        message = _("Round %(round)d cannot be paired now. The next step is: %(step)s.")
        raise Refused(message % {"round": number, "step": due.label})
    if due.blockers:
        raise Refused(" ".join(due.blockers))


def store_draft(
    change: Change,
    before: Snapshot,
    boards: list[tuple[int, int]],
    bye: int | None,
    *,
    engine_input: str,
    log: dict[str, Any],
) -> Round:
    """Store what the engine made of `before`: each board's White and Black by TPN, and the bye."""
    tournament, entries, number = change.tournament, before.entries, len(before.rounds) + 1
    due = [player.tpn for player in before.event.players if player.record(number) is None]
    if sorted([*(tpn for board in boards for tpn in board), *([bye] if bye else [])]) != due:
        raise Refused(_("The engine's answer did not place every player exactly once, and was thrown away."))

    def seat(tpn: int, result: Result, **details: Any) -> Record:
        return Record(
            tournament=tournament, entry=entries[tpn], round_number=number, result=result, **details
        )

    records = [
        seat(tpn, Result.PLAYING, opponent=entries[opponent], colour=colour, board=board)
        for board, (white, black) in enumerate(boards, 1)
        for tpn, opponent, colour in ((white, black, Colour.WHITE), (black, white, Colour.BLACK))
    ]
    Record.objects.bulk_create([*records, *([seat(bye, Result.ALLOCATED_BYE)] if bye else [])])
    if number == 1 and tournament.baku:
        tournament.baku_last_entry = entries[max(p.tpn for p in before.event.players if p.virtual_points)]
        tournament.save(update_fields=["baku_last_entry"])
    draft = tournament.rounds.create(
        number=number,
        system=before.event.system_for(number),
        engine_input=engine_input,
        engine_entries={str(tpn): entry.pk for tpn, entry in entries.items()},
        input_digest=before.digest,
        engine_version=__version__,
        log=log,
    )
    change.note("round.pair", _("Paired round %(round)d") % {"round": number}, round=number)
    return draft


def publish(round: Round, *, by: User | None) -> None:
    with changing(round.tournament, by) as change:
        if not change.reload(round).is_draft:
            return
        about = {"round": round.number}
        if is_outdated(round):
            message = _(
                "Players or results have changed since this draft was made. Pair round %(round)d again."
            )
            raise Refused(message % about)
        round.state, round.published_at = Round.State.PUBLISHED, timezone.now()
        round.save(update_fields=["state", "published_at"])
        change.note("round.publish", _("Published round %(round)d") % about, **about)


def discard(round: Round, *, by: User | None) -> None:
    """Throw a draft away. Unlike `unpair`, it never touches a round that another desk has just published."""
    with changing(round.tournament, by) as change:
        if not change.reload(round).is_draft:
            raise Locked(_("Round %(round)d is already published.") % {"round": round.number})
        delete(change, round)


def unpair(round: Round, *, by: User | None) -> None:
    """Take back the latest round with its results, as if it never was. Booked byes stay."""
    tournament = round.tournament
    with changing(tournament, by) as change:
        number = change.reload(round).number
        if tournament.rounds.filter(number__gt=number).exists():
            raise Locked(_("Only the latest round can be unpaired."))
        cancel_live_job(change)
        # Whoever came or left while the round stood has now done so before it.
        latecomers = tournament.entries.filter(first_round=number + 1)
        leavers = tournament.entries.filter(withdrawn_from=number + 1)
        for moved in (latecomers, leavers):
            tournament.records.filter(round_number=number, entry__in=moved, result__in=BOOKABLE).delete()
        latecomers.update(first_round=F("first_round") - 1)
        leavers.update(withdrawn_from=F("withdrawn_from") - 1)
        tournament.final_round = None
        tournament.save(update_fields=["final_round"])
        delete(change, round)


def finish_early(tournament: Tournament, *, by: User | None) -> None:
    """Make the latest published round the last. The planned number of rounds stays as it was."""
    with changing(tournament, by) as change:
        rounds = rounds_of(tournament, drafts=True)
        if not rounds or rounds[-1].is_draft:
            raise Refused(_("A tournament ends with a published round. Publish or discard any draft first."))
        if len(rounds) == tournament.last_round:
            return
        cancel_live_job(change)
        tournament.final_round = len(rounds)
        tournament.save(update_fields=["final_round"])
        about = {"round": len(rounds)}
        change.note("tournament.finish", _("Ended the tournament with round %(round)d") % about, **about)


def cancel_live_job(change: Change, **which: int) -> None:
    live = change.tournament.jobs.filter(state__in=PairingJob.LIVE, **which)
    if live.update(state=PairingJob.State.CANCELLED, finished_at=timezone.now()):
        change.note("job.cancel", _("Cancelled the pairing"))


def delete(change: Change, round: Round) -> None:
    paired = change.tournament.records.filter(round_number=round.number).exclude(result__in=BOOKABLE)
    lost = list(paired.values_list("board", "entry", "colour", "result", "rated"))
    paired.delete()
    Round.objects.filter(pk=round.pk).delete()
    about = {"round": round.number}
    if round.is_draft:
        change.note("round.discard", _("Discarded the draft of round %(round)d") % about, **about)
    else:
        change.note("round.unpair", _("Unpaired round %(round)d") % about, records=lost, **about)
