"""Age groups, such as Under 18. A player's age group is all that public pages may reveal of a birth date.

It depends only on the year of birth and the year of the event, so it cannot give away a birthday.
"""

from django.utils.translation import gettext as _

from tournaments.models import Entry, Tournament
from tournaments.models.details import PlayerDetails

JUNIOR_LIMITS = (8, 10, 12, 14, 16, 18, 20)
SENIOR_LIMITS = (50, 65)
_AGES = {f"u{limit}": range(limit + 1) for limit in JUNIOR_LIMITS} | {
    str(limit): range(limit, 150) for limit in SENIOR_LIMITS
}


def age_groups() -> dict[str, str]:
    """The age groups' names, by key."""
    juniors = {f"u{age}": _("Under %(age)d") % {"age": age} for age in JUNIOR_LIMITS}
    return juniors | {str(age): f"{age}+" for age in SENIOR_LIMITS}


def is_in_age_group(tournament: Tournament, entry: Entry, group: str) -> bool:
    """Whether the player is in the group by FIDE's rule: "u18" turns at most 18 that year, and "50" at least 50."""
    return age_of(tournament, entry) in _AGES[group]


def year_of(tournament: Tournament) -> int:
    return (tournament.start_date or tournament.created_at).year


def age_of(tournament: Tournament, player: PlayerDetails) -> int | None:
    """The age that the player reaches in the event's year."""
    return year_of(tournament) - int(player.birth_date[:4]) if player.birth_date else None
