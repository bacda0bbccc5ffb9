"""Whether a player is within the limits of a section or a prize, and those limits in words."""

from enum import StrEnum

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.details import PlayerDetails
from tournaments.models.player_limits import PlayerLimits
from tournaments.models.prize_fund import PrizeCategory
from tournaments.services.state.ages import age_of, year_of


class Misfit(StrEnum):
    """A limit that a player is outside, or cannot be shown to be within."""

    RATING = "rating"
    AGE = "age"
    NO_BIRTH_DATE = "no_birth_date"
    SEX = "sex"
    NO_SEX = "no_sex"


def misfits(
    limits: PlayerLimits | PrizeCategory, player: PlayerDetails, tournament: Tournament
) -> list[Misfit]:
    """Nothing if the player fits. An unrated player counts as below every rating."""
    found = []
    if not _is_within(player.rating or 0, limits.min_rating, limits.max_rating):
        found.append(Misfit.RATING)
    if limits.min_age is not None or limits.max_age is not None:
        if (age := age_of(tournament, player)) is None:
            found.append(Misfit.NO_BIRTH_DATE)
        elif not _is_within(age, limits.min_age, limits.max_age):
            found.append(Misfit.AGE)
    if limits.only_sex and player.sex != limits.only_sex:
        found.append(Misfit.SEX if player.sex else Misfit.NO_SEX)
    return found


def in_words(limits: PlayerLimits | PrizeCategory, tournament: Tournament) -> list[str]:
    """A short phrase for each limit. Ages are given as years of birth, which leave no doubt."""
    year, phrases = year_of(tournament), []
    ratings = {"low": limits.min_rating, "high": limits.max_rating}
    if limits.min_rating and limits.max_rating:
        phrases.append(_("Rated %(low)d to %(high)d") % ratings)
    elif limits.min_rating:
        phrases.append(_("Rated %(low)d or more") % ratings)
    elif limits.max_rating:
        phrases.append(_("Rated %(high)d or less, or unrated") % ratings)
    if limits.max_age is not None:
        phrases.append(_("Born in %(year)d or later") % {"year": year - limits.max_age})
    if limits.min_age is not None:
        phrases.append(_("Born in %(year)d or earlier") % {"year": year - limits.min_age})
    if limits.only_sex:
        phrases.append(
            _("Women and girls") if limits.only_sex == PlayerDetails.Sex.FEMALE else _("Men and boys")
        )
    return phrases


def _is_within(value: int, low: int | None, high: int | None) -> bool:
    return (low is None or low <= value) and (high is None or value <= high)
