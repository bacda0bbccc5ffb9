"""Computes a public page's current version. Every public request needs it, so it takes one query, compiled once."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournaments.models import Registration, Round, Tournament
from tournaments.services.compiled_queries import compiled
from tournaments.services.storage.revisions import Revisions

# The revision at which a page last changed, given the keys in its address.
LastChanged = Callable[["TournamentStamp", dict[str, Any]], int]

_HEADING_COLUMNS = ("congress", "congress__slug", "congress__name", "slug", "section_name")


class SectionLink(NamedTuple):
    slug: str
    name: str


class CongressHeading(NamedTuple):
    """What every page of a congress or of a section says of the whole. No one section's revision covers it."""

    pk: int
    slug: str
    name: str
    sections: tuple[SectionLink, ...]


class TournamentStamp(NamedTuple):
    """All that a page's version depends on. The revision misses a renamed club, and registration opening or closing."""

    pk: int
    visibility: str
    club_name: str
    language: str
    revisions: Revisions
    # The last published, or 0. Only in it can a result change without the base revision: in a format where any round
    # may be in play, every result changes the standings, and so every page.
    latest_round: int
    registration_times: tuple[datetime, ...]
    congress: CongressHeading | None

    @property
    def tournaments(self) -> tuple["TournamentStamp", ...]:
        """The stamps of all that its pages show."""
        return (self,)

    def version(self, last_changed: LastChanged, keys: dict[str, Any]) -> str:
        return self.page_version(last_changed(self, keys))

    def round_revision(self, number: int | None = None) -> int:
        """When any board of that round last changed. By default the latest round."""
        return self.revisions.of_round(number or self.latest_round)

    def entry_revision(self, entry_id: int) -> int:
        """When that player's board in the latest round last changed."""
        return self.revisions.of_entry(entry_id, self.latest_round)

    def page_version(self, revision: int) -> str:
        """The version of a page that last changed at that revision. It is signed, so that it cannot be guessed."""
        passed = sum(moment <= timezone.now() for moment in self.registration_times)
        return _signed(f"{self.pk} {revision} {passed} {self.club_name}{self.congress or ''}")


class CongressStamp(NamedTuple):
    """All that the version of a congress's page depends on: its sections' stamps, and the places that are held."""

    congress: CongressHeading
    tournaments: tuple[TournamentStamp, ...]
    in_line: tuple[int | None, ...]  # each section's registrations that wait, which raise no revision

    @property
    def visibility(self) -> str:
        return self.tournaments[0].visibility

    @property
    def language(self) -> str:
        return self.tournaments[0].language

    def version(self, last_changed: LastChanged, keys: dict[str, Any]) -> str:
        return _signed(f"{[each.version(last_changed, keys) for each in self.tournaments]} {self.in_line}")


Stamp = TournamentStamp | CongressStamp
# Reads the stamp of a tournament, or of a congress, by its slug.
StampReader = Callable[[str], Stamp | None]
StampKey = tuple[StampReader, str]


@lru_cache(maxsize=8192)
def _signed(text: str) -> str:
    return salted_hmac("edition", text, algorithm="sha256").hexdigest()[:20]


def stamp_for_slug(slug: str) -> TournamentStamp | None:
    """The stamp of the tournament with this slug, or None if there is none. A section's takes a second query."""
    if not (rows := _stamp_rows(slug)):
        return None
    congress_id, *columns = rows[0]
    return _stamp(columns, heading_of(congress_id))


def stamp_for_congress(slug: str) -> CongressStamp | None:
    """The stamp of the congress with this slug, or None if there is none, or it has no section."""
    if not (rows := _congress_rows(slug)):
        return None
    width = len(_HEADING_COLUMNS)
    [heading] = _headings(row[:width] for row in rows).values()
    sections = tuple(_stamp(row[width:-1], heading) for row in rows)
    return CongressStamp(heading, sections, tuple(row[-1] for row in rows))


def heading_of(congress_id: int | None) -> CongressHeading | None:
    return _headings(_heading_rows(congress_id)).get(congress_id) if congress_id else None


def unchanged(stamps: dict[StampKey, Stamp]) -> set[StampKey]:
    """The keys of the tournaments' stamps that still hold, by one query, and one more if there are sections.

    The rest of such a stamp changes only with the revision. A congress's is as quick to read again as to confirm.
    """
    held = {key: stamp for key, stamp in stamps.items() if isinstance(stamp, TournamentStamp)}
    found = Tournament.objects.filter(slug__in=[slug for _read, slug in held]).order_by()
    rows = set(found.values_list("slug", "pk", "revision", "club__name", "congress"))
    headings: dict[int | None, CongressHeading] = {}
    if congresses := {row[-1] for row in rows} - {None}:
        headings |= _headings(_sections(congress__in=congresses).values_list(*_HEADING_COLUMNS))
    current = {(*row[:-1], headings.get(row[-1])) for row in rows}
    return {
        key
        for key, stamp in held.items()
        if (key[1], stamp.pk, stamp.revisions.latest, stamp.club_name, stamp.congress) in current
    }


def _stamp(columns: Iterable[Any], congress: CongressHeading | None) -> TournamentStamp:
    pk, visibility, club_name, language, revision, parts, latest_round, *moments = columns
    revisions, times = Revisions.from_columns(revision, parts), tuple(filter(None, moments))
    return TournamentStamp(pk, visibility, club_name, language, revisions, latest_round or 0, times, congress)


def _headings(rows: Iterable[tuple[Any, ...]]) -> dict[int | None, CongressHeading]:
    """The headings in these rows of `_HEADING_COLUMNS`, by the congress's id."""
    links = defaultdict(list)
    for pk, slug, name, *section in rows:
        links[pk, slug, name].append(SectionLink(*section))
    return {pk: CongressHeading(pk, slug, name, tuple(found)) for (pk, slug, name), found in links.items()}


def _sections(**which: Any) -> QuerySet[Tournament]:
    return Tournament.objects.filter(**which).order_by("section_position", "pk")


def _stamp_columns() -> list[Any]:
    published = Round.objects.filter(tournament=OuterRef("pk")).exclude(state=Round.State.DRAFT)
    latest_round = Subquery(published.order_by("-number").values("number")[:1])
    return [
        *("pk", "visibility", "club__name", "language", "revision", "part_revisions"),
        *(latest_round, "registration_opens", "registration_closes"),
    ]


@compiled
def _stamp_rows(slug: str) -> QuerySet[Tournament, Any]:
    return Tournament.objects.filter(slug=slug).order_by().values_list("congress", *_stamp_columns())


@compiled
def _heading_rows(congress_id: int) -> QuerySet[Tournament, Any]:
    return _sections(congress=congress_id).values_list(*_HEADING_COLUMNS)


@compiled
def _congress_rows(slug: str) -> QuerySet[Tournament, Any]:
    waiting = Registration.objects.filter(tournament=OuterRef("pk"), state__in=Registration.IN_LINE)
    in_line = Subquery(waiting.order_by().values("tournament").annotate(count=Count("pk")).values("count"))
    return _sections(congress__slug=slug).values_list(*_HEADING_COLUMNS, *_stamp_columns(), in_line)
