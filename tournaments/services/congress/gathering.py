"""Gathering a club's tournaments into a congress, and what that would overwrite in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from os.path import commonprefix

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Club, Congress, RatingReport, Tournament, User
from tournaments.models.congress import SHARED_SETTINGS
from tournaments.services import row_locks
from tournaments.services.congress import making
from tournaments.services.refusals import Refused, RowsRefused
from tournaments.services.storage.writer import changing_sections

Visibility = Tournament.Visibility

_NARROWEST_FIRST: list[str] = [Visibility.PRIVATE, Visibility.UNLISTED, Visibility.PUBLIC]
# The shared settings that a rating report states.
_REPORTED = frozenset({"place", "federation", "start_date", "end_date", "chief_arbiter", "deputy_arbiters"})
_SEPARATORS = " ,:;–—-("


@dataclass(frozen=True)
class Effect:
    """What taking the shared settings from `source` does to a tournament."""

    tournament: Tournament
    source: Tournament
    overwritten: list[str]
    changes_report: bool  # one that the federation has been sent

    @property
    def is_shown_wider(self) -> bool:
        return _NARROWEST_FIRST.index(self.source.visibility) > _NARROWEST_FIRST.index(
            self.tournament.visibility
        )

    @property
    def changes_currency(self) -> bool:
        """Whether what has been paid and promised would be read as other money."""
        return self.tournament.currency not in ("", self.source.currency)

    @property
    def needs_consent(self) -> bool:
        return self.is_shown_wider or self.changes_report or self.changes_currency


class Outdated(Refused):
    """Gathering would no longer do what the page showed."""


def candidates(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.filter(congress=None, is_sample=False)


def effects(tournaments: Sequence[Tournament], source: Tournament) -> list[Effect]:
    reported = set(
        RatingReport.objects.filter(tournament__in=tournaments).values_list("tournament", flat=True)
    )
    found = []
    for tournament in tournaments:
        names = [name for name in SHARED_SETTINGS if getattr(tournament, name) != getattr(source, name)]
        changes_report = tournament.pk in reported and not _REPORTED.isdisjoint(names)
        found.append(Effect(tournament, source, names, changes_report))
    return found


def fingerprint(shown: Sequence[Effect]) -> str:
    rows = [
        (
            effect.tournament.pk,
            effect.changes_report,
            [
                (name, getattr(effect.tournament, name), getattr(effect.source, name))
                for name in effect.overwritten
            ],
        )
        for effect in shown
    ]
    return sha256(repr(rows).encode()).hexdigest()


def suggested_names(tournaments: Sequence[Tournament], congress: Congress | None) -> tuple[str, list[str]]:
    """The words that all the names begin with, for the congress, and the rest of each, for its section."""
    names = [tournament.name for tournament in tournaments]
    compared = [*names, f"{congress.name} "] if congress else names
    stem = commonprefix(compared) if len(compared) > 1 else ""  # noqa: RUF071 (they are no paths)
    stem = stem[: max(map(stem.rfind, _SEPARATORS)) + 1]
    rests = [name.removeprefix(stem).strip(f"{_SEPARATORS})") or name for name in names]
    own = [tournament.section_name or rest[:40] for tournament, rest in zip(tournaments, rests, strict=True)]
    return stem.strip(_SEPARATORS), own


@transaction.atomic
def into_new(
    club: Club, name: str, names: Mapping[Tournament, str], *, seen: str, by: User | None
) -> Congress:
    """Like `into`, for a new congress. The first tournament gives the shared settings."""
    congress = making.begin(club, name)
    into(congress, names, seen=seen, by=by)
    return congress


def into(congress: Congress, names: Mapping[Tournament, str], *, seen: str, by: User | None) -> None:
    """Make all of these tournaments sections, by these names, or none. `seen` is the fingerprint that was shown."""
    with changing_sections(congress) as sections:
        ids = [tournament.pk for tournament in names]
        row_locks.lock_tournaments(ids)
        fresh = candidates(congress.club).in_bulk(ids)
        joining = [fresh[pk] for pk in ids if pk in fresh]
        if not joining or seen != fingerprint(effects(joining, (sections or joining)[0])):
            raise Outdated(_("One of the tournaments has just changed. Check again what is overwritten."))
        refused = {}
        for index, tournament in enumerate(joining):
            try:
                making.join(congress, tournament, names[tournament], by=by)
            except Refused as refusal:
                refused[index] = refusal
        if refused:
            raise RowsRefused(_("Fix the sections that are marked."), refused)
