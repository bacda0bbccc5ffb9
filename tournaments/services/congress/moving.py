"""Moves players between the sections of a congress, in one transaction."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pairing import Result
from tournaments.messages import moves as wordings
from tournaments.models import Congress, Entry, HistoryEntry, Registration, Tournament, User
from tournaments.models.details import DETAILS
from tournaments.models.entry import K_COLUMNS
from tournaments.services.congress import move_plans
from tournaments.services.congress.move_plans import MovePlan
from tournaments.services.history import move_halves
from tournaments.services.participants import attendance, baku_group, draft_deletion, entries, pairing_numbers
from tournaments.services.participants.section_rules import ARRIVING, LEAVING, Entrant
from tournaments.services.refusals import Locked, Refused, RowsRefused
from tournaments.services.registration import admission, registrations, transfer
from tournaments.services.state.round_plans import Plan
from tournaments.services.storage.writer import Change, changing, changing_sections


def move(
    player: Entrant,
    target: Tournament,
    *,
    by: User | None,
    seen: str | None = None,
    missed_rounds: Result = Result.ZERO_BYE,
) -> MovePlan:
    """Move an entry, or a registration that waits, and return what was done.

    `seen` is the digest of the plan that the desk showed, and so its confirmation of the plan's warnings.
    """
    if (congress := target.congress) is None:
        raise Refused(_("Choose another section of this congress."))
    with changing_sections(congress) as sections:
        by_id = {section.pk: section for section in sections}
        if target.pk not in by_id or target.pk == player.tournament_id:
            raise Refused(_("Choose another section of this congress."))
        player = _reread(player, by_id.get(player.tournament_id))
        plan = move_plans.plan(player, by_id[target.pk], sections)
        if plan.obstacle:
            raise Locked(plan.obstacle)
        if seen not in (None, plan.digest):
            raise Refused(_("Nobody was moved, since something has changed meanwhile. Look again."))
        source = player.tournament
        if isinstance(player, Entry):
            _move_entry(player, plan, by, missed_rounds)
        else:
            _move_registration(player, plan.target)
        with changing(source, by):
            admission.fill_places(source)
    return plan


def move_together(
    congress: Congress, movers: Sequence[Entry], target: Tournament, *, by: User | None
) -> None:
    """Move entries of one section that has no round to another that has none, as one action. Byes are not kept."""
    source, count = movers[0].tournament, len(movers)
    with changing_sections(congress):
        with changing(target, by) as change:
            with change.as_one_action():
                arrivals = _copies(movers, target, by, Result.ZERO_BYE)
            summary = wordings.MOVED_MANY_FROM(count=count, section=source.section_name)
            arriving = change.note(ARRIVING, summary, entries=_hand_over(movers, arrivals, target))
        with changing(source, by) as change:
            _delete(source, movers)
            summary = wordings.MOVED_MANY_TO(count=count, section=target.section_name)
            leaving = change.note(LEAVING, summary, entries=[entry.pk for entry in movers])
        move_halves.link(leaving, arriving)


def _reread(player: Entrant, source: Tournament | None) -> Entrant:
    fresh = type(player).objects.filter(tournament=player.tournament_id, pk=player.pk).first()
    if source is None or fresh is None:
        text = _("%(name)s was moved or removed a moment ago, perhaps at another desk.")
        raise Refused(text % {"name": player.name})
    fresh.tournament = source
    return fresh


def _move_registration(registration: Registration, target: Tournament) -> None:
    with changing(target, None):
        transfer.join_line(registration, target)
        admission.fill_places(target)
        if target.registrations.filter(pk=registration.pk, state=Registration.State.WAITING).exists():
            registrations.send_link(registration)  # whoever got a place has been told


def _move_entry(entry: Entry, plan: MovePlan, by: User | None, missed_rounds: Result) -> None:
    """The arrival comes first, so that the withdrawal does not count as the answer to the player's own request."""
    with changing(plan.target, by) as change:
        arriving = _arrive(change, entry, plan, missed_rounds)
    with changing(entry.tournament, by) as change:
        if plan.draft:
            draft_deletion.delete(change, plan.draft)
        with change.as_one_action():
            if plan.was_paired:
                attendance.withdraw(entry, by=by)
            else:
                _delete(entry.tournament, [entry])
        summary = wordings.MOVED_TO(name=entry.name, section=plan.target.section_name)
        leaving = change.note(LEAVING, summary, entry=entry.pk, entries=[entry.pk])
    move_halves.link(leaving, arriving)


def _arrive(change: Change, entry: Entry, plan: MovePlan, missed_rounds: Result) -> HistoryEntry:
    by = change.by
    with change.as_one_action():
        if arrival := plan.former_entry:
            Entry.objects.filter(pk=arrival.pk).update(lapsed_byes={}, checked_in=entry.checked_in)
            entries.edit(arrival, {name: getattr(entry, name) for name in DETAILS}, by=by)
            attendance.end_withdrawal(arrival, plan.first_round)
        else:
            [arrival] = _copies([entry], plan.target, by, missed_rounds)
        for number, kind in plan.byes.items():
            (attendance.award if number < plan.first_round else attendance.book_bye)(
                arrival, number, kind, by=by
            )
        if plan.withdrawn_from:
            attendance.set_plan(arrival, plan.withdrawn_from, Plan.WITHDRAWN, by=by)
    summary = wordings.MOVED_FROM(name=entry.name, section=entry.tournament.section_name)
    return change.note(
        ARRIVING,
        plan.rules.as_overruled(summary, [entry]),
        entry=arrival.pk,
        entries=_hand_over([entry], [arrival], plan.target),
    )


def _copies(
    movers: Sequence[Entry], target: Tournament, by: User | None, missed_rounds: Result
) -> list[Entry]:
    """Enter the players in the target, with their check-in and K factors."""
    rows = [{name: getattr(entry, name) for name in DETAILS} for entry in movers]
    try:
        arrivals = entries.add_many(
            target, rows, by=by, missed_rounds=missed_rounds, players=[entry.player for entry in movers]
        )
    except RowsRefused as refusal:
        index, fault = next(iter(refusal.rows.items()))
        text = _("%(name)s cannot be moved. %(why)s")
        raise Refused(text % {"name": movers[index].name, "why": fault}) from None
    kept = ("checked_in", *K_COLUMNS)
    for arrival, entry in zip(arrivals, movers, strict=True):
        vars(arrival).update({name: getattr(entry, name) for name in kept})
    Entry.objects.bulk_update(arrivals, kept)
    return arrivals


def _hand_over(movers: Sequence[Entry], arrivals: Sequence[Entry], target: Tournament) -> list[int]:
    """Give the new entries the registrations, and return their ids."""
    ids = [arrival.pk for arrival in arrivals]
    transfer.follow_entries(target, zip([entry.pk for entry in movers], ids, strict=True))
    return ids


def _delete(source: Tournament, movers: Sequence[Entry]) -> None:
    with baku_group.preserve_groups(source):
        Entry.objects.filter(pk__in=[entry.pk for entry in movers]).delete()
        pairing_numbers.renumber(list(source.entries.only("tpn", "tournament")))
