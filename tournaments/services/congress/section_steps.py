"""The steps that a congress's desk takes for each section, whatever its format."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.formats import Feature, offers
from tournaments.models import Round, Tournament, User
from tournaments.services.participants import start_list
from tournaments.services.play import draws, rounds, schedules
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import settings

_DRAWS = {"lot": draws.by_lot, "rating": draws.by_rating}


def start(section: Tournament, choice: str, *, by: User | None, seen: str) -> None:
    """Draw the numbers, or set the initial colour and confirm the start list.

    `choice` is "lot", "rating" for numbers, or a colour. `seen` is the digest of the list that the desk showed.
    """
    with changing(section, by):
        if (
            seen != start_list.digest(section)
            or start_list.is_confirmed(section)
            or rounds_published(section)
        ):
            raise Refused(_("Its start list has just been changed or settled. Look at it first."))
        has_numbers = offers(section, Feature.SCHEDULE)
        if choice not in (_DRAWS if has_numbers else ("lot", "w", "b")):
            raise Refused(_("Choose how it starts."))
        if has_numbers:
            _DRAWS[choice](section, by=by)
            return
        if choice == "lot":
            settings.draw_initial_colour(section, by=by)
        elif choice != section.initial_colour:
            settings.update(section, {"initial_colour": choice}, by=by)
        start_list.confirm(section, by=by)


def publish(
    section: Tournament, number: int, *, by: User | None, seen: str, waiting: Collection[str]
) -> None:
    """Publish the draft of that round, or the schedule, if it is the one `seen`."""
    if offers(section, Feature.SCHEDULE):
        schedules.publish(section, by=by, seen=seen)
    elif round := section.rounds.defer(*Round.LARGE_FIELDS).filter(number=number).first():
        rounds.publish(round, by=by, seen=seen, waiting=waiting)
    else:
        raise Refused(_("Round %(round)d is not paired.") % {"round": number})
