"""Finds the tournaments that are held together."""

from django.db.models import QuerySet

from tournaments.models import Club, Congress, Tournament


def congresses_of(club: Club) -> QuerySet[Congress]:
    """The club's congresses, without those whose sections are all deleted."""
    return club.congresses.filter(pk__in=club.tournaments.values("congress"))


def sections_of(congress: Congress) -> list[Tournament]:
    """Its sections in their order, without the deleted ones. The first stands for all in a shared setting."""
    sections = list(
        Tournament.objects.filter(congress=congress).select_related("club").order_by("section_position", "pk")
    )
    for section in sections:
        section.congress = congress
    return sections


def held_with(tournament: Tournament) -> list[Tournament]:
    """The sections of its congress, or else the tournament alone."""
    return sections_of(tournament.congress) if tournament.congress else [tournament]
