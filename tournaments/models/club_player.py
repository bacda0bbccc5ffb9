"""A club's list of players."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.details import DETAILS, PlayerDetails, rating_field


class ClubPlayer(PlayerDetails):
    """A player on a club's list. Editing one never changes an entry."""

    club = models.ForeignKey("Club", models.CASCADE, related_name="players")
    rapid_rating = rating_field(_("rapid rating"))
    blitz_rating = rating_field(_("blitz rating"))

    class Meta(PlayerDetails.Meta):
        ordering = ["folded_name", "id"]
        indexes = [models.Index(fields=["club", "folded_name"], name="club_players_by_name")]


LISTED_DETAILS = (*DETAILS, "rapid_rating", "blitz_rating")
