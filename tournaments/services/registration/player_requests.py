"""What a player may do through their private link. Whatever could change a pairing waits for the arbiter."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import Feature, offers, require
from tournaments.models import Entry, PlayerRequest, Registration
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.job import live_jobs
from tournaments.services.participants import attendance
from tournaments.services.participants import check_in as presence
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, entry_limits, registrations
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published, rounds_to_come
from tournaments.services.storage.writer import changing

Kind = PlayerRequest.Kind

OWN_DETAILS = ("fide_id", "national_id", "title", "sex", "birth_date", "federation")


class ByeChoices(NamedTuple):
    rounds: list[int]  # in which the player may be absent
    with_half_point: list[int]  # those of them in which the event's policy still gives half a point
    booked: list[tuple[int, Result]]


def bye_choices(registration: Registration, entry: Entry) -> ByeChoices:
    """The byes that the player may ask for. Half-point byes that are only asked for count towards the limit too."""
    tournament = registration.tournament
    if not offers(tournament, Feature.BYES):
        return ByeChoices([], [], [])
    coming = rounds_to_come(tournament)
    records = entry.records.filter(result__in=BOOKABLE_BYES, round_number__gte=entry.first_round)
    byes = {
        n: Result(kind) for n, kind in records.order_by("round_number").values_list("round_number", "result")
    }
    asked = registration.requests.filter(bye=Result.HALF_BYE, is_declined=False, round_number__in=coming)
    used = {n for n, kind in byes.items() if kind is not Result.ZERO_BYE}
    used.update(asked.values_list("round_number", flat=True))
    limit, last = tournament.bye_limit, tournament.last_bye_round
    rounds = [number for number in coming if entry.is_entered_for(number) and number not in byes]
    halves = [n for n in rounds if (last is None or n <= last) and (limit is None or len(used - {n}) < limit)]
    return ByeChoices(rounds, halves, [(n, kind) for n, kind in byes.items() if n in coming])


def ask_for_bye(registration: Registration, round_number: int, kind: str) -> None:
    with changing(registration.tournament, None):
        require(registration.tournament, Feature.BYES)
        choices = bye_choices(registration, _active_entry(registration))
        if round_number not in choices.rounds:
            raise Refused(_("It is too late to ask for that. Speak to the arbiter."))
        if kind != Result.ZERO_BYE and (
            kind != Result.HALF_BYE or round_number not in choices.with_half_point
        ):
            raise Refused(_("In that round you can only have a zero-point bye."), "kind")
        _store_request(registration, Kind.BYE, round_number, bye=kind)


def ask_to_play(registration: Registration, round_number: int) -> None:
    with changing(registration.tournament, None):
        if round_number not in dict(bye_choices(registration, _active_entry(registration)).booked):
            raise Refused(_("It is too late to ask for that. Speak to the arbiter."))
        _store_request(registration, Kind.PLAY, round_number)


def check_in(registration: Registration) -> None:
    """Check the player in at once, or ask the desk if a round is being paired or is a draft."""
    tournament = registration.tournament
    with changing(tournament, None):
        entry = _active_entry(registration)
        if entry.checked_in or not tournament.check_in_required:
            return
        _store_request(registration, Kind.CHECK_IN)  # even if it is met at once, since that may be undone
        has_draft = tournament.rounds.filter(state="draft").exists()
        if not has_draft and not live_jobs(tournament.jobs.all()):
            presence.mark(entry, by=None)


def withdraw(registration: Registration) -> None:
    """Ask to withdraw. The registration of someone who is not entered yet is cancelled at once."""
    with changing(registration.tournament, None):
        if registrations.reread(registration).state in Registration.IN_LINE:
            admission.turn_away(registration, Registration.State.CANCELLED)
        else:
            _check_has_games_ahead(_active_entry(registration))
            registration.requests.filter(kind=Kind.RETURN).delete()
            _store_request(registration, Kind.WITHDRAW)


def ask_to_return(registration: Registration) -> None:
    """Ask to play again after a withdrawal, or before one that is booked for a later round."""
    with changing(registration.tournament, None):
        entry = registrations.reread(registration).entry
        if entry is None:
            raise Refused(_("You are not entered in this tournament."))
        if entry.is_expelled:
            raise Refused(_("You have been expelled from this tournament. Speak to the arbiter."))
        if entry.is_withdrawn:
            _check_has_games_ahead(entry)
            registration.requests.filter(kind=Kind.WITHDRAW).delete()
            _store_request(registration, Kind.RETURN)


def complete(registration: Registration, details: Mapping[str, Any], contact: Mapping[str, Any]) -> bool:
    """Save the player's details, and return whether any wait for the desk.

    Contact details change at once. The others affect the start order and the report, so an entered player's need the
    desk's approval.
    """
    values = admission.clean_values({name: details[name] for name in OWN_DETAILS if name in details}, contact)
    with changing(registration.tournament, None):
        registration = registrations.reread(registration)
        registrations.set_contact(registration, {name: values.pop(name) for name in contact})
        if registration.entry is None:
            entry_limits.check_change(registration.tournament, registration, values)
            Registration.objects.filter(pk=registration.pk).update(**values)
            return False
        waiting = registration.requests.filter(kind=Kind.DETAILS, is_declined=False)  # several after an undo
        earlier = {name: value for asked in waiting for name, value in asked.details.items()}
        new = {
            name: value
            for name, value in (earlier | values).items()
            if value != getattr(registration.entry, name)
        }
        if not new:
            registration.requests.filter(kind=Kind.DETAILS).delete()
        elif earlier != new:
            _store_request(registration, Kind.DETAILS, details=new)
        return bool(new)


def take_back(registration: Registration, request_id: int) -> None:
    with changing(registration.tournament, None):
        if not registration.requests.filter(pk=request_id).delete()[0]:
            raise Refused(_("It is too late to ask for that. Speak to the arbiter."))


def _active_entry(registration: Registration) -> Entry:
    entry = registrations.reread(registration).entry
    if entry is None or has_left(entry, rounds_published(registration.tournament)):
        raise Refused(_("You are not entered in this tournament."))
    return entry


def _check_has_games_ahead(entry: Entry) -> None:
    if not attendance.has_games_ahead(entry):
        raise Refused(_("It is too late to ask for that. Speak to the arbiter."))


def _store_request(
    registration: Registration, kind: PlayerRequest.Kind, round_number: int = 0, **values: Any
) -> None:
    """Store a request. A changed one gets a new id, so that the desk cannot grant one that it has not seen."""
    registration.requests.filter(kind=kind, round_number=round_number).delete()
    registration.requests.create(kind=kind, round_number=round_number, **values)
