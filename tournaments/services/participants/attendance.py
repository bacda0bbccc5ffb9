"""Who plays which round: requested byes, withdrawals and returns."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import PLAYED_GAMES
from tournaments.formats import Feature, format_of, require
from tournaments.messages import game_terms, summaries
from tournaments.models import Entry, Record, Tournament, User
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.participants import (
    bye_policy,
    draft_deletion,
    fixed_tables,
    section_rules,
    withdrawal_effects,
    withdrawal_forfeits,
)
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import Plan, has_left, plan_for
from tournaments.services.state.schedule import coming_round, rounds_published, rounds_to_come
from tournaments.services.storage.writer import Change, changing


@dataclass(frozen=True)
class RosterRow:
    entry: Entry
    plan: Plan
    bye: Result | None  # in the coming round
    byes: dict[int, Result]  # in it and the later ones
    removable: bool
    has_played: bool  # a game at the board


@dataclass(frozen=True)
class Roster:
    next_round: int | None  # None once the last round is published
    rows: list[RosterRow]


def roster(tournament: Tournament) -> Roster:
    """Every entry in TPN order, with what happens to it in the first round that is not yet published."""
    number = rounds_published(tournament) + 1
    booked: dict[int, dict[int, Result]] = {}
    ahead = tournament.records.filter(round_number__gte=number, result__in=BOOKABLE_BYES).order_by(
        "round_number"
    )
    for entry_id, round_number, result in ahead.values_list("entry", "round_number", "result"):
        booked.setdefault(entry_id, {})[round_number] = Result(result)
    pairings = Record.objects.filter(entry=OuterRef("pk")).exclude(result__in=BOOKABLE_BYES)
    played = pairings.filter(result__in=PLAYED_GAMES)
    rows = []
    for entry in tournament.entries.annotate(was_paired=Exists(pairings), has_played=Exists(played)):
        byes = booked.get(entry.pk, {})
        plan = plan_for(tournament, entry, number, has_bye=number in byes)
        rows.append(RosterRow(entry, plan, byes.get(number), byes, not entry.was_paired, entry.has_played))
    display_names.mark_all(row.entry for row in rows)
    return Roster(number if number <= tournament.last_round else None, rows)


def as_bookable_bye(kind: Result | str) -> Result:
    """`kind` as a Result. Refuses anything but a bye that can be booked."""
    if kind not in BOOKABLE_BYES:
        raise Refused(_("Choose a half-point, zero-point or full-point bye."), "kind")
    return Result(kind)


def set_plan(entry: Entry, round_number: int, plan: str, *, by: User | None, seen: str | None = None) -> None:
    """Set whether the player plays a coming round, takes a bye of some kind in it, or is withdrawn from it on.

    Playing and a bye both bring a withdrawn player back, from that round. A second withdrawal moves the
    first. `seen` is the plan that the desk showed.
    """
    kind = None if plan in (Plan.PLAYS, Plan.WITHDRAWN) else as_bookable_bye(plan)
    with changing(entry.tournament, by) as change:
        _check_round_is_to_come(change.reload(entry), round_number)
        if seen is not None and _plan_in(entry, round_number) not in (seen, plan):
            message = _("Round %(round)d was changed meanwhile for %(name)s. Nothing was saved: look again.")
            raise Refused(message % {"name": entry.name, "round": round_number})
        if plan == Plan.WITHDRAWN:
            _withdraw(change, entry, round_number)
            return
        if kind:
            draft_deletion.delete_for_bye(change, entry, round_number)
        if entry.withdrawn_from is not None and entry.withdrawn_from <= round_number:
            _bring_back(change, entry, round_number)
            _set_bye(entry, round_number, kind)
            _note_return(change, entry, round_number, kind)
        elif _set_bye(entry, round_number, kind):
            _note_bye(change, entry, round_number, kind)
        elif (
            not kind
            and plan_for(change.tournament, entry, round_number, has_bye=False) is Plan.NOT_CHECKED_IN
        ):
            message = _("%(name)s has no bye in round %(round)d, but plays only once checked in.")
            raise Refused(message % {"name": entry.name, "round": round_number}, "kind")


def book_bye(
    entry: Entry, round_number: int, kind: Result | str, *, by: User | None, discarding: str = ""
) -> None:
    """Keep the player out of a coming round (C.04.2 3.3). A draft that pairs them is discarded.

    `discarding` is the `boards_version` of the draft whose hand edits the desk has agreed to lose.
    """
    kind = as_bookable_bye(kind)
    with changing(entry.tournament, by) as change:
        _check_round_is_to_come(change.reload(entry), round_number)
        if not entry.is_entered_for(round_number):
            raise Refused(_("%(name)s has withdrawn. Bring them back first.") % {"name": entry.name})
        draft_deletion.delete_for_bye(change, entry, round_number, discarding=discarding)
        if _set_bye(entry, round_number, kind):
            _note_bye(change, entry, round_number, kind)


def cancel_bye(entry: Entry, round_number: int, *, by: User | None) -> None:
    with changing(entry.tournament, by) as change:
        _check_round_is_to_come(change.reload(entry), round_number)
        if _set_bye(entry, round_number, None):
            _note_bye(change, entry, round_number, None)


def withdraw(entry: Entry, *, by: User | None, seen: str | None = None) -> None:
    """Leave the player out from now on. The format says from which round, and which games are forfeited.

    `seen` is the digest of the `withdrawal_effects` that the desk showed.
    """
    with changing(entry.tournament, by) as change:
        change.reload(entry)
        if has_left(entry, rounds_published(change.tournament)):
            return
        check_effect(entry, seen)
        _withdraw(change, entry, format_of(change.tournament).withdrawal_round(entry))


def reinstate(entry: Entry, *, by: User | None, seen: str | None = None) -> None:
    """Pair a withdrawn player again, with the byes they had booked and the games they forfeited by withdrawing.

    Rounds that were paired without them stay absences. `seen` is as for `withdraw`.
    """
    with changing(entry.tournament, by) as change:
        if change.reload(entry).is_withdrawn:
            check_effect(entry, seen)
            number = format_of(change.tournament).return_round(entry)
            if number > change.tournament.last_round:
                raise Locked(_("The last round has already been paired."))
            forfeits = withdrawal_effects.games_at_stake(entry).count()
            _bring_back(change, entry, number)
            _note_return(change, entry, number, None, forfeits)


def has_games_ahead(entry: Entry) -> bool:
    """Whether a withdrawal, or a withdrawn player's return, would still change a game."""
    return bool(rounds_to_come(entry.tournament)) or withdrawal_effects.games_at_stake(entry).exists()


