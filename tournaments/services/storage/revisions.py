"""What a change touched, and the revision at which each part of a tournament last changed.

The writer keeps the latter in the tournament's own row, so any process learns from one row what it must read again.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Self

from django.db.models import QuerySet

from tournaments.models import Tournament
from tournaments.services.compiled_queries import compiled


class Touched(Enum):
    """How much a change touched, which caches go by. When in doubt use `EVERYTHING`: it is slower but never wrong."""

    NOTHING_PUBLIC = auto()  # a draft or a search
    NEW_ROUND = auto()  # a round was published, and the earlier ones are as they were
    EVERYTHING = auto()


class TouchedBoard(NamedTuple):
    """The two records of one board, changed in a way that alters no standings and no round's state."""

    round_number: int
    entry_ids: tuple[int, int]


@dataclass(frozen=True)
class Revisions:
    """When each part of one tournament last changed."""

    latest: int  # any change: the tournament's revision
    base: int  # any public change but one to a single board
    standings: int  # any change that may have altered a ranking, or a score before a round
    # The changes to single boards since `standings`: by round number, then by entry id.
    boards: dict[int, dict[int, int]] = field(default_factory=dict)

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        return cls.from_columns(tournament.revision, tournament.part_revisions)

    @classmethod
    def read(cls, tournament_id: int) -> Self:
        [row] = _columns(tournament_id)
        return cls.from_columns(*row)

    @classmethod
    def from_columns(cls, revision: int, stored: Any) -> Self:
        """Build from the tournament's `revision` and `part_revisions`.

        If the parts were not stored with this revision, the writer did not set it, as after a site's restore. Then
        everything counts as changed.
        """
        if not isinstance(stored, dict) or stored.get("latest") != revision:
            return cls(revision, revision, revision)
        boards = {
            int(number): {int(entry_id): at for entry_id, at in entries.items()}
            for number, entries in stored["boards"].items()
        }
        return cls(revision, stored["base"], stored["standings"], boards)

    def to_columns(self) -> dict[str, Any]:
        return {"revision": self.latest, "part_revisions": dict(vars(self))}

    def after(self, touched: Touched | TouchedBoard, revision: int) -> Self:
        """The revisions after a change that touched this much, and made this revision."""
        match touched:
            case TouchedBoard(number, entry_ids):
                entries = self.boards.get(number, {}) | dict.fromkeys(entry_ids, revision)
                return replace(self, latest=revision, boards=self.boards | {number: entries})
            case Touched.NOTHING_PUBLIC:
                return replace(self, latest=revision)
            case Touched.NEW_ROUND:
                return replace(self, latest=revision, base=revision)
            case _:
                return type(self)(revision, revision, revision)

    def of_round(self, number: int) -> int:
        """When anything that this round's pages show last changed."""
        return max([self.base, *self.boards.get(number, {}).values()])

    def of_entry(self, entry_id: int, round_number: int) -> int:
        """When anything that this player's board in that round shows last changed."""
        return max(self.base, self.boards.get(round_number, {}).get(entry_id, 0))

    def entries_changed(self, round_number: int, since: int) -> list[int]:
        """The ids of those whose board in that round has changed after that revision."""
        return [entry_id for entry_id, at in self.boards.get(round_number, {}).items() if at > since]


@compiled
def _columns(tournament_id: int) -> QuerySet[Tournament, tuple[int, Any]]:
    return (
        Tournament.with_deleted.filter(pk=tournament_id).order_by().values_list("revision", "part_revisions")
    )
