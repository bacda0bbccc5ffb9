"""Groups of entries who must not meet."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pairing._internal import Message, Wording, listed
from tournaments.formats import Feature, require
from tournaments.messages import summaries
from tournaments.models import MAX_ROUNDS, Entry, ForbiddenGroup, Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import coming_round, rounds_published
from tournaments.services.storage.writer import Change, changing
from trf_io._internal import fold

MAX_IMPORTED_MEMBERS = 20_000  # of all groups together, since every page reads them


def in_force(tournament: Tournament) -> QuerySet[ForbiddenGroup]:
    return tournament.forbidden_groups.filter(last_round__gt=rounds_published(tournament))


def largest_pairable(tournament: Tournament) -> int:
    """The size above which a group cannot be paired: half of those who have not withdrawn, rounded up for the bye."""
    playing = tournament.entries.exclude(withdrawn_from__lte=rounds_published(tournament) + 1).count()
    return (playing + 1) // 2


def clubs_in(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries by the folded name of their club."""
    clubs: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.club_name:
            clubs.setdefault(fold(entry.club_name), []).append(entry)
    return clubs


def forbid(
    tournament: Tournament,
    entries: Collection[Entry],
    *,
    by: User | None,
    name: str = "",
    last_round: int | None = None,
) -> ForbiddenGroup:
    """Keep the entries apart from the first unpublished round on."""
    with changing(tournament, by) as change:
        members = list(tournament.entries.filter(pk__in=[entry.pk for entry in entries]))
        if len(members) < 2:
            raise Refused(_("Choose at least two players of this tournament."), "entries")
        return _create(change, members, name, last_round, whole_club=False)


def forbid_club(
    tournament: Tournament, club: str, *, by: User | None, last_round: int | None = None
) -> ForbiddenGroup:
    """Keep apart all the players of a club, those who are entered later too."""
    with changing(tournament, by) as change:
        members = clubs_in(list(tournament.entries.all())).get(fold(club), [])
        if len(members) < 2:
            raise Refused(_("Choose a club with at least two players here."), "club")
        return _create(change, members, members[0].club_name, last_round, whole_club=True)


def follow_clubs(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Put entries that are new, or have changed club, in their own club's group and in no other club's."""
    clubs = clubs_in(entries)
    for group in in_force(tournament).filter(whole_club=True):
        members = clubs.get(fold(group.name), [])
        group.entries.remove(*(set(entries) - set(members)))
        group.entries.add(*members)


def allow(group: ForbiddenGroup, *, by: User | None) -> None:
    """Let the group meet from now on. It stays on record for the rounds that were paired under it."""
    with changing(group.tournament, by) as change:
        published = rounds_published(change.tournament)
        if change.reload(group).last_round <= published:
            return
        summary = _summary(group, list(group.entries.all()), summaries.ALLOWED, summaries.ALLOWED_IN_CLUB)
        stored = ForbiddenGroup.objects.filter(pk=group.pk)
        if group.first_round > published:
            stored.delete()
        else:
            stored.update(last_round=published)
        change.note("forbidden.remove", summary, group=group.pk)


def _create(
    change: Change, members: list[Entry], name: str, last_round: int | None, *, whole_club: bool
) -> ForbiddenGroup:
    tournament = change.tournament
    require(tournament, Feature.FORBIDDEN_PAIRS)
    first, last = coming_round(tournament), last_round or MAX_ROUNDS
    if not first <= last <= MAX_ROUNDS:
        raise Refused(_("Choose a round that is still to come."), "last_round")
    alike = in_force(tournament).filter(last_round=last, whole_club=whole_club, entries=members[0])
    for group in alike.prefetch_related("entries"):
        if set(group.entries.all()) == set(members):
            return group
    values = clean(ForbiddenGroup, {"name": name}, ["name"])
    group = tournament.forbidden_groups.create(
        first_round=first, last_round=last, whole_club=whole_club, **values
    )
    group.entries.set(members)
    summary = _summary(group, members, summaries.FORBIDDEN, summaries.FORBIDDEN_IN_CLUB)
    change.note("forbidden.add", summary, group=group.pk, entries=[entry.pk for entry in members])
    return group


def _summary(group: ForbiddenGroup, members: list[Entry], by_names: Wording, by_club: Wording) -> Message:
    if group.whole_club:
        return by_club(club=group.name)
    return by_names(names=listed((entry.name for entry in members), "; "))
