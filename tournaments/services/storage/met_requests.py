"""Closes the players' requests that an action has fulfilled, whether or not it was made from the queue.

The writer calls it for every action, so it lives in `storage`. `services.registration.after_undo` reopens them.
"""

from collections.abc import Iterable

from django.db.models import OuterRef, QuerySet, Subquery

from tournaments.models import Entry, PlayerRequest, Record, Round
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.compiled_queries import compiled

Kind = PlayerRequest.Kind


def with_entries(requests: QuerySet[PlayerRequest]) -> list[tuple[PlayerRequest, Entry, str | None]]:
    """Each request with its player's entry, and that entry's result or bye in the requested round. One query."""
    held = Record.objects.filter(entry=OuterRef("registration__entry"), round_number=OuterRef("round_number"))
    found = requests.select_related("registration__entry").annotate(held=Subquery(held.values("result")))
    return [
        (request, request.registration.entry, request.held) for request in found if request.registration.entry
    ]


def met_among(requests: QuerySet[PlayerRequest]) -> set[int]:
    """The ids of the requests that their entries already fulfil. All must be of one tournament."""
    found = with_entries(requests)
    leaving = next(
        (e for request, e, _result in found if request.kind == Kind.WITHDRAW and e.is_withdrawn), None
    )
    coming = 1
    if leaving:
        coming += (
            Round.objects.filter(tournament=leaving.tournament_id).exclude(state=Round.State.DRAFT).count()
        )
    return {request.pk for request, entry, result in found if _is_met(request, entry, result, coming)}


def close_met(tournament_id: int, revision: int) -> None:
    """Close the requests that the action with this revision has met."""
    if _any_request(tournament_id):  # mostly there is none
        close(met_among(_requests(tournament_id)), revision)


def _requests(tournament_id: int) -> QuerySet[PlayerRequest]:
    return PlayerRequest.objects.filter(registration__tournament=tournament_id)


@compiled
def _any_request(tournament_id: int) -> QuerySet[PlayerRequest, tuple[int]]:
    return _requests(tournament_id).order_by().values_list("pk")[:1]


def close(ids: Iterable[int], revision: int) -> None:
    """Close those that are still open, until the action with this revision is undone."""
    PlayerRequest.objects.filter(pk__in=ids).update(is_closed=True, closed_in_revision=revision)


def _is_met(request: PlayerRequest, entry: Entry, result: str | None, coming_round: int) -> bool:
    match request.kind:
        case Kind.BYE:
            return result == request.bye
        case Kind.PLAY:
            return result not in BOOKABLE_BYES and entry.is_entered_for(request.round_number)
        case Kind.WITHDRAW:
            return entry.withdrawn_from is not None and entry.withdrawn_from <= coming_round
        case Kind.RETURN:
            return not entry.is_withdrawn
        case Kind.CHECK_IN:
            return entry.checked_in
        case _:
            return all(getattr(entry, name) == value for name, value in request.details.items())
