"""Finds the tournaments that are held together."""

from tournaments.models import Congress, Tournament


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
