"""Whether the entry form is open, and how many places are left."""

from enum import StrEnum

from django.utils import timezone

from tournaments.formats import Feature, offers
from tournaments.models import MAX_ENTRIES, Registration, Tournament
from tournaments.services.state.schedule import rounds_published

FIELDS = ("registration", "registration_opens", "registration_closes", "capacity", "registration_note")


class Window(StrEnum):
    OFF = "off"
    NOT_YET = "not_yet"
    OPEN = "open"
    CLOSED = "closed"


def window(tournament: Tournament) -> Window:
    """Whether the form is open.

    With no deadline it closes as round 1 is published. A later deadline lets latecomers in, until the last round
    is published.
    """
    now, opens, closes = timezone.now(), tournament.registration_opens, tournament.registration_closes
    if tournament.registration == Tournament.RegistrationMode.OFF:
        return Window.OFF
    if (closes and now >= closes) or rounds_published(tournament) >= (tournament.last_round if closes else 1):
        return Window.CLOSED
    return Window.NOT_YET if opens and now < opens else Window.OPEN


def is_field_fixed(tournament: Tournament) -> bool:
    """Whether a schedule is published, so that a new player comes in only by taking a number in it."""
    return offers(tournament, Feature.SCHEDULE) and tournament.rounds.exists()


def has_round_left(tournament: Tournament) -> bool:
    """Whether someone who is entered now could still be paired."""
    return rounds_published(tournament) < tournament.last_round


def room_for_entries(tournament: Tournament) -> int:
    """The capacity less the entries, which may be negative. An entry counts until its withdrawal begins."""
    entered = tournament.entries.exclude(withdrawn_from__lte=rounds_published(tournament) + 1).count()
    return (tournament.capacity or MAX_ENTRIES) - entered


def free_places(tournament: Tournament) -> int:
    """The places that neither an entry nor a registration that awaits acceptance holds."""
    return max(0, room_for_entries(tournament) - _pending_count(tournament))


def places_left(tournament: Tournament) -> int:
    """The free places that a newcomer can have, after those on the waiting list."""
    waiting = tournament.registrations.filter(state=Registration.State.WAITING).count()
    return max(0, free_places(tournament) - waiting)


def overbooked(tournament: Tournament) -> int:
    """How many of the registrations that await acceptance there is no room for."""
    pending = _pending_count(tournament)
    return pending and max(0, pending - max(0, room_for_entries(tournament)))


def accepts_automatically(tournament: Tournament) -> bool:
    """Whether registrations are accepted automatically. That ends once the arbiter has checked the start list."""
    is_automatic = tournament.registration == Tournament.RegistrationMode.AUTOMATIC
    return is_automatic and not tournament.start_list_digest and not tournament.rounds.exists()


def _pending_count(tournament: Tournament) -> int:
    return tournament.registrations.filter(state=Registration.State.PENDING).count()
