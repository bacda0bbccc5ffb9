"""Builds congresses through the services."""

from tournaments.services.congress import making
from tournaments.services.participants import entries
from tournaments.services.sections import sections_of

OPEN = {"section_name": "Open", "planned_rounds": 3, "initial_colour": "w"}
MINOR = {"section_name": "U1500", "planned_rounds": 3, "initial_colour": "w", "max_rating": 1499}
MASTERS = {"section_name": "Masters", "format": "round_robin", "min_rating": 2200}


def build_congress(club, by, sections=(OPEN, MINOR, MASTERS), players=(8, 6, 4), **shared):
    """The congress and its sections. Players are named as "Open 01" and on, in TPN order, and fit their section."""
    congress = making.create(club, "Easter Congress", sections, {"chief_arbiter": "Ek, Eva"} | shared, by=by)
    made = sections_of(congress)
    for section, count in zip(made, players, strict=False):
        top = section.max_rating or (section.min_rating or 1900) + 200
        rows = [{"name": f"{section.section_name} {n:02}", "rating": top - n} for n in range(1, count + 1)]
        entries.add_many(section, rows, by=by)
    return congress, made
