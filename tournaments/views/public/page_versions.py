"""Computes a public page's current version. Every public request needs it, so it takes one query, compiled once."""

from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournaments.models import Round, Tournament
from tournaments.services.compiled_queries import compiled
from tournaments.services.storage.revisions import Revisions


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

    def round_revision(self, number: int | None = None) -> int:
        """When any board of that round last changed. By default the latest round."""
        return self.revisions.of_round(number or self.latest_round)

    def entry_revision(self, entry_id: int) -> int:
        """When that player's board in the latest round last changed."""
        return self.revisions.of_entry(entry_id, self.latest_round)

    def page_version(self, revision: int) -> str:
        """The version of a page that last changed at that revision. It is signed, so that it cannot be guessed."""
        passed = sum(moment <= timezone.now() for moment in self.registration_times)
        return _signed(f"{self.pk} {revision} {passed} {self.club_name}")


@lru_cache(maxsize=8192)
def _signed(text: str) -> str:
    return salted_hmac("edition", text, algorithm="sha256").hexdigest()[:20]


def stamp_for_slug(slug: str) -> TournamentStamp | None:
    """The stamp of the tournament with this slug, or None if there is none."""
    if not (rows := _stamp_rows(slug)):
        return None
    pk, visibility, club_name, language, revision, parts, latest_round, *moments = rows[0]
    revisions, times = Revisions.from_columns(revision, parts), tuple(filter(None, moments))
    return TournamentStamp(pk, visibility, club_name, language, revisions, latest_round or 0, times)


def unchanged_slugs(stamps: dict[str, TournamentStamp]) -> set[str]:
    """The slugs whose stamps still hold, by one query. The rest of a stamp changes only with the revision."""
    found = Tournament.objects.filter(slug__in=stamps).order_by()
    rows = set(found.values_list("slug", "pk", "revision", "club__name"))
    return {
        s for s, stamp in stamps.items() if (s, stamp.pk, stamp.revisions.latest, stamp.club_name) in rows
    }


@compiled
def _stamp_rows(slug: str) -> QuerySet[Tournament, Any]:
    published = Round.objects.filter(tournament=OuterRef("pk")).exclude(state=Round.State.DRAFT)
    latest_round = Subquery(published.order_by("-number").values("number")[:1])
    return (
        Tournament.objects.filter(slug=slug)
        .order_by()
        .values_list(
            *("pk", "visibility", "club__name", "language", "revision", "part_revisions"),
            *(latest_round, "registration_opens", "registration_closes"),
        )
    )