def award(entry: Entry, round_number: int, kind: Result | str, *, by: User | None) -> None:
    """Set which kind of bye a missed round counts as (C.04.2 2.4, 3.3). Refuses if the player has been paired since."""
    kind = as_bookable_bye(kind)
    with changing(entry.tournament, by) as change:
        require(change.tournament, Feature.BYES)
        about = {"name": change.reload(entry).name, "round": round_number}
        published = rounds_published(change.tournament)
        if not 1 <= round_number <= published:
            raise Refused(_("Round %(round)d has not been published.") % about, "round")
        since = entry.records.filter(round_number__range=(round_number, published))
        if since.exclude(result__in=BOOKABLE_BYES).exists():
            raise Locked(_("%(name)s was paired in round %(round)d or since.") % about, "round")
        if kind is Result.ZERO_BYE and not since.filter(round_number=round_number).exists():
            return
        if _set_bye(entry, round_number, kind):
            _note_bye(change, entry, round_number, kind)


def check_effect(entry: Entry, seen: str | None) -> None:
    if seen is not None and seen != withdrawal_effects.of(entry).digest:
        message = _("The games of %(name)s have changed since you looked. Nothing was done: look again.")
        raise Refused(message % {"name": entry.name})


def _check_round_is_to_come(entry: Entry, round_number: int) -> None:
    require(entry.tournament, Feature.BYES)
    about = {"round": round_number}
    if not 1 <= round_number <= entry.tournament.last_round:
        raise Refused(_("This tournament has no round %(round)d.") % about, "round")
    if round_number < coming_round(entry.tournament):
        raise Locked(_("Round %(round)d is already published.") % about, "round")


def _byes_from(entry: Entry, round_number: int) -> QuerySet[Record]:
    return entry.records.filter(round_number__gte=round_number, result__in=BOOKABLE_BYES)


def _plan_in(entry: Entry, round_number: int) -> str:
    """The player's plan for that round, in the form that `set_plan` takes."""
    if bye := entry.records.filter(round_number=round_number, result__in=BOOKABLE_BYES).first():
        return bye.result
    return Plan.PLAYS if entry.is_entered_for(round_number) else Plan.WITHDRAWN


def _set_bye(entry: Entry, round_number: int, kind: Result | None) -> bool:
    """Book, change or cancel a bye, and say whether that changed anything."""
    record = entry.records.filter(round_number=round_number).first()
    if record and record.result not in BOOKABLE_BYES:
        if kind is None:
            return False
        message = _("%(name)s is in the draft of round %(round)d. Discard the draft first.")
        raise Locked(message % {"name": entry.name, "round": round_number})
    if (record.result if record else None) == kind:
        return False
    if kind is None:
        entry.records.filter(round_number=round_number).delete()
        return True
    if objection := bye_policy.objection(entry, round_number, kind):
        raise Refused(objection, "kind")
    record = record or Record(tournament=entry.tournament, entry=entry, round_number=round_number)
    record.result = kind
    record.save()
    return True


