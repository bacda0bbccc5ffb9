"""The desk's one queue: registrations to accept, and entrants' requests to grant."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Entrant, PlayerRequest, Tournament, User
from tournaments.services.field import attendance, check_in, entries
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, entrants, terms
from tournaments.services.storage.writer import changing

Kind = PlayerRequest.Kind


def requests(tournament: Tournament) -> QuerySet[PlayerRequest]:
    """Not those of a player whom the desk has removed."""
    waiting = PlayerRequest.objects.filter(is_declined=False, entrant__entry__tournament=tournament)
    return waiting.select_related("entrant__entry")


def registrations(tournament: Tournament) -> list[Entrant]:
    """Those who hold a place, then those on the waiting list for whom the desk has freed one."""
    in_line = list(tournament.entrants.filter(state__in=Entrant.IN_LINE))
    waiting = [entrant for entrant in in_line if entrant.state == Entrant.State.WAITING]
    pending = [entrant for entrant in in_line if entrant.state == Entrant.State.PENDING]
    return pending + waiting[: terms.free_places(tournament) if waiting else 0]


def length(tournament: Tournament) -> int:
    return len(registrations(tournament)) + requests(tournament).count()


def grant(tournament: Tournament, request_id: int, *, by: User | None) -> None:
    """Through the desk's own services, so their rules hold, and the history can undo it."""
    with changing(tournament, by):
        asked = _waiting(tournament, request_id)
        entry = tournament.entries.get(pk=asked.entrant.entry_id or 0)
        asked.delete()
        if asked.kind == Kind.BYE:
            attendance.book_bye(entry, asked.round_number, asked.bye, by=by)
        elif asked.kind == Kind.PLAY:
            attendance.cancel_bye(entry, asked.round_number, by=by)
        elif asked.kind == Kind.CHECK_IN:
            check_in.mark(entry, by=by)
        elif asked.kind == Kind.DETAILS:
            entries.edit(entry, asked.details, by=by)
        else:
            asked.entrant.requests.exclude(kind=Kind.DETAILS).delete()
            if tournament.rounds.exists():
                attendance.withdraw(entry, by=by)
            else:
                entries.remove(entry, by=by)
                Entrant.objects.filter(pk=asked.entrant_id).update(state=Entrant.State.CANCELLED)
            entrants.send_link(asked.entrant)
            admission.fill_places(tournament)


def decline(tournament: Tournament, request_id: int) -> None:
    with changing(tournament, None):
        PlayerRequest.objects.filter(pk=_waiting(tournament, request_id).pk).update(is_declined=True)


def _waiting(tournament: Tournament, request_id: int) -> PlayerRequest:
    if asked := requests(tournament).filter(pk=request_id).first():
        return asked
    raise Refused(_("That request has been answered, changed or taken back meanwhile."))
