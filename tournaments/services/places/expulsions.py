"""Expelling a player: a withdrawal that also takes their place, and that only the arbiter can end."""

from django.utils.translation import gettext as _

from tournaments.formats import format_of
from tournaments.messages import places
from tournaments.models import Entry, HistoryEntry, Tournament, User
from tournaments.services import history
from tournaments.services.participants import attendance
from tournaments.services.participants.section_rules import SectionRules
from tournaments.services.play.corrections import MAX_REASON
from tournaments.services.refusals import Refused
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing
from trf_io._internal import tidy

_ACTION = "entry.expel"


def expel(entry: Entry, reason: str, *, by: User | None, seen: str | None = None) -> None:
    """`seen` is the digest of the `withdrawal_effects` that the desk showed."""
    if len(reason) > MAX_REASON:
        raise Refused(_("Keep the reason to %(most)d characters.") % {"most": MAX_REASON}, "reason")
    if not (reason := tidy(reason)):
        raise Refused(_("Give the reason."), "reason")
    with changing(entry.tournament, by) as change:
        if change.reload(entry).is_expelled:
            return
        withdrawal = {}
        if not has_left(entry, rounds_published(change.tournament)):
            attendance.check_effect(entry, seen)
            withdrawal["round"] = format_of(change.tournament).withdrawal_round(entry)
            attendance.begin_withdrawal(entry, withdrawal["round"])
        entry.is_expelled = True
        entry.save(update_fields=["is_expelled"])
        change.note(_ACTION, places.EXPELLED(name=entry.name), reason=reason, entry=entry.pk, **withdrawal)


def take_back(entry: Entry, *, by: User | None) -> None:
    """Give the player their place again.

    They play again too, unless they had withdrawn before they were expelled, or are now in another section.
    """
    with changing(entry.tournament, by) as change:
        if not change.reload(entry).is_expelled:
            return
        entry.is_expelled = False
        entry.save(update_fields=["is_expelled"])
        summary = places.PLACE_GIVEN_BACK
        action = actions(change.tournament).get(entry.pk)
        if action and "round" in action.data and not SectionRules(change.tournament).other_sections(entry):
            attendance.end_withdrawal(entry, format_of(change.tournament).return_round(entry))
            summary = places.EXPULSION_TAKEN_BACK
        change.note("entry.readmit", summary(name=entry.name), entry=entry.pk)


def actions(tournament: Tournament) -> dict[int, HistoryEntry]:
    """Each player's latest expulsion that is not undone, by entry id. An imported one has no action."""
    found = {each.revision: each for each in history.entries_of(tournament).filter(action=_ACTION).order_by()}
    standing = (found[number] for number in sorted(found.keys() - history.undone_among(tournament, found)))
    return {action.data["entry"]: action for action in standing if "entry" in action.data}
