"""What else changes with a tournament's format, which may be changed until round 1 exists."""

from typing import Any

from django.utils.translation import gettext as _

from pairing._internal import rules_of, tiebreak
from tournaments.formats import Feature, format_of, offers
from tournaments.models import Tournament
from tournaments.services.participants import pairing_numbers
from tournaments.services.refusals import Refused
from tournaments.services.storage.writer import Change


def fitted_settings(tournament: Tournament, *, was: Tournament) -> dict[str, Any]:
    """The values that must replace those of `was` in the tournament's format.

    Tie-breaks that the organiser chose are kept, as far as the format allows them.
    """
    format, blank = format_of(tournament), Tournament()
    values = {name: getattr(blank, name) for name in format.unused_settings} | {"start_list_digest": ""}
    rules = rules_of(format.event_format(tournament))
    allowed = [code for code in was.tiebreaks if not rules.objection(tiebreak(code))]
    are_usual = was.tiebreaks == format_of(was).default_tiebreaks(was)
    if are_usual or (was.tiebreaks and not allowed):
        allowed = format.default_tiebreaks(tournament)
    return values | {"tiebreaks": allowed}


def prepare_field(change: Change, proposed: Tournament) -> None:
    """Refuse a format in which something that the desk has arranged would be lost, and undo any draw of numbers."""
    tournament = change.tournament
    if not offers(proposed, Feature.BYES) and tournament.records.exists():
        raise Refused(_("That format has no byes. Cancel those that are booked first."), "format")
    if not offers(proposed, Feature.FORBIDDEN_PAIRS) and tournament.forbidden_groups.exists():
        raise Refused(_("That format has no forbidden pairs. Remove them first."), "format")
    change.cancel_live_job()
    tournament.entries.exclude(withdrawn_from=None).update(withdrawn_from=1, lapsed_byes={})
    pairing_numbers.renumber(sorted(tournament.entries.all(), key=pairing_numbers.start_order))
