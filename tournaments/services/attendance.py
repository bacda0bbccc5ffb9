"""Who plays the coming round: withdrawals, returns, requested byes and check-in."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pairing import Result
from tournaments.models import Entry, Record, Tournament, User
from tournaments.services.refusals import Locked, Refused
from tournaments.services.schedule import coming_round, rounds_published
from tournaments.services.writer import changing

BOOKABLE = (Result.HALF_BYE, Result.ZERO_BYE, Result.FULL_BYE)


class Plan(TextChoices):
    PLAYS = "plays", gettext_lazy("Plays")
    BYE = "bye", gettext_lazy("Bye")
    WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")
    NOT_CHECKED_IN = "not_checked_in", gettext_lazy("Not checked in")


@dataclass(frozen=True)
class RosterRow:
    entry: Entry
    plan: Plan
    bye: Result | None  # in the coming round
    byes: dict[int, Result]  # in it and the later ones
    removable: bool


@dataclass(frozen=True)
class Roster:
    next_round: int | None  # None once the last round is published
    rows: list[RosterRow]


def plan_for(tournament: Tournament, entry: Entry, round_number: int, *, has_bye: bool) -> Plan:
    if has_bye:
        return Plan.BYE
    if not entry.is_entered_for(round_number):
        return Plan.WITHDRAWN
    return Plan.NOT_CHECKED_IN if tournament.check_in_required and not entry.checked_in else Plan.PLAYS


def roster(tournament: Tournament) -> Roster:
    """Every entry in TPN order, with what happens to it in the first round that is not yet published."""
    number = rounds_published(tournament) + 1
    booked: dict[int, dict[int, Result]] = {}
    ahead = tournament.records.filter(round_number__gte=number, result__in=BOOKABLE).order_by("round_number")
    for entry_id, round_number, result in ahead.values_list("entry", "round_number", "result"):
        booked.setdefault(entry_id, {})[round_number] = Result(result)
    pairings = Record.objects.filter(entry=OuterRef("pk")).exclude(result__in=BOOKABLE)
    rows = []
    for entry in tournament.entries.annotate(was_paired=Exists(pairings)):
        byes = booked.get(entry.pk, {})
        plan = plan_for(tournament, entry, number, has_bye=number in byes)
        rows.append(RosterRow(entry, plan, byes.get(number), byes, removable=not entry.was_paired))
    return Roster(number if number <= tournament.last_round else None, rows)


def withdraw(entry: Entry, *, by: User | None) -> None:
    """Leave the player out from the first unpublished round on (C.04.2 3.2). Their booked byes lapse."""
    with changing(entry.tournament, by) as change:
        if change.reload(entry).is_withdrawn:
            return
        entry.withdrawn_from = number = rounds_published(change.tournament) + 1
        entry.save(update_fields=["withdrawn_from"])
        byes = entry.records.filter(round_number__gte=number, result__in=BOOKABLE)
        lapsed = dict(byes.values_list("round_number", "result"))
        byes.delete()
        summary = _("Withdrew %(name)s from round %(round)d on") % {"name": entry.name, "round": number}
        change.note("entry.withdraw", summary, entry=entry.pk, round=number, byes=lapsed)


def reinstate(entry: Entry, *, by: User | None) -> None:
    """Pair a withdrawn player again. The rounds that they missed stay absences."""
    with changing(entry.tournament, by) as change:
        before = change.reload(entry).withdrawn_from
        if before is None:
            return
        entry.withdrawn_from = None
        entry.save(update_fields=["withdrawn_from"])
        summary = _("Brought %(name)s back") % {"name": entry.name}
        change.note("entry.reinstate", summary, entry=entry.pk, before=before)


def check_in(entry: Entry, *, by: User | None, present: bool = True) -> None:
    with changing(entry.tournament, by) as change:
        if change.reload(entry).checked_in == present:
            return
        entry.checked_in = present
        entry.save(update_fields=["checked_in"])
        summary = _("Checked in %(name)s") if present else _("Took back the check-in of %(name)s")
        change.note("entry.check_in", summary % {"name": entry.name}, entry=entry.pk, present=present)


def bookable(kind: Result | str) -> Result:
    if kind not in BOOKABLE:
        raise Refused(_("Choose a half-point, zero-point or full-point bye."), "kind")
    return Result(kind)


def book_bye(entry: Entry, round_number: int, kind: Result | str, *, by: User | None) -> None:
    """Keep the player out of a coming round (C.04.2 3.3)."""
    kind = bookable(kind)
    with changing(entry.tournament, by) as change:
        record = _coming_record(change.reload(entry), round_number)
        about = {"name": entry.name, "round": round_number}
        if not entry.is_entered_for(round_number):
            raise Refused(_("%(name)s has withdrawn. Bring them back first.") % about)
        if record and record.result not in BOOKABLE:
            raise Locked(_("%(name)s is in the draft of round %(round)d. Discard the draft first.") % about)
        before = record.result if record else None
        if before == kind:
            return
        record = record or Record(tournament=change.tournament, entry=entry, round_number=round_number)
        record.result = kind
        record.save()
        summary = _("%(bye)s for %(name)s in round %(round)d") % {"bye": record.get_result_display(), **about}
        change.note("bye.book", summary, entry=entry.pk, round=round_number, before=before, after=kind)


def cancel_bye(entry: Entry, round_number: int, *, by: User | None) -> None:
    with changing(entry.tournament, by) as change:
        record = _coming_record(change.reload(entry), round_number)
        if record and record.result in BOOKABLE:
            record.delete()
            about = {"name": entry.name, "round": round_number}
            summary = _("Cancelled the bye of %(name)s in round %(round)d") % about
            change.note("bye.cancel", summary, entry=entry.pk, round=round_number, before=record.result)


def _coming_record(entry: Entry, round_number: int) -> Record | None:
    about = {"round": round_number}
    if not 1 <= round_number <= entry.tournament.last_round:
        raise Refused(_("This tournament has no round %(round)d.") % about, "round")
    if round_number < coming_round(entry.tournament):
        raise Locked(_("Round %(round)d is already published.") % about, "round")
    return entry.records.filter(round_number=round_number).first()
