"""Everyone in a congress, with their section."""

from dataclasses import dataclass
from decimal import Decimal

from tournaments.models import Entry, Registration, Tournament
from tournaments.services import alphabet
from tournaments.services.participants import attendance
from tournaments.services.participants.section_rules import Entrant, SectionRules
from tournaments.services.registration import payments, registrations
from tournaments.services.state.round_plans import Plan, has_left
from tournaments.services.state.schedule import rounds_published
from trf_io._internal import People


@dataclass(frozen=True)
class Row:
    entry: Entry
    section: Tournament
    plan: Plan  # for the coming round
    has_left: bool
    owes: Decimal

    @property
    def is_expected(self) -> bool:
        """Whether they should check in."""
        return self.plan in (Plan.PLAYS, Plan.NOT_CHECKED_IN)


@dataclass(frozen=True)
class Breach:
    """Someone who is outside their section's limits, or is in other sections too."""

    is_outside: bool
    also_in: list[Tournament]


def entered(sections: list[Tournament]) -> list[Row]:
    """The entries by name. One that stayed behind with its games when the player moved on is left out."""
    rows = []
    for section in sections:
        published = rounds_published(section)
        unpaid = registrations.of(section).filter(paid=False, fee__gt=0)
        owed = {each.entry_id: payments.Payer.of(each).outstanding for each in unpaid}
        rows += [
            Row(
                row.entry,
                section,
                row.plan,
                has_left(row.entry, published),
                owed.get(row.entry.pk, Decimal(0)),
            )
            for row in attendance.roster(section).rows
        ]
    playing = People(row.entry for row in rows if not row.has_left)
    kept = (row for row in rows if not (row.has_left and playing.same_as(row.entry)))
    return alphabet.by_name(kept, lambda row: row.entry.name)


def waiting(sections: list[Tournament]) -> list[Registration]:
    """The registrations that await acceptance or a place, by section and in their order."""
    return [
        each for section in sections for each in section.registrations.filter(state__in=Registration.IN_LINE)
    ]


def breaches(sections: list[Tournament], entrants: list[Entrant]) -> dict[Entrant, Breach]:
    """Those of the entrants who break a rule of their section. The list must have all who have not left."""
    people = People(each for each in entrants if not (isinstance(each, Entry) and each.is_erased))
    rules = {section.pk: SectionRules(section, ()) for section in sections}
    found = {}
    for entrant in entrants:
        others = {same.tournament_id for same in people.same_as(entrant)} - {entrant.tournament_id}
        if (is_outside := rules[entrant.tournament_id].is_outside(entrant)) or others:
            found[entrant] = Breach(is_outside, [section for section in sections if section.pk in others])
    return found
