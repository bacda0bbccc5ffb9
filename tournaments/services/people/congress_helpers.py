"""Keeps the helpers of a congress, whose role is stored with one of its sections."""

from tournaments.models import Invitation, Membership, Tournament
from tournaments.services.people import clubs


def hand_over(leaving: Tournament) -> None:
    """Store the helpers and invitations of a section that goes with one that stays. The caller locks the congress."""
    if leaving.congress_id is None:
        return
    others = Tournament.objects.filter(congress=leaving.congress_id).exclude(pk=leaving.pk)
    if staying := others.order_by("pk").first():
        clubs.lock(leaving.club_id)
        held = Membership.objects.filter(tournament=leaving)
        held.filter(user__in=staying.memberships.values("user")).delete()
        held.update(tournament=staying)
        Invitation.objects.filter(tournament=leaving).update(tournament=staying)
