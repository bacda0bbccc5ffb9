"""The organiser's check of the TPNs and the initial colour before round 1."""

from hashlib import sha256

from django.utils.translation import gettext as _

from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import Tournament, User
from tournaments.services.refusals import Refused
from tournaments.services.storage.writer import changing


def digest(tournament: Tournament) -> str:
    """A digest of the start list, as far as the format cares. A page sends it back as `seen`."""
    return sha256(repr(format_of(tournament).start_list(tournament)).encode()).hexdigest()


def is_confirmed(tournament: Tournament) -> bool:
    """Whether the list has been checked, or its numbers drawn, and has not changed since."""
    return bool(tournament.start_list_digest) and tournament.start_list_digest == digest(tournament)


def mark_confirmed(tournament: Tournament) -> None:
    """Let the list count as checked or drawn, as it now stands. The caller holds the lock, and notes why."""
    tournament.start_list_digest = digest(tournament)
    tournament.save(update_fields=["start_list_digest"])


def confirm(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Record that the organiser has checked the start list. `seen` is the digest of the list that was shown."""
    with changing(tournament, by) as change:
        require(tournament, Feature.SEARCH)
        if not tournament.initial_colour:
            raise Refused(_("Choose the initial colour, or draw it by lot."), "initial_colour")
        current = digest(tournament)
        if seen is not None and seen != current:
            raise Refused(_("The list or the initial colour has just changed. Check them again."))
        if tournament.start_list_digest != current:
            mark_confirmed(tournament)
            change.note("start_list.confirm", summaries.START_LIST_CHECKED())
