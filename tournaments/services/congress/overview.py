"""Where each section of a congress stands, and whether its next step can be taken together with the others'."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats import format_of
from tournaments.models import Round, Tournament
from tournaments.services.next_step import NextStep, next_step
from tournaments.services.play import schedules
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.state import boards
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.table_ranges import Hall, in_figures
from tournaments.services.state.table_warnings import fixed_elsewhere, warnings_for

STARTING = (Step.CHECK_START_LIST, Step.DRAW)
PUBLISHING = (Step.PUBLISH, Step.PUBLISH_SCHEDULE)


@dataclass(frozen=True)
class SectionState:
    section: Tournament
    due: NextStep
    players: int
    tables: str
    table_warnings: list[str]
    table_notes: list[str]
    in_play: Round | None
    open_boards: list[int]  # of that round
    draft: boards.RoundSheet | None  # if it can be published
    version: str  # of that draft, or of a schedule that can be published

    @property
    def can_pair(self) -> bool:
        """Whether nothing needs deciding first. Hand edits are given up only on the section's own desk."""
        due = self.due
        return due.step is Step.PAIR and not (due.blockers or due.is_impasse or due.edited_draft)

    @property
    def can_publish(self) -> bool:
        """Whether nothing needs deciding first. With requests waiting, it can only be published by itself."""
        return self.due.step in PUBLISHING and not (self.due.blockers or self.due.waiting)

    @property
    def draft_tables(self) -> str:
        return in_figures(board.number for board in self.draft.boards) if self.draft else ""

    @property
    def why_left(self) -> str:
        """What keeps it from being paired or published with the others."""
        if self.due.blockers:
            return " ".join(self.due.blockers)
        if self.due.waiting:
            return _("Requests from players are waiting.")
        if self.due.edited_draft:
            return _("Pairing again would lose what was changed by hand.")
        return f"{self.due.label}."


def states(sections: Sequence[Tournament]) -> list[SectionState]:
    hall = Hall(sections)
    return [_state(section, hall) for section in sections]


def round_in_play(section: Tournament, rounds: Sequence[Round]) -> Round | None:
    """The current one of the published rounds, unless it is closed."""
    current = format_of(section).current_round([round for round in rounds if not round.is_draft])
    return current if current and not current.is_closed else None


def _state(section: Tournament, hall: Hall) -> SectionState:
    rounds = rounds_of(section, drafts=True)
    due, in_play = next_step(section, rounds), round_in_play(section, rounds)
    draft, version = None, ""
    if due.step is Step.PUBLISH:
        draft, version = boards.sheet(rounds[-1]), rounds[-1].boards_version
    elif due.step is Step.PUBLISH_SCHEDULE:
        version = schedules.digest(section)
    open_boards = boards.numbers_in_play(section, in_play.number) if in_play else ()
    return SectionState(
        section=section,
        due=due,
        players=hall.players[section.pk],
        tables=in_figures(hall.ranges[section.pk]),
        table_warnings=list(warnings_for(hall, section)),
        table_notes=list(fixed_elsewhere(hall, section)),
        in_play=in_play,
        open_boards=sorted(filter(None, open_boards)),
        draft=draft,
        version=version,
    )
