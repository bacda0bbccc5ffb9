"""Gives a tournament its place among the sections of a congress, as it joins or is brought back."""

from collections.abc import Collection, Sequence
from itertools import count

from django.utils.translation import gettext as _

from tournaments.models import Congress, Tournament
from tournaments.models.congress import MAX_SECTIONS, SHARED_SETTINGS
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.storage.writer import Change


def take(change: Change, others: Sequence[Tournament], **columns: object) -> None:
    """Store these columns, and the shared settings of the other sections. The caller notes the action."""
    check_count(len(others) + 1)
    values = {name: getattr(others[0], name) for name in SHARED_SETTINGS if others} | columns
    store(change, **values)


def store(change: Change, **columns: object) -> None:
    """Store columns that depend on the other sections, and that one section's undo must therefore leave alone."""
    vars(change.tournament).update(columns)
    with change.without_undo():
        change.tournament.save(update_fields=columns)


def check_count(sections: int) -> None:
    if sections > MAX_SECTIONS:
        raise Refused(_("A congress cannot have more sections than %(limit)d.") % {"limit": MAX_SECTIONS})


def checked_name(typed: str, taken: Collection[str]) -> str:
    name: str = clean(Tournament, {"section_name": typed}, ["section_name"])["section_name"]
    if not name:
        raise Refused(_("A section needs a name."), "section_name")
    if name.casefold() in map(str.casefold, taken):
        raise Refused(_("Another section has this name."), "section_name")
    return name


def free_name(wanted: str, taken: Collection[str]) -> str:
    """The name, with a number after it if it is taken."""
    names = (wanted if number == 1 else f"{wanted[:35]} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


def full_name(congress: Congress, section_name: str) -> str:
    """A section's name where it stands alone."""
    return f"{congress.name[: 118 - len(section_name)].rstrip()}, {section_name}"
