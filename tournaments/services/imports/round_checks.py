"""Checks imported rounds against the absolute rules and the engine. No lock is held while the engine searches."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from time import monotonic

from django.db import transaction
from django.utils.translation import gettext as _

from pairing import Board, Event, InvalidEvent, LimitReached, Limits, RoundCheck, check_round
from pairing._internal import absolute_breaches, rules_of
from tournaments.messages import import_checks as texts
from tournaments.messages import in_words
from tournaments.models import ImportedEvent, Round, Tournament
from tournaments.models.import_check import ImportCheck, placeholder
from tournaments.services.refusals import Refused
from trf_io import read_trf

CHECK_LIMITS = Limits(seconds=10, nodes=20_000_000)  # for one round
# For all the rounds of an import. What is left over is checked from the desk, one round to a request.
SECONDS_IN_A_REQUEST = 4.0
SECONDS_IN_A_COMMAND = 30.0
_MAX_BREACHES = 20  # that are spelled out for one round

Names = tuple[str, str | None]  # White and Black, or the player with the bye and None


@dataclass(frozen=True)
class Differences:
    """The boards on which an imported round and the engine's pairing differ."""

    in_the_file: list[Names]
    by_the_engine: list[Names]


def check_all(event: Event, seconds: float) -> list[ImportCheck]:
    """Check as much of an event as the time allows. The absolute rules come first, since they need no search.

    A schedule is paired by no search, so it has no such checks.
    """
    if rules_of(event.format).has_schedule:
        return []
    event, deadline = _with_placeholders(event), monotonic() + seconds
    checks = [
        _against_the_rules(event, number)
        if monotonic() < deadline
        else ImportCheck(number, why_not=texts.OUT_OF_TIME())
        for number in range(1, event.rounds_paired + 1)
    ]
    for index, check in enumerate(checks):
        if check.why_not:
            continue
        if (left := deadline - monotonic()) <= 0:
            checks[index] = check._replace(why_not=texts.OUT_OF_TIME())
            continue
        limits = replace(CHECK_LIMITS, seconds=min(left, CHECK_LIMITS.seconds))
        try:
            checks[index] = _compared(check, check_round(event, check.round, limits=limits))
        except LimitReached:
            why = texts.SEARCH_LIMIT if monotonic() < deadline else texts.OUT_OF_TIME
            checks[index] = check._replace(why_not=why())
        except InvalidEvent as error:
            checks[index] = check._replace(why_not=error.args[0])
    return checks


def breaking_rounds(checks: Iterable[ImportCheck]) -> list[int]:
    return [check.round for check in checks if check.outcome == "breaks"]


def check_again(tournament: Tournament, number: int) -> Differences:
    """Pair an imported round again, from the event as it was imported, and keep what is found."""
    imported = ImportedEvent.objects.filter(tournament=tournament).first()
    if not imported or not tournament.rounds.filter(number=number, origin=Round.Origin.IMPORTED).exists():
        raise Refused(_("Round %(round)d was not imported.") % {"round": number})
    as_imported = read_trf(imported.trf).report.event
    if number > as_imported.rounds_paired:  # only in a save that was tampered with
        raise Refused(_("Round %(round)d was not imported.") % {"round": number})
    rounds = max(as_imported.rounds, tournament.planned_rounds)  # some may have been added
    event = _with_placeholders(replace(as_imported, rounds=rounds))
    check = _against_the_rules(event, number)
    if check.why_not:
        _store(imported, check)
        raise Refused(check.why_not)
    try:
        found = check_round(event, number, limits=CHECK_LIMITS)
    except InvalidEvent as error:
        raise Refused(error.args[0]) from None
    except LimitReached as error:
        _store(imported, check._replace(why_not=texts.SEARCH_LIMIT()))
        advice = _("“burstein check” on the file can search for longer.")
        raise Refused(f"{in_words(error.args[0])} {advice}") from None
    _store(imported, _compared(check, found))
    current = dict(tournament.entries.values_list("pk", "name"))
    names = {p.tpn: current.get(imported.entry_ids.get(str(p.tpn)), p.name) for p in as_imported.players}

    def named(boards: tuple[Board, ...]) -> list[Names]:
        return [(names[white], names.get(black)) for white, black in boards]

    return Differences(named(found.recorded), named(found.expected))


def _with_placeholders(event: Event) -> Event:
    return replace(event, players=tuple(replace(p, name=placeholder(p.tpn)) for p in event.players))


def _against_the_rules(event: Event, number: int) -> ImportCheck:
    """The round's breaches. If the engine cannot be asked for this round at all, the check says why."""
    if number > 1 and not any((r := player.record(number - 1)) and r.opponent for player in event.players):
        return ImportCheck(number, why_not=texts.AFTER_EMPTY_ROUND())
    found = [breach.message for breach in absolute_breaches(event, number)]
    return ImportCheck(number, breach_count=len(found), breaches=tuple(found[:_MAX_BREACHES]))


def _compared(check: ImportCheck, found: RoundCheck) -> ImportCheck:
    return check._replace(differing=max(len(found.recorded), len(found.expected)))


def _store(imported: ImportedEvent, check: ImportCheck) -> None:
    """Keep a round's check, unless it says nothing new. It is derived from the import, so it is no action to undo."""
    old = next((c for c in map(ImportCheck.from_json, imported.checks) if c.round == check.round), None)
    if old and (old == check or (check.differing is None and old.differing is not None)):
        return
    with transaction.atomic():
        row = ImportedEvent.objects.filter(pk=imported.pk)
        others = row.select_for_update().values_list("checks", flat=True).first() or []
        checks = [*(each for each in others if each["round"] != check.round), check.to_json()]
        row.update(checks=sorted(checks, key=lambda each: each["round"]))
