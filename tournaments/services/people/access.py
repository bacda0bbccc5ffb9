"""Who may see and do what. A desk needs a role in the club: being the site's administrator is not enough."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from tournaments.models import Club, Membership, Role, Tournament, User
from tournaments.services.compiled_queries import compiled

Visitor = User | AnonymousUser


def role_of(user: Visitor, tournament: Tournament) -> Role | None:
    """A helper at one section of a congress is a helper at all of them."""
    here = Q(tournament=None) | Q(tournament=tournament)
    if tournament.congress_id:
        here |= Q(tournament__congress=tournament.congress_id, tournament__deleted_at=None)
    return _highest(_memberships(user).filter(here, club=tournament.club_id))


def tournament_with_role(user: User, slug: str) -> tuple[Tournament, Role] | None:
    """The tournament at this address and `role_of` the user in it, in one query. None unless there are both."""
    highest = next(iter(_with_highest_role(user.pk, slug)), None)
    return (highest, Role(highest.role)) if highest and user.is_active else None


@compiled
def _with_highest_role(user_id: int, slug: str) -> QuerySet[Any]:
    here = Q(club__memberships__tournament=None) | Q(club__memberships__tournament=F("pk"))
    here |= Q(
        club__memberships__tournament__congress=F("congress"), club__memberships__tournament__deleted_at=None
    )
    held = Tournament.objects.select_related("club").filter(here, club__memberships__user=user_id, slug=slug)
    return held.annotate(role=F("club__memberships__role")).order_by("-role")[:1]


def has_any_role(user: Visitor) -> bool:
    return user.is_active and bool(_any_membership(user.pk))


@compiled
def _any_membership(user_id: int | None) -> QuerySet[Any]:
    return Membership.objects.filter(user=user_id).order_by().values_list("pk")[:1]


def club_role(user: Visitor, club: Club) -> Role | None:
    return _highest(_memberships(user).filter(club=club, tournament=None))


def roles_given_by(role: Role | None) -> list[Role]:
    """The roles that a holder of this one may give and take away.

    An arbiter may appoint results helpers without waiting for the owner.
    """
    if role is Role.OWNER:
        return [Role.ARBITER, Role.OWNER, Role.RESULTS]
    return [Role.RESULTS] if role is Role.ARBITER else []


def inviter_may_give_role() -> Q:
    """A filter for the invitations whose sender may still give that role, as an administrator or in the club."""
    held = Membership.objects.filter(user=OuterRef("invited_by"), club=OuterRef("club"), tournament=None)
    allowed = Q(invited_by__is_superuser=True)
    for role in (Role.ARBITER, Role.OWNER):
        allowed |= Q(Exists(held.filter(role=role)), role__in=roles_given_by(role))
    return allowed & Q(invited_by__is_active=True)


def may_view(user: Visitor, tournament: Tournament) -> bool:
    return tournament.visibility != Tournament.Visibility.PRIVATE or role_of(user, tournament) is not None


def clubs_of(user: Visitor) -> QuerySet[Club]:
    return Club.objects.filter(pk__in=_memberships(user).filter(tournament=None).values("club"))


def clubs_with(user: Visitor) -> QuerySet[Club]:
    """The clubs in which the user has any role, even as a helper at one tournament."""
    return Club.objects.filter(pk__in=_memberships(user).filter(tournament__deleted_at=None).values("club"))


def tournaments_of(user: Visitor) -> QuerySet[Tournament]:
    helping = _memberships(user).exclude(tournament=None).values("tournament")
    congresses = Tournament.objects.filter(pk__in=helping).exclude(congress=None).values("congress")
    theirs = Q(club__in=clubs_of(user)) | Q(pk__in=helping) | Q(congress__in=congresses)
    return Tournament.objects.filter(theirs).select_related("club")


def listed_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC).select_related("club")


def _memberships(user: Visitor) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user.pk) if user.is_active else Membership.objects.none()


def _highest(memberships: QuerySet[Membership]) -> Role | None:
    role = memberships.aggregate(highest=Max("role"))["highest"]
    return None if role is None else Role(role)
