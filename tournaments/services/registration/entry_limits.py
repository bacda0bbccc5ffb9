"""Holds an entrant to a section's limits on rating, age and sex. The desk is not bound by them."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.details import PlayerDetails
from tournaments.models.player_limits import PlayerLimits
from tournaments.services.rating_lists.rating_choice import Preference, RatingLists
from tournaments.services.refusals import InvalidFields
from tournaments.services.state.eligibility import Misfit, misfits

# The details that decide whether someone fits.
DETAILS = ("rating", "birth_date", "sex", "fide_id", "national_id")
_NO_LIMITS = Tournament()


class Objection(NamedTuple):
    """Why someone cannot enter. If `is_missing`, they have only to give that detail, and may then fit."""

    field: str
    message: str
    is_missing: bool = False


class OutsideLimits(InvalidFields):
    def __init__(self, objections: Sequence[Objection]) -> None:
        super().__init__({each.field: each.message for each in objections})
        self.objections = objections


def limits_of(tournament: Tournament) -> PlayerLimits:
    """A tournament that is taken out of its congress keeps its limits in its row, but they no longer hold."""
    return tournament if tournament.congress_id else _NO_LIMITS


def details_asked(tournament: Tournament) -> set[str]:
    """The details without which nobody can enter."""
    limits = limits_of(tournament)
    asked = {
        "rating": bool(limits.min_rating),
        "birth_date": limits.min_age is not None or limits.max_age is not None,
        "sex": bool(limits.only_sex),
    }
    return {name for name, is_asked in asked.items() if is_asked}


def listed_rating(tournament: Tournament, player: PlayerDetails) -> int | None:
    """The rating that the loaded lists give for the player's ID, if a limit goes by it."""
    limits = limits_of(tournament)
    if not (limits.min_rating or limits.max_rating) or not (player.fide_id or player.national_id):
        return None
    listing = RatingLists(Preference.of(tournament)).by_id(player)
    return listing.rating.value if listing and listing.rating else None


def objections(tournament: Tournament, player: PlayerDetails, listed: int | None) -> list[Objection]:
    """One for each detail at fault. Both the `listed` rating and a typed one must fit.

    A list's birth date is not compared, since a national list's is not public.
    """
    limits, as_listed = limits_of(tournament), copy(player)
    as_listed.rating = listed or player.rating
    outside = misfits(limits, player if player.rating else as_listed, tournament)
    found = [_objection(each, tournament, player) for each in outside]
    if listed and Misfit.RATING in misfits(limits, as_listed, tournament):
        message = _("The rating list gives you %(rating)d, which is outside this section’s limits.")
        return [
            Objection("rating", message % {"rating": listed}),
            *(each for each in found if each.field != "rating"),
        ]
    return found


def _objection(misfit: Misfit, tournament: Tournament, player: PlayerDetails) -> Objection:
    match misfit:
        case Misfit.RATING if player.rating:
            message = _("A rating of %(rating)d is outside this section’s limits.")
            return Objection("rating", message % {"rating": player.rating})
        case Misfit.RATING:
            return Objection("rating", _("Give your rating to enter this section."), is_missing=True)
        case Misfit.AGE:
            return Objection("birth_date", _("This section is for another age group."))
        case Misfit.NO_BIRTH_DATE:
            return Objection("birth_date", _("Give your birth date to enter this section."), is_missing=True)
        case Misfit.NO_SEX:
            return Objection("sex", _("Give your sex to enter this section."), is_missing=True)
        case Misfit.SEX if tournament.only_sex == PlayerDetails.Sex.FEMALE:
            return Objection("sex", _("This section is for women and girls."))
        case Misfit.SEX:
            return Objection("sex", _("This section is for men and boys."))


def check_change(tournament: Tournament, player: PlayerDetails, changes: dict[str, object]) -> None:
    """Refuse details that would take the player outside a limit. One that the desk has overruled stays so."""
    changed = copy(player)
    vars(changed).update(changes)
    before, after = (
        objections(tournament, each, listed_rating(tournament, each)) for each in (player, changed)
    )
    if new := [each for each in after if each.field not in {old.field for old in before}]:
        raise OutsideLimits(new)