def _withdraw(change: Change, entry: Entry, round_number: int) -> None:
    if entry.withdrawn_from is not None and entry.withdrawn_from <= round_number:
        _put_off_withdrawal(change, entry, entry.withdrawn_from, round_number)
        return
    summary = summaries.WITHDRAWN(name=entry.name, round=round_number)
    if forfeits := begin_withdrawal(entry, round_number):
        summary = summaries.WITHDRAWN_WITH_FORFEITS(name=entry.name, count=forfeits)
    elif round_number <= rounds_published(change.tournament):
        summary = summaries.WITHDRAWN_WITHOUT_FORFEITS(name=entry.name)
    change.note("entry.withdraw", summary, entry=entry.pk, round=round_number)


def begin_withdrawal(entry: Entry, round_number: int) -> int:
    """Withdraw the player from that round on, and return how many games that forfeits. The caller holds the lock."""
    byes = _byes_from(entry, round_number)
    entry.lapsed_byes |= {str(number): kind for number, kind in byes.values_list("round_number", "result")}
    byes.delete()
    entry.withdrawn_from = round_number
    entry.save(update_fields=["withdrawn_from", "lapsed_byes"])
    return withdrawal_forfeits.forfeit_remaining_games(entry)


def _check_not_expelled(entry: Entry) -> None:
    if entry.is_expelled:
        raise Refused(_("%(name)s is expelled. Take back the expulsion first.") % {"name": entry.name})


def _put_off_withdrawal(change: Change, entry: Entry, old_round: int, round_number: int) -> None:
    """Move a withdrawal to this later round. It stays as it is if the player would gain no unpublished round."""
    first_regained = max(old_round, rounds_published(entry.tournament) + 1)
    if first_regained >= round_number:
        return
    _check_not_expelled(entry)
    section_rules.check_return(entry)
    byes = entry.lapsed_byes
    entry.withdrawn_from = round_number
    entry.lapsed_byes = {number: kind for number, kind in byes.items() if int(number) >= round_number}
    entry.save(update_fields=["withdrawn_from", "lapsed_byes"])
    _book_again(entry, byes, range(first_regained, round_number))
    summary = summaries.WITHDRAWAL_MOVED(name=entry.name, before=old_round, round=round_number)
    change.note("entry.withdraw", summary, entry=entry.pk, round=round_number)


def _bring_back(change: Change, entry: Entry, round_number: int) -> None:
    """End a withdrawal from this round on. The coming rounds before it become zero-point byes."""
    section_rules.check_return(entry)
    first_missed = max(entry.withdrawn_from or 1, rounds_published(entry.tournament) + 1)
    for number in range(first_missed, min(round_number, entry.tournament.planned_rounds + 1)):
        draft_deletion.delete_for_bye(change, entry, number)
        _set_bye(entry, number, Result.ZERO_BYE)
    end_withdrawal(entry, round_number)


def end_withdrawal(entry: Entry, byes_from: int) -> None:
    """End the withdrawal, and book again its lapsed byes from that round on. The caller holds the lock."""
    _check_not_expelled(entry)
    byes = entry.lapsed_byes
    entry.withdrawn_from, entry.lapsed_byes = None, {}
    entry.save(update_fields=["withdrawn_from", "lapsed_byes"])
    _book_again(entry, byes, range(byes_from, entry.tournament.planned_rounds + 1))
    if withdrawal_forfeits.reopen_games(entry):
        fixed_tables.seat_all(entry.tournament)


def _book_again(entry: Entry, lapsed: dict[str, str], rounds: range) -> None:
    for number, kind in sorted((int(number), Result(kind)) for number, kind in lapsed.items()):
        if number in rounds:
            # A policy that has been tightened since must not stop the return itself.
            _set_bye(entry, number, Result.ZERO_BYE if bye_policy.objection(entry, number, kind) else kind)


def _note_bye(change: Change, entry: Entry, round_number: int, kind: Result | None) -> None:
    if kind is None:
        summary = summaries.BYE_CANCELLED(name=entry.name, round=round_number)
        change.note("bye.cancel", summary, entry=entry.pk, round=round_number)
    else:
        summary = summaries.BYE_BOOKED(bye=game_terms.BYES[kind](), name=entry.name, round=round_number)
        change.note("bye.book", summary, entry=entry.pk, round=round_number, after=kind)


def _note_return(
    change: Change, entry: Entry, round_number: int, kind: Result | None, forfeits: int = 0
) -> None:
    summary = summaries.RETURNED(name=entry.name, round=round_number)
    if kind:
        summary = summaries.RETURNED_WITH_BYE(**summary.values, bye=game_terms.BYES[kind]())
    elif forfeits:
        summary = summaries.RETURNED_TO_GAMES(name=entry.name, count=forfeits)
    elif round_number <= rounds_published(change.tournament):
        summary = summaries.RETURNED_TO_NO_GAME(name=entry.name)
    change.note("entry.reinstate", summary, entry=entry.pk, round=round_number)
