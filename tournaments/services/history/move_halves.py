"""A move between sections is one action in each section's history. Both halves are in force, or neither is."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import HistoryEntry, PlayerRequest, Tournament
from tournaments.services.history.undone import undone_among
from tournaments.services.participants.section_rules import ARRIVING, LEAVING
from tournaments.services.refusals import Refused
from tournaments.services.registration import transfer


class Reversal(NamedTuple):
    """A move that is about to be undone or redone."""

    half: HistoryEntry
    is_redo: bool
    other_section: Tournament


def link(leaving: HistoryEntry, arriving: HistoryEntry) -> None:
    """Let each half name the other. Both list the same players' `entries`, in one order."""
    for half, other in (leaving, arriving), (arriving, leaving):
        half.data["other_half"] = {
            "section": other.tournament_id,
            "revision": other.revision,
            "entries": other.data["entries"],
        }
        half.save(update_fields=["data"])


def reversals(tournament: Tournament, undone_after: Callable[[set[int]], set[int]]) -> list[Reversal]:
    """The moves that an undo or restore would take back or bring back, unless their other section is erased."""
    history = tournament.history.defer("changes", "search_text")
    # A query for each action, since SQLite would not use the index for both at once.
    moves = (half for action in (LEAVING, ARRIVING) for half in history.filter(action=action))
    halves = {half.revision: half for half in moves if "other_half" in half.data}
    undone = undone_among(tournament, halves)
    return [
        Reversal(halves[revision], revision in undone, other)
        for revision in sorted(undone ^ undone_after(set(halves)), reverse=True)
        for other in Tournament.with_deleted.filter(pk=halves[revision].data["other_half"]["section"])
    ]


def revision_to_undo(reversal: Reversal) -> int:
    """The action in the other section whose undo reverses the move there: its half, or the undo of that."""
    section, revision = reversal.other_section, int(reversal.half.data["other_half"]["revision"])
    if not reversal.is_redo:
        return revision
    undos = section.history.filter(action="history.undo", undoes_from=revision)
    revisions = set(undos.values_list("revision", flat=True))
    if not (in_force := revisions - undone_among(section, revisions)):
        raise Refused(_("That section has gone back to an earlier moment since. Move the player again."))
    return int(max(in_force))


def carry_registrations(reversal: Reversal) -> None:
    """Give the registrations to the entries that will be in force."""
    half, other = reversal.half, reversal.half.data["other_half"]
    if (half.action == LEAVING) == reversal.is_redo:
        pairs = zip(half.data["entries"], other["entries"], strict=True)
        transfer.follow_entries(reversal.other_section, pairs)
    else:
        transfer.follow_entries(half.tournament, zip(other["entries"], half.data["entries"], strict=True))
    if not reversal.is_redo:  # the requests that only the move had met wait again
        PlayerRequest.with_closed.filter(
            registration__entry__in=[*half.data["entries"], *other["entries"]],
            closed_in_revision=half.revision if half.action == ARRIVING else other["revision"],
        ).update(is_closed=False)
