"""Brings requests and registrations in line with an undo or a restore, which does not write their rows back.

Each keeps the revision of the action that answered it, and waits again while that action is undone. An answer
that was given in another section, before a move, is left as it is.
"""

from collections.abc import Callable

from django.db.models import Exists, OuterRef

from tournaments.models import PlayerRequest, Registration, Tournament
from tournaments.services.registration import registrations, terms
from tournaments.services.storage import met_requests

Kind = PlayerRequest.Kind
State = Registration.State
UndoneAmong = Callable[[set[int]], set[int]]  # gives those of some revisions whose actions are undone


def update_queue(tournament: Tournament, undone_among: UndoneAmong, overbooked_before: int) -> None:
    """Update requests and registrations after an undo or restore.

    Call it under the lock, once the rows are written back.
    """
    _update_requests(tournament, undone_among)
    _update_acceptances(tournament, undone_among)
    # If the undone action had freed places, the latest registrations that hold one go back to the waiting list.
    lost = max(0, terms.overbooked(tournament) - overbooked_before)
    holding = tournament.registrations.filter(state=State.PENDING).order_by("-pk")
    Registration.objects.filter(pk__in=[each.pk for each in holding[:lost]]).update(state=State.WAITING)


def _update_requests(tournament: Tournament, undone_among: UndoneAmong) -> None:
    """Reopen the requests whose action is undone, and close those whose action is redone.

    A request stays closed if it is still met, or if the player has since asked for something else instead.
    """
    requests = PlayerRequest.with_closed.filter(registration__tournament=tournament)
    met = met_requests.met_among(requests)
    answered = requests.filter(_is_own_revision(tournament, "closed_in_revision"))
    undone = undone_among({request.closed_in_revision or 0 for request in answered})
    for request in answered:
        row, revision = requests.filter(pk=request.pk), request.closed_in_revision or 0
        if revision not in undone:
            if not request.is_closed:
                row.update(is_closed=True)
        elif request.is_closed and request.pk not in met:
            closed_at = tournament.history.filter(revision=revision).values("at")
            since = requests.filter(
                registration=request.registration_id, pk__gt=request.pk, asked_at__gte=closed_at
            )
            if subjects := _subjects(request).difference(*map(_subjects, since)):
                row.update(
                    is_closed=False, details={n: v for n, v in request.details.items() if n in subjects}
                )


def _is_own_revision(tournament: Tournament, column: str) -> Exists:
    return Exists(tournament.history.filter(revision=OuterRef(column)))


def _subjects(request: PlayerRequest) -> set[str]:
    """What a request is about. Of two about one subject, the later is what the player wants."""
    match request.kind:
        case Kind.BYE | Kind.PLAY:
            return {f"round {request.round_number}"}
        case Kind.WITHDRAW | Kind.RETURN:
            return {"withdrawal"}
        case Kind.CHECK_IN:
            return {"check-in"}
        case _:
            return set(request.details)


def _update_acceptances(tournament: Tournament, undone_among: UndoneAmong) -> None:
    accepted = registrations.of(tournament).filter(_is_own_revision(tournament, "entered_in_revision"))
    undone = undone_among({registration.entered_in_revision or 0 for registration in accepted})
    for registration in accepted:
        row = Registration.objects.filter(pk=registration.pk)
        is_entered = registration.entry is not None or registration.entered_in_revision not in undone
        if is_entered and registration.state in Registration.IN_LINE:
            row.update(state=State.ACCEPTED)
        elif not is_entered and registration.state == State.ACCEPTED:
            row.update(state=registration.state_before_entry)
