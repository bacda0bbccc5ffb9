"""Groups of entries who must not meet."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournaments.models import Entry, ForbiddenGroup, Tournament, User
from tournaments.services.cleaning import clean
from tournaments.services.refusals import Refused
from tournaments.services.schedule import coming_round
from tournaments.services.writer import changing


def forbid(
    tournament: Tournament, entries: Collection[Entry], *, by: User | None, name: str = ""
) -> ForbiddenGroup:
    """Keep the entries apart in every round that is yet to be published."""
    values = clean(ForbiddenGroup, {"name": name}, ["name"])
    with changing(tournament, by) as change:
        members = list(tournament.entries.filter(pk__in=[entry.pk for entry in entries]))
        if len(members) < 2:
            raise Refused(_("Choose at least two players of this tournament."), "entries")
        group = tournament.forbidden_groups.create(first_round=coming_round(tournament), **values)
        group.entries.set(members)
        summary = _("Forbade games between %(names)s") % {"names": "; ".join(map(str, members))}
        change.note("forbidden.add", summary, group=group.pk, entries=[entry.pk for entry in members])
    return group


def allow(group: ForbiddenGroup, *, by: User | None) -> None:
    with changing(group.tournament, by) as change:
        members = list(change.reload(group).entries.all())
        ForbiddenGroup.objects.filter(pk=group.pk).delete()
        summary = _("Allowed games between %(names)s") % {"names": "; ".join(map(str, members))}
        change.note("forbidden.remove", summary, group=group.pk, entries=[entry.pk for entry in members])
