"""A section's two rules for its players: they are within its limits, and in no other section.

The desk may overrule both, once it has been warned.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from django.utils.translation import gettext as _

from pairing._internal import Message
from tournaments.messages import moves as wordings
from tournaments.models import Entry, Registration, Tournament
from tournaments.models.details import DETAILS, PlayerDetails
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.sections import held_with
from tournaments.services.state import eligibility
from tournaments.services.state.eligibility import Misfit
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing
from trf_io._internal import People

Entrant = Entry | Registration

LEAVING, ARRIVING = "entry.move_out", "entry.move_in"  # the actions that are the two halves of a move


class Unconfirmed(Refused):
    """The desk has not seen these warnings. It confirms them by sending `digest` back."""

    def __init__(self, warnings: list[str]) -> None:
        super().__init__(" ".join(warnings))
        self.warnings, self.digest = warnings, sha256(repr(warnings).encode()).hexdigest()[:12]


class SectionRules:
    """Checks players against one section. A tournament outside a congress has no such rules, and costs no query.

    `others` are the entrants of the other sections, if the caller has read them.
    """

    def __init__(self, section: Tournament, others: Iterable[Entrant] | None = None) -> None:
        self.section = section
        if others is None:
            others = entrants_of([each for each in held_with(section) if each.pk != section.pk])
        self._others = People(others)

    def is_outside(self, player: PlayerDetails) -> bool:
        return bool(self.section.congress_id and eligibility.misfits(self.section, player, self.section))

    def other_sections(self, player: PlayerDetails) -> list[Tournament]:
        """Those in which the same person plays or waits."""
        return list(dict.fromkeys(same.tournament for same in self._others.same_as(player)))

    def warnings(self, player: PlayerDetails) -> list[str]:
        found = [outside_limits(self.section, player)] if self.is_outside(player) else []
        also = _("%(name)s is also in the section “%(section)s”.")
        return found + [
            also % {"name": player.name, "section": other.section_name}
            for other in self.other_sections(player)
        ]

    def warnings_by_row(self, rows: Sequence[Mapping[str, Any]], refused: Container[int]) -> dict[int, str]:
        """The warnings for the rows of a list that are not refused, by index."""
        good = [index for index in range(len(rows)) if self.section.congress_id and index not in refused]
        found = {index: self.warnings(Entry(**clean(Entry, rows[index], DETAILS))) for index in good}
        return {index: " ".join(warnings) for index, warnings in found.items() if warnings}

    def as_overruled(self, summary: Message, players: Sequence[PlayerDetails]) -> Message:
        """The summary of the action that lets these players in, with the rules that it overrules."""
        if any(map(self.is_outside, players)):
            summary = wordings.LIMITS_OVERRULED(action=summary)
        return wordings.SECOND_SECTION(action=summary) if any(map(self.other_sections, players)) else summary


def outside_limits(section: Tournament, player: PlayerDetails) -> str:
    """A sentence for a player who does not fit the section."""
    if set(eligibility.misfits(section, player, section)) <= {Misfit.NO_BIRTH_DATE, Misfit.NO_SEX}:
        text = _("The details of %(name)s do not show that they fit “%(section)s” (%(limits)s).")
    else:
        text = _("%(name)s is outside the limits of “%(section)s” (%(limits)s).")
    limits = "; ".join(eligibility.in_words(section, section))
    return text % {"name": player.name, "section": section.section_name, "limits": limits}


def entrants_of(sections: Sequence[Tournament]) -> list[Entrant]:
    """The entries that have not withdrawn, and the registrations that wait."""
    by_id = {section.pk: section for section in sections}
    entries = list(Entry.objects.filter(tournament__in=by_id))
    published = {
        pk: rounds_published(by_id[pk]) for pk in {e.tournament_id for e in entries if e.is_withdrawn}
    }
    found: list[Entrant] = [e for e in entries if not has_left(e, published.get(e.tournament_id, 0))]
    found += Registration.objects.filter(tournament__in=by_id, state__in=Registration.IN_LINE)
    for entrant in found:
        entrant.tournament = by_id[entrant.tournament_id]
    return [each for each in found if not (isinstance(each, Entry) and each.is_erased)]


def in_two_sections(tournament: Tournament) -> list[str]:
    """The name of each entrant of its congress who is also in another section."""
    entrants = entrants_of(held_with(tournament)) if tournament.congress_id else []
    people = People(entrants)
    return [
        entrant.name
        for entrant in entrants
        if any(same.tournament_id != entrant.tournament_id for same in people.same_as(entrant))
    ]


def moved_out(section: Tournament) -> set[int]:
    """The ids of the entries whose players have at some time moved to another section."""
    moves = (
        section.history.filter(action=LEAVING).values_list("data", flat=True) if section.congress_id else ()
    )
    return {data["entry"] for data in moves if "entry" in data}


def check_return(entry: Entry) -> None:
    """Refuse to end the withdrawal that a move left behind, while the player is in the other section."""
    if entry.pk in moved_out(entry.tournament):
        for other in SectionRules(entry.tournament).other_sections(entry):
            text = _("%(name)s has moved to “%(section)s”. Move them back from there instead.")
            raise Refused(text % {"name": entry.name, "section": other.section_name})


@contextmanager
def confirming(tournament: Tournament, confirmed: str | None) -> Iterator[None]:
    """Take back the block and raise Unconfirmed if it enters players against the rules, unless that is `confirmed`."""
    if not tournament.congress_id:
        yield
        return
    with changing(tournament, None):
        before = set(tournament.entries.values_list("pk", flat=True))
        yield
        rules = SectionRules(tournament)
        arrivals = [entry for entry in tournament.entries.all() if entry.pk not in before]
        warnings = [warning for entry in arrivals for warning in rules.warnings(entry)]
        if warnings and (refusal := Unconfirmed(warnings)).digest != confirmed:
            raise refusal
